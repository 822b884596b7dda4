"""Recursive best-first search, with its recursion kept on a list so that depth is no obstacle."""

from collections.abc import Iterator, Sequence
from copy import copy
from math import inf
from typing import Any

from ..events import Backtrack, Events, Goal
from ..frontiers import Frontier, Priority, Ties
from ..loop import search_loop
from ..loop_checks import BestVisit, choose
from ..node import Node
from ..problem import Problem
from ..strategy import strategy


class Levels(Frontier):
    """The siblings along one path. Each level is limited by the best f waiting above it."""

    def __init__(self, priority: Priority, ties: Ties) -> None:
        super().__init__(ties)
        self.priority = priority
        self.levels: list[tuple[list[Node], float]] = []
        self.path: list[Node] = []
        self.next_limit = inf

    def merge(self, new: list[Node]) -> Sequence[Node]:
        for node in new:
            node.f = max(self.priority(node), node.parent.f if node.parent else 0)
        self.levels.append((list(self.in_turn(new)), self.next_limit))
        return ()

    def waiting(self) -> list[Node]:
        """The open nodes of the deepest level, best first."""
        return sorted((n for n in self.levels[-1][0] if n.status == "open"), key=lambda n: n.f)

    def unwind(self) -> Iterator[Backtrack]:
        """Forget each level whose best is over its limit, and leave that f with the parent."""
        while self.path:
            forgotten = self.waiting()
            f = forgotten[0].f if forgotten else inf
            if f <= self.levels[-1][1] and f < inf:
                return
            for node in forgotten:
                self.remove(node)
            self.levels.pop()
            parent = self.path.pop()
            again = copy(parent)  # a copy, so that a trace keeps the f of each moment
            parent.status, again.status, again.f = "dropped", "open", f
            siblings = self.levels[-1][0]
            siblings[siblings.index(parent)] = again
            self.size += 1
            yield Backtrack(parent, forgotten, again)

    def __iter__(self) -> Iterator[Node]:
        while (waiting := self.waiting()) and waiting[0].f < inf:
            self.next_limit = min([self.levels[-1][1], *(node.f for node in waiting[1:2])])
            self.path.append(waiting[0])
            yield waiting[0]

    def place(self, node: Node, step: int, arrival: int) -> tuple[Any, ...]:
        return node.f, -node.depth, *self.tie(node, arrival)


def cheaper_or_forgotten(parent: Node, g: float, rival: Node) -> bool:
    return g < rival.g or (g == rival.g and rival.status == "dropped")


@strategy("Recursive best first", merge="go down to the child with the lowest f", rank="g + h")
def rbfs(problem: Problem, loop_check: str = "path", ties: Ties = "oldest") -> Events:
    """Like A*, but it keeps only one path and its siblings, and redoes the work it forgets.

    >>> from aisearch import problems
    >>> rbfs(problems.romania()).cost
    418
    """
    levels = Levels(lambda node: node.g + problem.heuristic(node.state), ties)
    check = choose(loop_check, BestVisit(cheaper_or_forgotten, levels))
    found = set()
    for event in search_loop(problem, levels, check):
        if isinstance(event, Goal):
            route = tuple((node.state, node.g) for node in event.node.lineage())
            if route in found:
                continue
            found.add(route)
        yield event
        if isinstance(event, tuple):
            for backtrack in levels.unwind():
                if (
                    isinstance(check, BestVisit)
                    and check.best[backtrack.node.state] is backtrack.node
                ):
                    check.best[backtrack.node.state] = backtrack.successor
                yield backtrack
