"""GraphML. networkx's own reader reorders successors and passes over defaults and inner graphs."""

import re
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from .edges import Edge, Listing, metered


def graphml_listing(text: str) -> Listing:
    try:
        root = ElementTree.fromstring(text.lstrip())
    except ElementTree.ParseError as error:
        raise ValueError(f"This is not well-formed GraphML: {error}.") from None
    space = root.tag[: root.tag.find("}") + 1]
    graphs = root.findall(f"{space}graph")
    if root.tag != f"{space}graphml" or len(graphs) != 1 or root.findall(f".//{space}hyperedge"):
        raise ValueError("A GraphML file must hold one <graph> in <graphml>, with no hyperedges.")
    keys = root.findall(f"{space}key")
    titles = {key.get("id"): key.get("attr.name") or key.get("id", "") for key in keys}
    defaults = {
        titles[key.get("id")]: default.strip()
        for key in keys
        if key.get("for") not in ("node", "graph") and (default := key.findtext(f"{space}default"))
    }

    def fields(element: Element) -> dict[str, str]:
        found = {}
        for data in element.findall(f"{space}data"):
            if not len(data):
                found[titles.get(data.get("key"), data.get("key", ""))] = (data.text or "").strip()
            for label in data.iter() if len(data) else ():  # yEd keeps its labels among the shapes
                if label.tag.endswith(("NodeLabel", "EdgeLabel")):
                    found.setdefault("label", (label.text or "").strip())
        return found

    names = _names({node.get("id", ""): fields(node) for node in root.iter(f"{space}node")})
    usually = "false" if graphs[0].get("edgedefault") == "undirected" else "true"
    edges = []
    for count, edge in enumerate(metered(root.iter(f"{space}edge")), 1):
        source, target = edge.get("source", ""), edge.get("target", "")
        ends = names.get(source, source), names.get(target, target)
        one_way = edge.get("directed", usually) in ("true", "1")
        edges.append(Edge(f"Edge {count}", *ends, defaults | fields(edge), one_way))
    return Listing(edges, names.values())


def _names(nodes: dict[str, dict[str, str]]) -> dict[str, str]:
    """Editors make up the ids n0, n1, ...; the names that the author wrote are then the labels."""
    labels = {id: about.get("label") or about.get("name", "") for id, about in nodes.items()}
    made_up = all(re.fullmatch(r"n\d+(::n\d+)*", id) for id in nodes)
    distinct = len(set(labels.values()) - {""}) == len(nodes)
    return labels if made_up and distinct else {id: id for id in nodes}
