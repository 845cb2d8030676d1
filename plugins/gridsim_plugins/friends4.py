"""Squares of four alike vanish, and the rest fall (Programmers 17679)."""

from collections.abc import Sequence
from string import ascii_uppercase

import attrs

import gridsim
from gridsim import DOWN, fall, if_changed, inputs, pattern, remove


@attrs.frozen
class Input:
    m: int = inputs.height()
    n: int = inputs.width()
    board: Sequence[str] = inputs.board(ascii_uppercase, height=(2, 30), full=True)


SQUARES = pattern("xx/xx", alike="x")

puzzle = gridsim.Puzzle(
    inputs=Input,
    rules=if_changed(remove(SQUARES, count="removed"), then=fall(DOWN)),
    score="removed",
    example={"m": 4, "n": 5, "board": ["CCBDE", "AAADE", "AAABF", "CCBBF"]},
)
