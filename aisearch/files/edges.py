"""What every format is read into, and the one place where that becomes a graph."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import inf
from typing import NamedTuple, TypeVar

import networkx as nx

from ..core.limits import Progress
from ..core.validation import brief
from .numerals import Where, at, looks_numeric, numbers

MAX_EDGES = 500_000

Weight = str | int | None  # a column's name or number, or False for no costs
Item = TypeVar("Item")

is_source = re.compile(r"(?i)\W*(from|source|src|start|origin|parent|tail|von)([\W_].*)?").fullmatch
is_target = re.compile(r"(?i)(to|target|dst|dest\w*|end|child|head|nach)([\W_].*)?").fullmatch
is_cost = re.compile(
    r"(?i)(weight|cost|dist\w*|length|len|km|miles|time|price)s?([\W_].*)?"
).fullmatch
is_id = re.compile(r"(?i)(edge[ _]?)?(id|key|index|no\.?|nr\.?|#)").fullmatch


class Edge(NamedTuple):
    where: Where
    source: str
    target: str
    fields: Mapping[str, str]  # whatever else was written about it; one of these may be the cost
    one_way: bool


class Listing(NamedTuple):
    edges: Sequence[Edge]
    nodes: Iterable[str] = ()  # those named apart from the edges


def metered(items: Iterable[Item], noun: str = "edges") -> Iterator[Item]:
    """The items, with progress shown, and a refusal if there are too many."""
    with Progress() as progress:
        for count, item in enumerate(items, 1):
            require_few(count, noun)
            if count % 4096 == 0:
                progress.say(f"Reading: {count:,} {noun}.")
            yield item


def require_few(count: int, noun: str) -> None:
    if count > MAX_EDGES:
        raise ValueError(f"This is over the limit of {MAX_EDGES:,} {noun}. Use a smaller graph.")


def graph_from(listing: Listing, directed: bool | None, weight: Weight) -> nx.Graph:
    """The graph, with each node's successors in the order in which they were written."""
    edges = listing.edges
    costs = _costs(edges, weight)
    one_way = any(edge.one_way for edge in edges) if directed is None else directed
    graph = nx.DiGraph() if one_way else nx.Graph()
    graph.add_nodes_from(listing.nodes)
    first: dict[tuple[str, str], int] = {}  # each arc as written, and where among the edges
    for index, (where, source, target, _, arrow) in enumerate(metered(edges)):
        if not source or not target:
            raise ValueError(f"{at(where)}: an edge needs a node at each end.")
        two_way = not (arrow if directed is None else directed)
        cost, other = costs[index], first.setdefault((source, target), index)
        back = first.get((target, source), index)
        if costs[back] != cost and (two_way or (directed is None and not edges[back].one_way)):
            other = back
        if costs[other] != cost:
            turned = edges[other].source != source
            raise ValueError(
                f"{at(where)}: the edge from {source} to {target} costs {cost}, but "
                f"also {costs[other]} ({at(edges[other].where).replace('Line', 'line', 1)}). "
                + ("If each goes one way, pass directed=True." if turned else "Keep one of them.")
            )
        graph.add_edge(source, target, weight=cost)
        if one_way and two_way:
            graph.add_edge(target, source, weight=cost)
    if not graph:
        raise ValueError("No edges were found. Write one to a line, such as: S A 3")
    spellings: dict[str, str] = {}
    for node in graph:
        if spellings.setdefault(unicodedata.normalize("NFC", node), node) != node:
            raise ValueError(
                f"The name {node} is written with two kinds of accent that look alike, and "
                "would make two nodes. Copy one spelling over the other."
            )
    if not one_way and len(first) > graph.number_of_edges():
        _keep_written_order(graph, first)
    return graph


def _keep_written_order(graph: nx.Graph, first: Mapping[tuple[str, str], int]) -> None:
    """Where an edge is written from both ends, each end keeps the order of its own list."""
    for node in graph:
        place = {n: first[(node, n) if (node, n) in first else (n, node)] for n in graph[node]}
        # networkx has no public way to order the two ends of an edge separately.
        graph._adj[node] = {n: graph._adj[node][n] for n in sorted(place, key=place.__getitem__)}


def _costs(edges: Sequence[Edge], weight: Weight) -> list[float]:
    names = _cost_fields(edges, weight)
    if not names:
        return [1] * len(edges)
    hint = "Correct it, name the costs with weight=..., or pass weight=False to ignore them."
    written = []
    for where, source, target, fields, _ in edges:
        texts = [fields[name] for name in names if fields.get(name)]
        if not texts:
            raise ValueError(
                f"{at(where)}: the edge from {source} to {target} has no cost. "
                "Give it one, or pass weight=False to make every edge cost 1."
            )
        if len(texts) > 1 and len({text.removesuffix(".0") for text in texts}) > 1:
            raise ValueError(
                f"{at(where)}: the cost could be {' or '.join(map(repr, names))}. "
                f"Choose with weight={names[0]!r}, for example."
            )
        written.append((where, texts[0]))
    costs = numbers(written, "cost", hint)
    if inf in costs:
        raise ValueError(f"{at(edges[costs.index(inf)].where)}: a cost must be finite.")
    return costs


def _cost_fields(edges: Sequence[Edge], weight: Weight) -> list[str]:
    """The names of the fields that could hold the costs."""
    if weight is False:
        return []
    names = list({name: None for edge in edges for name, text in edge.fields.items() if text})
    if weight is not None:
        wanted = f"column {weight}" if isinstance(weight, int) else str(weight).strip()
        chosen = [name for name in names if name.casefold() == wanted.casefold()]
        if not chosen:
            found = ", ".join(map(repr, names)) or "nothing but their ends"
            raise ValueError(f"weight={brief(weight)} names no costs. The edges have {found}.")
        return chosen
    likely = [
        name
        for name in names
        if is_cost(name)
        or (not is_id(name) and any(looks_numeric(edge.fields.get(name, "")) for edge in edges))
    ]
    if "weight" in map(str.casefold, likely):
        return [name for name in likely if is_cost(name) or name.endswith("label")]
    return likely or [name for name in names if name.startswith(("label", "column "))]
