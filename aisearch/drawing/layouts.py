"""Where the nodes go. Nodes are numbered from 0, and y grows downwards."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import combinations
from typing import Any

import networkx as nx
import numpy as np
from numpy.typing import NDArray

from .scene import Point

Edges = tuple[tuple[int, int], ...]
Array = NDArray[Any]


def tidy_tree(children: Mapping[Any, Sequence[Any]], roots: Sequence[Any]) -> dict[Any, Point]:
    """Each node's (place across, depth): parents over their children, subtrees packed close."""
    order = [None]
    below = {**children, None: roots}
    for node in order:
        order.extend(below.get(node, ()))
    offset: dict[Any, float] = {}
    outline: dict[
        Any, list[Point]
    ] = {}  # the least and greatest place at each depth, deepest first
    for node in reversed(order):
        merged: list[Point] = []
        family = below.get(node, ())
        for child in family:
            own = outline.pop(child)
            facing = list(zip(reversed(merged), reversed(own), strict=False))
            shift = offset[child] = max((a[1] + 1 - b[0] for a, b in facing), default=0)
            shared = [(a[0], b[1] + shift) for a, b in reversed(facing)]
            deeper = [(low + shift, high + shift) for low, high in own[: len(own) - len(shared)]]
            merged = merged[: len(merged) - len(shared)] + deeper + shared
        middle = offset[family[-1]] / 2 if family else 0
        for child in family:
            offset[child] -= middle
        if middle:
            merged = [(low - middle, high - middle) for low, high in merged]
        merged.append((0, 0))
        outline[node] = merged
    places: dict[Any, Point] = {None: (0, -1)}
    for node in order:
        for child in below.get(node, ()):
            places[child] = places[node][0] + offset[child], places[node][1] + 1
    del places[None]
    return places


def spread_tree(
    places: Mapping[Any, Point], size: Point, room: Point, gaps: Point
) -> tuple[dict[Any, Point], bool, float]:
    """Pixels for a tidy tree, downwards or sideways, whichever can be shown larger.

    Also gives whether it grows sideways, and the scale at which it fits the room.
    """
    across = max(x for x, _ in places.values()) - min(x for x, _ in places.values())
    deep = max(y for _, y in places.values())
    (w, h), (beside, between) = size, gaps
    down = min(
        room[0] / (across * (w + beside) + w + 12), room[1] / (deep * (h + between) + h + 12)
    )
    side = min(
        room[0] / (deep * (w + between) + w + 12), room[1] / (across * (h + beside) + h + 12)
    )
    if side > down * 1.1 and down < 1:
        return (
            {n: (y * (w + between), x * (h + beside)) for n, (x, y) in places.items()},
            True,
            side,
        )
    return {n: (x * (w + beside), y * (h + between)) for n, (x, y) in places.items()}, False, down


def as_tree(count: int, edges: Edges, directed: bool) -> dict[int, Point] | None:
    """A tidy layout if the graph is a forest, apart from a few arcs that lead back up."""
    graph = nx.empty_graph(count, nx.DiGraph if directed else nx.Graph)
    graph.add_edges_from(edges)
    children: dict[int, list[int]] = {}
    roots = []
    for root in sorted(graph, key=lambda node: directed and graph.in_degree(node) > 0):
        if root not in children:
            roots.append(root)
            children[root], wave = [], [root]
            for node in wave:
                children[node] = [other for other in graph[node] if other not in children]
                children.update((child, []) for child in children[node])
                wave.extend(children[node])
    extra = graph.number_of_edges() - (count - len(roots))
    if extra > directed * (count // 10) or len(roots) > 4:
        return None
    places = tidy_tree(children, roots)
    return None if max(depth for _, depth in places.values()) > 12 else places


@lru_cache(maxsize=32)
def by_distance(count: int, edges: Edges) -> Array:
    """Points whose distances mirror those in the graph, lying wide, with node 0 to the left."""
    graph = nx.empty_graph(count)
    graph.add_edges_from(edge for edge in edges if edge[0] != edge[1])
    parts = [_connected(graph.subgraph(part)) for part in nx.connected_components(graph)]
    row_width = 1.5 * sum((np.ptp(at, axis=0) + 1).prod() for _, at in parts) ** 0.5
    points = np.zeros((count, 2))
    x = y = row_height = 0.0
    for nodes, at in parts:
        width, height = np.ptp(at, axis=0) + 1
        if x and x + width > row_width:
            x, y, row_height = 0, y + row_height, 0
        points[nodes] = at - at.min(axis=0) + (x, y)
        x, row_height = x + width, max(row_height, height)
    return points


def _connected(graph: nx.Graph) -> tuple[list[int], Array]:
    nodes = sorted(graph)
    if len(nodes) < 3:
        return nodes, np.array([(0.0, 0), (1, 0)][: len(nodes)])
    graph = nx.convert_node_labels_to_integers(graph, ordering="sorted")
    count, ends, random = len(nodes), np.array(graph.edges), np.random.default_rng(0)
    # Scaling from a few pivots is quick at any size, and a good start for Kamada and Kawai's springs.
    pivots = [nx.shortest_path_length(graph, p) for p in random.permutation(count)[:40].tolist()]
    squares = np.array([[far[node] for far in pivots] for node in range(count)]) ** 2
    centred = squares - squares.mean(axis=0) - squares.mean(axis=1)[:, None] + squares.mean()
    axes, spreads, _ = np.linalg.svd(centred, full_matrices=False)
    at = axes[:, :2] * np.sqrt(spreads[:2]) * np.where(axes[0, :2] > 0, -1, 1)
    at = _unit_edges(at, ends) + random.normal(0, 0.12, (count, 2))
    if count <= 150:
        starts = [at, *random.normal(0, 2, (6 if len(ends) <= 40 else 0, count, 2))]
        sprung = [nx.kamada_kawai_layout(graph, pos=dict(enumerate(start))) for start in starts]
        tries = [np.array([layout[node] for node in range(count)]) for layout in sprung]
        at = min(tries, key=lambda at: _crossings(at, ends)) if len(tries) > 1 else tries[0]
        at = _unit_edges(at @ np.linalg.svd(at, full_matrices=False)[2].T, ends)
    return nodes, at * np.where(at[0] > 1e-6, -1, 1)


def _unit_edges(at: Array, ends: Array) -> Array:
    return np.asarray(at / (np.linalg.norm(at[ends[:, 0]] - at[ends[:, 1]], axis=1).mean() or 1))


def _crossings(at: Array, ends: Array) -> int:
    points = at.tolist()

    def turn(a: int, b: int, c: int) -> float:
        (ax, ay), (bx, by), (cx, cy) = points[a], points[b], points[c]
        return float((bx - ax) * (cy - ay) - (by - ay) * (cx - ax))

    return sum(
        turn(a, b, c) * turn(a, b, d) < -1e-12 and turn(c, d, a) * turn(c, d, b) < -1e-12
        for (a, b), (c, d) in combinations(ends.tolist(), 2)
    )


def fit(points: Array, sizes: Array, edges: Edges, room: Point, stretch: float) -> Array:
    """Scale points to the room, or beyond it if their boxes need more, and part those that touch.

    One direction may be stretched up to `stretch` times more than the other.
    """
    extent = np.ptp(points, axis=0).clip(1e-9)
    scales = (np.array(room) - sizes.max(axis=0)).clip(50) / extent
    points = points * scales.clip(max=scales.min() * stretch)
    if len(points) > 200:
        return np.asarray(points)
    needed = (sizes[:, None] + sizes[None]) / 2 + 8
    links = [(a, b) for a, b in edges if a != b]
    for a, b in links:  # an arc needs some length, for its arrow and its cost
        needed[a, b] = needed[b, a] = (sizes[a] + sizes[b]) / 2 + (30, 26)
    if links:  # a small graph need not sprawl
        slack = np.median([(abs(points[a] - points[b]) / needed[a, b]).max() for a, b in links])
        points = points / max(1, slack / 1.9)
    pair = np.triu(np.ones((len(points),) * 2), 1)
    for _ in range(200):
        apart = points[:, None] - points[None] + (pair - pair.T)[..., None] * (1e-3, 2e-3)
        ratio = (abs(apart) / needed).max(axis=2) + np.eye(len(points))
        if ratio.min() > 0.97:
            break
        push = apart * (1 / ratio - 1).clip(0)[..., None]
        points = (points + 0.4 * push.sum(axis=1)) * 1.004
    return np.asarray(points)
