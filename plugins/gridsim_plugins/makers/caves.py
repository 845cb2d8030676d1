"""Caves in which nothing floats, and throws that loosen one cluster at a time."""

from random import Random
from typing import Any

from gridsim import DOWN, Grid, Region

_THROWS = 100  # the judge's most; any first few of them keep its promises too


def make(random: Random, height: int, width: int) -> dict[str, Any]:
    """A board, and heights to throw at."""
    blank = Grid.from_rows(["." * width] * height)
    rows = [blank.region((r, c) for c in range(width)) for r in reversed(range(height))]
    rock = blank.region(random.choice([_rubble, _trees, _trees])(random, height, width))
    rock = (rock & rows[0]).flooded(rock)
    board = str(blank.with_kind("x", rock)).splitlines()
    heights = []
    for turn in range(_THROWS):
        level, rock = _throw(random, blank, rock, rows, from_left=turn % 2 == 0)
        heights.append(level + 1)
    return {"board": board, "heights": heights}


def _rubble(random: Random, height: int, width: int) -> set[tuple[int, int]]:
    density = random.choice([0.5, 0.6, 0.7, 0.85, 1])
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


def _throw(
    random: Random, blank: Grid, rock: Region, rows: list[Region], *, from_left: bool
) -> tuple[int, Region]:
    """The level of a fair throw, by choice one that brings rock down, and what it leaves."""
    if not rock:
        return random.randrange(len(rows)), rock
    # A cell that ends the top row has two neighbours at most, and hangs from one of them.
    top = max(level for level, row in enumerate(rows) if row & rock)
    fair: list[tuple[int, Region]] = []
    for level in [*(random.randrange(len(rows)) for _ in range(random.choice([1, 4]))), top]:
        if fair and level == top:
            continue
        hit = list(rock & rows[level])
        rest = rock - blank.region(hit[:1] if from_left else hit[-1:])
        standing = (rest & rows[0]).flooded(rest)
        if not (loose := rest - standing):
            fair.append((level, rest))
        elif next(loose.components()) == loose:
            while not (loose & rows[0] or loose.shifted(DOWN) & standing):
                loose = loose.shifted(DOWN)
            return level, standing | loose
    return fair[0]
