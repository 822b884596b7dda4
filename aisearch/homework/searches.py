"""Check a student's search function by watching how it uses the problem."""

import sys
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from inspect import signature
from itertools import count
from traceback import walk_stack
from typing import Any

from ..core.loop_checks import LOOP_CHECKS
from ..core.problem import Move, Problem, State
from ..core.result import number
from ..core.strategies import bfs
from ..core.strategy import STRATEGIES, Strategy, resolve
from ..core.validation import brief, require_choice, require_count
from .answers import require_tried
from .cases import DIAMOND, DIAMONDS, Case, cases, chain
from .patience import Crash, Endless, Halt, patiently
from .referee import RULES, Fault, judge, order_fault
from .verdicts import Mistake, check, listed

MAX_CALLS = 100_000
BORROWED = "It calls the package's own search. Write the loop yourself."
SOLVERS = ("aisearch.core.loop", "aisearch.core.strategies", "aisearch.paths")
NO_ANSWER = object()
_fresh = count(1)


@check
def check_search(function: Callable[..., Any], like: Any, **options: Any) -> str:
    """Check that a function from a problem to a list of states, or None, is the strategy `like`.

    Any order among ties, any style and any loop check that works will do. `loop_check="visited"`
    or `"path"` insists on that one; `"none"` and `"parent"` leave out the loops that they miss.
    Like `depth_limited`, the function takes the limit too, unless `limit=` names its only one.

    >>> def recursive(problem, path=()):
    ...     path = path or [problem.start]
    ...     if problem.is_goal(path[-1]):
    ...         return path
    ...     for _, state, _ in problem.successors(path[-1]):
    ...         if state not in path and (found := recursive(problem, [*path, state])):
    ...             return found
    >>> check_search(recursive, like="dfs")
    ✓ recursive is a correct depth-first search.
    """
    strategy, preset = resolve(like)
    require_choice("like", strategy.__name__, RULES)
    require_tried(function)
    if not callable(function):
        raise Mistake(f"Give the function itself, without calling it, not {brief(function)}.")
    if isinstance(function, Strategy):
        raise Mistake(BORROWED)
    trial = Trial(function, strategy.__name__, **preset | options)
    for case in trial.cases():
        if (run := trial.run(case)).fault:
            raise Mistake(trial.report(run))
    return f"{trial.name} is a correct {trial.rules.title}."


@dataclass
class Run:
    case: Case
    calls: list[State]
    answer: Any = NO_ANSWER
    fault: Fault | None = None


class Trial:
    """One function, and the strategy that it claims to be."""

    def __init__(
        self,
        function: Callable[..., Any],
        like: str,
        loop_check: str | None = None,
        limit: int | None = None,
        **others: Any,
    ) -> None:
        if others or (limit is not None and like != "depth_limited"):
            unknown = next(iter(others), "limit")
            raise TypeError(f"check_search has no option {unknown!r} for {like}.")
        if loop_check is not None:
            require_choice("loop_check", loop_check, LOOP_CHECKS)
        if limit is not None:
            require_count("limit", limit)
        self.function, self.like, self.loop_check, self.limit = function, like, loop_check, limit
        self.name, self.rules = getattr(function, "__name__", "Your function"), RULES[like]

    def cases(self) -> Iterator[Case]:
        # A long chain shows up a fixed cap on the depth. Rounds may have one that is generous.
        for case in [*cases(), chain(40 if self.rules.in_rounds else 150)]:
            if self.loop_check in ("none", "parent") and _loops(case, self.loop_check):
                continue
            if self.like != "depth_limited":
                yield case
            else:
                depth = int(min(case.depth.get(goal, 4) for goal in case.goals or [None]))
                limits = [depth, max(depth - 1, 0)] if self.limit is None else [self.limit]
                yield from (replace(case, limit=limit) for limit in limits)
        if self.rules.keeps_open and self.like != "depth_limited":
            yield from {"visited": [DIAMONDS], "path": [DIAMOND]}.get(self.loop_check or "", [])

    def run(self, case: Case) -> Run:
        run = Run(case, [])
        arguments: list[Any] = [_watched(case, run.calls)]
        if case.limit is not None and (self.limit is None or _needs_two(self.function)):
            arguments.append(case.limit)
        try:
            run.answer = patiently(lambda: self.function(*arguments))
            run.fault = judge(self.rules, case, run.calls, run.answer)
        except (Endless, Crash) as trouble:
            run.fault = self._trouble(run, trouble)
        if case is DIAMOND and not run.fault and run.calls.count("D") < 2:
            text = "It expands D once, but two paths lead there. Forbid only a path's own states."
            run.fault = Fault("memory", text)
        return run

    def _trouble(self, run: Run, trouble: Endless | Crash) -> Fault:
        repeated = [state for state, times in Counter(run.calls).items() if times > 20]
        cause = getattr(trouble, "cause", None)
        if repeated and (cause is None or isinstance(cause, RecursionError)):
            if run.case is DIAMONDS:
                cure = "Expand a state once, however many paths lead to it: keep a visited set."
            elif self.rules.in_rounds and run.case.limit is None:
                cure = "Stop when a round cuts nothing off, and keep each path free of loops."
            elif run.case.parents is not None:
                cure = "Take a state out of Open when you expand it."
            else:
                cure = "The graph has a loop, and the loop check is missing or lets it through."
            return Fault("endless", f"It expands {repeated[0]} again and again. {cure}")
        if cause is None:
            reached = {child for state in run.calls for child in run.case.graph[state]}
            circle = run.case.parents is None and reached.intersection(run.case.goals)
            ask = "\nDo the parent links run in a circle? Write each link once." if circle else ""
            return Fault("endless", f"{trouble}{ask}")
        if "'<' not supported" in str(cause):
            tie = "On a tie, the next items of two entries are compared. Put a counter second."
            return Fault("crash", f"{trouble}\n{tie}")
        return Fault(f"crash {type(cause)}", str(trouble))

    def report(self, run: Run) -> str:
        assert run.fault
        if run.fault.kind not in ("endless", "memory"):  # each endless run takes seconds
            if self._remembers(run.case):
                return (
                    f"{self.name} remembers its last call, so a second search goes wrong. Make "
                    "Open and the visited set inside it, not as globals or default arguments."
                )
            run = self._smallest(run)
        assert run.fault
        lines = [f"{self.name} is not yet {self.rules.title}.", run.fault.text]
        if run.fault.kind == "order":
            lines.append(f"{self._resemblance()}{self.rules.advice}")
        return "\n".join([*lines, *_peculiarities(run.case), "", *self._evidence(run)])

    def _remembers(self, case: Case) -> bool:
        """Whether a default argument has filled up, or names that it has never seen cure it."""
        defaults = getattr(self.function, "__defaults__", None) or ()
        if any(isinstance(default, list | set | dict) and default for default in defaults):
            return True
        if not isinstance(case.start, str):
            return False
        again = case.renamed(("{}" + f"_{next(_fresh)}").format)
        return not self.run(again).fault and bool(self.run(again).fault)

    def _smallest(self, run: Run) -> Run:
        for case in run.case.smaller():
            smaller = self.run(case)
            if smaller.fault and run.fault and smaller.fault.kind == run.fault.kind:
                return self._smallest(smaller)
            if smaller.fault and smaller.fault.kind == "endless":
                break
        return run

    def _resemblance(self) -> str:
        """The strategy whose order the function keeps, on trees that tell them all apart."""
        runs = []
        for case in [case for case in cases() if case.parents and len(case.arcs) > 9][:12]:
            runs.append(self.run(replace(case, limit=9) if self.like == "depth_limited" else case))
            if runs[-1].answer is NO_ANSWER:
                return ""
        for rules in RULES.values():
            if rules.rank and not any(order_fault(rules, run.case, run.calls) for run in runs):
                return "" if rules is self.rules else f"This is the order of {rules.title}. "
        return ""

    def _evidence(self, run: Run) -> Iterator[str]:
        case, problem = run.case, run.case.problem
        limit = {} if case.limit is None else {"limit": case.limit}
        right = STRATEGIES[self.like].trace(problem, max_steps=1000, **limit)
        costs, informed = self.rules.best == "g", self.rules.rank in ("h", "f")
        arcs = [f"{a}→{b}" + f" {number(cost)}" * costs for a, b, cost in case.arcs]
        goals = listed(problem.goals or ["a goal that is out of reach"], between=" or ")
        yield f"The graph:      {listed(arcs)}"
        if informed:
            yield f"Estimates:      {listed(f'{s} {number(case.h(s))}' for s in case.graph)}"
        yield f"The search:     from {case.start} to {goals}" + f", limit {case.limit}" * len(limit)
        yield f"You expanded:   {listed(run.calls[:12])}" + ", …" * (len(run.calls) > 12)
        if run.answer is not NO_ANSWER:
            yield f"You returned:   {brief(run.answer)}"
        yield f"A right answer: {brief(right.result.path)}"
        if len(case.arcs) < 15:
            h = f", heuristic={ {s: case.h(s) for s in case.graph} }" * informed
            made = f"{case.graph}, {case.start!r}, goals={list(problem.goals or ())}{h}"
            yield f"To try it:      problem = ai.Problem.from_graph({made})"


def _watched(case: Case, calls: list[State]) -> Problem:
    """The case as a problem with nothing to look at but what a search may use."""
    asked: set[State] = set()

    def known(state: State) -> State:
        if state not in case.graph:
            raise ValueError(f"{brief(state)} is not a state. A move is (action, state, cost).")
        return state

    def successors(state: State) -> list[Move]:
        calls.append(known(state))
        if len(calls) > MAX_CALLS:
            raise Halt
        if state not in asked:
            asked.add(state)
            callers = (frame.f_globals.get("__name__") for frame, _ in walk_stack(sys._getframe()))
            if any(str(module).startswith(SOLVERS) for module in callers):
                raise Mistake(BORROWED)
        return [(f"to {child}", child, cost) for child, cost in case.graph[state].items()]

    return Problem(
        case.start,
        successors,
        lambda state: known(state) in case.goals,
        lambda state: case.h(known(state)),
    )


def _peculiarities(case: Case) -> Iterator[str]:
    """Simpler graphs come first, so what is unusual about this one is the likely cause."""
    if case.start in case.goals:
        yield "Here the start is a goal. Test the start too."
    if 0 in case.graph:
        yield "Here a state is 0, which counts as false. Ask `is None` instead."
    if any(cost == 0 for _, _, cost in case.arcs):
        yield "Here an arc costs 0. It is still an arc, and a loop of them saves nothing."
    if len(case.problem.goals or ()) > 1:
        yield "Here there are two goals. Only `problem.is_goal` knows them."


def _loops(case: Case, loop_check: str) -> bool:
    """Whether a search with only this check could go on for ever."""
    endless = Problem.from_graph(case.graph, case.start)
    return bfs(endless, loop_check=loop_check, max_nodes=200).status == "limit"


def _needs_two(function: Callable[..., Any]) -> bool:
    return sum(p.default is p.empty for p in signature(function).parameters.values()) > 1
