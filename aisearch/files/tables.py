"""Edge tables: two names to a row, and perhaps a cost, a header and a title."""

import re
from collections import Counter
from collections.abc import Container, Sequence

from ..core.validation import brief
from .edges import Edge, Listing, is_cost, is_id, is_source, is_target
from .matrices import matrix_listing
from .numerals import NUMBER, is_number, looks_numeric
from .rows import (
    IF_TITLE,
    Row,
    cells_of,
    is_title,
    lines_of,
    most,
    pass_over,
    rows_of,
    separator_of,
)
from .typed import ADJACENCY, adjacency_listing, arrow_rows

_is_end = re.compile(r"(?i)\W*((node|vertex|city|town|state|place)[ _]?[12ab]?|[uv])").fullmatch
_begins_short = re.compile(r"\S\S? \S\S?( |$)").match  # names such as X and Y are nodes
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
    body = [*map(_retyped, body)]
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
                + IF_TITLE
            )
        fields = {name: cells[i] for i, name in names.items() if i < len(cells)}
        arrow = line in one_way or fields.get("Type") == "Directed"  # as Gephi writes it
        edges.append(Edge(line, cells[source], cells[target], fields, arrow))
    if not arrows:
        _require_names(edges)
    return Listing(edges)


def _retyped(row: Row) -> Row:
    """One edge may have been typed with spaces among others with commas."""
    cells = cells_of(row.line, row.cells[0], "") if len(row.cells) == 1 else []
    return Row(row.line, cells) if len(cells) == 3 and is_number(cells[2]) else row


def _usual_width(rows: Sequence[Row]) -> int:
    counts = Counter(len(row.cells) for row in rows[::-1])
    usual = max(counts.most_common(1)[0][0], 2) if rows else 2
    return 3 if usual == 2 and counts[3] else usual  # the other rows then lack their costs


def _header_and_body(
    rows: Sequence[Row], arrows: Container[int]
) -> tuple[list[str], Sequence[Row]]:
    """The header if there is one, and the edges. No line that might be an edge goes unnoticed."""
    mentions = Counter(cell for row in rows for cell in row.cells[:2] if cell)
    width, costed = _usual_width(rows), any(map(looks_numeric, rows[-1].cells[2:]))

    def has_node(cells: Sequence[str]) -> bool:
        words = re.split(r"[\s,;]+", cells[0]) if len(cells) == 1 else cells
        return len(words) <= width + 1 and any(mentions[w] > cells.count(w) for w in words[:2])

    def is_header(cells: Sequence[str]) -> bool:
        return _names_columns(cells[:width], has_node(cells)) and not any(map(is_number, cells))

    def is_whole(cells: Sequence[str]) -> bool:
        return len(cells) == width and (any(map(looks_numeric, cells[2:])) or not costed)

    for index, row in enumerate(rows):
        line, text, cells = row.line, " ".join(row.cells), _retyped(row).cells
        below = rows[index + 1 : index + 6]
        headed = any(is_header(other.cells) for other in below)
        if line not in arrows and is_header(cells):
            return cells, rows[index + 1 :]
        if line in arrows or has_node(row.cells) or (_begins_short(text) and not headed):
            return [], rows[index:]

        if is_whole(cells):
            if not is_title(text) and (costed or len(mentions) == 2 * len(rows)):
                return [], rows[index:]
            title = is_title(text) and (headed or len(row.cells) == 1)
        elif headed or text.rstrip("=:").isalpha():
            continue
        elif len(cells) == width:  # a header in other words, where the numbers should be
            if not any(map(is_cost, cells[2:])):
                pass_over(line, text)
            return cells, rows[index + 1 :]
        else:  # a title stands apart: over an empty row, or over more words
            apart = any(other.line > line + 1 or not is_whole(other.cells) for other in below[:1])
            title = is_title(text) or apart
        if not title:
            raise ValueError(
                f"Line {line}: {brief(text)} could be an edge or a heading. {IF_TITLE} Write an "
                "edge like the others, below a header such as: from, to"
            )
        pass_over(line, text)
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
