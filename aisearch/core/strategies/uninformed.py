"""Strategies that know neither costs nor estimates."""

from collections.abc import Callable, Iterable
from itertools import count

from ..events import Begin, Events, Goal, Stop
from ..frontiers import Merged, Queue, Stack, Ties
from ..loop import search_loop
from ..loop_checks import BestVisit, FirstVisit, NotExpanded, choose, newer, shallower
from ..node import Node
from ..problem import GraphProblem, Problem, State
from ..strategy import strategy
from ..validation import require_count, require_function, require_hashable, require_node


@strategy("Breadth first", merge="put the children at the back of Open")
def bfs(
    problem: Problem, loop_check: str = "visited", goal_test: str = "expand", ties: Ties = "oldest"
) -> Events:
    """Breadth-first search: Open is a queue. It finds a path with the fewest moves.

    >>> from aisearch import problems
    >>> bfs(problems.romania(goal="Craiova")).path
    ['Arad', 'Sibiu', 'Rimnicu', 'Craiova']
    """
    return search_loop(problem, Queue(ties), choose(loop_check, FirstVisit()), goal_test)


@strategy("Depth first", merge="put the children at the front of Open")
def dfs(
    problem: Problem, loop_check: str = "visited", goal_test: str = "expand", ties: Ties = "oldest"
) -> Events:
    """Depth-first search: Open is a stack. It finds some path, perhaps a long one.

    >>> from aisearch import problems
    >>> dfs(problems.romania(goal="Craiova")).cost
    951
    """
    stack = Stack(ties)
    return search_loop(problem, stack, choose(loop_check, BestVisit(newer, stack)), goal_test)


@strategy("Depth limited", merge=dfs.merge)
def depth_limited(
    problem: Problem,
    limit: int = 4,
    loop_check: str = "path",
    goal_test: str = "expand",
    ties: Ties = "oldest",
) -> Events:
    """Depth-first search among the paths of at most `limit` moves.

    >>> from aisearch import problems
    >>> depth_limited(problems.romania(goal="Craiova"), limit=2).status
    'cut off'
    """
    require_count("limit", limit)
    stack = Stack(ties)
    check = choose(loop_check, BestVisit(shallower, stack))
    for event in search_loop(problem, stack, check, goal_test, lambda node: node.depth >= limit):
        if isinstance(event, Begin):
            event.bound = limit
        elif isinstance(event, Stop) and not stack.cut:  # did the limit really hide anything?
            for child in check.children(event.node, problem.successors(event.node.state)):
                child.status, stack.cut = "dropped", True
        yield event


@strategy("Iterative deepening", merge=dfs.merge)
def iterative_deepening(
    problem: Problem, loop_check: str = "path", goal_test: str = "expand", ties: Ties = "oldest"
) -> Events:
    """Depth-limited search with limits 0, 1, 2, ...: the fewest moves, in little memory.

    >>> from aisearch import problems
    >>> iterative_deepening(problems.romania(goal="Craiova")).cost
    366
    """
    for limit in count():
        for event in depth_limited.generator(problem, limit, loop_check, goal_test, ties):
            if isinstance(event, Begin):
                stack = event.frontier
            if not (
                isinstance(event, Goal) and event.node.depth < limit
            ):  # found in an earlier round
                yield event
        if not stack.cut:
            return


def old_then_new(new: list[Node], old: list[Node]) -> list[Node]:
    return old + new


@strategy("Your own merge", merge="Open ← merge(children, Open)")
def search(
    problem: Problem,
    merge: Callable[[list[Node], list[Node]], Iterable[Node]] = old_then_new,
    starts: Iterable[State] | None = None,
    loop_check: str = "visited",
    goal_test: str = "expand",
) -> Events:
    """Your own strategy: `merge(new, old)` returns the next Open, as a list of nodes.

    A node has a `state`, a cost `g`, a `depth` and a `path`. `starts` gives several roots.

    >>> from aisearch import problems
    >>> search(problems.romania(), lambda new, old: sorted(old + new, key=lambda n: n.g)).cost
    418
    """
    require_function("merge", merge)
    roots = [problem.start] if starts is None else list(starts)
    for root in roots:
        require_hashable(root)
        if isinstance(problem, GraphProblem):
            require_node("start", root, problem.arcs)
    frontier = Merged(merge, one_per_state=loop_check == "visited")
    return search_loop(
        problem, frontier, choose(loop_check, NotExpanded()), goal_test, starts=roots
    )
