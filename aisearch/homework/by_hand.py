"""Check a search that was traced by hand."""

from collections.abc import Iterable, Iterator
from typing import Any

from ..core.frontiers import TIES
from ..core.loop_checks import LOOP_CHECKS
from ..core.problem import Problem
from ..core.result import number
from ..core.steps import Step
from ..core.strategy import STRATEGIES, resolve
from ..core.validation import brief
from .answers import difference, items_of, require_tried
from .referee import RULES
from .verdicts import Mistake, check, listed

MAX_STEPS = 500
UNASKED: Any = object()


@check
def check_trace(
    problem: Any,
    strategy: Any,
    order: Any,
    *,
    path: Any = UNASKED,
    open_lists: Any = UNASKED,
    **options: Any,
) -> str:
    """Check the `order` in which states are taken from Open, a found goal included.

    `path` is the solution. `open_lists` is Open after each expansion, next node first. Unless the
    options name the `ties`, nodes of equal rank may go oldest, newest or alphabetically first.
    For an AND/OR search, the order is that of the expansions.

    >>> from aisearch import bfs, problems
    >>> check_trace(problems.goal_tree(), bfs, "a b c d e f", path="a b f")
    ✓ The trace is right.
    """
    require_tried(order, path, open_lists)
    strategy, preset = resolve(strategy)
    options = {"max_steps": MAX_STEPS} | preset | options
    free = getattr(strategy, "rank", "") and "ties" in strategy.options.keys() - options.keys()
    conventions = [{}, *({"ties": ties} for ties in TIES if free)]
    traces = [strategy.trace(problem, **options | convention) for convention in conventions]
    if isinstance(order, set | frozenset) or not isinstance(order, Iterable):
        raise Mistake(f"The order is a list of states, such as 'a b c', not {brief(order)}.")
    taken = _flattened(order, traces[0].order)
    complaints = []
    for trace in sorted(traces, key=lambda trace: -_agreed(taken, trace.order)):
        complaints.append(next(_complaints(trace, taken, path, open_lists), ""))
    if all(complaints):
        raise Mistake(complaints[0] + _mix_up(traces[0], taken, options))
    return "The trace is right."


def _flattened(order: Any, like: list[Any]) -> list[Any]:
    """The states in turn, even if they are given a round at a time: "S | S A B", or as a list."""
    names = "".join(map(str, like))
    if isinstance(order, str):
        return items_of(order.translate({ord(c): " " for c in "|/" if c not in names}), like)
    if not all(isinstance(state, str) for state in like):
        return list(order)
    return [
        state
        for part in order
        for state in (_flattened(part, like) if isinstance(part, str | list) else [part])
    ]


def _agreed(taken: list[Any], order: list[Any]) -> int:
    """How many steps are right before the first that is not."""
    wrong = (i for i, pair in enumerate(zip(taken, order, strict=False)) if difference(*pair))
    return next(wrong, min(len(taken), len(order)))


def _complaints(trace: Any, taken: list[Any], path: Any, open_lists: Any) -> Iterator[str]:
    right = _agreed(taken, trace.order)
    so_far = f"Right as far as {listed(taken[:right])}. " if right else ""
    if right < min(len(taken), len(trace.order)):
        why = _why(trace, right, taken[right])
        yield f"{so_far}Step {right + 1} cannot be {taken[right]}. {why}"
    if len(taken) < len(trace.order):
        last = len(taken) + 1 == len(trace.order) and isinstance(trace.problem, Problem)
        yield f"{so_far}The search goes on." + " A goal is taken from Open too." * (
            last and bool(trace.result)
        )
    if len(taken) > len(trace.order):
        yield f"{so_far}The search ends there, before {taken[right]}."
    if open_lists is not UNASKED:
        lists = [[n.state for n in step.open] for step in trace.steps if step.kind == "expand"]
        if not isinstance(open_lists, list | tuple) or len(open_lists) != len(lists):
            yield f"The order is right. Now give {len(lists)} Open lists, one for each expansion."
        for step, (given, waiting) in enumerate(zip(open_lists, lists, strict=True), 1):
            if fault := difference(given, waiting):
                yield f"The order is right, but Open after expansion {step} is not. {fault}"
    if path is not UNASKED and (fault := difference(path, trace.result.path)):
        yield f"The order is right, but the path is not. {fault} Follow the parent links back."


def _why(trace: Any, done: int, state: Any) -> str:
    """Why this state does not come next, without saying which does."""
    if not isinstance(trace.problem, Problem):
        turn = [i for i, step in enumerate(trace.steps) if step.kind == "expand"][done]
        known = [node for step in trace.steps for node in step.changes]
        node = next((node for node in known if not difference(state, node)), str(state))
        return str(trace.why_not(turn, node)) or "Of several tips, take the leftmost."
    steps: list[Step] = trace.steps
    turns = [i for i, step in enumerate(steps) if step.taken]
    before = steps[turns[done] - 1] if done < len(turns) else steps[-1]
    for node in before.open:
        if not difference(state, node.state):
            rank = f"{trace.rank_name} = {number(node.f)}"
            if before.open[0].f < node.f:
                return f"It has {rank}, and another node in Open has less."
            return "It is in Open, but another node stands before it."
    if before.kind == "begin":
        return "The search, and each new round of it, begins with the start."
    if any(not difference(state, earlier) for earlier in trace.order[:done]):
        return "It was taken earlier, and is not in Open now."
    return "It is not in Open."


def _mix_up(trace: Any, taken: list[Any], options: dict[str, Any]) -> str:
    """The other strategy or loop check for which this order would be right."""
    if not isinstance(trace.problem, Problem) or not difference(taken, trace.order):
        return ""
    for loop_check in LOOP_CHECKS if "loop_check" in trace.strategy.options else ():
        other = trace.strategy.trace(trace.problem, **options | {"loop_check": loop_check})
        if not difference(taken, other.order):
            return f' Your order fits the loop check "{loop_check}" instead.'
    for name in ["bfs", "dfs", "uniform_cost", "greedy", "astar"]:
        other = STRATEGIES[name].trace(trace.problem, max_steps=MAX_STEPS)
        if not difference(taken, other.order):
            return f" Your order is that of {RULES[name].title}."
    return ""
