"""Graphs as people type them: `A -> B 3`, or `A: B 3, C 4`."""

import re
from collections.abc import Sequence

from ..core.validation import brief
from .edges import Edge, Listing, metered
from .numerals import NUMBER
from .rows import IF_TITLE, Line, Row, is_title, most, pass_over

NAME = r'"[^"]*"|(?:\([^()]*\)|[^,;|\t"(])+?'
ADJACENCY = (
    r'^\s*(?:"[^"]*"|(?:(?!->|--| - )[^,;|\t":])+):(?:\s(?![^,]*[;|])|\s*$|[^\s,;|\t]+(?:,|$))'
)

_arrow = re.compile(rf"\s*({NAME})\s*(<-+>|↔|--?>|=>|→|<--?|←|--)\s*([^\s,;|].*)").fullmatch
# A dash may well be part of a name, so it is an arrow only if most lines have one.
_DASHED = (
    rf"^\s*({NAME})\s([-–>])\s+([^,;|\t]+(?:,\s*{NUMBER}\)?)?)$"
    rf"|^\s*(\w+)([->])(\w+(?:[\s:=]+{NUMBER})?)\s*$"
)
_with_cost = re.compile(rf"(.*?[^\s:=,])(\s*[:=,]\s*|\s+)[(\[]?({NUMBER})[)\]]?").fullmatch


def arrow_rows(lines: Sequence[Line]) -> tuple[dict[int, Row], set[int]]:
    """The lines that hold an arrow, as rows by line number, and those that go one way."""
    dashed = re.compile(_DASHED).match if most(lines, _DASHED) else lambda text: None
    parts = {}
    for number, text in lines:
        marked = ("-" in text or ">" in text or not text.isascii()) and len(text) < 1000
        if marked and (match := _arrow(text) or dashed(text)):
            parts[number] = [part for part in match.groups() if part is not None]
    numbered = any(re.search(r"\s\d+$", source) for source, _, _ in parts.values())
    rows = {}
    for number, (source, arrow, rest) in parts.items():
        target, *cost = _target_and_cost(rest, numbered)
        if re.search(r"->|--|→|[,;](?![^()]*\))", target) and '"' not in rest:
            raise ValueError(f"Line {number}: write one edge to a line, such as A -> B 3.")
        ends = [source.strip().strip('"'), target]
        rows[number] = Row(number, [*(ends[::-1] if arrow in ("<-", "<--", "←") else ends), *cost])
    two_way = r"<-+>|↔|[-–]+"
    return rows, {number for number in parts if not re.fullmatch(two_way, parts[number][1])}


def adjacency_listing(lines: Sequence[Line]) -> Listing:
    """Each line is a node, a colon, and the nodes that it leads to."""
    if ":" not in lines[0][1] and is_title(lines[0][1]):
        pass_over(*lines[0])
        lines = lines[1:]
    lists = []
    for number, text in lines:
        node, colon, rest = text.partition(":")
        if not colon:
            raise ValueError(f"Line {number}: {brief(text)} is not like A: B 3, C 4. {IF_TITLE}")
        lists.append((number, node.strip().strip('"'), rest.strip(" \t[]{}")))
    nodes = {node: None for _, node, _ in lists}
    numbered = any(re.search(r"(^|\s)\d+$", node) for node in nodes)
    edges = []
    for number, node, rest in metered(lists, "rows"):
        for item in filter(None, map(str.strip, re.split(r",(?![^()]{0,99}\))", rest))):
            target, *cost = _target_and_cost(item, numbered)
            if target not in nodes and (target.isdecimal() or nodes.keys() & target.split()):
                raise ValueError(
                    f"Line {number}: {brief(target)} has no line of its own. If it is one node, "
                    f"add the line '{target}:'. Commas go between neighbours, as in A: B 3, C 4.5."
                )
            edges.append(Edge(number, node, target, {"cost": cost[0]} if cost else {}, True))
    return Listing(edges, nodes)


def _target_and_cost(text: str, numbered: bool) -> list[str]:
    """Where names end in numbers, as "Room 2" does, a mere space does not begin a cost."""
    text = re.sub(r"\s#\s.*", "", text).strip(" \t;")
    match = _with_cost(text)
    if not match or match[1].count("(") > match[1].count(")"):
        return [text.strip('"')]
    if numbered and match[2].isspace() and not re.search(r'[\d"]$', match[1]):
        return [text.strip('"')]
    return [match[1].strip('"'), match[3]]
