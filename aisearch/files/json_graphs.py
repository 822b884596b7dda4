"""JSON: adjacency lists, nested costs, and lists of edges."""

import json
from collections.abc import Iterator
from typing import Any

from ..core.validation import brief
from .edges import Edge, Listing, is_source, is_target, metered
from .estimates import Estimate

EXAMPLE = '{"a": ["b"]} or {"a": {"b": 3}}'


def json_listing(text: str) -> Listing:
    data = _load(text)
    if isinstance(data, list):
        data = {"edges": data}
    if not isinstance(data, dict):
        raise ValueError(f"A JSON graph looks like {EXAMPLE}.")
    listed = data.get("edges", data.get("links"))
    if isinstance(listed, list) and not any(isinstance(item, str) for item in listed):
        one_way = data.get("directed") not in (False, "false")
        edges = (_edge(f"Edge {n}", item, [], one_way) for n, item in enumerate(listed, 1))
        nodes = [
            n.get("id", n.get("name")) if isinstance(n, dict) else n
            for n in data.get("nodes") or ()
        ]
        return Listing(list(metered(edges)), [_name("Under 'nodes'", node) for node in nodes])
    for wrapper in ("graph", "adjacency", "edges"):
        inner = data.get(wrapper)
        if isinstance(inner, dict) and any(
            isinstance(value, list | dict) for value in inner.values()
        ):
            raise ValueError(f"Keep only what is under {wrapper!r}: the keys must be the nodes.")
    return Listing(list(metered(_adjacent(data))), data)


def json_estimates(text: str) -> list[Estimate]:
    data = _load(text)
    if not isinstance(data, dict):
        raise ValueError('A JSON heuristic looks like {"a": 3, "b": 0}.')
    return [(f"Under {node!r}", node, _text(value)) for node, value in data.items()]


def _load(text: str) -> Any:
    try:  # numbers stay text, so that the node 1.50 keeps its name
        return json.loads(
            text, parse_int=str, parse_float=str, parse_constant=str, object_pairs_hook=_object
        )
    except json.JSONDecodeError as error:
        raise ValueError(
            f"Line {error.lineno}: this is not JSON, which looks like {EXAMPLE}. {error.msg}."
        ) from None
    except RecursionError:
        raise ValueError("This JSON is nested too deeply to be a graph.") from None


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if found.setdefault(key, value) != value:
            raise ValueError(
                f"{key!r} is given twice, as {brief(found[key])} and {brief(value)}. Keep one."
            )
    return found


def _adjacent(data: dict[str, Any]) -> Iterator[Edge]:
    for node, listed in data.items():
        where = f"Under {node!r}"
        if isinstance(listed, dict):
            for other, about in listed.items():
                yield Edge(where, node, other, _fields(about), True)
        elif isinstance(listed, list):
            for item in listed:
                yield _edge(where, item, [node], True)
        elif listed is not None:
            raise ValueError(f'{where}: {brief(listed)} is not like ["b"] or {{"b": 3}}.')


def _edge(where: str, item: Any, ends: list[str], one_way: bool) -> Edge:
    """An edge from a name, a list or an object. `ends` holds its source if that is known."""
    if isinstance(item, dict):
        keys = [*filter(is_source, item)][: 1 - len(ends)] + [*filter(is_target, item)][:1]
        keys = keys or [key for key in ("node", "name", "id") if key in item][:1]
        parts = [*ends, *(item[key] for key in keys), {k: item[k] for k in item if k not in keys}]
    else:
        parts = [*ends, *item] if isinstance(item, list) else [*ends, item]
    if len(parts) not in (2, 3):
        raise ValueError(f"{where}: {brief(item)} is not one edge.")
    fields = _fields(parts[2]) if len(parts) == 3 else {}
    return Edge(where, _name(where, parts[0]), _name(where, parts[1]), fields, one_way)


def _fields(about: Any) -> dict[str, str]:
    if not isinstance(about, dict):
        return {"cost": _text(about)}
    return {key: _text(value) for key, value in about.items()}


def _name(where: str, name: Any) -> str:
    if not isinstance(name, str):
        raise ValueError(f"{where}: {brief(name)} is not the name of a node.")
    return name


def _text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value)
