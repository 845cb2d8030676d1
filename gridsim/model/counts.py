"""Counting the neighbours of every cell at once.

A count is kept in binary, a mask for each digit, and adding is done as a circuit does it.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import TypeAlias

from gridsim.model.frame import Frame


def count_neighbours(frame: Frame, cells: int, *, beyond_border: bool = False) -> tuple[int, ...]:
    """The digits, lowest first, of how many of each cell's neighbours are in `cells`."""
    shifted, beyond = frame.shifted, beyond_border and not frame.torus
    left, right = shifted(cells, 0, 1), shifted(cells, 0, -1)
    if beyond:
        left, right = left | frame.first_column, right | frame.last_column

    def with_above_and_below(beside: int, digit: int) -> tuple[int, int]:
        """The sum and the carry of `beside`, and of `digit` in the rows on either side."""
        above, below = shifted(digit, 1, 0), shifted(digit, -1, 0)
        if beyond:
            above, below = above | frame.first_row, below | frame.last_row
        either = above ^ below
        return either ^ beside, above & below | either & beside

    beside_1, beside_2 = left ^ right, left & right
    if frame.neighbours == 4:
        ones, carry = with_above_and_below(beside_1, cells)
        return ones, carry ^ beside_2, carry & beside_2
    # Each row of three is summed once, and serves the row above it and the row below.
    ones, carry = with_above_and_below(beside_1, beside_1 ^ cells)
    twos, fours = with_above_and_below(beside_2, beside_2 | beside_1 & cells)
    more = twos & carry
    return ones, twos ^ carry, fours ^ more, fours & more


# Tests of digits that must all hold: which digit, and whether it is set.
Term: TypeAlias = tuple[tuple[int, bool], ...]


def with_count(cells: int, digits: Sequence[int], wanted: frozenset[int], most: int) -> int:
    """Those of `cells`, the whole frame, whose count is `wanted`. None is above `most`."""
    found = 0
    for term in _all_terms(wanted, most):
        part = cells
        for digit, is_set in term:
            if is_set:
                part = digits[digit] if part is cells else part & digits[digit]
            else:
                part ^= part & digits[digit]
        found = found | part if found else part
    return found


@lru_cache(maxsize=256)
def _all_terms(wanted: frozenset[int], most: int) -> tuple[Term, ...]:
    return _terms(wanted, range(most + 1), most.bit_length())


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
    return (*((*term, (digit, False)) for term in low), *(((digit, True), *term) for term in high))
