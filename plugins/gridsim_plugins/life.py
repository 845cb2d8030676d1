"""Conway's Life and its relatives, on the plane or a torus."""

import attrs

import gridsim
from gridsim import EMPTY, OCCUPIED, growing, inputs, neighbours, put
from gridsim_plugins.files import rle
from gridsim_plugins.makers import soups

LIVE_NEIGHBOURS = neighbours(OCCUPIED)
BORN = EMPTY & LIVE_NEIGHBOURS.among("birth")
SURVIVING = OCCUPIED & LIVE_NEIGHBOURS.among("survival")


@attrs.frozen
class Input:
    pattern: str = inputs.text()
    generations: int = inputs.turns((0, 50))


def start(case: Input) -> gridsim.State:
    found = rle.parse(case.pattern)
    grid = gridsim.Grid.from_rows(found.rows, neighbours=8, torus=found.torus)
    rule = {"birth": found.birth, "survival": found.survival}
    return gridsim.State(grid if found.torus else grid.trimmed(), settings=rule)


puzzle = gridsim.Puzzle(
    inputs=Input,
    start=start,
    rules=growing(put("O", BORN | SURVIVING, only=True)),
    score=lambda state: len(state.grid.occupied),
    looks=gridsim.Looks(glyphs={"O": ""}, colours={"O": "#2fa36b"}),
    read=rle.read,
    generate=soups.make,
    example={"pattern": "x = 3, y = 3, rule = B3/S23\nb2o$2o$bo!", "generations": 12},
)
