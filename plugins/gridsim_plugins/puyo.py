"""Groups of four or more pop, and the rest fall into a chain (Baekjoon 11559)."""

from collections.abc import Sequence

import attrs

import gridsim
from gridsim import DOWN, fall, groups, if_changed, inputs, remove, tally


@attrs.frozen
class Input:
    board: Sequence[str] = inputs.board("RGBPY", height=12, width=6, settled=True)


puzzle = gridsim.Puzzle(
    inputs=Input,
    rules=if_changed(remove(groups(at_least=4)), then=fall(DOWN) >> tally("chain")),
    score="chain",
    form="stdin",
    example={"board": 8 * ["......"] + [".Y....", ".YG...", "RRYG..", "RRYGG."]},
)
