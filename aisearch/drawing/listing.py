"""Show the package's real source in a notebook."""

import ast
import inspect
from dataclasses import dataclass
from textwrap import dedent
from typing import Any


@dataclass(frozen=True, repr=False)
class Listing:
    code: str

    def __repr__(self) -> str:
        return self.code

    def _repr_markdown_(self) -> str:
        return f"````python\n{self.code}\n````"


def source(*things: Any) -> Listing:
    """The source of strategies, functions or classes, with each docstring cut to one line.

    >>> from aisearch.core.loop_checks import cheaper
    >>> source(cheaper)
    def cheaper(parent: Node, g: float, rival: Node) -> bool:
        return g < rival.g
    """
    return Listing("\n\n\n".join(_shortened(thing) for thing in things))


def _shortened(thing: Any) -> str:
    code = dedent(inspect.getsource(getattr(thing, "generator", thing)))
    lines: list[str | None] = list(code.splitlines())
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.FunctionDef | ast.ClassDef) and (text := ast.get_docstring(node)):
            first, last = node.body[0].lineno - 1, node.body[0].end_lineno or 0
            summary = f'{" " * node.body[0].col_offset}"""{text.splitlines()[0]}"""'
            lines[first:last] = [summary, *[None] * (last - first - 1)]
    return "\n".join(line for line in lines if line is not None)
