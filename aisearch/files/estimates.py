"""Tables of heuristic values."""

import re
from collections.abc import Sequence

from ..core.validation import brief
from .edges import is_id, metered
from .numerals import INFINITY, NUMBER, Where, at, is_number, looks_numeric, numbers
from .rows import IF_TITLE, Line, Row, lines_of, most, rows_of, separator_of

Estimate = tuple[Where, str, str]  # where it was written, the node and its value

VALUE = rf"(?:{NUMBER}|(?i:{'|'.join(INFINITY)}))"
is_estimate = re.compile(r"(?i)(h|h[\W_\d].*|heur.*|estim.*|sld|straight.*)").fullmatch
_is_heading = re.compile(r"(?i)\b(node|name|city|town|state|vertex|value|dist|cost|km)").search
_ITEM = rf"""\s*(?:h\((.+?)\)|"([^"]*)"|(\([^()]*\)|[^,;|\t"]+?))(?:\s*[:=]\s*|\s+)({VALUE})\s*"""
_items = re.compile(rf"{_ITEM}(?:[,;](?=\s|\D|$)|#\s.*|$)")


def estimates_from(written: Sequence[Estimate]) -> dict[str, float]:
    if not written:
        raise ValueError("No estimates were found. Write one to a line, such as: S 5")
    values = numbers([(where, text) for where, _, text in written], "estimate")
    table: dict[str, float] = {}
    for (where, node, _), value in zip(written, values, strict=True):
        if not node:
            raise ValueError(f"{at(where)}: the estimate {value} has no node.")
        if table.setdefault(node, value) != value:
            raise ValueError(f"{at(where)}: {node} has two estimates, {table[node]} and {value}.")
    return table


def table_estimates(text: str) -> list[Estimate]:
    lines = lines_of(text)
    rows = _typed_rows(lines) or [
        retyped
        for row in rows_of(lines, separator_of(lines))
        for retyped in (len(row.cells) == 1 and _typed(row.line, row.cells[0])) or [row]
    ]
    if len(rows) > 1 and len(rows[-1].cells) > 2 and _across(*rows[-2:]):
        pairs = zip(rows[-2].cells[::-1], rows[-1].cells[::-1], strict=False)
        return [(rows[-1].line, node, h) for node, h in list(pairs)[::-1] if _is_value(h)]
    return _down(rows)


def _typed_rows(lines: Sequence[Line]) -> list[Row]:
    """The rows if the values follow spaces, colons or equals signs, and otherwise none."""
    rows, nodes = [], []
    for number, line in metered(lines, "rows"):
        items = _typed(number, line)
        if not items and re.search(rf"[,;|\t][ \"]*{VALUE}", line):
            return []
        nodes += [item.cells[0] for item in items]
        rows += items or rows_of([(number, line)], separator_of([(number, line)]))
    # "Room 1,5" over "Room 2,3" is a table with commas, since a node has only one estimate.
    return [] if len(set(nodes)) < len(nodes) and most(lines, r"\d,\d") else rows


def _typed(number: int, line: str) -> list[Row]:
    """The items of a line such as `A 3`, `h(A) = 3` or `A: 3, B: 2`, or none if it is not one."""
    items, end, line = [], 0, line.rstrip()
    while end < len(line):
        match = _items.match(line, end, end + 500)
        if not match:
            return []
        items.append(Row(number, [(match[1] or match[2] or match[3] or "").strip(), match[4]]))
        end = match.end()
    return items


def _is_value(cell: str) -> bool:
    return bool(is_number(cell)) or cell.lower() in INFINITY


def _across(names: Row, values: Row) -> bool:
    """Whether a row of names stands over a row of values, as on an exam paper."""
    fits = len(names.cells) == len(values.cells) and not any(map(is_estimate, names.cells[2:]))
    labelled = is_estimate(values.cells[0]) or _is_value(values.cells[0])
    numeric = all(map(_is_value, values.cells[1:]))
    return bool(
        numeric and labelled and not _is_value(names.cells[-1]) and (fits or len(names.cells) > 3)
    )


def _down(rows: Sequence[Row]) -> list[Estimate]:
    top = next(
        (i for i, row in enumerate(rows) if len(row.cells) > 1 and any(map(_is_value, row.cells))),
        0,
    )
    header: list[str] = []
    for line, cells in rows[:top]:
        if len(cells) == 1 and (header or len(cells[0]) < 3) and not is_estimate(cells[0]):
            raise ValueError(f"Line {line}: {cells[0]} has no estimate.")
        headed = any(
            is_estimate(cell) or _is_heading(cell)
            for cell in cells[1:] + [cells[0]] * (len(cells[0]) > 1)
        )
        if len(cells) == 2 and (not headed or looks_numeric(cells[1])):
            raise ValueError(f"Line {line}: {brief(cells[1])} is not a number. {IF_TITLE}")
        header = cells if len(cells) > 1 else header
    if all(len(row.cells) == 2 for row in rows[top:]) and len(header) > 2:
        header = []  # a title, cut at its spaces
    node, value = _columns(header, rows[top:])
    width = max(len(header), 2)
    for line, cells in rows[top:]:
        if not max(node, value) < len(cells) <= width:
            raise ValueError(f"Line {line}: {brief(cells)} is not one node and its estimate.")
    return [(line, cells[node], cells[value]) for line, cells in rows[top:]]


def _columns(header: Sequence[str], body: Sequence[Row]) -> tuple[int, int]:
    """The columns of the nodes and of their estimates."""
    if len(header) < 3:
        return (
            (1, 0) if header and is_estimate(header[0]) and _is_value(body[0].cells[0]) else (0, 1)
        )
    named = [i for i, name in enumerate(header) if name and not is_id(name)]
    values = [i for i in named if is_estimate(header[i])]
    node = next((i for i in named if i not in values), 0)
    if not values:
        filled = {i for row in body for i, cell in enumerate(row.cells) if looks_numeric(cell)}
        values = [i for i in named if i in filled and i != node]
    if len(values) != 1:
        raise ValueError(
            f"The estimates could be in any of the columns {', '.join(map(repr, header))}. "
            "Keep one column of values, or call just one of them h."
        )
    return node, values[0]
