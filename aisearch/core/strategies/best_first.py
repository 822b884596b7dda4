"""Strategies that take the node that looks best: by its cost g, its estimate h, or both."""

from ..events import Events
from ..frontiers import Beam, Priority, PriorityQueue, Ties
from ..loop import search_loop
from ..loop_checks import BestVisit, FirstVisit, cheaper, choose, second_chance
from ..problem import Problem
from ..strategy import strategy
from ..validation import require_amount, require_count


def best_first(
    problem: Problem, f: Priority, loop_check: str, goal_test: str, ties: Ties
) -> Events:
    """Lowest f first. A cheaper path to a known state counts, even if the state is closed."""
    frontier = PriorityQueue(f, ties)
    check = choose(loop_check, BestVisit(cheaper, frontier))
    return search_loop(problem, frontier, check, goal_test)


@strategy("Uniform cost", merge="sort the children into Open by g", rank="g")
def uniform_cost(
    problem: Problem, loop_check: str = "visited", goal_test: str = "expand", ties: Ties = "oldest"
) -> Events:
    """Cheapest path first, as in Dijkstra's algorithm. It finds a cheapest solution.

    >>> from aisearch import problems
    >>> uniform_cost(problems.romania()).cost
    418
    """
    return best_first(problem, lambda node: node.g, loop_check, goal_test, ties)


@strategy("Greedy best first", merge="sort the children into Open by h", rank="h")
def greedy(
    problem: Problem, loop_check: str = "visited", goal_test: str = "expand", ties: Ties = "oldest"
) -> Events:
    """Lowest estimate first. It is often quick, but its path may be dear.

    >>> from aisearch import problems
    >>> greedy(problems.romania()).cost
    450
    """
    frontier = PriorityQueue(lambda node: problem.heuristic(node.state), ties)
    return search_loop(problem, frontier, choose(loop_check, FirstVisit()), goal_test)


@strategy("Beam", merge="sort them into Open by h; keep the best {width}", rank="h")
def beam(
    problem: Problem,
    width: int = 2,
    loop_check: str = "visited",
    goal_test: str = "expand",
    ties: Ties = "oldest",
) -> Events:
    """Greedy search whose whole Open is trimmed to `width` nodes after each expansion.

    >>> from aisearch import problems
    >>> beam(problems.romania(), width=2).max_frontier
    2
    """
    require_count("width", width, 1)
    frontier = Beam(lambda node: problem.heuristic(node.state), width, ties)
    check = choose(loop_check, BestVisit(second_chance, frontier))
    return search_loop(problem, frontier, check, goal_test)


@strategy("Hill climbing", merge="keep only the child with the lowest h", rank="h")
def hill_climbing(
    problem: Problem,
    strict: bool = False,
    loop_check: str = "path",
    goal_test: str = "expand",
    ties: Ties = "oldest",
) -> Events:
    """Go to the best successor and never look back. If `strict`, stop where none is better.

    >>> from aisearch import problems
    >>> from_timisoara = problems.romania("Timisoara")
    >>> hill_climbing(from_timisoara).status, hill_climbing(from_timisoara, strict=True).status
    ('solved', 'cut off')
    """
    frontier = Beam(lambda node: problem.heuristic(node.state), 1, ties, strict)
    check = choose(loop_check, BestVisit(second_chance, frontier))
    return search_loop(problem, frontier, check, goal_test)


@strategy("A*", merge="sort the children into Open by f", rank="g + h")
def astar(
    problem: Problem,
    weight: float = 1,
    loop_check: str = "visited",
    goal_test: str = "expand",
    ties: Ties | None = None,
) -> Events:
    """Lowest f = g + weight * h first. It finds a cheapest solution if h never overestimates.

    A weight above 1 is quicker, and costs at most that many times the cheapest. Ties go to the
    newest node, which tends to be nearer the goal; with no heuristic, to the oldest.

    >>> from aisearch import problems
    >>> astar(problems.romania()).path
    ['Arad', 'Sibiu', 'Rimnicu', 'Pitesti', 'Bucharest']
    """
    require_amount("weight, which multiplies h,", weight)
    h = problem.heuristic if weight else lambda state: 0  # as 0 times infinity has no value
    ties = ties or ("newest" if problem.informed else "oldest")
    return best_first(problem, lambda n: n.g + weight * h(n.state), loop_check, goal_test, ties)
