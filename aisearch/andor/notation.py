"""The ways in which people write an AND/OR graph, brought to one form: a kind and its arcs."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import islice
from numbers import Number
from typing import Any

from ..core.graphs import in_order
from ..core.problem import MAX_MOVES
from ..core.validation import brief, require_cost, require_hashable

Parts = tuple[str, Sequence[tuple[Any, float]]]  # "and" or "or", and (child, cost) pairs


def checked_parts(node: Any, given: Any) -> Parts | None:
    """What `expand(node)` gave, or an error that says what is wrong with it."""
    if given is None:
        return None
    if not isinstance(given, tuple | list) or len(given) != 2 or not _is_listing(given[1]):
        raise TypeError(
            f"{brief(node)} expands to {brief(given)}. It must be "
            '("or", [(child, cost), ...]) or ("and", [(child, cost), ...]), or None for a dead end.'
        )
    kind, children = given
    if str(kind).lower() not in ("and", "or"):
        raise ValueError(f'{brief(node)} is of the kind {brief(kind)}. A kind is "and" or "or".')
    arcs = list(
        islice(children.items() if isinstance(children, Mapping) else children, MAX_MOVES + 1)
    )
    if not arcs:
        raise ValueError(
            f"The {kind.upper()} node {brief(node)} has no children. "
            "Give None for a dead end, or make the node a goal."
        )
    if len(arcs) > MAX_MOVES:
        raise ValueError(f"{brief(node)} has over {MAX_MOVES:,} children.")
    for arc in arcs:
        if not isinstance(arc, tuple | list) or len(arc) != 2:
            raise TypeError(
                f"{brief(node)} has the child {brief(arc)}, but each must be a pair (child, cost)."
            )
        require_hashable(arc[0])
        require_cost(arc[1], node, arc[0])
    if isinstance(children, set | frozenset):  # results must not change from run to run
        arcs.sort(key=str)
    return kind.lower(), arcs


def _is_listing(value: Any) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str)


def listed(items: Any) -> list[Any]:
    """One item or several, as a list."""
    if not _is_listing(items):
        return [items]
    return in_order(items)


def table_of(graph: Mapping[Any, Any], goals: Collection[Any]) -> dict[Any, Parts | None]:
    """The parts of every node. A child listed without a cost costs 1.

    >>> table_of({"a": ("AND", ["b", ("c", 2)])}, goals=["b"])
    {'a': ('and', [('b', 1), ('c', 2)]), 'b': None, 'c': None}
    """
    if not isinstance(graph, Mapping):
        raise TypeError(f'The graph must be like {{"a": ("or", {{"b": 1}})}}, not {brief(graph)}.')

    def arc(item: Any) -> Any:
        if isinstance(item, tuple | list) and len(item) == 2 and isinstance(item[1], Number):
            require_hashable(item[0])
            if isinstance(item, list) or not (item in graph or item in goals):
                return item
        return item, 1

    table: dict[Any, Parts | None] = {}
    for node, given in graph.items():
        match given:
            case (kind, list() | tuple() | set() | frozenset() as children):
                given = kind, [arc(item) for item in listed(children)]
        table[node] = checked_parts(node, given)
    leaves = [child for parts in table.values() if parts for child, _ in parts[1]]
    return table | {leaf: None for leaf in leaves if leaf not in table}


def read_rules(rules: Iterable[str]) -> tuple[dict[str, Parts], list[str]]:
    """The graph that some rules describe, and the facts among them.

    >>> read_rules(["a if b; a if c and d", "b"])
    ({'a': ('or', [('b', 1), ('c and d', 0)]), 'c and d': ('and', [('c', 1), ('d', 1)])}, ['b'])
    """
    ways: dict[str, dict[str, list[str]]] = {}
    facts = []
    for text in rules:
        if not isinstance(text, str):
            raise TypeError(f'A rule is text, such as "a if b and c", not {brief(text)}.')
        for rule in filter(str.strip, re.split(r"[;\n]|\.(?=\s|$)", text)):
            head, *body = _split(rule, "if", rule)
            if len(body) > 1 or len(_split(head, "and|or", rule)) > 1 or ":-" in rule:
                raise ValueError(
                    f'Write {rule.strip()!r} like "a if b and c", with one conclusion.'
                )
            if not body:
                facts.append(head)
            for way in _split(body[0], "or", rule) if body else ():
                conditions = _split(way, "and", rule)
                ways.setdefault(head, {})[" and ".join(conditions)] = conditions
    graph: dict[str, Parts] = {}
    for head, bodies in ways.items():
        joint = {name: body for name, body in bodies.items() if len(body) > 1}
        if joint and len(bodies) == 1:
            joint = {head: joint.popitem()[1]}
        else:
            graph[head] = "or", [(name, 0 if name in joint else 1) for name in bodies]
        for name, conditions in joint.items():
            graph[name] = "and", [(condition, 1) for condition in conditions]
    return graph, facts


def _split(text: str, word: str, rule: str) -> list[str]:
    # A comma means "and", except between brackets, as in on(a, b).
    comma = r"|,(?![^(]*\))(?:\s+and\s)?" if word.startswith("and") else ""
    pieces = re.split(rf"(?<!\S)(?:{word})(?!\S){comma}", text, flags=re.IGNORECASE)
    if not all(map(str.strip, pieces)):
        raise ValueError(f'A name is missing from {rule.strip()!r}. Write it like "a if b and c".')
    return [" ".join(piece.split()) for piece in pieces]
