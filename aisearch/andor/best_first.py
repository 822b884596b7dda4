"""AO*: best-first search of an AND/OR graph."""

from collections.abc import Callable, Iterator, Sequence
from heapq import heappop, heappush
from itertools import count, islice
from math import inf

from .graph import Arc, Event, Events, Graph, Vertex
from .problem import AndOrProblem
from .strategy import strategy
from .tree import marked_tree

LARGE_REVISION, ARCS_PER_TIP = 500, 10


def leftmost(root: Vertex) -> Vertex:
    """The leftmost tip of the best partial solution."""
    vertex = root
    while vertex.kind != "tip":
        vertex = next(child for child, _ in vertex.chosen if not child.solved)
    return vertex


@strategy("AO*", informed=True)
def ao_star(problem: AndOrProblem, select: Callable[[Vertex], Vertex] = leftmost) -> Events:
    """The cheapest solution tree, if the heuristic never overestimates. Cycles do no harm.

    `select(root)` gives the tip to expand. Any tip of a best partial solution will do.

    >>> from aisearch import problems
    >>> ao_star(problems.and_or_example()).cost
    9
    """
    graph = Graph(problem)
    root = graph.root
    revised: list[Vertex] = []
    yield Event("begin", root, graph)
    while not (root.solved or root.hopeless):
        tips = []
        for tip in batch(root, revised) or [select(root)]:
            yield graph.expand(tip)
            tips.append(tip)
        revised = revise(tips)
        yield Event("revise", root, revised)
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


def batch(root: Vertex, revised: Sequence[Vertex]) -> Iterator[Vertex] | None:
    """Many tips to expand at once, if the last revision was large, and otherwise None.

    A large revision after every tip would take time quadratic in the size of the graph.
    Expanding a tip early may be wasted work, but cannot make the answer worse.
    """
    arcs = sum(len(vertex.arcs) for vertex in revised)
    return islice(by_promise(root), arcs // ARCS_PER_TIP) if arcs >= LARGE_REVISION else None


def by_promise(root: Vertex) -> Iterator[Vertex]:
    """The tips, by how far the best partial solution that holds each falls short of the best."""
    queue: list[tuple[float, int, Vertex]] = [(0, 0, root)]
    seen, arrivals = set(), count(1)
    while queue:
        shortfall, _, vertex = heappop(queue)
        if vertex in seen:
            continue
        seen.add(vertex)
        if vertex.kind == "tip":
            yield vertex  # it comes back expanded, and its children join the queue
        total = back_up(vertex)[0] if vertex.kind == "and" else None
        for child, cost in vertex.arcs if total != inf else ():
            if not (child.solved or child.hopeless or child in seen):
                value = cost + child.value if total is None else total
                heappush(queue, (shortfall + max(value - vertex.value, 0), next(arrivals), child))
