"""A strategy is one generator of events. Solving, listing and tracing all consume it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, partial, update_wrapper
from inspect import Parameter, Signature, signature
from typing import Any, Generic, TypeVar

from .events import Events
from .limits import MAX_NODES, MAX_TRACED_NODES, collector_paused
from .problem import Problem
from .result import Result
from .running import results
from .tracing import Trace
from .validation import brief, require_function
from .watching import watch

Outcome = TypeVar("Outcome")


class Strategy(Generic[Outcome]):
    """Call it with a problem to get the first result. A subclass serves each kind of problem."""

    problem_type: type
    __name__: str
    goes_on = True  # whether it can be asked for another solution

    def __init__(self, generator: Callable[..., Any], title: str) -> None:
        update_wrapper(self, generator)
        self.generator, self.title = generator, title

    def results(self, problem: Any, *values: Any, **options: Any) -> Iterator[Outcome]:
        """Each solution in turn, and last a false result that says why there are no more."""
        raise NotImplementedError

    def trace(self, problem: Any, **options: Any) -> Any:
        raise NotImplementedError

    def __call__(self, problem: Any, *values: Any, **options: Any) -> Outcome:
        with collector_paused():
            return next(self.results(problem, *values, **options))

    @cached_property
    def options(self) -> dict[str, Any]:
        """The strategy's own keywords, with their defaults."""
        _, *keywords = signature(self.generator).parameters.values()
        return {keyword.name: keyword.default for keyword in keywords}

    @property
    def __signature__(self) -> Signature:
        """What help() shows: the call that users make, not the generator's."""
        problem, *keywords = signature(self.generator).parameters.values()
        limit = Parameter("max_nodes", Parameter.KEYWORD_ONLY, default=MAX_NODES)
        return Signature([p.replace(annotation=p.empty) for p in (problem, *keywords, limit)])

    def events(self, problem: Any, *values: Any, **options: Any) -> Any:
        self.check(problem, options)
        return self.generator(problem, *values, **options)

    def check(self, problem: Any, options: Iterable[str]) -> None:
        if not isinstance(problem, self.problem_type):
            kind = self.problem_type.__name__
            raise TypeError(
                f"{self.__name__} searches problems of type {kind}, not {brief(problem)}."
            )
        for name in set(options) - self.options.keys():
            known = ", ".join([*self.options, "max_nodes"])
            raise TypeError(f"{self.__name__} has no option {name!r}. Its options are {known}.")

    def __repr__(self) -> str:
        return f"<strategy {self.__name__}: {self.title}>"


class PathStrategy(Strategy[Result]):
    """A strategy that finds paths. `rank` and `merge` describe it to the explorer."""

    problem_type = Problem

    def __init__(self, generator: Callable[..., Events], title: str, rank: str, merge: str) -> None:
        super().__init__(generator, title)
        self.rank, self.merge = rank, merge

    def results(
        self, problem: Problem, *values: Any, max_nodes: int | None = MAX_NODES, **options: Any
    ) -> Iterator[Result]:
        return results(problem, self.events(problem, *values, **options), max_nodes)

    def trace(
        self,
        problem: Problem,
        *,
        solutions: int = 1,
        max_steps: int | None = None,
        max_nodes: int | None = MAX_TRACED_NODES,
        **options: Any,
    ) -> Trace:
        events = self.events(problem, **options)
        return Trace(problem, self, self.options | options, events, solutions, max_steps, max_nodes)


class Watched(PathStrategy):
    """An ordinary function from a problem to a path, seen through the calls that it makes."""

    goes_on = False

    def __init__(self, function: Callable[[Problem], Any]) -> None:
        name = getattr(function, "__name__", "function")
        super().__init__(partial(watch, function), name, "", "keep the others for later")
        self.__name__, self.options = name, {"max_nodes": MAX_TRACED_NODES, "max_steps": None}

    def results(self, problem: Problem, *values: Any, **options: Any) -> Iterator[Result]:
        limits = self.options | options
        return results(problem, self.events(problem, *values, **limits), limits["max_nodes"])

    def trace(self, problem: Problem, *, solutions: int = 1, **options: Any) -> Trace:
        limits = self.options | options
        return Trace(problem, self, {}, self.events(problem, **limits), solutions, **limits)


STRATEGIES: dict[str, Strategy[Any]] = {}  # what the explorer offers


def strategy(
    title: str, merge: str, rank: str = ""
) -> Callable[[Callable[..., Events]], PathStrategy]:
    """Make a generator of events into a strategy, and offer it in the explorer.

    `merge` is the line of pseudocode that puts children into Open, and `rank` is what node.f
    stands for: "g", "h", "g + h", or "" for nothing.

    >>> from aisearch import bfs
    >>> STRATEGIES["bfs"] is bfs
    True
    """

    def register(generator: Callable[..., Events]) -> PathStrategy:
        made = STRATEGIES[generator.__name__] = PathStrategy(generator, title, rank, merge)
        return made

    return register


def resolve(given: Any) -> tuple[Strategy[Any], dict[str, Any]]:
    """A strategy and its options, from a strategy, its name, a partial of one, or any function."""
    if isinstance(given, str):
        if given not in STRATEGIES:
            raise ValueError(f"{given!r} is not a strategy. Choose from {', '.join(STRATEGIES)}.")
        return STRATEGIES[given], {}
    if isinstance(given, Strategy):
        return given, {}
    if isinstance(given, partial) and isinstance(given.func, Strategy):
        return given.func, dict(given.keywords)
    require_function("The strategy", given)
    return Watched(given), {}


def solutions(problem: Any, strategy: Any, **options: Any) -> Iterator[Any]:
    """The solutions, one after another, each found only when it is asked for.

    If `max_nodes` ends the search, a last result with the status "limit" says so.

    >>> from aisearch import bfs, problems
    >>> ["".join(result.path) for result in solutions(problems.goal_tree(), bfs)]
    ['abf', 'adi', 'acgl', 'adjn']
    """
    strategy, preset = resolve(strategy)
    found = strategy.results(problem, **preset | options)
    return (result for result in found if result or result.status == "limit")


def trace(problem: Any, strategy: Any, **options: Any) -> Any:
    """Record a search, for tables and pictures. The strategy may be a function of your own.

    `solutions=2` goes on to the second solution, and `max_steps` ends the record early.
    `max_nodes` is a million for a path search, since a trace keeps them all.

    >>> from aisearch import astar, problems
    >>> trace(problems.romania(), astar).order
    ['Arad', 'Sibiu', 'Rimnicu', 'Pitesti', 'Fagaras', 'Bucharest']
    """
    strategy, preset = resolve(strategy)
    with collector_paused():
        return strategy.trace(problem, **preset | options)
