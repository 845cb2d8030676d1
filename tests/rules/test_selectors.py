import pytest
from hypothesis import given, settings

from gridsim import (
    DOWN,
    EMPTY,
    FROM_OUTSIDE,
    OCCUPIED,
    GridsimError,
    State,
    at,
    column,
    fall,
    kind,
    pieces,
    reach,
    remove,
    row,
    terrain,
)
from support.boards import CORNERS, SIDES, beside, box, parts, states, where

STATE = State.from_text("AB.\n#BA")


def test_selectors_mix_with_functions_regions_and_cells():
    def top(state):
        return [(0, col) for col in range(state.grid.width)]

    assert list((kind("B") & top)(STATE)) == list((top & kind("B"))(STATE)) == [(0, 1)]
    assert list((STATE.grid.occupied - kind("B"))(STATE)) == [(0, 0), (1, 2)]
    assert list((EMPTY | [(1, 1)])(STATE)) == [(0, 2), (1, 1)]
    assert (~OCCUPIED - EMPTY)(STATE) == terrain("wall")(STATE)


def test_rows_and_columns_count_from_either_end():
    assert list((row(-1) & column(-1))(STATE)) == list((row(1) & column(2))(STATE)) == [(1, 2)]
    assert not (row(2) | row(-3) | column(3) | column(-4))(STATE)


def plain_pieces(state, within):
    deltas = SIDES + CORNERS * (state.grid.neighbours == 8)
    found = [p for x in "AB" for p in parts(where(state, x), lambda c: beside(c, deltas))]
    return [piece for piece in found if box(piece) - piece <= within]


@settings(max_examples=300)
@given(states("....AAB#", height=(1, 9), width=(1, 12)))
def test_pieces(state):
    for cells in (state.grid.region(), row(0)(state), kind("B")(state)):  # the survey is reused
        state = remove(cells)(state)
        fitting = plain_pieces(state, where(state, ".B"))
        within = EMPTY | kind("B")
        assert set(pieces(holes_within=within)(state)) == set().union(*fitting)
        boxes = pieces(holes_within=within, with_holes=True)(state)
        assert set(boxes) == set().union(*map(box, fitting))


@given(states("..AAB#"))
def test_a_flood_resumed_within_a_turn_equals_a_fresh_one(state):
    touched = reach(FROM_OUTSIDE)
    steps = [remove(kind("A") & touched), fall(DOWN), remove(kind("B") & touched)] * 2
    together, apart = steps[0], steps[0](state)
    for step in steps[1:]:
        together, apart = together >> step, step(apart)
    assert together(state) == apart


@pytest.mark.parametrize(
    "mistake",
    [
        lambda: remove("A"),
        lambda: kind(None),
        lambda: kind("A") and EMPTY,
        lambda: remove(lambda state: 3)(STATE),
        lambda: remove(remove(EMPTY)),
        lambda: reach("outside"),
        lambda: column("1"),
        lambda: at((5, 5))(STATE),
        lambda: EMPTY(STATE.grid),
    ],
)
def test_mistakes_are_explained(mistake):
    with pytest.raises(GridsimError):
        mistake()
