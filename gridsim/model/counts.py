"""Counting the neighbours of every cell at once.

A count is kept in binary, a mask for each digit, and adding is done as a circuit does it.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import TypeAlias

from gridsim.model.bits import without
from gridsim.model.frame import Frame


def _add(a: int, b: int, c: int) -> tuple[int, int]:
    """The sum digit and the carry of three one-digit counts."""
    either = a ^ b
    return either ^ c, a & b | either & c


def count_neighbours(frame: Frame, cells: int, *, beyond_border: bool = False) -> tuple[int, ...]:
    """The digits, lowest first, of how many of each cell's neighbours are in `cells`."""
    left, right = frame.shifted(cells, 0, 1), frame.shifted(cells, 0, -1)
    beyond = beyond_border and not frame.torus
    top = bottom = 0
    if beyond:
        left, right = left | frame.first_column, right | frame.last_column
        top, bottom = frame.rows(0, 1), frame.rows(frame.height - 1, frame.height)

    def above_and_below(digit: int) -> tuple[int, int]:
        above, below = frame.shifted(digit, 1, 0), frame.shifted(digit, -1, 0)
        return (above | top, below | bottom) if beyond else (above, below)

    beside_1, beside_2 = left ^ right, left & right
    if frame.neighbours == 4:
        ones, carry = _add(*above_and_below(cells), beside_1)
        return ones, carry ^ beside_2, carry & beside_2
    # Each row of three is summed once, and serves the row above it and the row below.
    ones, carry = _add(*above_and_below(beside_1 ^ cells), beside_1)
    twos, fours = _add(*above_and_below(beside_2 | beside_1 & cells), beside_2)
    more = twos & carry
    return ones, twos ^ carry, fours ^ more, fours & more


# Tests of digits that must all hold: which digit, and whether it is set.
Term: TypeAlias = tuple[tuple[int, bool], ...]


def with_count(cells: int, digits: Sequence[int], wanted: frozenset[int], most: int) -> int:
    """Those of `cells` whose count is `wanted`, given that none is above `most`."""
    found = 0
    for term in _terms(wanted, range(most + 1), len(digits)):
        part = cells
        for digit, is_set in term:
            part = part & digits[digit] if is_set else without(part, digits[digit])
        found = found | part if found else part
    return found


@lru_cache(maxsize=256)
def _terms(wanted: frozenset[int], counts: range, digits: int) -> tuple[Term, ...]:
    """Few tests that tell `wanted` from the other `counts`, which differ in their low `digits`."""
    taken = [count in wanted for count in counts]
    if all(taken) or not any(taken):
        return ((),) if any(taken) else ()
    digit = digits - 1
    weight = 1 << digit
    low, high = _terms(wanted, counts[:weight], digit), _terms(wanted, counts[weight:], digit)
    if taken[weight:] == taken[: len(taken[weight:])]:  # this digit makes no difference
        return low
    return (*((*term, (digit, False)) for term in low), *((*term, (digit, True)) for term in high))
