from hypothesis import given, settings
from hypothesis import strategies as st

from gridsim import Direction, fall
from support.boards import cells_of, states


@settings(max_examples=300)
@given(states("....ABC#", height=(1, 12), width=(1, 13)), st.sampled_from(Direction))
def test_cells_fall_as_they_would_one_step_at_a_time(state, direction):
    cells, (down, right) = cells_of(state.to_rows()), direction.delta
    for _ in range(25):
        for (r, c), x in cells.items():
            if x in "ABC" and cells.get((r + down, c + right)) == ".":
                cells[r, c], cells[r + down, c + right] = ".", x
    assert cells_of(fall(direction)(state).to_rows()) == cells
