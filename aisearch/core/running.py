"""Running a strategy: count its work, hold it to its limits, and turn its goals into results."""

from collections.abc import Iterator
from typing import Any

from .events import Begin, Events, Goal
from .frontiers import Frontier
from .limits import Limits
from .problem import Problem
from .result import Result


def results(problem: Problem, events: Events, max_nodes: int | None) -> Iterator[Result]:
    """Each solution in turn, and last a result that says why there are no more."""
    expanded = generated = largest = 0
    frontier, last = Frontier(), None
    nothing_left = "No goal can be reached from the start."

    def result(status: str, **found: Any) -> Result:
        found.update(expanded=expanded, generated=generated, max_frontier=largest)
        return Result(status, label=problem.label, **found)

    with Limits(max_nodes) as limits:
        for event in events:
            if type(event) is tuple:
                last = event[0]
                expanded += 1
                generated += len(event[1])
            elif isinstance(event, Begin):
                if problem.hopeless and all(root.state == problem.start for root in event.roots):
                    yield result("no solution", reason=problem.hopeless)
                    return
                frontier = event.frontier
                generated += len(event.roots) + len(event.backward_roots)
            elif isinstance(event, Goal):
                limits.clear()
                nothing_left = "There are no more solutions."
                actions = [node.action for node in event.node.lineage()[1:]]
                yield result("solved", path=event.node.path, actions=actions, cost=event.node.g)
            if frontier.size > largest:
                largest = frontier.size
            if generated > limits.next_look and (reason := limits.reached(generated)):
                limits.clear()
                yield result("limit", reason=reason)
                return
    if frontier.cut:
        where = f" The last state expanded was {problem.label(last.state)}." if last else ""
        yield result("cut off", reason=f"Nodes were dropped that might lead to a goal.{where}")
    else:
        yield result("no solution", reason=nothing_left)
