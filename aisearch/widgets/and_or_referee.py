"""The referee of practice on an AND/OR graph."""

from typing import Any

from ..andor import AndOrProblem, AndOrTrace
from ..andor.best_first import LARGE_REVISION, leftmost
from ..andor.graph import Vertex
from ..andor.tree import children_first
from ..core.problem import State
from ..core.strategy import Strategy
from ..drawing.and_or.telling import Teller
from ..drawing.stories import story_of
from ..drawing.story import Story

MOST_STEPS = 300


class AndOrReferee:
    """A pick is right if it is a tip of a best partial solution, or next in depth-first order."""

    question = "Click the node that is expanded next."

    def __init__(
        self, problem: AndOrProblem, strategy: Strategy[Any], options: dict[str, Any]
    ) -> None:
        self.problem, self.strategy, self.options = problem, strategy, options
        self._follow([])
        if self.trace.unfinished or self.trace.result.generated > LARGE_REVISION:
            raise ValueError("Practice needs a smaller problem: this search is too long to follow.")

    def _follow(self, picks: list[State]) -> None:
        """Search again, expanding these nodes first."""
        waiting = picks[::-1]

        def picked_first(root: Vertex) -> Vertex:
            if not waiting:
                return leftmost(root)
            node = waiting.pop()
            seen = children_first([root], lambda vertex: (child for child, _ in vertex.arcs))
            return next(vertex for vertex in seen if vertex.node == node)

        options = self.options | ({"select": picked_first} if picks else {})
        self.trace: AndOrTrace = self.strategy.trace(self.problem, max_steps=MOST_STEPS, **options)
        self.pages = Teller(self.trace, None, False).pages()

    def story(self) -> Story:
        return story_of(self.trace)

    def asks(self, index: int) -> bool:
        steps = self.trace.steps
        return index < len(steps) and steps[index].kind == "expand"

    def objection(self, index: int, key: str) -> str:
        """Why the pick is not step `index`. If it is, the trace follows it and this gives ""."""
        shown = self.pages[max(first for first in self.pages if first < index)]
        node, step = shown.nodes[int(key[1:])], self.trace.steps[index]
        why = self.trace.why_not(index, node)
        if not why and node != step.node:
            self._follow([*self.trace.order[: step.expanded - 1], node])
        return why
