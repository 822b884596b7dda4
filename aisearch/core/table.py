"""A table of text that shows in a notebook."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape


@dataclass(frozen=True, repr=False)
class Table:
    """Column names, and rows of text.

    >>> Table(("Step", "Taken"), [("1", "a")])
    Step  Taken
    1     a
    """

    columns: Sequence[str]
    rows: Sequence[Sequence[str]]

    def blank(self) -> "Table":
        """The same table with only its first row and first column filled in."""
        empty = [(row[0], *[""] * (len(row) - 1)) for row in self.rows[1:]]
        return Table(self.columns, [*self.rows[:1], *empty])

    def __repr__(self) -> str:
        lines = [self.columns, *self.rows]
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        return "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)

    def _repr_html_(self) -> str:
        def row(tag: str, cells: Sequence[str]) -> str:
            inner = (f'<{tag} style="text-align:left">{escape(cell)}</{tag}>' for cell in cells)
            return f"<tr>{''.join(inner)}</tr>"

        body = "".join(row("td", cells) for cells in self.rows)
        return (
            '<table class="tex2jax_ignore mathjax_ignore">'
            f"<thead>{row('th', self.columns)}</thead><tbody>{body}</tbody></table>"
        )
