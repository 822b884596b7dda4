"""Plans with loops, for when an action may have to be tried again and again."""

from collections.abc import Sequence

from .graph import Arc, Event, Events, Graph, Vertex
from .tree import marked_tree


def plan_with_loops(graph: Graph) -> Events:
    """A plan that reaches a goal unless nature spites it for ever, if there is one."""
    yield Event("loops", graph.root)
    while graph.root not in (chosen := safe_choices(graph)):
        if graph.root not in safe_choices(graph, hopeful=True):
            return
        # Double the graph before looking again, oldest tips first.
        queue = [vertex for vertex in graph.vertices.values() if vertex.kind == "tip"]
        enough = 2 * graph.expanded + len(queue)
        for vertex in queue:
            if vertex.kind == "tip" and graph.expanded < enough:
                yield graph.expand(vertex)
                queue += [child for child, _ in vertex.arcs]
    yield Event("solution", graph.root, marked_tree(graph.root, chosen.__getitem__))


def safe_choices(graph: Graph, hopeful: bool = False) -> dict[Vertex, Sequence[Arc]]:
    """The nodes from which a goal stays in reach whatever nature does, and the arcs to take.

    If `hopeful`, every tip counts as a goal.
    """
    ends = ("goal", "tip") if hopeful else ("goal",)
    safe = set(graph.vertices.values())
    while True:
        reached = [vertex for vertex in graph.vertices.values() if vertex.kind in ends]
        chosen: dict[Vertex, Sequence[Arc]] = dict.fromkeys(reached, ())
        for vertex in reached:  # backwards from the goals, so each choice is a step towards one
            for parent in vertex.parents:
                if parent in safe and parent not in chosen:
                    towards = [arc for arc in parent.arcs if arc[0] is vertex][:1]
                    chosen[parent] = parent.arcs if parent.kind == "and" else towards
                    reached.append(parent)
        lost = list(safe - chosen.keys())
        if not lost:
            return chosen
        safe.difference_update(lost)
        for vertex in lost:
            for parent in vertex.parents:
                if parent in safe and (
                    parent.kind == "and" or not any(child in safe for child, _ in parent.arcs)
                ):
                    safe.remove(parent)
                    lost.append(parent)
