"""Some nodes of an AND/OR graph as a scene, and how they look at a step of a search."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from ...andor import AndOrProblem
from ...andor.notation import Parts
from ...core.problem import State
from ...core.result import number
from ..diagram import NOTE, Link, Vertex, diagram
from ..scene import Point, Scene, sprite, text_width
from .layers import in_layers

Table = Mapping[State, Parts | None]


def nearest(problem: AndOrProblem, most: int) -> tuple[list[State], Table, bool]:
    """The nodes nearest the start, their parts, and whether that is the whole graph."""
    nodes = [problem.start]
    table: dict[State, Parts | None] = {}
    for node in nodes:
        parts = None if problem.is_goal(node) else problem.expand(node)
        new = [child for child in dict(parts[1] if parts else ()) if child not in nodes]
        if len(nodes) + len(new) > most:
            return (nodes, table, False) if table else (nodes + new[:12], {node: parts}, False)
        nodes += new
        table[node] = parts
    return nodes, table, True


def first_note(problem: AndOrProblem, node: State) -> str:
    informed = problem.informed and not problem.is_goal(node)
    return f"h = {number(problem.heuristic(node))}" if informed else ""


class View:
    """`nodes[i]` has the key "v{i}". `arcs` has the costs of the arcs between two such places."""

    def __init__(
        self,
        problem: AndOrProblem,
        table: Table,
        nodes: Sequence[State],
        arcs: Iterable[tuple[int, int, float]] | None = None,
    ) -> None:
        self.problem, self.table, self.nodes = problem, table, nodes
        self.first_notes = [""] * len(nodes)
        self.notes: set[str] = set()  # the later ones, for which every node keeps room
        self.cut = False  # whether it is only the top of a tree
        self.repeats: set[int] = set()  # in a tree, the leaves at which a loop closes
        if arcs is None:
            place = {node: index for index, node in enumerate(nodes)}
            arcs = (
                (place[node], place[child], cost)
                for node in nodes
                for child, cost in self.parts(node)[1]
                if child in place
            )
        self.arcs: dict[tuple[int, int], list[float]] = defaultdict(list)
        for source, target, cost in arcs:
            self.arcs[source, target].append(cost)

    def parts(self, node: State) -> Parts:
        return self.table.get(node) or ("", ())

    def scene(self, room: Point) -> Scene:
        problem = self.problem
        widest = max(text_width(note, NOTE) for note in {*self.notes, *self.first_notes})
        vertices = []
        for index, node in enumerate(self.nodes):
            name, picture = problem.label(node), problem.picture and problem.picture(node)
            vertices.append(
                Vertex(
                    f"v{index}",
                    name,
                    sprite(picture) if picture and picture != name else None,
                    self.first_notes[index],
                    widest if self.notes or self.first_notes[index] else 0,
                    "bare",
                    goal=problem.is_goal(node),
                    start=index == 0 and node == problem.start,
                    joined=self.parts(node)[0] == "and" and len(self.parts(node)[1]) > 1,
                    pick=f"v{index}",
                )
            )
        links = []
        for (source, target), costs in self.arcs.items():
            word = " + " if self.parts(self.nodes[source])[0] == "and" else " or "
            label = word.join(map(number, costs[:4])) + "…" * (len(costs) > 4) if any(costs) else ""
            links.append(Link(f"v{source}-{target}", source, target, label))
        sizes = np.array([np.add(vertex.size(), 8 * vertex.goal) for vertex in vertices])
        return diagram(vertices, links, in_layers(sizes, tuple(self.arcs), room))
