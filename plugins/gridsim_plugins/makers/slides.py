"""Boards for things that slide, changed a cell at a time until the shortest win is long.

Each has a rough copy of its puzzle's rules, for speed. It only steers, and gives no answer.
"""

from collections.abc import Callable
from random import Random
from typing import Any, TypeAlias

from gridsim_plugins.makers.maker import Maker

Cells: TypeAlias = list[str]  # in reading order, with a wall all round

_STEPS = 300
_CELL_STEPS = 30_000  # so that a large board gets fewer steps
_TILTS = (7, 10, 10, 11, 11, 11, 12)  # about the judge's limit


def _for_marbles(random: Random, height: int, width: int) -> dict[str, Any]:
    if min(height, width) < 5 or height * width < 36 or random.random() < 0.2:
        return {}
    rows = _climbed(random, height, width, "#ORB", _tilts, random.choice(_TILTS))
    return {"board": rows}


def _for_a_robot(random: Random, height: int, width: int) -> dict[str, Any]:
    if height * width < 16 or (chance := random.random()) < 0.55:
        return {}
    if chance < 0.7:
        return {"board": _stairs(random, height, width)}

    def farthest(cells: Cells, width: int) -> int:
        return max(_stops(cells, width).values())

    rows = _climbed(random, height + 2, width + 2, "DR", farthest, random.randint(5, 30))
    cells = list("".join(rows))
    *others, last = _stops(cells, width + 2)
    if not others:
        return {}
    cells[last] = "G"
    return {"board": [row[1:-1] for row in _rows(cells, width + 2)[1:-1]]}


def _stairs(random: Random, height: int, width: int) -> list[str]:
    """A way from corner to corner that turns at nearly every cell, and so takes the most moves."""
    cells, row, col, down = ["D"] * (height * width), 0, 0, False
    while (row, col) != (height - 1, width - 1):
        down = col == width - 1 or (row < height - 1 and down == (random.random() < 0.1))
        row, col = row + down, col + (not down)
        cells[row * width + col] = "."
    cells[0], cells[-1] = random.sample("RG", 2)
    return _rows(cells, width)


def _climbed(
    random: Random,
    height: int,
    width: int,
    symbols: str,
    moves: Callable[[Cells, int], int],
    wanted: int,
) -> list[str]:
    """A board that takes about `wanted` moves. `symbols` are the wall, and what occurs once."""
    wall, once = symbols[0], symbols[1:]
    inside = [r * width + c for r in range(1, height - 1) for c in range(1, width - 1)]
    cells = [wall] * (height * width)
    for place in inside:
        cells[place] = wall if random.random() < 0.2 else "."
    for symbol, place in zip(once, random.sample(inside, len(once)), strict=True):
        cells[place] = symbol
    miss = abs(moves(cells, width) - wanted)
    for _ in range(min(_STEPS, _CELL_STEPS // len(inside))):
        if not miss:
            break
        changed, place = list(cells), random.choice(inside)
        if cells[place] in once or random.random() < 0.3:
            other = cells.index(random.choice(once))
            changed[place], changed[other] = cells[other], cells[place]
        else:
            changed[place] = "." if cells[place] == wall else wall
        if (off := abs(moves(changed, width) - wanted)) <= miss:
            cells, miss = changed, off
    return _rows(cells, width)


def _rows(cells: Cells, width: int) -> list[str]:
    return ["".join(cells[start : start + width]) for start in range(0, len(cells), width)]


def _tilts(cells: Cells, width: int) -> int:
    """The fewest tilts that drop the red marble alone, or 0 if none do."""

    def rolled(place: int, step: int) -> int:
        while cells[place] != "O" and cells[place + step] != "#":
            place += step
        return place

    tilts = {(cells.index("R"), cells.index("B")): 0}
    for start in (front := list(tilts)):
        for step in (-width, width, -1, 1):
            red, blue = rolled(start[0], step), rolled(start[1], step)
            if cells[blue] == "O":
                continue
            if cells[red] == "O":
                return tilts[start] + 1
            if red == blue:
                red_leads = (start[0] - start[1]) * step > 0
                red, blue = (red, blue - step) if red_leads else (red - step, blue)
            if (red, blue) not in tilts:
                tilts[red, blue] = tilts[start] + 1
                front.append((red, blue))
    return 0


def _stops(cells: Cells, width: int) -> dict[int, int]:
    """The fewest slides to each place where the robot can stop, nearest first."""
    slides = {cells.index("R"): 0}
    for start in (front := list(slides)):
        for step in (-width, width, -1, 1):
            place = start
            while cells[place + step] != "D":
                place += step
            if place not in slides:
                slides[place] = slides[start] + 1
                front.append(place)
    return slides


marbles, robot = Maker(_for_marbles), Maker(_for_a_robot)
