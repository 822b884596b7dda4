"""Depth-first strategies that find a cheapest solution by keeping f = g + h within a bound."""

from math import inf

from ..events import Begin, Candidate, Events, Goal, Stop
from ..frontiers import BoundedStack, Ties
from ..loop import search_loop
from ..loop_checks import BestVisit, cheaper, choose
from ..node import Node
from ..problem import Problem
from ..strategy import strategy
from ..validation import require_amount


@strategy("IDA*", merge="put those with f ≤ bound at the front", rank="g + h")
def ida_star(problem: Problem, loop_check: str = "path", ties: Ties = "oldest") -> Events:
    """Iterative deepening on f: each round's bound is the least f that the last one turned away.

    >>> from aisearch import problems
    >>> ida_star(problems.romania()).cost
    418
    """
    h = problem.heuristic
    last_bound, bound = -inf, h(problem.start)
    while True:
        stack = BoundedStack(lambda node: node.g + h(node.state), bound, ties)
        for event in search_loop(problem, stack, choose(loop_check, BestVisit(cheaper, stack))):
            if type(event) is Begin:
                event.bound = bound
            elif type(event) is Goal and all(n.f <= last_bound for n in event.node.lineage()):
                continue  # found in an earlier round
            yield event
        last_bound, bound = bound, stack.next_bound
        if bound == inf:
            return


@strategy("Branch and bound", merge="put the children at the front of Open", rank="g + h")
def branch_and_bound(
    problem: Problem, bound: float = inf, loop_check: str = "visited", ties: Ties = "oldest"
) -> Events:
    """Depth first, on past each goal, giving up paths that cannot beat the best so far.

    It finds the cheapest solution that costs at most `bound`.

    >>> from aisearch import problems
    >>> branch_and_bound(problems.romania()).cost
    418
    """
    if bound != inf:
        require_amount("bound", bound)
    best: Node | None = None

    def beaten(node: Node) -> bool:
        return node.f >= best.g if best else node.f > bound

    stack = BoundedStack(lambda node: node.g + problem.heuristic(node.state), inf, ties)
    check = choose(loop_check, BestVisit(cheaper, stack))
    for event in search_loop(problem, stack, check, stop=beaten):
        if isinstance(event, Stop):
            stack.cut = stack.cut or event.node.f < inf
        if not isinstance(event, Goal):
            yield event
        elif event.node.g < best.g if best else event.node.g <= bound:
            best = event.node
            yield Candidate(best)
    if best:
        yield Goal(best)
