"""How a search stands after a step, and what that looks like."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from math import inf

from ...andor import AndOrTrace
from ...andor.steps import Standing, Step
from ...andor.tracing import f_of
from ...core.problem import State
from ...core.result import number
from ..scene import printable
from ..story import Row
from .view import View, first_note

LOOKS = {
    "tip": "open",
    "expanded": "closed",
    "solved": "path",
    "hopeless": "rejected",
    "blocked": "rejected",
}
MARKS = {"solved": "✓", "hopeless": "✗", "blocked": "✗ here"}
MOST_CHILDREN, MOST_ANCESTORS = 10, 6
MOST_IN_PARTIAL, MOST_IN_SOLUTION, MOST_IN_TREE = 10, 24, 45


class Moment:
    """Follows a trace. After each step it knows every node's standing, and the arcs into it."""

    step: Step

    def __init__(self, trace: AndOrTrace) -> None:
        self.trace, self.start = trace, trace.problem.start
        self.turns = {node: turn for turn, node in enumerate(trace.order)}
        self.now: dict[State, Standing] = {}
        self.into: dict[State, list[tuple[State, float]]] = defaultdict(list)

    def __iter__(self) -> Iterator[int]:
        for index, step in enumerate(self.trace.steps):
            self.step = step
            self.now.update(step.changes)
            for child, cost in self.arcs(step.node) if step.kind == "expand" else ():
                self.into[child].append((step.node, cost))
            yield index

    def arcs(self, node: State) -> list[tuple[State, float]]:
        return self.trace.arcs(node, self.now) if node in self.now else []

    def best_arcs(self) -> dict[tuple[State, State], str]:
        """The arcs of the best partial solution, each with its look."""
        reached, arcs = {self.start: None}, {}
        stack = [self.start]
        while stack:
            node = stack.pop()
            for child, _ in self.now[node].chosen:
                arcs[node, child] = "path" if self.now[child].status == "solved" else "current"
                if child not in reached:
                    reached[child] = None
                    stack.append(child)
        return arcs

    def in_focus(self, coming: State) -> set[tuple[State, State]]:
        """The arcs at the top of the best partial solution, around this node, and to the next."""
        node, most = self.step.node, MOST_IN_SOLUTION if self.step.tree else MOST_IN_PARTIAL
        top: list[tuple[State, State]] = []
        reached = [self.start]
        for above in reached:
            below = list(dict(self.now[above].chosen))[: most - len(top)]
            top += [(above, child) for child in below]
            reached += [child for child in below if child not in reached]
        if self.step.tree:
            return set(top)
        children = dict([*self.now[node].chosen[:1], *self.arcs(node)[:MOST_CHILDREN]])
        ways = (pairwise(self.way_to(end)[::-1]) for end in (node, coming))
        return set(top).union(*ways, ((node, child) for child in children))

    def way_to(self, node: State) -> list[State]:
        """A node and its nearest ancestors: where there is a choice, those that have chosen it."""
        line = [node]
        while line[-1] != self.start and len(line) <= MOST_ANCESTORS:
            parents = [parent for parent, _ in self.into[line[-1]] if parent not in line]
            if not parents:
                break
            line.append(max(parents, key=lambda parent: line[-1] in dict(self.now[parent].chosen)))
        return line

    def best_tree(self) -> View:
        """The top of the best partial solution, with a shared node drawn at each of its uses."""
        nodes, arcs, cut = [self.start], [], False
        paths: list[tuple[State, ...]] = [()]
        for place, node in enumerate(nodes):
            chosen = () if node in paths[place] else self.now[node].chosen
            if len(nodes) + len(chosen) > MOST_IN_TREE:
                cut, chosen = True, () if place else chosen[:MOST_CHILDREN]
            for child, cost in chosen:
                arcs.append((place, len(nodes), cost))
                nodes.append(child)
                paths.append((*paths[place], node))
        view = View(self.trace.problem, self.trace.parts, nodes, arcs)
        view.cut = cut
        view.repeats = {place for place, node in enumerate(nodes) if node in paths[place]}
        return view

    def looks(self, view: View, unseen: str, as_tree: bool = False) -> dict[str, str]:
        """Each node's look and note, and each arc's look. What is not generated is `unseen`."""
        step, best, values = self.step, self.best_arcs(), {}
        in_best = {self.start, *(child for _, child in best)}
        # A leaf waits for an arc to hang from, if this page has one to come.
        adrift = {target for _, target in view.arcs if view.nodes[target] != self.start}
        adrift -= {target for source, target in view.arcs if self.arcs(view.nodes[source])}
        for index, node in enumerate(view.nodes):
            look = LOOKS[self.now[node].status] if node in self.now else unseen
            if step.tree and look == "path" and node not in in_best:
                look = "closed"
            if node == step.node and step.kind in ("expand", "try", "revise"):
                look = "reopened" if step.kind == "revise" else "current"
            if look in ("open", "path") and not self.arcs(node) and index in adrift:
                look = unseen
            costs = self.costs_into(node)
            if as_tree:
                costs = next((c for (_, target), c in view.arcs.items() if target == index), [0])
            values[f"v{index}"] = look
            values[f"v{index}n"] = self.note(node, costs)
            if index in view.repeats:
                values[f"v{index}n"] = "↺ again"
            values[f"v{index}a"] = "bare" if self.arcs(node) else unseen
        for source, target in view.arcs:
            parent, child = view.nodes[source], view.nodes[target]
            look = best.get((parent, child), "plain") if self.arcs(parent) else unseen
            if step.kind == "revise" and child == step.node and (parent, child) in best:
                look = "reopened"
            values[f"v{source}-{target}"] = look
            values[f"v{source}-{target}c"] = "hidden" if look == "hidden" else "bare"
        return values

    def costs_into(self, node: State) -> list[float]:
        """The arcs along which F is shown: not those that came back later and were not chosen."""
        if node == self.start:
            return [0]
        turn = self.turns.get(node, inf)
        return [
            cost
            for parent, cost in self.into[node]
            if self.turns[parent] < turn or (node, cost) in self.now[parent].chosen
        ]

    def note(self, node: State, costs: list[float]) -> str:
        """F along each of these arcs into the node, and whether it is solved or hopeless."""
        if node not in self.now:
            return first_note(self.trace.problem, node) if self.trace.strategy.informed else ""
        standing = self.now[node]
        mark = MARKS.get(standing.status, "")
        if not self.trace.strategy.informed:
            return mark
        fs = list(dict.fromkeys(f_of(standing, cost) for cost in costs))
        text = ", ".join(map(number, fs)) if len(fs) < 3 else f"{number(min(fs))}–{number(max(fs))}"
        return printable(f"F {text} {mark}".strip(), 20)

    def rows(self) -> list[Row]:
        """The children of this step's node."""
        rows: list[Row] = []
        for child, cost in (arcs := self.arcs(self.step.node))[:MOST_CHILDREN]:
            standing = self.now[child]
            figure = f_of(standing, cost) if self.trace.strategy.informed else cost
            rows.append([LOOKS[standing.status], self.name(child), number(figure)])
        more = len(arcs) - len(rows)
        return rows + [["", f"{more:,} more"]] * (more > 0)

    def name(self, node: State) -> str:
        return printable(self.trace.problem.label(node))
