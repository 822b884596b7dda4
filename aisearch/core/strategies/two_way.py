"""Bidirectional search: two uniform-cost searches that grow towards each other."""

from collections.abc import Sequence
from copy import copy
from math import inf
from typing import cast

from ..events import Begin, Candidate, Events, Expansion, Goal
from ..frontiers import PriorityQueue, Ties
from ..loop import search_loop
from ..loop_checks import BestVisit, cheaper, choose
from ..node import Node
from ..problem import Problem, State, Successors
from ..strategy import strategy


class Half:
    """One of the two searches, with its cheapest node for each state that it has reached."""

    def __init__(
        self,
        problem: Problem,
        moves: Successors,
        starts: Sequence[State],
        loop_check: str,
        ties: Ties,
    ) -> None:
        problem = copy(problem)
        problem.successors, problem.is_goal = moves, lambda state: False
        self.open = PriorityQueue(lambda node: node.g, ties)
        check = choose(loop_check, BestVisit(cheaper, self.open))
        self.events = search_loop(problem, self.open, check, starts=starts)
        self.roots = cast(Begin, next(self.events)).roots
        self.reached = {root.state: root for root in self.roots}


@strategy("Bidirectional", merge="sort the children into their half by g", rank="g")
def bidirectional(problem: Problem, loop_check: str = "visited", ties: Ties = "oldest") -> Events:
    """Search from the start and from the goals, until no cheaper meeting is possible.

    >>> from aisearch import problems
    >>> bidirectional(problems.romania()).cost
    418
    """
    if problem.predecessors is None or problem.goals is None:
        raise ValueError(
            "Bidirectional search walks backwards from the goal, and this problem cannot. "
            "Give Problem(...) its goals=[...] and predecessors=..., or use Problem.from_graph."
        )
    forward = Half(problem, problem.successors, [problem.start], loop_check, ties)
    backward = Half(problem, problem.predecessors, problem.goals, loop_check, ties)
    both = PriorityQueue(
        lambda node: node.g, ties
    )  # stands for the two halves in counts and traces
    both.size = forward.open.size + backward.open.size
    yield Begin(both, forward.roots, loop_check, backward_roots=backward.roots)
    best = forward.roots[0] if problem.start in backward.reached else None
    while (ahead := forward.open.lowest()) + (behind := backward.open.lowest()) < (
        best.g if best else inf
    ):
        half = forward if ahead <= behind else backward
        expansion = cast(Expansion, next(half.events))
        both.size = forward.open.size + backward.open.size
        yield expansion
        for child in expansion[2]:
            if child.state not in half.reached or child.g < half.reached[child.state].g:
                half.reached[child.state] = child
                there, back = forward.reached.get(child.state), backward.reached.get(child.state)
                if there and back and (best is None or there.g + back.g < best.g):
                    best = join(there, back, problem)
                    yield Candidate(best)
    if best:
        yield Goal(best)


def join(there: Node, back: Node, problem: Problem) -> Node:
    """Continue the forward path along the backward one."""
    while back.parent:
        moves = [move for move in problem.successors(there.state) if move[1] == back.parent.state]
        if not moves:
            raise ValueError(
                f"predecessors says that {there.state!r} leads to {back.parent.state!r}, "
                "but successors has no such move."
            )
        action, state, cost = min(moves, key=lambda move: move[2])
        there, back = Node(state, there, action, there.g + cost, there.depth + 1), back.parent
    return there
