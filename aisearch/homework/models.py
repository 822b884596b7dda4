"""Check what a student says about a problem: its model, and its heuristic."""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import isclose
from typing import Any

from ..core.heuristics import Estimates, examine
from ..core.problem import Problem, State
from ..core.result import counted, number, with_and
from ..core.strategies import bfs, uniform_cost
from ..core.validation import brief
from .answers import require_tried
from .patience import Crash, patiently
from .verdicts import Mistake, check, listed

MAX_STATES = 50_000


@check
def check_heuristic(
    problem: Problem,
    heuristic: Estimates,
    consistent: bool = False,
    dominates: Estimates | None = None,
) -> str:
    """Check in every state that a heuristic never overestimates.

    It can be required to be `consistent` too, and to be no lower than the one it `dominates`.

    >>> problem = Problem.from_graph({"a": {"b": 3}}, "a", "b")
    >>> check_heuristic(problem, {"a": 2, "b": 0}, consistent=True)
    ✓ The heuristic is admissible and consistent in all 2 states.
    """
    require_tried(heuristic)
    if not isinstance(problem, Problem):
        raise TypeError(f"check_heuristic takes the problem first, not {brief(problem)}.")
    estimate = heuristic.heuristic if isinstance(heuristic, Problem) else heuristic

    def blamed(state: State) -> float:
        try:
            return checked(state)
        except Exception as error:
            raise Mistake(f"At {problem.label(state)}: {Crash(error)}") from None

    # Watching slows code down, so only the first few states are searched for an endless loop.
    checked = patiently(lambda: problem.with_heuristic(estimate).heuristic)
    nearby = [state for level in _levels(problem, 200) for state in level][:200]
    patiently(lambda: [blamed(state) for state in nearby], seconds=3)
    report = examine(problem, blamed, against=dominates)
    verdicts = [report.admissible, report.consistent or not consistent, report.dominates]
    for holds, sentence in zip(verdicts, report.sentences(), strict=False):
        if not holds:
            raise Mistake(sentence)
    merits = ["admissible", *["consistent"] * consistent, *["strong enough"] * bool(verdicts[2])]
    return f"The heuristic is {with_and(merits)} in all {len(report.true_cost):,} states."


@check
def check_model(
    problem: Problem,
    like: Problem | None = None,
    *,
    states: int | None = None,
    cost: float | None = None,
    levels: Sequence[int] | None = None,
) -> str:
    """Check a modelled puzzle by its shape, so that the student may write states in any way.

    Give a right model as `like`, or some facts: how many `states` can be reached, the `cost` of a
    cheapest solution, and in `levels` how many states lie 0, 1, 2, ... moves from the start.

    >>> ring = Problem(0, lambda n: [("on", (n + 1) % 5, 1)], lambda n: n == 3)
    >>> check_model(ring, states=5, cost=3)
    ✓ The model is right: 5 states, and a cheapest solution costs 3.
    """
    if like is None and states is None and cost is None and levels is None:
        raise TypeError("check_model needs a right model as `like`, or states, cost or levels.")
    require_tried(problem)
    if not isinstance(problem, Problem):
        raise Mistake(f"A model is an ai.Problem, not {brief(problem)}.")
    right = None if like is None else _levels(like, MAX_STATES)
    if like is not None and right is not None:
        levels, states, cost = list(map(len, right)), sum(map(len, right)), uniform_cost(like).cost
    most = states or sum(levels or [MAX_STATES])
    if most > MAX_STATES:
        raise ValueError(
            f"check_model compares at most {MAX_STATES:,} states. Use a smaller puzzle."
        )

    found = patiently(lambda: _levels(problem, 2 * most), seconds=3 + most / 2000)
    reached = [state for level in found for state in level]
    for moves, size in enumerate([*(levels or []), *[0] * (right is not None)]):
        level = found[moves] if moves < len(found) else []
        if len(level) != size:
            raise Mistake(
                f"Your model has {counted(len(level), 'new state')} after "
                f"{counted(moves, 'move')}, but the puzzle has {size}. "
                f"Yours: {listed(level, problem.label, '; ')}.\n"
                + _advice(reached, len(level) > size)
            )
    if states is not None and len(reached) != states:
        many = "over " * (len(reached) > 2 * most) + counted(min(len(reached), 2 * most), "state")
        advice = _advice(reached, len(reached) > states)
        raise Mistake(f"Your model reaches {many}, but the puzzle has {states:,}. {advice}")

    best = patiently(lambda: uniform_cost(problem, max_nodes=20 * MAX_STATES), 3 + most / 2000)
    if (cost is not None or like is not None) and not _same_cost(best.cost, cost):
        route = listed(best.path or [], problem.label, " → ")
        yours = f"a solution of cost {number(best.cost)}: {route}" if best else "no solution"
        theirs = "none" if cost is None else f"a cheapest one of cost {number(cost)}"
        raise Mistake(
            f"Your model has {yours}. The puzzle has {theirs}. Check the goal and the costs."
        )
    if like is not None and right is not None:
        for moves, (level, other) in enumerate(zip(found, right, strict=True)):
            goals = patiently(lambda level=level: list(filter(problem.is_goal, level)))  # type: ignore[misc]
            if len(goals) != sum(map(like.is_goal, other)):
                raise Mistake(
                    f"The goal test is wrong for a state {counted(moves, 'move')} from the start. "
                    f"There it accepts {listed(goals, problem.label, '; ')}."
                )
    facts = [counted(len(reached), "state")] * (len(reached) <= 2 * most)
    facts.append(f"a cheapest solution costs {number(best.cost)}" if best else "no solution")
    return f"The model is right: {', and '.join(facts)}."


def _levels(problem: Problem, most: int) -> list[list[State]]:
    """The states by their distance from the start. It stops once it has more than `most`."""
    levels: list[list[State]] = [[problem.start]]
    seen = 1
    for event in bfs.events(problem):
        for child in event[2] if isinstance(event, tuple) else ():
            if child.depth == len(levels):
                levels.append([])
            levels[-1].append(child.state)
            seen += 1
        if seen > most:
            break
    return levels


def _same_cost(found: float | None, cost: float | None) -> bool:
    return found == cost or (found is not None and cost is not None and isclose(found, cost))


def _advice(states: Iterable[State], too_many: bool) -> str:
    if not too_many:
        return "A move is missing, a legal state is forbidden, or a state leaves something out."
    advice = "An illegal state gets through, or one situation has several states."
    spellings: dict[Any, State] = {}
    for state in states:
        twin = spellings.setdefault(_without_order(state), state)
        if twin != state:
            return f"{advice} If {brief(twin)} and {brief(state)} are the same, use a frozenset."
    return advice


def _without_order(state: State) -> Any:
    """The state with each group of names taken as a set. Numbers mostly keep their places."""
    if not isinstance(state, tuple):
        return state
    if len(state) > 1 and all(isinstance(part, str) for part in state):
        return frozenset(Counter(state).items())
    return tuple(map(_without_order, state))
