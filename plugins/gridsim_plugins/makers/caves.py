"""Caves in which nothing floats, and throws that loosen one cluster at a time."""

from collections.abc import Iterator, Mapping
from itertools import count
from random import Random
from typing import Any

from gridsim import DOWN, Grid, Region
from gridsim_plugins.makers.maker import Maker


def _make(random: Random, height: int, width: int) -> dict[str, Any]:
    """A board, and heights to throw at, without end."""
    blank = Grid.from_rows(["." * width] * height)
    rows = _levels(blank)
    aim: list[int] = []
    large = height * width > 1000  # trees stay small, so only rubble gives it a large cluster
    if height >= 7 and width >= 5 and random.random() < (0.1 if large else 0.3):
        cells, prop = _hook(random, height, width)
        aim = [height - 1 - prop]
    else:
        cells = random.choice([_trees, *([_rubble] * 5 if large else [_trees, _rubble])])(
            random, height, width
        )
    rock = blank.region(cells)
    rock = (rock & rows[0]).flooded(rock)
    board = str(blank.with_kind("x", rock)).splitlines()
    return {"board": board, "heights": _heights(random, blank, rock, aim)}


def _allows(inputs: Mapping[str, Any]) -> bool:
    """Whether nothing floats at first, and no throw loosens two clusters."""
    grid = Grid.from_rows(inputs["board"])
    rock, rows = grid.occupied, _levels(grid)
    if (rock & rows[0]).flooded(rock) != rock:
        return False
    for turn, height in enumerate(inputs["heights"]):
        if (after := _thrown(grid, rock, rows, height - 1, turn)) is None:
            return False
        rock = after
    return True


def _levels(grid: Grid) -> list[Region]:
    return [grid.region((r, c) for c in range(grid.width)) for r in reversed(range(grid.height))]


def _hook(random: Random, height: int, width: int) -> tuple[set[tuple[int, int]], int]:
    """A C round the arm of a trunk, and the row of its prop. It lands on its upper jaw."""
    low = random.randint(4, height - 3)
    arm = random.randint(2, low - 2)
    top = random.randint(0, arm - 2)
    trunk = random.randint(0, width - 5)
    back = random.randint(trunk + 4, width - 1)
    tip = random.randint(trunk + 2, back - 2)
    rock = {(r, trunk) for r in range(arm, height)} | {(arm, c) for c in range(trunk, tip + 1)}
    rock |= {(r, c) for r in (top, low) for c in range(tip, back + 1)}
    rock |= {(r, back) for r in range(top, low)} | {(r, tip) for r in range(top, arm)}
    return rock, arm - 1


def _rubble(random: Random, height: int, width: int) -> set[tuple[int, int]]:
    density = random.choice([0.55, 0.65, 0.7, 0.75, 0.85, 1])
    return {(r, c) for r in range(height) for c in range(width) if random.random() < density}


def _trees(random: Random, height: int, width: int) -> set[tuple[int, int]]:
    """Thin trunks, with arms that overhang and hooks that hang from the arms."""
    rock: set[tuple[int, int]] = set()
    tips = [(height, random.randrange(width)) for _ in range(1 + width // 6)]
    for stroke in range(2 + height * width // 4):
        r, c = tips[stroke] if stroke < len(tips) and tips[stroke][0] == height else tips[-1]
        if r < height and random.random() < 0.4:
            r, c = random.choice(tips)
        dr, dc = (-1, 0) if r == height else random.choice([(-1, 0), (0, -1), (0, 1), (1, 0)])
        for _ in range(random.randint(1, 2 + max(height, width) // 4)):
            r, c = r + dr, c + dc
            touching = len(rock & {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)})
            if not (0 <= r < height - (dr >= 0) and 0 <= c < width) or touching > 1:
                break
            rock.add((r, c))
            tips.append((r, c))
    return rock


def _heights(random: Random, blank: Grid, rock: Region, aim: list[int]) -> Iterator[int]:
    """Fair throws, by choice those that bring rock down. The first is at `aim`, if there is one."""
    rows = _levels(blank)
    for turn in count():
        levels = [random.randrange(len(rows)) for _ in range(random.choice([1, 4, 8]))]
        results = {n: _thrown(blank, rock, rows, n, turn) for n in (not turn and aim) or levels}
        fair = {level: after for level, after in results.items() if after is not None}
        if not fair:
            # A cell that ends the top row has two neighbours at most, and hangs from one of them.
            top = max(level for level, row in enumerate(rows) if row & rock)
            fair = {top: _thrown(blank, rock, rows, top, turn) or rock - rock}
        level = next((level for level in fair if fair[level] - rock), next(iter(fair)))
        rock = fair[level]
        yield level + 1


def _thrown(grid: Grid, rock: Region, rows: list[Region], level: int, turn: int) -> Region | None:
    """What a throw leaves, or None if it loosens more than one cluster."""
    if not (hit := list(rock & rows[level])):
        return rock
    rest = rock - grid.region(hit[-1:] if turn % 2 else hit[:1])
    standing = (rest & rows[0]).flooded(rest)
    if not (loose := rest - standing):
        return rest
    if next(loose.components()) != loose:
        return None
    while not (loose & rows[0] or loose.shifted(DOWN) & standing):
        loose = loose.shifted(DOWN)
    return standing | loose


make = Maker(_make, _allows)
