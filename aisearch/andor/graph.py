"""The part of an AND/OR graph that a search has seen, and what a search reports as it works."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import inf
from typing import Any, NamedTuple

from ..core.problem import State
from .problem import AndOrProblem

Arc = tuple["Vertex", float]  # a child, and the cost of the arc to it


class Vertex:
    """What is known of one node, however many parents share it.

    `value` estimates the cost below the node, so F is an arc's cost plus its child's value.
    """

    __slots__ = ("node", "label", "kind", "arcs", "parents", "value", "best", "solved")

    def __init__(self, node: State, problem: AndOrProblem) -> None:
        self.node, self.label = node, problem.label
        self.solved = bool(problem.is_goal(node))
        self.kind = "goal" if self.solved else "tip"  # a tip becomes "and", "or" or "dead end"
        self.value: float = 0 if self.solved else problem.heuristic(node)
        self.arcs: Sequence[Arc] = ()
        self.parents: list[Vertex] = []
        self.best: Arc | None = None  # an OR node's marked arc

    @property
    def name(self) -> str:
        return self.label(self.node)

    @property
    def hopeless(self) -> bool:
        return self.value == inf

    @property
    def chosen(self) -> Sequence[Arc]:
        """The arcs that a solution takes from here: all of an AND's, the marked one of an OR's."""
        return [self.best] if self.best else self.arcs if self.kind == "and" else ()


class Graph:
    """The nodes generated so far, each of them once."""

    def __init__(self, problem: AndOrProblem) -> None:
        self.problem = problem
        self.root = Vertex(problem.start, problem)
        self.vertices = {problem.start: self.root}
        self.expanded, self.generated = 0, 1
        self.tips = self.most_tips = int(not self.root.solved)

    def expand(self, tip: Vertex) -> Event:
        """Give a tip its children. A child that has been seen before is shared, not copied."""
        tip.kind, children = self.problem.expand(tip.node) or ("dead end", ())
        tip.arcs = [(self._vertex(node), cost) for node, cost in children]
        for child, _ in tip.arcs:
            child.parents.append(tip)
        self.expanded += 1
        self.generated += len(children)
        self.tips -= 1
        self.most_tips = max(self.most_tips, self.tips)
        return Event("expand", tip)

    def close(self) -> None:
        """Unlink the vertices. They refer to each other, which would keep their memory in use."""
        for vertex in self.vertices.values():
            vertex.arcs, vertex.parents, vertex.best = (), [], None

    def _vertex(self, node: State) -> Vertex:
        vertex = self.vertices.get(node)
        if vertex is None:
            vertex = self.vertices[node] = Vertex(node, self.problem)
            self.tips += not vertex.solved
        return vertex


class Event(NamedTuple):
    """Something that a search did. Results, traces and pictures are all made from these.

    Every search has "begin" (with its graph), "expand" and "solution" (with the tree). AO* has
    "revise" (with the vertices looked at). Depth-first search has "try" (with the prover), "again",
    "solved" (with the tree), "failed" (with whether that is final) and "loops".
    """

    kind: str
    vertex: Vertex
    detail: Any = None


Events = Iterator[Event]
