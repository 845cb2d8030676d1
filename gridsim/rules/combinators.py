"""Actions made of actions."""

from gridsim.errors import GridsimError
from gridsim.rules.action import Action, ActionLike, Step, as_action, tried
from gridsim.rules.draft import Draft
from gridsim.rules.selector import call_text

# A rule that clears or moves cells settles in about a round a cell; this many more is a runaway.
_SPARE_ROUNDS = 100_000


def attempt(action: ActionLike) -> Action:
    """Does `action`. If that refuses, only it is undone, and the turn goes on."""
    action = as_action(action)
    step = action._run

    def run(draft: Draft) -> None:
        tried(step, draft)

    return Action(run, call_text("attempt", action))


def until_stable(action: ActionLike, *, limit: int | None = None) -> Action:
    """Does `action` again and again, until it changes nothing.

    A cycle is an error that names the rule, and so are more than `limit` changes: by default
    100,000 more than there are cells.
    """
    action = as_action(action)
    step, text = action._run, call_text("until_stable", action, limit=limit)

    def run(draft: Draft) -> None:
        settle(step, draft, text, limit)

    return Action(run, text)


def settle(step: Step, draft: Draft, rule: str, limit: int | None = None) -> int:
    """Runs `step` until it changes nothing, and gives how many times it did change something."""
    limit = draft.frame.size + _SPARE_ROUNDS if limit is None else limit
    # Comparing with one landmark, renewed at each power of two, finds any cycle (Brent).
    landmark = draft.snapshot()
    for rounds in range(limit + 1):
        before = draft.snapshot()
        if rounds & (rounds - 1) == 0:
            landmark = before
        step(draft)
        if not draft.differs_from(before):
            return rounds
        if not draft.differs_from(landmark):
            raise GridsimError(f"{rule} never settles: it comes back to an earlier state")
    raise GridsimError(f"{rule} has not settled after {limit:,} rounds")
