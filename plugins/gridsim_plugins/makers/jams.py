"""Rush Hour boards, made by shuffling a won one. Every slide can be undone, so each is solvable."""

from random import Random
from typing import Any

_SIDE = 6
_EXIT_ROW = range(12, 18)
_NAMES = "ABCDEFGHIJKLMNO"


def make(random: Random, height: int, width: int) -> dict[str, Any]:
    """Six lines of six, not yet won. The larger the size asked for, the more cars there may be."""
    while True:
        cars = _parked(random, random.randint(1, max(2, min(len(_NAMES), height + width - 2))))
        if jam := _shuffled(random, cars):
            break
    names = {cell: name for name, car in zip(_NAMES, jam, strict=False) for cell in car}
    rows = ("".join(names.get(r * _SIDE + c, ".") for c in range(_SIDE)) for r in range(_SIDE))
    return {"board": "\n".join(rows)}


def _parked(random: Random, count: int) -> list[range]:
    """Up to `count` cars, each the numbers of its cells in reading order. The red one has won."""
    cars = [_EXIT_ROW[-2:]]
    for _ in range(10 * count):
        length, step = random.choice([2, 2, 2, 3]), random.choice([1, _SIDE])
        line, along = random.randrange(_SIDE), random.randint(0, _SIDE - length)
        first = along * step + line * (_SIDE // step)
        car = range(first, first + length * step, step)
        in_lane = step == 1 and first in _EXIT_ROW
        if len(cars) < count and not in_lane and set(car).isdisjoint(set().union(*cars)):
            cars.append(car)
    return cars


def _shuffled(random: Random, cars: list[range]) -> list[range]:
    """Where a random walk leaves the red car most hemmed in, or nothing if it never moves."""
    taken: set[int] = set().union(*cars)
    best: list[range] = []
    most = 0
    for _ in range(60 * len(cars)):
        car = cars[n := random.randrange(len(cars))]
        shift = random.choice([-car.step, car.step])
        end = car[0] if shift < 0 else car[-1]
        ahead = end + shift
        on_board = 0 <= ahead < _SIDE**2 and (car.step > 1 or ahead // _SIDE == end // _SIDE)
        if on_board and ahead not in taken:
            cars[n] = range(car.start + shift, car.stop + shift, car.step)
            taken ^= set(car) ^ set(cars[n])
            way_out = range(cars[0].stop, _EXIT_ROW.stop)
            if way_out and (trouble := len(way_out) + 3 * len(taken & set(way_out))) >= most:
                best, most = list(cars), trouble
    return best
