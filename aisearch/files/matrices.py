"""Adjacency matrices."""

from collections.abc import Sequence

from .edges import Edge, Listing, metered
from .numerals import INFINITY, is_number
from .rows import IF_TITLE, Row, is_title

NO_EDGE = ("-", "–", "—", "x", ".", *INFINITY)


def matrix_listing(rows: Sequence[Row], directed: bool | None) -> Listing | None:
    """The edges, or None if the rows are no matrix. Unnamed nodes are called 0, 1, 2, ..."""
    found = _named(rows) or _unnamed(rows)
    if not found:
        return None
    names, body = found
    for line, above in rows[: max(0, len(rows) - len(body) - 1)]:
        if len(above) > 2 and is_number(above[-1]) and not is_title(" ".join(above)):
            raise ValueError(f"Line {line} is no part of the matrix below it. {IF_TITLE}")
    cells = []
    for line, (source, *values) in body:
        if len(values) > len(names):
            raise ValueError(
                f"Line {line}: this row is longer than the matrix's {len(names)} names."
            )
        values += [""] * (len(names) - len(values))
        cells += [(line, source, *pair) for pair in zip(names, values, strict=True)]
    written = {_meaning(value) for _, source, target, value in cells if source != target}
    free = bool(written.intersection(NO_EDGE))  # with another mark for no edge, 0 is a cost
    if "" in written and 0 in written and not free:
        line = next(line for line, a, b, value in cells if a != b and _meaning(value) == 0)
        raise ValueError(
            f"Line {line}: beside empty cells, a 0 could be a free edge or no edge. "
            "Write - wherever there is no edge."
        )
    arcs = {
        (source, target): (line, value)
        for line, source, target, value in metered(
            cell
            for cell in cells
            if cell[3].lower() not in ("", *NO_EDGE)
            and (_meaning(cell[3]) != 0 or (free and cell[1] != cell[2]))
        )
    }
    costs = {ends: _meaning(value) for ends, (_, value) in arcs.items()}
    one_way = any(costs.get((b, a)) != cost for (a, b), cost in costs.items())
    place = {name: index for index, name in enumerate(names)}
    if directed is None and len({place[a] < place[b] for a, b in arcs if a != b}) == 1:
        raise ValueError(
            "Only one half of the matrix has edges. Pass directed=False if they go both ways, "
            "or directed=True if each goes from its row to its column."
        )
    edges = [Edge(line, *ends, {"cost": value}, one_way) for ends, (line, value) in arcs.items()]
    return Listing(edges, names)


def _meaning(cell: str) -> float | str:
    return float(cell.replace(",", ".")) if is_number(cell) else cell.lower()


def _named(rows: Sequence[Row]) -> tuple[list[str], Sequence[Row]] | None:
    """A header of names, with or without a corner, over one row for each name."""
    for index, (line, header) in enumerate(rows[:10]):
        body = rows[index + 1 :]
        names = header[-len(body) :]
        if len(body) > 1 and len(header) - len(body) in (0, 1):
            sides = [row.cells[0] for row in body]
            values = [cell for row in body for cell in row.cells[1:]]
            numeric = sum(not v or v.lower() in NO_EDGE or bool(is_number(v)) for v in values)
            narrow = header[0] and len(header) == 3 == max(len(row.cells) for row in body)
            if narrow and (is_number(header[-1]) or numeric < 4):
                continue  # edges whose ends are numbers, such as a 1 2 / 1 2 5 / 2 3 4
            if sorted(sides) == sorted(set(names)):
                return names, body
            alike = {*map(str.casefold, sides)} & {*map(str.casefold, names)}
            if 4 * numeric > 3 * len(values) and 2 * len(alike) > len(names) > 2:
                odd = sorted(set(sides) ^ set(names)) or sides
                if not all(map(is_number, header)):
                    raise ValueError(
                        f"Line {line}: a matrix needs the same names along the top and down the "
                        f"side, each once. Check {', '.join(map(repr, odd))}."
                    )
    return None


def _unnamed(rows: Sequence[Row]) -> tuple[list[str], Sequence[Row]] | None:
    """A square of numbers with no edges on its diagonal, perhaps under a header."""
    size = len(rows[-1].cells)
    body, above = rows[-size:], rows[:-size]
    if size < 3 or len(body) < size or any(len(row.cells) != size for row in body):
        return None
    if any(_meaning(row.cells[i]) not in (0, *NO_EDGE) for i, row in enumerate(body)):
        return None
    if any(len(row.cells) > 1 and all(map(is_number, row.cells)) for row in above):
        return None
    headed = above and len(set(above[-1].cells)) == size
    names = above[-1].cells if headed else [str(i) for i in range(size)]
    return names, [Row(row.line, [name, *row.cells]) for name, row in zip(names, body, strict=True)]
