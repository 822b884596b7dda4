"""The outcome of an AND/OR search, and the running of one."""

from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field
from html import escape
from math import inf
from typing import Any

from ..core.limits import Limits
from ..core.result import counted, number
from .graph import Events, Graph
from .loops import safe_choices
from .plans import Plan
from .problem import AndOrProblem
from .tree import Tree


@dataclass(frozen=True, repr=False)
class AndOrResult:
    """What a search found, and how much work it took. It is true if it holds a solution.

    `status` is "solved", "no solution" or "limit". `generated` counts the start and every child,
    shared ones too, and `max_frontier` is the most unexpanded nodes that there were at once.

    >>> from aisearch import ao_star, problems
    >>> ao_star(problems.and_or_example())
    <solved: a → b → and(d, e → h) (cost 9; expanded 5, generated 10)>
    """

    status: str
    problem: AndOrProblem = field(compare=False)
    tree: Tree | None = None
    expanded: int = 0
    generated: int = 0
    max_frontier: int = 0
    reason: str = ""  # why there is no tree

    @property
    def cost(self) -> float | None:
        """The sum of the tree's arcs. A plan with a loop has no bound, so it costs infinity."""
        return self.tree.cost if self.tree else None

    @property
    def loops(self) -> bool:
        """Whether the solution is a plan with a loop."""
        return self.cost == inf

    @property
    def plan(self) -> Plan | None:
        """The tree as if, then and else."""
        return Plan(self.problem, self.tree) if self.tree else None

    def __bool__(self) -> bool:
        return self.status == "solved"

    def _lines(self) -> tuple[str, str]:
        work = f"expanded {self.expanded:,}, generated {self.generated:,}"
        if not self.tree:
            return self.reason, work
        cost = "a plan with a loop" if self.loops else f"cost {number(self.tree.cost)}"
        return self.tree.brief(), f"{cost}; {work}"

    def __repr__(self) -> str:
        answer, work = self._lines()
        return f"<{self.status}: {answer} ({work})>"

    def _repr_html_(self) -> str:
        answer, work = self._lines()
        answer = escape(answer)
        if self.tree and self.problem.contingent:
            answer = f"<pre>{escape(repr(self.plan))}</pre>"
        return (
            f'<div class="tex2jax_ignore mathjax_ignore"><b>{self.status.capitalize()}:</b> '
            f"{answer}<div><small>{work}</small></div></div>"
        )


def results(problem: AndOrProblem, events: Events, max_nodes: int | None) -> Iterator[AndOrResult]:
    """Each solution in turn, and last a result that says why there are no more."""
    found = 0

    def result(status: str, **outcome: Any) -> AndOrResult:
        work = graph.expanded, graph.generated, graph.most_tips
        return AndOrResult(status, problem, outcome.pop("tree", None), *work, **outcome)

    with Limits(max_nodes) as limits, ExitStack() as at_end:
        for kind, _, detail in events:
            if kind == "begin":
                graph = detail
                at_end.callback(graph.close)
            elif kind == "solution":
                limits.clear()
                found += 1
                yield result("solved", tree=detail)
            if graph.generated > limits.next_look and (reason := limits.reached(graph.generated)):
                limits.clear()
                yield result("limit", reason=reason)
                return
        ending = f"The search has no more to offer after {counted(found, 'solution')}."
        reason = ending if found else _why_not(graph)
    yield result("no solution", reason=reason)


def _why_not(graph: Graph) -> str:
    start = graph.problem.label(graph.root.node)
    if graph.root.kind == "tip":
        return f"The heuristic gives ∞ for {start}."
    if graph.root not in safe_choices(graph, hopeful=True):
        return f"Every way to solve {start} meets a dead end, from which no goal can be reached."
    if not any(vertex.kind == "tip" and vertex.hopeless for vertex in graph.vertices.values()):
        exists = "exists" if graph.root in safe_choices(graph) else "may exist"
        return (
            f"Every way to solve {start} fails or goes round in a circle. A plan with a loop "
            f"{exists}: ask for it with and_or_search(problem, loops=True)."
        )
    return f"Every way to solve {start} fails, or needs a node for which the heuristic gives ∞."
