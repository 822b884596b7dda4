"""Lines of text, cut into cells by whichever separator the writer used."""

import csv
import re
import warnings
from collections.abc import Sequence
from typing import NamedTuple

from ..core.validation import brief
from .edges import metered, require_few
from .numerals import NUMBER

SEPARATORS = ("\t", ";", "|", ",", "  ")
IF_TITLE = "If the line is a title or a note, begin it with # and a space."
Line = tuple[int, str]  # its number and its text

_passed_over = re.compile(
    r"""[\s,;"]*$|[\s|:+=-]{3,}$(?<![^-=|+\s])|\s*(#+|%+|//|```\w*)(\s|$)"""
).match
_loose_cells = re.compile(
    rf""""([^"]*)"|'([^']*)'(?![^\s,;])|\#\s.*|({NUMBER}(?=\s|$)|(?:\([^()]*\)|[^\s,;])+)"""
).findall
_title_word = re.compile(
    r"(?i)\b(graph|map|network|edge|arc|road|route|distance|list|table|figure|example|exercise"
    r"|lecture|homework|question|problem)s?\b"
).search


class Row(NamedTuple):
    line: int
    cells: list[str]


def lines_of(text: str) -> list[Line]:
    """The numbered lines, but for empty rows, ruled lines and comments."""
    lines = [line for line in enumerate(text.split("\n"), 1) if not _passed_over(line[1])]
    require_few(len(lines), "rows")
    return lines


def is_title(text: str) -> bool:
    """Whether the line shows itself to be a title, and no edge with a slip in it.

    >>> is_title("Romania"), is_title("My graph 2"), is_title("Paris Lyon")
    (True, True, False)
    """
    prose = len(text.split()) > 4 and not re.search(r"\d\W*$", text)
    return bool(prose or re.fullmatch(r"\W*\w{3,}\W*", text) or _title_word(text))


def pass_over(line: int, text: str) -> None:
    warnings.warn(f"Line {line}, {brief(text)}, is not read as an edge. {IF_TITLE}", stacklevel=2)


def most(lines: Sequence[Line], pattern: str) -> bool:
    """Whether the pattern is found in most lines. The last ones count, as titles come first."""
    sample = lines[-50:]
    found = [bool(re.search(pattern, text[:500])) for _, text in sample]
    return any(found) and (2 * sum(found) > len(found) or (found[-1] and found == sorted(found)))


def separator_of(lines: Sequence[Line]) -> str:
    """The separator, or "" for spaces. What stands in quotes or brackets does not count."""
    bare = [(n, re.sub(r'"[^"]*"|\([^()]*\)|\s#\s.*', "x", text)) for n, text in lines[-50:]]
    if most(bare, rf"^ *[^\s,;|]+ +[^\s,;|]+\s+{NUMBER}\s*$"):
        return ""  # a decimal comma, or a tab before the cost, separates nothing more
    for separator in SEPARATORS[:-1]:
        if most(bare, rf"\S.*{re.escape(separator)}.*[^\s;]"):
            return separator
    aligned = len({len(re.split(r" {2,}", text.strip())) for _, text in bare[-5:]}) == 1
    return "  " if aligned and most(bare, r"\S {2,}\S") and most(bare, r"\S {2,}\S.*  \S") else ""


def rows_of(lines: Sequence[Line], separator: str) -> list[Row]:
    """The cells of each line, without stray spaces, empty last cells or empty columns."""
    rows = [
        Row(number, cells_of(number, text, separator)) for number, text in metered(lines, "rows")
    ]
    rows = [row for row in rows if row.cells]
    used = {i for _, cells in rows if len(cells) > 1 for i, cell in enumerate(cells) if cell}
    if used and len(used) <= max(used):
        return [Row(n, [c for i, c in enumerate(cells) if c or i in used]) for n, cells in rows]
    return rows


def cells_of(number: int, text: str, separator: str) -> list[str]:
    if not separator:
        return [cell for groups in _loose_cells(text) if (cell := "".join(groups))]
    if separator == "  ":
        text, separator = re.sub(r" {2,}", "\t", text.strip()), "\t"
    if '"' in text:
        try:
            cells = next(csv.reader([text + "\n"], delimiter=separator, skipinitialspace=True))
        except csv.Error as error:
            raise ValueError(f"Line {number}: {error}.") from None
        if cells[-1].endswith("\n"):
            raise ValueError(f"Line {number}: a quotation mark is not closed on this line.")
    elif separator == "," and "(" in text:
        cells = re.split(r",(?![^()]{0,99}\))", text)  # (0, 0) is one name
    else:
        cells = text.split(separator)
    cells = [cell.strip() for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    return cells
