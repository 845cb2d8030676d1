"""The fewest moves to a win."""

from heapq import heappop, heappush
from math import inf

from gridsim.search.budget import Budget
from gridsim.search.problem import Best, Node, Problem, Trail


def fewest(problem: Problem, budget: Budget, best: Best, depth: float = inf) -> None:
    """A* search, which is breadth-first when nothing is estimated.

    If it returns, `best` has a shortest win within `depth`, or there is none.
    """
    start, estimate = problem.start, problem.estimate
    costs = {start: 0}
    budget.keep(problem.size(start))
    if problem.won(start):
        best.found = 0, None
    limit = inf if best.found is None else best.found[0]
    # Among equals the one that has come furthest goes first, and then the oldest.
    queue: list[tuple[int, int, int, Node, Trail]] = [(estimate(start), 0, 0, start, None)]
    while queue and queue[0][0] < limit:
        least, spent, _, node, trail = heappop(queue)
        if (spent := -spent) > costs[node]:
            continue
        if least > depth:
            best.cut = True
            return
        budget.tick()
        for label, length, after in problem.steps(node):
            if (cost := spent + length) >= costs.get(after, limit):
                continue
            costs[after] = cost
            budget.keep(problem.size(after))
            if not problem.won(after):
                least = cost + max(estimate(after), 1)
                heappush(queue, (least, -cost, budget.seen, after, (trail, label)))
            elif cost > depth:
                best.cut = True
            elif cost < limit:
                best.found, limit = (cost, (trail, label)), cost
