"""Buildings in which each key lies behind the door of the one before."""

from random import Random
from string import ascii_lowercase
from typing import Any, TypeAlias

from gridsim_plugins.makers.maker import Maker

Cell: TypeAlias = tuple[int, int]

_TRIES = 30  # for a place to start one corridor


def _make(random: Random, height: int, width: int) -> dict[str, Any]:
    if min(height, width) < 3 or random.random() < 0.4:
        return {}
    letters = random.sample(ascii_lowercase, 26)
    if random.random() < 0.4:
        letters.sort(reverse=random.random() < 0.7)
    building = _Building(random, height, width)
    longest = random.choice([1, 2, 4, 2 + height * width // 40])
    held = random.sample(letters[13:], random.choice([0, 0, 2, 5]))
    door, end = ".", None
    for key in letters[: random.choice([2, 4, 26, 26])]:
        if corridor := building.dig(door, random.randint(door != ".", longest)):
            building.cells[end := corridor[-1]] = key
            door = key.upper()
    if end is not None:
        building.cells[end] = "$"
    for _ in range(random.choice([0, 1, 3])):
        door = random.choice([".", "$", *held, *random.sample(letters, 2)]).upper()
        if corridor := building.dig(door, random.randint(1, longest)):
            building.cells[corridor[-1]] = "$"
    rows = ["".join(building.cells.get((r, c), "*") for c in range(width)) for r in range(height)]
    return {"board": rows, "keys": "".join(held)}


class _Building:
    """Solid wall, but for corridors that meet each other or the outside only where they start."""

    def __init__(self, random: Random, height: int, width: int) -> None:
        self.random, self.height, self.width = random, height, width
        self.cells: dict[Cell, str] = {}
        self.border = [(r, c) for r in (0, height - 1) for c in range(width)]
        self.border += [(r, c) for r in range(1, height - 1) for c in (0, width - 1)]
        self.from_outside = random.choice([0.3, 0.8, 1])

    def dig(self, door: str, length: int) -> list[Cell]:
        """A new corridor: `door`, and up to `length` cells behind it. Nothing if none fits."""
        dug = list(self.cells)
        for _ in range(_TRIES):
            if not dug or self.random.random() < self.from_outside:
                cell = self.random.choice(self.border)
                starts = [cell] * (cell not in self.cells and not self._touching(cell))
            else:
                starts = self._ahead(self.random.choice(dug))
            if not starts:
                continue
            corridor = [self.random.choice(starts)]
            self.cells[corridor[0]] = door
            while len(corridor) <= length and (ahead := self._ahead(corridor[-1])):
                corridor.append(self.random.choice(ahead))
                self.cells[corridor[-1]] = "."
            if len(corridor) > 1 or not length:
                return corridor
            del self.cells[corridor[0]]
        return []

    def _ahead(self, cell: Cell) -> list[Cell]:
        return [
            (r, c)
            for r, c in _around(cell)
            if 0 < r < self.height - 1 and 0 < c < self.width - 1
            if (r, c) not in self.cells and self._touching((r, c)) == 1
        ]

    def _touching(self, cell: Cell) -> int:
        return sum(near in self.cells for near in _around(cell))


def _around(cell: Cell) -> list[Cell]:
    r, c = cell
    return [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)]


make = Maker(_make)
