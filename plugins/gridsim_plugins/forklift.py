"""Containers leave a store by forklift from outside, or by crane (Programmers 388353)."""

from collections.abc import Sequence
from string import ascii_uppercase

import attrs

from gridsim import ANYWHERE, FROM_OUTSIDE, Action, Moves, Puzzle, inputs, kind, reach, remove


@attrs.frozen
class Input:
    storage: Sequence[str] = inputs.board(ascii_uppercase, height=(2, 50), full=True)
    requests: Sequence[str] = inputs.script(length=(1, 100))


def request(text: str) -> Action:
    tool = ANYWHERE if len(text) == 2 else FROM_OUTSIDE
    return remove(kind(text[0]) & reach(tool))


puzzle = Puzzle(
    inputs=Input,
    moves=Moves.matching(
        r"([^\W\d_])\1?",
        expected="a letter for the forklift (A), or the same letter twice for the crane (AA)",
        options=lambda state: [f"{letter}" * n for letter in state.grid.kinds for n in (1, 2)],
    ),
    rules=request,
    won=lambda state: not state.grid.occupied,
    score=lambda state: len(state.grid.occupied),
    example={"storage": ["AZWQY", "CAABX", "BBDDA", "ACACA"], "requests": ["A", "BB", "A"]},
)
