"""Follow a student's own search function by the calls that it makes on the problem."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from copy import copy
from itertools import pairwise
from typing import Any

from .events import Begin, Event, Events, Goal
from .frontiers import Queue
from .limits import Limits
from .loop_checks import FirstVisit
from .node import Node
from .problem import Move, Problem, State
from .result import Result
from .validation import brief


class _Enough(BaseException):
    """Not an Exception, so that the student's own `except Exception` lets it pass."""


def watch(
    function: Callable[[Problem], Any],
    problem: Problem,
    max_nodes: int | None = None,
    max_steps: int | None = None,
) -> Events:
    """Each call of `successors` is an expansion. Open is the states seen but not yet expanded."""
    calls: list[tuple[State, Sequence[Move]]] = []
    generated = 1

    def successors(state: State) -> Sequence[Move]:
        nonlocal generated
        moves = problem.successors(state)
        calls.append((state, tuple(moves)))
        generated += len(moves) or 1
        if len(calls) > (max_steps or len(calls)):
            raise _Enough
        if generated > limits.next_look and limits.reached(generated):
            raise _Enough
        return moves

    watched = copy(problem)
    watched.successors = successors
    answer: Any = _Enough
    with Limits(max_nodes) as limits, suppress(_Enough):
        answer = None if problem.hopeless else function(watched)
    frontier = Queue()
    yield from _expansions(problem.start, calls, frontier)
    frontier.cut = answer is _Enough or getattr(answer, "status", "") in ("cut off", "limit")
    path = answer.path if isinstance(answer, Result) else answer
    if path is not None and answer is not _Enough:
        yield Goal(_follow(problem, path))


def _expansions(start: State, calls: list[tuple[State, Sequence[Move]]], frontier: Queue) -> Any:
    check = FirstVisit()
    roots = check.roots([start])
    nodes = {start: roots[0]}
    frontier.size = 1
    event: Event = Begin(frontier, roots, "unknown")
    yield event
    for state, moves in calls:
        node = nodes.get(state) or Node(state)
        frontier.size -= state in nodes and node.status == "open"
        node.status = "closed"
        children = check.children(node, moves)
        nodes.update((child.state, child) for child in children)
        frontier.size += len(children)
        yield node, moves, children, ()


def _follow(problem: Problem, path: Any) -> Node:
    """The last node of the path, which must really lead from the start to a goal."""
    if not isinstance(path, Sequence) or isinstance(path, str) or not path:
        raise TypeError(f"A search must return a list of states or None, not {brief(path)}.")
    if path[0] != problem.start or not problem.is_goal(path[-1]):
        raise ValueError(f"The path {brief(path)} does not lead from the start to a goal.")
    node = Node(path[0])
    for state, after in pairwise(path):
        moves = [move for move in problem.successors(state) if move[1] == after]
        if not moves:
            raise ValueError(
                f"The path goes from {brief(state)} to {brief(after)}, but no move does."
            )
        action, _, cost = min(moves, key=lambda move: move[2])
        node = Node(after, node, action, node.g + cost, node.depth + 1)
    return node
