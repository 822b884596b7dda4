"""Edge tables: two names to a row, and perhaps a cost, a header and a title."""

import re
from collections import Counter
from collections.abc import Container, Sequence

from ..core.validation import brief
from .edges import Edge, Listing, is_cost, is_id, is_source, is_target
from .matrices import matrix_listing
from .numerals import NUMBER, is_number, looks_numeric
from .rows import Row, cells_of, lines_of, most, rows_of, separator_of
from .typed import ADJACENCY, adjacency_listing, arrow_rows

_is_end = re.compile(r"(?i)\W*((node|vertex|city|town|state|place)[ _]?[12ab]?|[uv])").fullmatch
_is_value = re.compile(rf"(.*[:=]\s*)?{NUMBER}").fullmatch


def table_listing(text: str, directed: bool | None) -> Listing:
    lines = lines_of(text)
    if most(lines, ADJACENCY) and sum(":" not in text for _, text in lines) < len(lines) / 2:
        return adjacency_listing(lines)
    arrows, one_way = arrow_rows(lines)
    plain = [line for line in lines if line[0] not in arrows]
    rows = sorted([*arrows.values(), *rows_of(plain, separator_of(plain))])
    if not rows:
        return Listing([])
    if not arrows and (matrix := matrix_listing(rows, directed)):
        return matrix
    header, body = _header_and_body(rows, arrows)
    body = [row if len(row.cells) > 1 else _retyped(row) for row in body]
    width = len(header) or _usual_width(body)
    source, target = _ends(header)
    names = {
        i: header[i] if header and header[i] and header.count(header[i]) == 1 else f"column {i + 1}"
        for i in range(width)
        if i not in (source, target) and (i or header[i])  # a first column with no name is an index
    }
    edges = []
    for line, cells in body:
        if not max(source, target) < len(cells) <= width:
            raise ValueError(
                f"Line {line}: {brief(cells)} does not fit a table of {width} columns. Write two "
                "nodes and perhaps a cost, with quotes round anything that holds the separator. "
                "If the line is a title or a note, begin it with # and a space."
            )
        fields = {name: cells[i] for i, name in names.items() if i < len(cells)}
        arrow = line in one_way or fields.get("Type") == "Directed"  # as Gephi writes it
        edges.append(Edge(line, cells[source], cells[target], fields, arrow))
    if not arrows:
        _require_names(edges)
    if not arrows and not header and width == 2:
        _require_no_heading(edges)
    return Listing(edges)


def _retyped(row: Row) -> Row:
    """One edge may have been typed with spaces among others with commas."""
    cells = cells_of(row.line, row.cells[0], "")
    return Row(row.line, cells) if len(cells) == 3 and is_number(cells[2]) else row


def _usual_width(rows: Sequence[Row]) -> int:
    counts = Counter(len(row.cells) for row in rows[::-1])
    usual = max(counts.most_common(1)[0][0], 2) if rows else 2
    return 3 if usual == 2 and counts[3] else usual  # the other rows then lack their costs


def _header_and_body(
    rows: Sequence[Row], arrows: Container[int]
) -> tuple[list[str], Sequence[Row]]:
    """A line at the top is a title or header only if it cannot be an edge, even a mistyped one."""
    mentions = Counter(cell for row in rows for cell in row.cells[:2])
    width = _usual_width(rows)
    costed = any(map(looks_numeric, rows[-1].cells[2:]))
    header: list[str] = []
    for index, (line, cells) in enumerate(rows):
        if line in arrows:
            return header, rows[index:]
        known = any(mentions[cell] > 1 for cell in cells[:2] if cell)
        numeric = any(map(looks_numeric, cells[2:]))
        if _names_columns(cells[:width], known) and not any(map(is_number, cells)):
            return cells, rows[index + 1 :]
        if len(cells) == 1:
            words = re.split(r"[\s,;]+", cells[0])
            named = any(mentions[word] > (word == cells[0]) for word in words[:2])
            if 1 < len(words) <= 3 and (named or max(map(len, words[:2])) < 3):
                return header, rows[index:]
        elif known or (len(cells) == width and (numeric or not costed)):
            later = rows[index + 1 : index + 3]
            if known or not any(_names_columns(row.cells, True) for row in later):
                return header, rows[index:]
        elif (any(map(is_number, cells[2:])) and len(cells) <= width + 1) or (
            len(cells) == 2 and max(map(len, cells)) < 3
        ):
            return header, rows[index:]
        header = cells if len(cells) == width else []
    return [], rows


def _names_columns(cells: Sequence[str], known: bool) -> bool:
    """`known` says that the first cells are used as nodes, as "start" and "u" may well be."""
    if len(cells) > 2 and any(is_cost(cell) and " " not in cell for cell in cells[2:]) and known:
        return True
    both = any(map(is_source, cells)) and any(map(is_target, cells))
    return not known and (both or sum(bool(_is_end(cell)) for cell in cells) == 2)


def _ends(header: Sequence[str]) -> tuple[int, int]:
    """The columns of the two nodes."""
    sources = [i for i, name in enumerate(header) if is_source(name)]
    targets = [i for i, name in enumerate(header) if is_target(name)]
    if sources and targets:
        return sources[0], targets[0]
    others = [i for i, name in enumerate(header) if name and not is_id(name) and not is_cost(name)]
    return (others[0], others[1]) if len(others) > 1 else (0, 1)


def _require_names(edges: Sequence[Edge]) -> None:
    targets = {edge.target for edge in edges}
    for edge in edges:
        if edge.source.startswith(("#", "%", "//")) and edge.source not in targets:
            raise ValueError(
                f"Line {edge.where}: {brief(edge.source)} could be a node or a comment. Put a "
                "space after the mark for a comment, or write the edge as A -> B or A -- B."
            )
    body = edges[1:] or edges  # the first may be that table's header
    if body and all(_is_value(e.target) and not (e.fields or is_number(e.source)) for e in body):
        raise ValueError(
            f"Line {body[0].where}: {brief(body[0].source)} is followed by a number, as in a "
            "table of heuristic values. An edge is two nodes and then its cost, such as: S A 3"
        )


def _require_no_heading(edges: Sequence[Edge]) -> None:
    """With no costs, two words that occur nowhere else may be an edge or a heading."""
    (line, source, target, *_), *others = edges
    nodes = {node for edge in others for node in (edge.source, edge.target)}
    if len(nodes) < 2 * len(others) and len(source + target) > 5 and not nodes & {source, target}:
        raise ValueError(
            f"Line {line}: {brief(source)} and {brief(target)} could be an edge or a heading. "
            "Begin a heading with # and a space; above an edge, put the header: from, to"
        )
