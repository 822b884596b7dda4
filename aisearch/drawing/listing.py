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
    """The source of strategies, functions or classes, cut down for a slide.

    Each docstring keeps its first line, and each heading loses its types and decorators.

    >>> from aisearch.core.loop_checks import cheaper
    >>> source(cheaper)
    def cheaper(parent, g, rival):
        return g < rival.g
    """
    return Listing("\n\n\n".join(_shortened(getattr(t, "generator", t)) for t in things))


def _shortened(thing: Any) -> str:
    code = dedent(inspect.getsource(thing))
    lines: list[str | None] = list(code.splitlines())

    def replace(first: int, last: int, indent: int, text: str) -> None:
        lines[first - 1 : last] = [" " * indent + text, *[None] * (last - first)]

    for node in list(ast.walk(ast.parse(code))):
        if isinstance(node, ast.FunctionDef | ast.ClassDef) and (text := ast.get_docstring(node)):
            doc = node.body[0]
            replace(
                doc.lineno, doc.end_lineno or 0, doc.col_offset, f'"""{text.splitlines()[0]}"""'
            )
        if isinstance(node, ast.FunctionDef) and node.returns and node.body[0].lineno > node.lineno:
            for argument in ast.walk(node.args):
                if isinstance(argument, ast.arg):
                    argument.annotation = None
            heading = f"def {node.name}({ast.unparse(node.args)}):".replace("'", '"')
            first = node.decorator_list[0].lineno if node.decorator_list else node.lineno
            replace(first, node.returns.end_lineno or 0, node.col_offset, heading)
    owner = thing.__qualname__.rpartition(".")[0]
    return f"# in {owner}\n" * bool(owner) + "\n".join(line for line in lines if line is not None)
