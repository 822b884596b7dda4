"""What each strategy may do, judged from the states whose successors it asks for.

Only the first request for a state counts as its expansion, as a correct function may ask again:
to add up a path's cost, say. Any state of the best rank may come next, so all ties are free.
"""

from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby, pairwise
from typing import Any, NamedTuple

from ..core.problem import State
from ..core.result import counted, number
from ..core.validation import brief
from .cases import Case
from .verdicts import listed


class Fault(NamedTuple):
    kind: str
    text: str


@dataclass(frozen=True)
class Rules:
    title: str
    advice: str  # what to do if the order is wrong
    rank: str = ""  # which waiting state must come next: the least by this measure
    best: str = ""  # the path must be the least by this measure
    in_rounds: bool = False  # whether it is a series of depth-first searches
    keeps_open: bool = True  # whether states that were passed over are taken up later


RULES = {
    "bfs": Rules(
        "breadth-first search",
        "Open must be a queue: add at one end and take from the other.",
        rank="depth",
        best="depth",
    ),
    "dfs": Rules(
        "depth-first search", "Open must be a stack: take what was added last.", rank="age"
    ),
    "iterative_deepening": Rules(
        "iterative deepening",
        "Search depth first to a limit, and start afresh with the limit one higher.",
        rank="depth",
        best="depth",
        in_rounds=True,
    ),
    "uniform_cost": Rules(
        "uniform-cost search", "Sort Open by g, the cost of the whole path.", rank="g", best="g"
    ),
    "greedy": Rules("greedy best-first search", "Sort all of Open by h alone.", rank="h"),
    "astar": Rules(
        "A* search",
        "Sort Open by f = g + h, where g adds up arc costs only and h is the state's own estimate.",
        rank="f",
        best="g",
    ),
    "ida_star": Rules(
        "IDA* search",
        "Search depth first within a bound on f, then raise it to the least f that was over it.",
        rank="f",
        best="g",
        in_rounds=True,
    ),
    "hill_climbing": Rules(
        "hill climbing",
        "Go to the successor with the lowest h that is not on the path, and never look back.",
        rank="h",
        keeps_open=False,
    ),
    "depth_limited": Rules(
        "depth-limited search", "Go depth first, and no deeper than the limit.", in_rounds=True
    ),
}


def judge(rules: Rules, case: Case, calls: Sequence[State], answer: Any) -> Fault | None:
    """The first thing that is wrong with one run, if anything is."""
    return order_fault(rules, case, calls) or answer_fault(rules, case, calls, answer)


def order_fault(rules: Rules, case: Case, calls: Sequence[State]) -> Fault | None:
    fault = next(_out_of_turn(rules, case, calls, requeue=True), None)
    # Textbooks differ on whether a state that is met again moves to the top of the stack.
    if fault and rules.rank == "age" and not any(_out_of_turn(rules, case, calls, requeue=False)):
        fault = None
    if fault or case.parents is None:
        return fault
    if rules.in_rounds:
        return _not_depth_first(case.parents, calls)
    return _starts_again(case, calls)


def _out_of_turn(
    rules: Rules, case: Case, calls: Sequence[State], requeue: bool
) -> Iterator[Fault]:
    waiting = {case.start: 0}  # each waiting state, and the step that generated it
    expanded: set[State] = set()
    ranks: dict[str, Callable[[State], float]] = {
        "depth": lambda state: case.depth[state],
        "g": lambda state: case.g[state],
        "h": case.h,
        "age": lambda state: -waiting[state],
    }
    if case.consistent:  # otherwise f depends on how closed states are re-opened
        ranks["f"] = lambda state: case.g[state] + case.h(state)
    rank = ranks.get(rules.rank, lambda state: 0)

    for step, state in enumerate(dict.fromkeys(calls), 1):
        does = f"Step {step} expands {state}"
        if state not in waiting:
            for goal in expanded.intersection(case.goals):
                yield Fault("overrun", f"{does}, but it should have stopped at the goal {goal}.")
            yield Fault("order", f"{does}, which is not waiting to be expanded.")
        if case.limit is not None and case.depth[state] > case.limit:
            yield Fault("order", f"{does}, which lies beyond the limit.")
        for rival in sorted(waiting, key=rank):
            # Looking one level ahead, to see whether a limit hides anything, does no harm.
            slack = rules.rank == "depth" and (rules.in_rounds or rival in case.goals)
            if rank(rival) + slack < rank(state):
                first = f"the goal {rival}" if rival in case.goals else rival
                if rules.rank == "age":
                    yield Fault("order", f"{does}, but {first} is deeper and still waits.")
                mine, best = (f"{rules.rank} = {number(rank(s))}" for s in (state, rival))
                yield Fault("order", f"{does} ({mine}), but {first} ({best}) comes first.")
        expanded.add(state)
        if state in case.goals:
            continue
        del waiting[state]
        if not rules.keeps_open:
            waiting.clear()
        for child in case.graph[state]:
            if child not in expanded and (requeue or child not in waiting):
                waiting[child] = step


def _not_depth_first(parents: dict[State, State], calls: Sequence[State]) -> Fault | None:
    for step, (before, state) in enumerate(pairwise(calls), 2):
        branch = [before]
        while branch[-1] in parents:
            branch.append(parents[branch[-1]])
        if state in parents and parents[state] not in branch:
            jump = f"Step {step} jumps from {before} to {state}, in a branch that it had left"
            return Fault("order", f"{jump}. A depth-first round never does.")
    return None


def _starts_again(case: Case, calls: Sequence[State]) -> Fault | None:
    """No correct style has a reason to keep returning to a dead end while it searches."""
    searching = calls[: max(map(calls.index, set(calls)), default=0)]
    for state, visits in Counter(state for state, _ in groupby(searching)).items():
        if visits > 2 and not case.graph[state]:
            return Fault("order", f"It expands {state} {visits} times, with one path to it.")
    return None


def answer_fault(rules: Rules, case: Case, calls: Sequence[State], answer: Any) -> Fault | None:
    if answer is None:
        return _gave_up(rules, case, calls)
    if text := _not_a_path(case, answer):
        return Fault("path", text)
    path = list(answer)
    for state in path[:-1]:
        if state not in calls:
            return Fault("path", f"The path leaves {state}, whose successors it never asked for.")
    if case.limit is not None and len(path) - 1 > case.limit:
        return Fault(
            "path", "The path has more moves than the limit allows. Count moves, not states."
        )
    return _not_best(rules, case, calls, path) if rules.best else None


def _gave_up(rules: Rules, case: Case, calls: Sequence[State]) -> Fault | None:
    order = list(dict.fromkeys(calls))
    within = [s for s in case.depth if case.limit is None or case.depth[s] <= case.limit]
    sources = order if rules.keeps_open else order[-1:]
    seen = [case.start, *(child for state in sources for child in case.graph[state])]
    waiting = [s for s in seen if s in within and (s not in order or s in case.goals)]
    if not (set(case.goals).intersection(within) if rules.keeps_open else waiting):
        return None
    if case.start in case.goals:
        text = "It returns None."
    elif goals := [state for state in waiting if state in case.goals]:
        text = (
            f"It generates the goal {goals[0]}, but returns None. After a dead end, does it go "
            "on to the next successor? Is every state tested, and a found path handed all the way "
            "back?"
        )
    else:
        text = (
            f"It gives up without expanding {waiting[0]}. "
            "A dead end or a limit ends one branch, not the search."
        )
    if case.limit is not None and case.parents is None:
        text += " A state that was first met deep down deserves another try from higher up."
    return Fault("none", text)


def _not_a_path(case: Case, answer: Any) -> str:
    if not isinstance(answer, list | tuple | deque) or not answer:
        return f"Return a list of states, or None if there is no path, not {brief(answer)}."
    path, states = list(answer), list(case.graph)
    for item in path:
        if item not in states:
            what = "an action" if str(item).startswith("to ") else "not a state"
            return f"Return a list of states and nothing else: {brief(item)} is {what}."
    if path[0] != case.start:
        if path[-1] == case.start:
            return "The path is backwards. Parent links lead from the goal, so reverse the list."
        return f"The path leaves out the start, {case.start}."
    if path[-1] not in case.goals:
        if set(case.graph[path[-1]]).intersection(case.goals):
            return "The path leaves out the goal."
        return f"The path ends at {path[-1]}, which is no goal. With no path, return None."
    for state, after in pairwise(path):
        if after not in case.graph[state]:
            return (
                f"The path goes from {state} to {after}, but no arc does. "
                "Return the goal's own ancestors, not every state that was visited."
            )
    twice = [state for state, count in Counter(path).items() if count > 1]
    return f"The path visits {twice[0]} twice." if twice else ""


def _not_best(rules: Rules, case: Case, calls: Sequence[State], path: list[State]) -> Fault | None:
    by_cost = rules.best == "g"
    least = case.g if by_cost else case.depth
    spent = [0, *accumulate(case.graph[a][b] if by_cost else 1 for a, b in pairwise(path))]
    nearest = next(state for state in least if state in case.goals)
    if spent[-1] == least[nearest]:
        return None

    def show(amount: float) -> str:
        return f"a cost of {number(amount)}" if by_cost else counted(int(amount), "move")

    detours = [(s, amount, s) for s, amount in zip(path, spent, strict=True) if amount > least[s]]
    state, amount, better = (detours or [(path[-1], spent[-1], nearest)])[0]
    other = "" if better == state else f" for {better}"
    text = f"It reaches {state} with {show(amount)}, but {show(least[better])} will do{other}. "
    unexpanded = [s for s in least if least[s] < least[nearest] and s not in calls]
    if rules.in_rounds:
        cause = "Raise the limit by the least step, and let no visited set hide a shorter way."
    elif not by_cost and not detours:
        cause = "Stop at the first goal that is met."
    elif not by_cost:
        cause = "Write a state's parent link once, when the state is first generated."
    elif not case.consistent:
        cause = (
            "This h is admissible but not consistent: a cheaper path must re-open a closed state."
        )
    elif unexpanded:
        cause = (
            f"It stops with {listed(unexpanded)} unexpanded. Is the goal tested when it is taken "
            f"from Open, not when it is generated? {rules.advice}"
        )
    else:
        cause = "When a state is generated again, keep the cheaper path, and its parent link too."
    return Fault("dear", text + cause)
