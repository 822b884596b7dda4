"""The one search loop. Every strategy is this loop with its own frontier."""

from collections.abc import Callable, Sequence

from .events import Begin, Events, Goal, Stop
from .frontiers import Frontier
from .loop_checks import LoopCheck
from .node import Node
from .problem import Problem, State
from .validation import require_choice

GOAL_TESTS = ("expand", "generate")


def search_loop(
    problem: Problem,
    frontier: Frontier,
    check: LoopCheck,
    goal_test: str = "expand",
    stop: Callable[[Node], bool] | None = None,
    starts: Sequence[State] | None = None,
) -> Events:
    """Take a node from Open, test it, and merge its children into Open, again and again."""
    early = goal_test == "generate"
    yield from _begin(problem, frontier, check, goal_test, starts)
    for node in frontier:
        if node.status == "dropped":  # a better path to its state took its place
            continue
        node.status = "closed"
        frontier.size -= 1
        if not early and problem.is_goal(node.state):
            yield Goal(node)
        if stop and stop(node):
            yield Stop(node)
            continue
        moves = problem.successors(node.state)
        children = check.children(node, moves)
        frontier.size += len(children)
        dropped = frontier.merge(children)
        for loser in dropped:
            frontier.remove(loser)
        yield node, moves, children, dropped
        if early:
            yield from _goals_among(children, problem)


def _begin(
    problem: Problem,
    frontier: Frontier,
    check: LoopCheck,
    goal_test: str,
    starts: Sequence[State] | None,
) -> Events:
    require_choice("goal_test", goal_test, GOAL_TESTS)
    offered = check.roots([problem.start] if starts is None else starts)
    dropped = set(frontier.merge(offered))
    roots = [root for root in offered if root not in dropped]
    frontier.size = len(roots)
    yield Begin(frontier, roots, check.name, goal_test)
    if goal_test == "generate":
        yield from _goals_among(roots, problem)


def _goals_among(nodes: Sequence[Node], problem: Problem) -> Events:
    return (Goal(node) for node in nodes if problem.is_goal(node.state))
