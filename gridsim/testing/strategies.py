"""Hypothesis strategies for any game. Hypothesis is imported on use, as it is slow to load."""

from typing import TYPE_CHECKING, Any

from gridsim.engine.game import Game
from gridsim.model.state import State
from gridsim.testing.dice import Dice
from gridsim.testing.generator import random_case
from gridsim.testing.pictures import require_game
from gridsim.testing.pruning import pruned
from gridsim.testing.scripts import options
from gridsim.testing.sizes import Sizes, Wanted

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

_MOST_MOVES = 20  # on the way to a state
_PRUNED_ONE_IN = 64


def cases(
    game: Game, *, height: Wanted = None, width: Wanted = None, length: Wanted = None
) -> "SearchStrategy[dict[str, Any]]":
    """A strategy for the inputs of a case, within the judge's constraints.

    The board's `height` and `width` and the script's `length` are each a number or
    `(least, most)`. By default they stay near the judge's least.
    """
    from hypothesis import strategies as st

    require_game(game)
    sizes = Sizes.of(game._declaration, "small", height=height, width=width, length=length)
    part = st.integers(0, _PRUNED_ONE_IN - 1)

    # A seed makes a whole hard case, which cell-by-cell draws would not. Then there is a draw for
    # each of its parts, which removes it at 0, and so lets Hypothesis shrink the case in place.
    @st.composite
    def case(draw: st.DrawFn) -> dict[str, Any]:
        dice = Dice(draw(st.integers(0, 2**32)))
        size = sizes.fitted(draw(st.integers(*sizes.height)), draw(st.integers(*sizes.width)))
        inputs = random_case(game, dice, sizes, (*size, draw(st.integers(*sizes.length))))
        return pruned(game, inputs, sizes, lambda _: draw(part) > 0)

    return case()


def states(game: Game, *, height: Wanted = None, width: Wanted = None) -> "SearchStrategy[State]":
    """A strategy for states that some moves reach from the start of one of `cases`."""
    from hypothesis import strategies as st

    starts = cases(game, height=height, width=width)

    @st.composite
    def state(draw: st.DrawFn) -> State:
        checked = game._declaration.check(draw(starts))
        here, script = game._begin(checked, playing=False)
        if isinstance(script, list) and script:
            for move in script[: draw(st.integers(0, len(script)))]:
                here = game.step(here, move)
            return here
        for number in draw(st.lists(st.integers(0, 255), max_size=_MOST_MOVES)):
            if offered := options(game, here):
                here = game.step(here, offered[number % len(offered)])
        return here

    return state()
