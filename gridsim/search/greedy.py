"""Any win, soon."""

from collections.abc import Hashable, Iterable, Iterator
from heapq import heappop, heappush

from gridsim.search.budget import Budget
from gridsim.search.problem import Best, Node, Problem, Space, Trail, labels_of

_SECOND_ENTRY = 160  # bytes that a place in a second queue takes


def any_win(problem: Problem, budget: Budget, best: Best) -> None:
    """Follows the estimate, from both ends if it can. If it returns with no win, there is none."""
    if problem.won(problem.start):
        best.found = 0, None
    if best.found is not None:
        return
    ahead = _Front(problem, [problem.start], budget)
    reverse = problem.backwards()
    behind = None if reverse is None else _Front(*reverse, budget)
    while any(ahead.queues):
        for key, node, trail in ahead.advance():
            if problem.won(node):
                best.found = 0, trail
                return
            if behind is not None and key in behind.trails:
                best.found = 0, _joined(trail, behind.trails[key])
                return
        if behind is not None:
            if not any(behind.queues):
                return
            for key, _, trail in behind.advance():
                if key in ahead.trails:
                    best.found = 0, _joined(ahead.trails[key], trail)
                    return


def _joined(ahead: Trail, behind: Trail) -> Trail:
    for label in reversed(labels_of(behind)):
        ahead = ahead, label
    return ahead


class _Front:
    """The nodes met from one end.

    Two queues take turns. Both go by the estimate, but among equals one takes the oldest and the
    other the newest, so that with no estimate at all both a near win and a deep one are found.
    """

    def __init__(self, space: Space, starts: Iterable[Node], budget: Budget) -> None:
        self.space, self.budget = space, budget
        self.trails: dict[Hashable, Trail] = {}
        self.queues: list[list[tuple[int, int, list[Node]]]] = [[], []]
        for node in starts:
            self._add(space.key(node), node, None)

    def _add(self, key: Hashable, node: Node, trail: Trail) -> None:
        self.budget.keep(self.space.size(node) + _SECOND_ENTRY)
        self.trails[key] = trail
        left, age, entry = self.space.estimate(node), len(self.trails), [node, trail]
        heappush(self.queues[0], (left, age, entry))
        heappush(self.queues[1], (left, -age, entry))

    def advance(self) -> Iterator[tuple[Hashable, Node, Trail]]:
        """Expands one node, and gives what is new."""
        self.budget.tick()
        self.queues.reverse()
        queue = self.queues[0]
        while queue and not queue[0][2]:  # the other queue has had it
            heappop(queue)
        if not queue:
            return
        node, trail = entry = heappop(queue)[2]
        entry.clear()
        for label, _, after in self.space.steps(node):
            if (key := self.space.key(after)) not in self.trails:
                self._add(key, after, way := (trail, label))
                yield key, after, way
