"""A recorded AND/OR search."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from math import inf
from typing import TYPE_CHECKING, Any

from ..core.problem import State
from ..core.recording import Recording
from ..core.result import abridged, number
from ..core.table import Table
from ..core.tracing import MAX_TABLE_ROWS
from ..core.validation import require_count
from .graph import Events
from .problem import AndOrProblem
from .result import AndOrResult, results
from .steps import BestFirstNarrator, DepthFirstNarrator, Standing, Step

if TYPE_CHECKING:
    from .strategy import AndOrStrategy


class AndOrTrace(Recording):
    """A search and its `steps`. `parts` has the kind and the arcs of each node that it expanded.

    >>> from aisearch import ao_star, problems, trace
    >>> t = trace(problems.and_or_example(), ao_star)
    >>> t.order
    ['a', 'b', 'e', 'c', 'f']
    >>> t.steps[9].sentence
    'b now costs 9, more than c at 3, so a switches to c: F(a) = 3.'
    """

    problem: AndOrProblem
    strategy: AndOrStrategy
    result: AndOrResult

    def __init__(
        self,
        problem: AndOrProblem,
        strategy: AndOrStrategy,
        options: dict[str, Any],
        events: Events,
        solutions: int,
        max_steps: int | None,
        max_nodes: int | None,
    ) -> None:
        super().__init__(problem, strategy, options, solutions, max_steps)
        self.steps: list[Step] = []
        self._collect(results(problem, self._record(events, max_steps), max_nodes))
        if not self.result:
            work = self.steps[-1].expanded, self.steps[-1].generated
            self.steps.append(Step("end", problem.start, self.result.reason, {}, *work))
        self.order = [step.node for step in self.steps if step.kind == "expand"]

    def _record(self, events: Events, max_steps: int | None) -> Events:
        for event in events:
            if event.kind == "begin":
                teller = BestFirstNarrator if self.strategy.informed else DepthFirstNarrator
                narrator = teller(event.detail)
                self.parts = narrator.parts
            for step in narrator.steps(event):
                if max_steps is not None and len(self.steps) > max_steps:
                    self.unfinished = True
                    return
                self.steps.append(step)
            yield event

    def standings(self) -> Iterator[dict[State, Standing]]:
        """Every known node after each step. It is one dict that changes: copy it to keep it."""
        now: dict[State, Standing] = {}
        for step in self.steps:
            now.update(step.changes)
            yield now

    def arcs(self, node: State, now: dict[State, Standing]) -> list[tuple[State, float]]:
        """A node's (child, cost) pairs, if it had been expanded when things stood as `now`."""
        parts = self.parts.get(node) if now[node].status != "tip" else None
        return list(parts[1]) if parts else []

    def f_values(self, expansions: int | None = None) -> dict[tuple[State, State], float]:
        """F for each (parent, node), at the end or after so many expansions and their revisions.

        The start's parent is None. A shared node has an F under each of its parents.

        >>> from aisearch import ao_star, problems, trace
        >>> trace(problems.and_or_example(), ao_star).f_values(expansions=1)
        {(None, 'a'): 1, ('a', 'b'): 1, ('a', 'c'): 3}
        """
        if not self.strategy.informed:
            raise ValueError(f"{self.strategy.__name__} keeps no F values. Trace ao_star instead.")
        if expansions is not None:
            require_count("expansions", expansions)
        now: dict[State, Standing] = {}
        for step in self.steps:
            if expansions is None or step.expanded <= expansions:
                now.update(step.changes)
        arcs = [(None, self.problem.start, 0.0)]
        arcs += [(parent, *arc) for parent in now for arc in self.arcs(parent, now)]
        values: dict[tuple[State, State], float] = {}
        for parent, node, cost in arcs:
            values[parent, node] = min(f_of(now[node], cost), values.get((parent, node), inf))
        return values

    def why_not(self, index: int, node: State) -> str:
        """Why `node` is not the one to expand at step `index`, or "" if it would do as well.

        >>> from aisearch import ao_star, problems, trace
        >>> trace(problems.and_or_example(), ao_star).why_not(3, "c")
        'c is not in the best partial solution: at a, c costs 3 and b only 1.'
        """
        step, label = self.steps[index], self.problem.label
        if step.kind != "expand":
            raise ValueError(f"Step {index} expands nothing.")
        if node in step.tips:
            return ""
        now = next(islice(self.standings(), index % len(self.steps) - 1, None))
        if node not in now:
            return f"{label(node)} has not been generated yet."
        if self.problem.is_goal(node):
            return f"{label(node)} is a goal, so there is nothing to expand."
        if now[node].status != "tip":
            state = "is hopeless" if now[node].status == "hopeless" else "has been expanded already"
            return f"{label(node)} {state}."
        if not self.strategy.informed:
            return f"Depth-first search takes children in order, and {label(node)} is not next."
        return f"{label(node)} is not in the best partial solution{self._parting(node, now)}."

    def _parting(self, node: State, now: dict[State, Standing]) -> str:
        """Where the way down to a node leaves the best partial solution."""
        label = self.problem.label
        reached, reasons = [self.problem.start], {self.problem.start: ""}
        for parent in reached:
            status, value, chosen = now[parent]
            for child, cost in self.arcs(parent, now):
                if child in reasons:
                    continue
                reason, f = reasons[parent], f_of(now[child], cost)
                if not reason and status != "expanded":
                    reason = f": it lies below {label(parent)}, which is {status}"
                elif not reason and chosen and (child, cost) not in chosen and f != value:
                    reason = (
                        f": at {label(parent)}, {label(child)} costs {number(f)} "
                        f"and {label(chosen[0][0])} only {number(value or 0)}"
                    )
                reasons[child] = reason
                reached.append(child)
        return reasons[node]

    def table(self, blank: bool = False) -> Table:
        """A row for each expansion and what follows from it. `blank` leaves it to be filled in.

        >>> from aisearch import ao_star, problems, trace
        >>> trace(problems.and_or_example(), ao_star).table().rows[3]
        ('3', 'e', 'OR: h (6)', 'e (7), b (9), a (3)', 'e, b', '')
        """
        if len(self.order) > MAX_TABLE_ROWS:
            raise ValueError(
                f"A table holds at most {MAX_TABLE_ROWS:,} expansions, and this trace has "
                f"{len(self.order):,}. Record fewer with trace(..., max_steps=100)."
            )
        label, informed = self.problem.label, self.strategy.informed
        columns = ["Step", "Expanded", "Children (F)", "Revised (F)", "Solved", "Failed"]
        rows: list[list[list[str]]] = []
        for step, now in zip(self.steps, self.standings(), strict=True):

            def entry(node: State, cost: float, now: dict[State, Standing] = now) -> str:
                return label(node) + (f" ({number(f_of(now[node], cost))})" if informed else "")

            if step.kind == "begin":
                rows.append([["0"], [], [entry(step.node, 0)], [], [], []])
            elif step.kind == "expand":
                children = [entry(*arc) for arc in self.arcs(step.node, now)] or ["dead end"]
                if parts := self.parts[step.node]:
                    children[0] = f"{parts[0].upper()}: {children[0]}"
                rows.append([[str(len(rows))], [label(step.node)], children, [], [], []])
            elif step.kind == "revise":
                rows[-1][3].append(entry(step.node, step.arc))
                if now[step.node].status != "expanded":
                    rows[-1][4 if now[step.node].status == "solved" else 5].append(label(step.node))
        kept = range(6) if informed else (0, 1, 2, 4, 5)
        table = Table(
            [columns[i] if informed else columns[i].removesuffix(" (F)") for i in kept],
            [tuple(", ".join(abridged(row[i], str, most=50)) for i in kept) for row in rows],
        )
        return table.blank() if blank else table


def f_of(standing: Standing, cost: float) -> float:
    """A node's F, seen along an arc of this cost."""
    value = standing.value or 0
    return value if value == inf or not cost else cost + value
