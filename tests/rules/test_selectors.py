import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridsim import (
    DOWN,
    EMPTY,
    FROM_ABOVE,
    FROM_BELOW,
    FROM_LEFT,
    FROM_OUTSIDE,
    FROM_RIGHT,
    OCCUPIED,
    GridsimError,
    State,
    at,
    column,
    columns_with,
    fall,
    kind,
    reach,
    remove,
    row,
    rows_with,
    terrain,
)
from support.boards import states, where

STATE = State.from_text("AB.\n#BA")


def test_selectors_mix_with_functions_regions_and_cells():
    def top(state):
        return [(0, col) for col in range(state.grid.width)]

    assert list((kind("B") & top)(STATE)) == list((top & kind("B"))(STATE)) == [(0, 1)]
    assert list((STATE.grid.occupied - kind("B"))(STATE)) == [(0, 0), (1, 2)]
    assert list(([(0, 2), (1, 1)] ^ EMPTY)(STATE)) == [(1, 1)]
    assert list((EMPTY | [(1, 1)])(STATE)) == [(0, 2), (1, 1)]
    assert (~OCCUPIED - EMPTY)(STATE) == terrain("wall")(STATE)


def test_rows_and_columns_count_from_either_end():
    assert list((row(-1) & column(-1))(STATE)) == list((row(1) & column(2))(STATE)) == [(1, 2)]
    assert not (row(2) | row(-3) | column(3) | column(-4))(STATE)


@given(states())
def test_whole_lines(state):
    marked, cells = where(state, "B"), where(state, ".AB#")
    assert set(rows_with(kind("B"))(state)) == {c for c in cells for m in marked if c[0] == m[0]}
    assert set(columns_with(kind("B"))(state)) == {c for c in cells for m in marked if c[1] == m[1]}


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


@given(
    states(), st.sampled_from([FROM_ABOVE, FROM_BELOW, FROM_LEFT, FROM_RIGHT]), st.integers(-3, 7)
)
def test_a_reach_along_one_line_equals_the_whole_reach_on_that_line(state, access, index):
    for line in (row(index), column(index)):
        expected = line(state) & reach(access)(state)
        assert (line & reach(access))(state) == (reach(access) & line)(state) == expected
