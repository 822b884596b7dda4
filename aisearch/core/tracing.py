"""A recorded search."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from .events import Begin, Event, Events
from .frontiers import Merged
from .limits import collector_paused
from .node import Node
from .problem import Problem, State
from .recording import Recording
from .result import Result, number
from .running import results
from .steps import OPEN_KEPT, Replay, Step
from .table import Table

if TYPE_CHECKING:
    from .strategy import PathStrategy

MAX_TABLE_ROWS = 10_000


class Trace(Recording):
    """A search and its `steps`. `result` is how it ended, and `solutions` is all that it found.

    >>> from aisearch import bfs, problems, trace
    >>> t = trace(problems.goal_tree(), bfs)
    >>> t.order, [node.state for node in t.steps[2].open]
    (['a', 'b', 'c', 'd', 'e', 'f'], ['c', 'd', 'e', 'f'])
    """

    problem: Problem
    strategy: PathStrategy
    result: Result

    def __init__(
        self,
        problem: Problem,
        strategy: PathStrategy,
        options: dict[str, Any],
        events: Events,
        solutions: int,
        max_steps: int | None,
        max_nodes: int | None,
    ) -> None:
        super().__init__(problem, strategy, options, solutions, max_steps)
        self._events: list[Event] = []
        self._fronts: dict[int, Sequence[Node]] = {}
        self._collect(results(problem, self._record(events, max_steps), max_nodes))

    def _record(self, events: Events, max_steps: int | None) -> Events:
        own_order = None
        for now, event in enumerate(events):
            if max_steps is not None and now > max_steps:
                self.unfinished = True
                return
            if type(event) is Begin and isinstance(event.frontier, Merged):
                own_order = event.frontier
            if own_order:  # only the user's function knows this order, so it has to be copied
                self._fronts[now] = own_order.nodes[:OPEN_KEPT]
            self._events.append(event)
            yield event

    @cached_property
    def steps(self) -> list[Step]:
        """Step 0 is the start. Each later one takes a node, or begins a round, or ends."""
        with collector_paused():
            return list(Replay(self._events, self._fronts).steps(ends=not self.result))

    @cached_property
    def order(self) -> list[State]:
        """The states as they were taken from Open, a found goal included."""
        order: list[State] = []
        last, announced = None, False
        for step in self.steps:
            announced = announced or step.kind == "candidate"
            visits = step.kind == "expand" or (step.kind == "goal" and not announced)
            if step.node and (step.taken or (visits and step.node is not last)):
                order.append(step.node.state)
            last = step.node if step.kind == "goal" else None
        return order

    def closed_lists(self) -> Iterator[dict[Any, Node]]:
        """Closed after each step, oldest first. It is one dict that changes: copy it to keep it."""
        closed: dict[Any, Node] = {}
        for step in self.steps:
            if step.kind == "begin":
                closed.clear()
            if step.node and step.taken:
                closed[step.node] = step.node
            if step.kind == "backtrack":
                closed.pop(step.node, None)
            for child in step.children:
                if child.fate == "reopens":
                    closed.pop(child.rival, None)
            yield closed

    def table(self, blank: bool = False) -> Table:
        """Open and Closed after each step, as written by hand. `blank` leaves it to be filled in.

        >>> from aisearch import astar, problems, trace
        >>> trace(problems.romania(), astar).table().rows[1]
        ('1', 'Arad (366)', 'Sibiu (393), Timisoara (447), Zerind (449)', 'Arad')
        """
        if len(self.steps) > MAX_TABLE_ROWS:
            raise ValueError(
                f"A table holds at most {MAX_TABLE_ROWS:,} steps, and this trace has "
                f"{len(self.steps):,}. Record fewer with trace(..., max_steps=100)."
            )
        rows = []
        for index, (step, closed) in enumerate(zip(self.steps, self.closed_lists(), strict=True)):
            waiting = [self._entry(node, step) for node in step.open]
            if step.open_size > len(waiting):
                waiting.append(f"and {step.open_size - len(waiting):,} more")
            newest = zip(range(OPEN_KEPT), reversed(closed), strict=False)
            done = [self._name(node, step) for _, node in newest][::-1]
            if len(closed) > len(done):
                done.insert(0, f"{len(closed) - len(done):,} earlier")
            rows.append((str(index), self._taken(step), ", ".join(waiting), ", ".join(done)))
        ranking = f" ({self.rank_name})" if self.rank_name else ""
        table = Table(("Step", "Taken", f"Open{ranking}", "Closed"), rows)
        return table.blank() if blank else table

    @property
    def rank_name(self) -> str:
        """The letter by which Open is sorted or bounded: "f", "g", "h", or "" for none."""
        return "f" if "+" in self.strategy.rank else self.strategy.rank

    def _name(self, node: Node, step: Step) -> str:
        return self.problem.label(node.state) + " back" * (node in step.from_goal)

    def _entry(self, node: Node, step: Step) -> str:
        name = self._name(node, step)
        return f"{name} ({number(node.f)})" if self.rank_name else name

    def _taken(self, step: Step) -> str:
        if step.node is None:
            if step.kind == "end":
                return self.result.status
            bound = "bound" if self.rank_name else "limit"
            return "" if step.round.bound is None else f"{bound} {number(step.round.bound)}"
        if step.kind == "backtrack":
            return f"back from {self.problem.label(step.node.state)}"
        if step.kind in ("goal", "candidate") and not step.taken:
            return f"{self.problem.label(step.node.state)}: goal at cost {number(step.node.g)}"
        ending = {"goal": ": goal", "candidate": ": goal", "stop": ": not expanded"}
        return self._entry(step.node, step) + ending.get(step.kind, "")
