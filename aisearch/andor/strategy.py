"""What makes a generator of AND/OR events into a strategy like any other."""

from collections.abc import Callable, Iterator
from typing import Any

from ..core.limits import MAX_NODES
from ..core.strategy import STRATEGIES, Strategy
from .graph import Events
from .problem import AndOrProblem
from .result import AndOrResult, results
from .tracing import AndOrTrace


class AndOrStrategy(Strategy[AndOrResult]):
    """A strategy that finds solution trees. If it is `informed`, it keeps F values."""

    problem_type = AndOrProblem

    def __init__(self, generator: Callable[..., Events], title: str, informed: bool) -> None:
        super().__init__(generator, title)
        self.informed, self.goes_on = informed, not informed  # AO* has only its best to give

    def results(
        self, problem: AndOrProblem, *values: Any, max_nodes: int | None = MAX_NODES, **options: Any
    ) -> Iterator[AndOrResult]:
        return results(problem, self.events(problem, *values, **options), max_nodes)

    def trace(
        self,
        problem: AndOrProblem,
        *,
        solutions: int = 1,
        max_steps: int | None = None,
        max_nodes: int | None = MAX_NODES,
        **options: Any,
    ) -> AndOrTrace:
        events = self.events(problem, **options)
        limits = solutions, max_steps, max_nodes
        return AndOrTrace(problem, self, self.options | options, events, *limits)


def strategy(
    title: str, informed: bool = False
) -> Callable[[Callable[..., Events]], AndOrStrategy]:
    """Make a generator into a strategy, and offer it in the explorer."""

    def register(generator: Callable[..., Events]) -> AndOrStrategy:
        made = STRATEGIES[generator.__name__] = AndOrStrategy(generator, title, informed)
        return made

    return register
