"""Where the nodes of an AND/OR graph go: in layers, with children after their parents."""

from collections import defaultdict
from typing import Any

import networkx as nx
import numpy as np

from ..layouts import Array, Edges, tidy_tree
from ..scene import Point

BESIDE, BETWEEN = 14, 44  # pixels between neighbours in a layer, and between layers


def in_layers(sizes: Array, edges: Edges, room: Point) -> Array:
    """Centres for boxes of these sizes, downwards or sideways, whichever can be shown larger."""
    graph = nx.empty_graph(len(sizes), nx.DiGraph)
    graph.add_edges_from(edge for edge in edges if edge[0] != edge[1])
    places = tidy_tree(*_spanning_forest(graph))
    layers: dict[float, list[int]] = defaultdict(list)
    for node in sorted(places, key=lambda node: places[node][::-1]):
        layers[places[node][1]].append(node)
    rows = list(layers.values())
    down = _spread(graph, rows, sizes, room)
    sideways = _spread(graph, rows, sizes[:, ::-1], room[::-1])[:, ::-1]

    def overflow(centres: Array) -> Any:
        return ((np.ptp(centres, axis=0) + sizes.max(axis=0)) / room).max()

    return sideways if overflow(down) > max(1.15, 1.15 * overflow(sideways)) else down


def _spanning_forest(graph: nx.DiGraph) -> tuple[dict[int, list[int]], list[int]]:
    """A node hangs from its lowest parent, so that arcs lead down; among cycles, its highest."""
    if nx.is_directed_acyclic_graph(graph):
        depth = {n: d for d, wave in enumerate(nx.topological_generations(graph)) for n in wave}
    else:
        depth = {}
        for root in (node for node in graph if node not in depth):
            depth = nx.shortest_path_length(graph, root) | depth
    children: dict[int, list[int]] = {node: [] for node in graph}
    roots, hung = [node for node in graph if not depth[node]], set()
    for parent in sorted(graph, key=depth.__getitem__):
        below = [n for n in graph[parent] if depth[n] == depth[parent] + 1 and n not in hung]
        children[parent] = below
        hung.update(below)
    return children, roots


def _spread(graph: nx.DiGraph, rows: list[list[int]], sizes: Array, room: Point) -> Array:
    """Each node is drawn towards its neighbours in other rows, but rows keep their order."""
    centres, top = np.zeros((len(sizes), 2)), 0.0
    spare = room[0] - max(sizes[row, 0].sum() for row in rows)
    beside = np.clip(spare / max(map(len, rows)), BESIDE, 7 * BESIDE)
    spare = room[1] - sum(sizes[row, 1].max() for row in rows)
    between = np.clip(spare / len(rows), BETWEEN, 1.6 * BETWEEN)
    packed = []
    for row in rows:
        widths, height = sizes[row, 0] + beside, sizes[row, 1].max()
        packed.append(widths.cumsum() - widths / 2 - widths.sum() / 2)
        centres[row, 0], centres[row, 1] = packed[-1], top + height / 2
        top += height + between
    edge = max(room[0] / 2 - sizes[:, 0].max() / 2, *(abs(line).max() for line in packed))
    for relatives in (graph.pred, graph.succ) * 3:
        downwards = 1 if relatives is graph.pred else -1
        for row, line in list(zip(rows, packed, strict=True))[::downwards]:
            near = [
                [n for n in relatives[node] if (centres[node, 1] - centres[n, 1]) * downwards > 0]
                for node in row
            ]
            wanted = [centres[n or [node], 0].mean() for node, n in zip(row, near, strict=True)]
            shifts = _rising((np.array(wanted) - line).tolist())
            centres[row, 0] = line + np.clip(shifts, -edge - line[0], edge - line[-1])
    return centres


def _rising(values: list[float]) -> list[float]:
    """The nearest list that never falls: shifts like that cannot make neighbours overlap."""
    runs: list[list[float]] = []
    for value in values:
        runs.append([value])
        while runs[1:] and sum(runs[-2]) / len(runs[-2]) > sum(runs[-1]) / len(runs[-1]):
            runs[-2:] = [runs[-2] + runs[-1]]
    return [sum(run) / len(run) for run in runs for _ in run]
