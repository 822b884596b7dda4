"""The steps of an AND/OR search as a student would tell them, worked out from its events."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import inf
from typing import Any, NamedTuple

from ..core.problem import State
from ..core.result import abridged, number
from .graph import Event, Graph, Vertex
from .notation import Parts
from .tree import Tree, children_first


class Standing(NamedTuple):
    """How one node stands. Its F, seen from a parent, is the arc's cost plus `value`.

    `status` is "tip", "expanded", "solved", "hopeless" or, in depth-first search, "blocked": it
    failed, but only on the present path. Depth-first search has values for solved nodes alone.
    """

    status: str
    value: float | None = None
    chosen: tuple[tuple[State, float], ...] = ()  # the arcs of its best partial solution


@dataclass(frozen=True, slots=True)
class Step:
    """One step. `kind` is "begin", "expand", "revise", "try", "solution" or "end"."""

    kind: str
    node: State
    sentence: str
    changes: Mapping[State, Standing]
    expanded: int
    generated: int
    tips: Sequence[State] = ()  # at "expand", each node that it was right to expand, this one first
    arc: float = 0  # at "revise", the cost of the arc into the node that its F includes
    tree: Tree | None = None  # at "solution"


def listing(names: Sequence[str], word: str = "and") -> str:
    *most, last = abridged(names, str, most=6)
    return f"{', '.join(most)} {word} {last}" if most else last


class Narrator:
    """Keeps every node's standing while the events pass by. A subclass serves each strategy."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.parts: dict[State, Parts | None] = {}
        self.now: dict[State, Standing] = {}
        self.changes: dict[State, Standing] = {}

    def steps(self, event: Event) -> Iterable[Step]:
        return getattr(self, f"on_{event.kind}")(event.vertex, event.detail)

    def set(self, node: State, standing: Standing) -> None:
        if self.now.get(node) != standing:
            self.now[node] = self.changes[node] = standing

    def step(self, kind: str, vertex: Vertex, text: str, **more: Any) -> Step:
        changes, self.changes = self.changes, {}
        work = self.graph.expanded, self.graph.generated
        return Step(kind, vertex.node, text, changes, *work, **more)

    def first_standing(self, vertex: Vertex) -> Standing:
        return Standing("solved", 0) if vertex.solved else Standing("tip")

    def add_children(self, vertex: Vertex, value: float | None = None) -> None:
        arcs = tuple((child.node, cost) for child, cost in vertex.arcs)
        self.parts[vertex.node] = (vertex.kind, arcs) if arcs else None
        self.set(vertex.node, Standing("expanded", value, arcs if vertex.kind == "and" else ()))
        for child, _ in vertex.arcs:
            if child.node not in self.now:
                self.set(child.node, self.first_standing(child))

    def needs(self, vertex: Vertex, names: Sequence[str]) -> str:
        if not names:
            return "It is a dead end."
        return f"It needs {listing(names, vertex.kind)}."

    def on_begin(self, root: Vertex, graph: Graph) -> Iterator[Step]:
        self.set(root.node, self.first_standing(root))
        value = self.now[root.node].value
        estimate = "" if value is None else f" Its F is h = {number(value)}."
        ending = " It is a goal." if root.solved else estimate
        yield self.step("begin", root, f"The problem is {root.name}.{ending}")

    def on_solution(self, root: Vertex, tree: Tree) -> Iterator[Step]:
        for part in tree.subtrees():
            if part.kind != "loop":
                arcs = tuple(zip((child.node for child in part.children), part.costs, strict=True))
                self.set(
                    part.node, Standing("solved", None if tree.cost == inf else part.cost, arcs)
                )
        found = "A plan with a loop" if tree.cost == inf else f"Solved at cost {number(tree.cost)}"
        shape = f": {tree.brief()}" if tree.size <= 16 and len(tree.brief()) <= 80 else ""
        yield self.step("solution", root, f"{found}{shape}.", tree=tree)


class BestFirstNarrator(Narrator):
    """Tells AO*'s revisions one node at a time, from the tip upwards."""

    def __init__(self, graph: Graph) -> None:
        super().__init__(graph)
        self.revised = True

    def first_standing(self, vertex: Vertex) -> Standing:
        status = "solved" if vertex.solved else "hopeless" if vertex.hopeless else "tip"
        return Standing(status, vertex.value)

    def on_expand(self, tip: Vertex, _: None) -> Iterator[Step]:
        tips = dict.fromkeys([tip.node, *(self.best_tips() if self.revised else ())])
        names = [
            f"{child.name} ({'seen before, ' * (child.node in self.now)}"
            f"{'a goal, ' * (child.kind == 'goal')}F = {number(self.f(child, cost))})"
            for child, cost in tip.arcs
        ]
        why = "the tip of the" if len(tips) == 1 else "a tip of a"
        why = f", {why} best partial solution" if self.revised else " before revising"
        self.add_children(tip, tip.value)
        self.revised = False
        text = f"Expand {tip.name}{why}. {self.needs(tip, names)}"
        yield self.step("expand", tip, text, tips=list(tips))

    def best_tips(self) -> list[State]:
        """The tips of the best partial solution, and of any that ties with it."""

        def below(vertex: Vertex) -> list[Vertex]:
            if self.now[vertex.node].status != "expanded":
                return []
            tied = (v for v, cost in vertex.arcs if self.f(v, cost) == vertex.value)
            return [*(v for v, _ in vertex.chosen), *(tied if vertex.kind == "or" else ())]

        reached = children_first([self.graph.root], below)
        return [vertex.node for vertex in reached if self.now[vertex.node].status == "tip"]

    def on_revise(self, root: Vertex, revised: Sequence[Vertex]) -> Iterator[Step]:
        self.revised = True
        among = set(revised)
        downwards = children_first(
            revised, lambda v: (p for p in reversed(v.parents) if p in among)
        )
        # Even in a cycle, a value is told after the values that it is made of.
        for vertex in children_first(
            downwards[::-1], lambda v: (c for c, _ in v.chosen if c in among)
        ):
            before, after = self.now[vertex.node], self.standing(vertex)
            if before != after:
                self.set(vertex.node, after)
                into = self.arc_into(vertex)
                yield self.step("revise", vertex, self.revision(vertex, before, into), arc=into)

    def standing(self, vertex: Vertex) -> Standing:
        if vertex.hopeless:
            return Standing("hopeless", inf)
        arcs = tuple((child.node, cost) for child, cost in vertex.chosen)
        return Standing("solved" if vertex.solved else "expanded", vertex.value, arcs)

    def revision(self, vertex: Vertex, before: Standing, into: float) -> str:
        if vertex.hopeless:
            return self.despair(vertex)
        name = vertex.name
        terms = [number(self.f(child, cost)) for child, cost in vertex.chosen]
        terms = abridged([number(into)] * (into != 0) + terms, str, most=6)
        total = f"{' + '.join(terms)} = " * (len(terms) > 1) + number(self.f(vertex, into))
        if vertex.best is None:
            why = f"Every child of {name} is solved, so it is too" if vertex.solved else ""
            return f"{why or f'{name} needs all its children'}: F({name}) = {total}."
        child, cost = vertex.best
        f = number(self.f(child, cost))
        if before.chosen and before.chosen[0][0] != child.node:
            old = self.graph.vertices[before.chosen[0][0]]
            old_f = self.f(old, before.chosen[0][1])
            # In a cycle, the old child's own revision may be yet to come.
            verb = "now costs" if self.now[old.node].value == old.value else "is about to cost"
            why = f"{old.name} {verb} {number(old_f)}, more than {child.name} at {f}"
            if old.hopeless:
                why = f"{old.name} is hopeless"
            elif old_f == self.f(child, cost):
                why = f"{old.name} and {child.name} both cost {f}"
            why += f", so {name} switches to {child.name}"
        elif len(vertex.arcs) == 1:
            why = f"{name} has only {child.name}, at {f}"
        else:
            why = f"No child of {name} is cheaper than {child.name}, at {f}"
        solved = f" {child.name} is solved, so {name} is too." * vertex.solved
        return f"{why}: F({name}) = {total}.{solved}"

    def despair(self, vertex: Vertex) -> str:
        lost = [child for child, _ in vertex.arcs if self.now[child.node].status == "hopeless"]
        lost = [child for child in lost if child is not vertex]
        if vertex.kind == "dead end":
            why = f"{vertex.name} is not a goal and has no children"
        elif vertex.kind == "and" and lost:
            why = f"{vertex.name} needs {lost[0].name}, which is hopeless"
        elif len(lost) == len(vertex.arcs):
            why = f"Every child of {vertex.name} is hopeless"
        else:
            why = f"Every way on from {vertex.name} fails or goes round in a circle"
        return f"{why}, so {vertex.name} is hopeless: F = ∞."

    def arc_into(self, vertex: Vertex) -> float:
        """The cost of the arc by which F is told: from a parent that has chosen it, if any has."""
        if vertex is self.graph.root:
            return 0
        chosen = (arc for parent in vertex.parents for arc in self.now[parent.node].chosen)
        first = next(cost for child, cost in vertex.parents[0].arcs if child is vertex)
        return next((cost for node, cost in chosen if node == vertex.node), first)

    @staticmethod
    def f(vertex: Vertex, cost: float) -> float:
        return inf if vertex.hopeless else cost + vertex.value


class DepthFirstNarrator(Narrator):
    """Tells each node that depth-first search tries, and what comes of it."""

    def __init__(self, graph: Graph) -> None:
        super().__init__(graph)
        self.lead = ""  # why the next node is tried

    def on_try(self, vertex: Vertex, prover: Any) -> Iterator[Step]:
        below, self.lead = vertex, ""
        for above in reversed(prover.path):  # after a solution, the whole path is open again
            was_open = self.now[above.node].status == "expanded"
            arcs = tuple((child.node, cost) for child, cost in above.arcs)
            if above.kind == "or":
                arcs = (next(arc for arc in arcs if arc[0] == below.node),)
            self.set(above.node, Standing("expanded", None, arcs))
            if below is vertex:
                verb = "tries" if above.kind == "or" else "needs"
                self.lead = f"{above.name} {verb} {vertex.name}"
            if was_open:
                break
            below = above
        if vertex.kind == "goal":
            why = "a goal"
        elif vertex in prover.path:
            why = "already on the path. A solution cannot depend on itself, so this way fails"
        elif vertex in prover.lemmas:
            why = "solved already. Its solution is used again, as a lemma"
        elif vertex in prover.hopeless or vertex in prover.blocked:
            why = "known to fail"
        else:
            return
        if self.lead:
            yield self.step("try", vertex, f"{self.lead}, which is {why}.")

    def on_expand(self, vertex: Vertex, _: None, kind: str = "expand") -> Iterator[Step]:
        self.add_children(vertex)
        lead = f"{self.lead}. " if self.lead else ""
        verb = f"Expand {vertex.name}." if kind == "expand" else f"Go into {vertex.name} again."
        needs = self.needs(vertex, [child.name for child, _ in vertex.arcs])
        yield self.step(
            kind, vertex, f"{lead}{verb} {needs}", tips=[vertex.node] * (kind == "expand")
        )

    def on_again(self, vertex: Vertex, _: None) -> Iterator[Step]:
        return self.on_expand(vertex, None, "try")

    def on_solved(self, vertex: Vertex, tree: Tree) -> Iterator[Step]:
        arcs = tuple(zip((child.node for child in tree.children), tree.costs, strict=True))
        self.set(vertex.node, Standing("solved", tree.cost, arcs))
        why = f"Every child of {vertex.name}" if vertex.kind == "and" else vertex.label(arcs[0][0])
        yield self.step("revise", vertex, f"{why} is solved, so {vertex.name} is solved.")

    def on_failed(self, vertex: Vertex, final: bool) -> Iterator[Step]:
        self.set(vertex.node, Standing("hopeless" if final else "blocked"))
        why = {"and": "needs a child that failed", "or": "has no child left to try"}
        verdict = "is hopeless" if final else "fails on this path"
        text = f"{vertex.name} {why.get(vertex.kind, 'is not a goal')}, so it {verdict}."
        yield self.step("revise", vertex, text)

    def on_loops(self, root: Vertex, _: None) -> Iterator[Step]:
        self.lead = ""
        yield self.step("try", root, "There is no solution tree. Look for a plan with a loop.")
