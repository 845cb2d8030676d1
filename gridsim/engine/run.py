"""A case played through, with its account."""

import attrs

from gridsim.formats.case import Answer
from gridsim.formats.moves import Move
from gridsim.model.state import State
from gridsim.rules.events import Event, Turn


@attrs.frozen
class Run:
    """The answer, the first state, and every turn from there."""

    answer: Answer
    start: State = attrs.field(repr=False)
    turns: tuple[Turn, ...] = attrs.field(repr=lambda turns: f"<{len(turns)}>")

    @property
    def moves(self) -> list[Move]:
        """The moves that were played, refused ones too."""
        return [turn.move for turn in self.turns]

    @property
    def states(self) -> list[State]:
        """The first state, and the one after each move."""
        return [self.start, *(turn.after for turn in self.turns)]

    @property
    def events(self) -> list[Event]:
        """The events of all the turns, in order."""
        return [event for turn in self.turns for event in turn.events]
