"""What a puzzle can tell the solver."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import lru_cache
from math import inf
from typing import Any

import attrs

from gridsim.errors import GridsimError, counted, shown
from gridsim.graphs.access import Cells
from gridsim.model.bits import lowest, without
from gridsim.model.frame import Frame
from gridsim.model.state import State
from gridsim.rules.selector import as_selector, draft_of
from gridsim.search.budget import Budget
from gridsim.search.floor import Floor
from gridsim.search.problem import Problem
from gridsim.search.pushing import LoosePushes, Pushes

_BYTES_A_CELL = 100  # in a floor's table of distances


@attrs.frozen(kw_only=True)
class Guide:
    """Functions of a state that make a search faster. The solver's proofs rest on them.

    `estimate` gives at most the moves that a win still takes. `dead` is true only where nothing
    more can be won. `leaps` lists sequences of moves to try instead of single ones; some best
    solution must be made of them. `alike` gives equal values for states of which either both or
    neither can be won. `bound` gives a score that cannot be beaten from here, or None.
    """

    estimate: Callable[[State], int] | None = None
    dead: Callable[[State], object] | None = None
    leaps: Callable[[State], Iterable[Sequence[Any]]] | None = None
    alike: Callable[[State], Hashable] | None = None
    bound: Callable[[State], int | None] | None = None
    # The same advice on raw masks. `attrs.evolve` drops it, as it would ignore the change.
    _problem: Callable[[State, Budget, bool], Problem] | None = attrs.field(
        default=None, init=False, repr=False, eq=False
    )

    def __attrs_post_init__(self) -> None:
        for name in ("estimate", "dead", "leaps", "alike", "bound"):
            if (value := getattr(self, name)) is not None and not callable(value):
                raise GridsimError(f"a guide's {name} is a function, not {shown(value)}")

    @classmethod
    def pushing(cls, pusher: Cells, boxes: Cells, goals: Cells) -> "Guide":
        """For a puzzle that is won when one pusher has pushed every box onto a goal.

        Its moves must be `u`, `d`, `l` and `r`, each pushing at most one box and doing nothing
        else. Any other piece counts as a wall.
        """
        advice = _Pushing(pusher, boxes, goals)
        guide = cls(
            estimate=advice.estimate, dead=advice.dead, leaps=advice.leaps, alike=advice.alike
        )
        object.__setattr__(guide, "_problem", advice.problem)
        return guide


class _Pushing:
    """`Floor` and `Pushes` as functions of a state."""

    def __init__(self, *cells: Cells) -> None:
        self._masks = [as_selector(each)._mask for each in cells]

    def _parts(self, state: State) -> tuple[Frame, int, int, int, int]:
        draft = draft_of(state)
        pusher, boxes, goals = (mask(draft) for mask in self._masks)
        if draft.frame.torus:
            raise GridsimError("Guide.pushing needs a grid with a border, not a torus")
        if (count := pusher.bit_count()) != 1:
            raise GridsimError(f"Guide.pushing needs one pusher, not {counted(count, 'cell')}")
        boxes = without(boxes & draft.occupied, pusher)
        cells = draft.empty() | pusher | boxes
        return draft.frame, cells, goals & cells, lowest(pusher), boxes

    def _read(self, state: State) -> tuple[Floor, int, int]:
        frame, cells, goals, pusher, boxes = self._parts(state)
        return _floor(frame, cells, goals), pusher, boxes

    def problem(self, state: State, budget: Budget, shortest: bool) -> Problem:
        frame, cells, goals, pusher, boxes = self._parts(state)
        budget.charge(cells.bit_count() * _BYTES_A_CELL * (1 if shortest else 2))
        floor = Floor(frame, cells, goals, budget.tick)
        return (Pushes if shortest else LoosePushes)(floor, pusher, boxes, budget)

    def estimate(self, state: State) -> int:
        floor, _, boxes = self._read(state)
        return floor.pushes_left(boxes)

    def dead(self, state: State) -> bool:
        floor, _, boxes = self._read(state)
        return floor.is_dead(boxes)

    def leaps(self, state: State) -> Iterator[list[Hashable]]:
        pushes = Pushes(*self._read(state), Budget(inf, inf))
        return (pushes.moves([label]) for label, _, _ in pushes.steps(pushes.start))

    def alike(self, state: State) -> Hashable:
        floor, pusher, boxes = self._read(state)
        return boxes, lowest(floor.around(pusher, boxes))


@lru_cache(maxsize=4)
def _floor(frame: Frame, cells: int, goals: int) -> Floor:
    return Floor(frame, cells, goals, lambda: None)
