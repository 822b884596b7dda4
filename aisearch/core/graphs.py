"""The ways in which people write a graph, brought to one form: the moves from each node."""

from collections.abc import Iterable, Mapping
from typing import Any

from .validation import brief, require_cost, require_hashable

Arcs = dict[Any, tuple[tuple[Any, Any, float], ...]]  # node -> (action, neighbour, cost) triples


def arcs_of(graph: Any, weight: str | None = "weight") -> Arcs:
    """Each node's moves, in the order given. The action is the node to go to.

    >>> arcs_of({"a": ["b"]})
    {'a': (('b', 'b', 1),), 'b': ()}
    """
    if hasattr(graph, "adjacency"):
        neighbours = _networkx_costs(graph, weight)
    elif isinstance(graph, Mapping):
        neighbours = ((node, _listed_costs(node, listed, weight)) for node, listed in graph.items())
    else:
        raise TypeError(
            f"{brief(graph)} is not a graph. "
            'Give a networkx graph, {"a": ["b"]} or {"a": {"b": 3}}.'
        )
    # One object per node, however often it was written: dicts then match it by identity.
    nodes = {node: node for node in graph}
    arcs: Arcs = {}
    for node, costs in neighbours:
        moves = []
        for other, cost in costs.items():
            require_cost(cost, node, other)
            other = nodes.setdefault(other, other)
            moves.append((other, other, cost))
        arcs[node] = tuple(moves)
    return {node: arcs.get(node, ()) for node in nodes}


def in_order(items: Iterable[Any]) -> list[Any]:
    """As a list. A set has no order of its own, and results must not change from run to run."""
    return sorted(items, key=str) if isinstance(items, set | frozenset) else list(items)


def _listed_costs(node: Any, listed: Any, weight: str | None) -> Mapping[Any, Any]:
    if isinstance(listed, Mapping):
        return listed if weight else dict.fromkeys(listed, 1)
    if isinstance(listed, str) or not isinstance(listed, Iterable):
        raise TypeError(
            f"The neighbours of {brief(node)} must be a list or a dict, such as [{brief(listed)}]."
        )
    listed = in_order(listed)
    for other in listed:
        require_hashable(other)
    return dict.fromkeys(listed, 1)


def _networkx_costs(graph: Any, weight: str | None) -> Iterable[tuple[Any, Mapping[Any, Any]]]:
    if weight and not any(weight in data for _, _, data in graph.edges(data=True)):
        found = {key for _, _, data in graph.edges(data=True) for key in data}
        likely = {
            key for key in found if str(key).lower() in ("weight", "cost", "length", "distance")
        }
        if likely or (weight != "weight" and graph.number_of_edges()):
            raise ValueError(
                f"No edge has a {weight!r}; they have {sorted(map(str, found))}. "
                "Name the cost with weight=..., or pass weight=None for a cost of 1 each."
            )
    parallel = graph.is_multigraph()
    for node, edges in graph.adjacency():
        if parallel:
            yield node, {other: _cheapest(node, other, edges[other], weight) for other in edges}
        else:
            yield node, {other: data.get(weight, 1) for other, data in edges.items()}


def _cheapest(node: Any, other: Any, edges: Mapping[Any, Any], weight: str | None) -> float:
    costs = [data.get(weight, 1) for data in edges.values()]
    for cost in costs:
        require_cost(cost, node, other)
    return min(costs)


def reverse(arcs: Arcs) -> Arcs:
    """The moves into each node, as (action, previous node, cost)."""
    into: dict[Any, list[tuple[Any, Any, float]]] = {node: [] for node in arcs}
    for node, moves in arcs.items():
        for action, other, cost in moves:
            into[other].append((action, node, cost))
    return {node: tuple(moves) for node, moves in into.items()}


def positions_of(graph: Any, nodes: Iterable[Any], given: Mapping[Any, Any] | None) -> Any:
    """The given positions, or else the nodes' "pos" attributes if each is a point, or else None."""
    if given is not None:
        for node in nodes:
            if node not in given:
                raise ValueError(f"positions has no point for {brief(node)}.")
        return given
    if hasattr(graph, "adjacency"):
        found = dict(graph.nodes(data="pos"))
        if all(hasattr(at, "__len__") and not isinstance(at, str) for at in found.values()):
            return found
    return None
