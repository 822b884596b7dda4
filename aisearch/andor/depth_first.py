"""Depth-first search of an AND/OR graph: how Prolog proves a goal, but with a memory."""

from collections.abc import Generator, Sequence
from typing import Any

from .graph import Arc, Event, Events, Graph, Vertex
from .loops import plan_with_loops
from .problem import AndOrProblem
from .strategy import strategy
from .tree import Tree


class Proof(Tree):
    """A solution tree that knows where to look for the next one."""

    __slots__ = ("vertex", "untried", "last_below")
    children: tuple["Proof", ...]

    def __init__(
        self, vertex: Vertex, parts: Sequence[tuple["Proof", float]], untried: Sequence[Arc] = ()
    ) -> None:
        super().__init__(vertex.node, vertex.kind, parts, vertex.label)
        self.vertex, self.untried = vertex, untried
        self.last_below: set[Vertex] | None = None  # below these ancestors, there is no next one


# `answer = yield call` is a recursive call that `run` makes, so Python's stack sets no limit.
Call = Generator[Any, Any, Proof | None]


@strategy("Depth-first AND/OR")
def and_or_search(problem: AndOrProblem, loops: bool = False) -> Events:
    """The first solution tree, taking children in order. `solutions` lists the others.

    With `loops`, a plan that may have to try again will do where there is no other.

    >>> from aisearch import problems
    >>> and_or_search(problems.and_or_example()).tree.brief()
    'a → b → and(d, e → h)'
    """
    graph = Graph(problem.with_heuristic(None))
    yield Event("begin", graph.root, graph)
    prover = Prover(graph)
    proof = yield from run(prover.solve(graph.root))
    if loops and not proof:
        yield from plan_with_loops(graph)
    while proof:
        yield Event("solution", graph.root, proof)
        proof = yield from run(prover.another(proof))


class Prover:
    """The path that is being worked on, and what is remembered from elsewhere."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.path: dict[Vertex, None] = {}
        self.lemmas: dict[Vertex, Proof] = {}
        self.hopeless: set[Vertex] = set()
        self.blocked: dict[Vertex, None] = {}  # failed, but perhaps only because of the path
        self.met: set[Vertex] = set()  # the ancestors that a cycle has led back to

    def solve(self, vertex: Vertex) -> Call:
        """The first solution tree in which no node lies below itself, or None."""
        yield Event("try", vertex, self)
        if self.remembers(vertex):
            return self.lemmas.get(vertex)
        yield self.enter(vertex)
        parts, blocked_before = [], len(self.blocked)
        for child, cost in vertex.arcs:
            proof = yield self.solve(child)
            if proof:
                parts.append((proof, cost))
            if (vertex.kind == "or" and proof) or (vertex.kind == "and" and not proof):
                break  # one success settles an OR, and one failure settles an AND
        del self.path[vertex]
        if vertex.arcs and proof:
            yield self.succeed(vertex, parts, blocked_before)
        else:
            yield self.fail(vertex)
        return self.lemmas.get(vertex)

    def remembers(self, vertex: Vertex) -> bool:
        if vertex.kind == "goal" and vertex not in self.lemmas:
            self.lemmas[vertex] = Proof(vertex, ())
        if vertex in self.path:
            self.met.add(vertex)
        return any(
            vertex in known for known in (self.lemmas, self.path, self.hopeless, self.blocked)
        )

    def enter(self, vertex: Vertex) -> Event:
        self.path[vertex] = None
        if vertex.kind == "tip":
            return self.graph.expand(vertex)
        self.graph.generated += len(vertex.arcs)
        return Event("again", vertex)

    def succeed(self, vertex: Vertex, parts: list[tuple[Proof, float]], blocked: int) -> Event:
        while len(self.blocked) > blocked:  # what failed for want of this node may now succeed
            self.blocked.popitem()
        untried = list(dict.fromkeys(vertex.arcs)) if vertex.kind == "or" else []
        if untried:
            untried.remove((parts[0][0].vertex, parts[0][1]))
        self.lemmas[vertex] = Proof(vertex, parts, untried)
        return Event("solved", vertex, self.lemmas[vertex])

    def fail(self, vertex: Vertex) -> Event:
        enough = any if vertex.kind == "and" else all
        if enough(child in self.hopeless for child, _ in vertex.arcs):
            self.hopeless.add(vertex)
        else:
            self.blocked[vertex] = None
        return Event("failed", vertex, vertex in self.hopeless)

    def another(self, proof: Proof) -> Call:
        """The next solution tree, or None. It notes where there is none, to look there once."""
        if proof.last_below is None or not proof.last_below <= self.path.keys():
            outer, self.met = self.met, set()
            self.path[proof.vertex] = None
            found = yield self.change_last_choice(proof)
            del self.path[proof.vertex]
            met, self.met = self.met - {proof.vertex}, outer
            if found:
                return found
            proof.last_below = met
        self.met |= proof.last_below
        return None

    def change_last_choice(self, proof: Proof) -> Call:
        parts = list(zip(proof.children, proof.costs, strict=True))
        for place, (child, cost) in reversed(list(enumerate(parts))):
            if other := (yield self.another(child)):
                parts[place] = other, cost
                for later in range(place + 1, len(parts)):  # these start again, as on an odometer
                    parts[later] = (yield self.afresh(parts[later][0].vertex)), parts[later][1]
                return Proof(proof.vertex, parts, proof.untried)
        for place, (vertex, cost) in enumerate(proof.untried):
            if other := (yield self.afresh(vertex)):
                return Proof(proof.vertex, [(other, cost)], proof.untried[place + 1 :])
        return None

    def afresh(self, vertex: Vertex) -> Call:
        self.lemmas, self.blocked = {}, {}  # they were found on another path
        self.graph.generated += 1
        return self.solve(vertex)


def run(call: Call) -> Generator[Event, None, Proof | None]:
    """Carry out a call and the calls that it makes, passing their events on."""
    stack, answer = [call], None
    while stack:
        try:
            item, answer = stack[-1].send(answer), None
        except StopIteration as returned:
            stack.pop()
            answer = returned.value
        else:
            if isinstance(item, Event):
                yield item
            else:
                stack.append(item)
    return answer
