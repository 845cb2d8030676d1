"""Sokoban levels, made by pulling boxes off their goals, so that each can be solved."""

from random import Random
from typing import Any, TypeAlias

Cell: TypeAlias = tuple[int, int]

_WAYS = ((-1, 0), (1, 0), (0, -1), (0, 1))
_MOST_BOXES = 4
_EFFORTS = (100, 1000, 10_000, 10_000)  # how many positions a search may look at


def make(random: Random, height: int, width: int) -> dict[str, Any]:
    """A walled level that is not yet won. One push needs 3 x 5, so none is smaller."""
    height, width = max(height, 3), max(width, 3 if height >= 5 else 5)
    inside = [(r, c) for r in range(1, height - 1) for c in range(1, width - 1)]
    while True:
        walls = random.choice([0, 0.1, 0.2, 0.25, 0.3])
        player = random.choice(inside)
        floor = _walk(player, {cell for cell in inside if random.random() >= walls})
        if len(floor) < 3:
            continue
        count = random.randint(1, min(_MOST_BOXES, 1 + len(floor) // 6))
        goals = set(random.sample(sorted(floor - {player}), count))
        player, boxes = _pulled(random, floor, goals)
        if boxes != goals:
            break

    def symbol(cell: Cell) -> str:
        symbols = "$*" if cell in boxes else "@+" if cell == player else " ."
        return symbols[cell in goals] if cell in floor else "#"

    rows = ("".join(symbol((r, c)) for c in range(width)) for r in range(height))
    return {"level": "\n".join(rows)}


def _pulled(random: Random, floor: set[Cell], goals: set[Cell]) -> tuple[Cell, frozenset[Cell]]:
    """The player and the boxes, as many moves before a win as a short search backwards finds."""
    front = [(player, frozenset(goals)) for player in sorted(floor - goals)]
    seen, most = set(front), len(front) + random.choice(_EFFORTS)
    for (r, c), boxes in front:
        for dr, dc in _WAYS:
            if (to := (r + dr, c + dc)) in floor and to not in boxes:
                behind = r - dr, c - dc
                for left in (boxes, boxes ^ {behind, (r, c)}) if behind in boxes else (boxes,):
                    if (to, left) not in seen:
                        seen.add((to, left))
                        front.append((to, left))
        if len(front) >= most:
            break
    return front[-1]


def _walk(start: Cell, free: set[Cell]) -> set[Cell]:
    seen, front = {start}, [start]
    for r, c in front:
        found = {(r + dr, c + dc) for dr, dc in _WAYS} & free - seen
        seen |= found
        front += found
    return seen
