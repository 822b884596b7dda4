"""AO*: best-first search of an AND/OR graph."""

from collections.abc import Callable, Iterator, Sequence
from heapq import heappop, heappush
from itertools import islice
from math import inf

from .graph import Arc, Event, Events, Graph, Vertex
from .problem import AndOrProblem
from .strategy import strategy
from .tree import marked_tree

LARGE_REVISION = 500  # arcs
Selection = Callable[[Vertex], Iterator[Vertex]]


def leftmost(root: Vertex) -> Iterator[Vertex]:
    """The tips of the best partial solution, from left to right."""
    stack, seen = [root], set()
    while stack:
        vertex = stack.pop()
        if vertex.solved or vertex in seen:
            continue
        seen.add(vertex)
        if vertex.kind == "tip":
            yield vertex
            value, _, vertex.best = back_up(vertex)  # it has children now, and a batch goes on
            if value == inf:
                return
        stack += [child for child, _ in reversed(vertex.chosen)]


@strategy("AO*", informed=True)
def ao_star(problem: AndOrProblem, select: Selection = leftmost) -> Events:
    """The cheapest solution tree, if the heuristic never overestimates. Cycles do no harm.

    `select(root)` gives the tips to expand. Any tip of a best partial solution will do.

    >>> from aisearch import problems
    >>> ao_star(problems.and_or_example()).cost
    9
    """
    graph = Graph(problem)
    root, batch = graph.root, 1
    yield Event("begin", root, graph)
    while not (root.solved or root.hopeless):
        tips = []
        for tip in islice(select(root), batch):
            yield graph.expand(tip)
            tips.append(tip)
        revised = revise(tips)
        yield Event("revise", root, revised)
        batch = batch_after(revised)
    if root.solved:
        yield Event("solution", root, marked_tree(root))


def back_up(vertex: Vertex) -> tuple[float, bool, Arc | None]:
    """From the children: a node's value, whether it is still unsolved, and its best arc."""
    if vertex.kind == "and":
        total: float = 0
        unsolved = False
        for child, cost in vertex.arcs:
            if child.value == inf:
                return inf, True, None
            total += cost + child.value
            unsolved = unsolved or not child.solved
        return total, unsolved, None
    least, best = (inf, True, True), None
    for arc in vertex.arcs:
        child, cost = arc
        if child.value != inf and (f := cost + child.value) <= least[0]:
            rank = f, not child.solved, arc is not vertex.best  # a tie: solved, or else no change
            if rank < least:
                least, best = rank, arc
    return least[0], least[1], best


def revise(tips: Sequence[Vertex]) -> list[Vertex]:
    """Forget each value that rested on the tips, and work them out again, cheapest first.

    A value is built only from values already settled, so no cycle can prop itself up.
    """
    stale = resting_on(tips)
    offers: list[tuple[float, bool, int, Vertex]] = []
    best: dict[Vertex, Arc | None] = {}

    def offer(vertex: Vertex) -> None:
        value, unsolved, best[vertex] = back_up(vertex)
        if (value, unsolved) < (vertex.value, True):
            heappush(offers, (value, unsolved, stale.setdefault(vertex, len(stale)), vertex))

    for vertex in stale:
        vertex.value = inf
    for vertex in list(stale):
        offer(vertex)
    while offers:
        value, unsolved, _, vertex = heappop(offers)
        if (value, unsolved) < (vertex.value, not vertex.solved):
            vertex.value, vertex.solved, vertex.best = value, not unsolved, best[vertex]
            for parent in vertex.parents:
                if not parent.solved and parent.value >= value:
                    offer(parent)
    return list(stale)


def resting_on(tips: Sequence[Vertex]) -> dict[Vertex, int]:
    """The tips and each node whose best partial solution holds one, numbered from below."""
    found = list(tips)
    numbers = {tip: number for number, tip in enumerate(tips)}
    for vertex in found:
        for parent in vertex.parents:
            marked = parent.best is None or parent.best[0] is vertex
            if marked and parent not in numbers and parent.value != inf:
                numbers[parent] = len(found)
                found.append(parent)
    return numbers


def batch_after(revised: Sequence[Vertex]) -> int:
    """How many tips to expand before the next revision: one, unless revising has grown dear.

    A large revision after every tip would take time quadratic in the size of the graph.
    Expanding a tip early may be wasted work, but cannot make the answer worse.
    """
    arcs = sum(len(vertex.arcs) for vertex in revised)
    return 1 if arcs < LARGE_REVISION else arcs // 10
