"""Gravity, in any direction."""

from gridsim.model.directions import Direction, as_direction, in_words
from gridsim.model.gravity import settle
from gridsim.rules.action import Action, told
from gridsim.rules.draft import Draft
from gridsim.rules.selector import call_text


def fall(direction: Direction) -> Action:
    """Every cell goes as far as it can in `direction`. The border and walls stop it."""
    direction = as_direction(direction)
    down, right = direction.delta

    def run(draft: Draft) -> None:
        draft.occupied, draft.planes = settle(
            draft.frame, draft.planes, draft.occupied, draft.empty(), down, right
        )

    way = in_words(direction)
    return Action(
        told("fall", run, f"fell {way}", f"nothing can fall {way}"), call_text("fall", direction)
    )
