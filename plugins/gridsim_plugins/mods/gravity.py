"""After cells are removed from the grid, the rest fall to the bottom."""

from collections.abc import Generator

from gridsim import DOWN, Region, State, fall, hookimpl

Removal = tuple[State, object]


@hookimpl(wrapper=True)
def remove() -> Generator[None, Removal, Removal]:
    state, gone = yield
    if isinstance(gone, Region) and gone:
        state = fall(DOWN)(state)
    return state, gone
