"""How a check says no: with its diagnosis, and without the package's stack frames."""

from collections.abc import Callable, Iterable
from functools import wraps
from pathlib import Path
from sysconfig import get_path
from traceback import extract_tb
from typing import Any, ParamSpec

from ..core.result import abridged

Arguments = ParamSpec("Arguments")
PACKAGE = str(Path(__file__).parent.parent)
STANDARD_LIBRARY = get_path("stdlib")


class Mistake(AssertionError):
    """A wrong answer. The message is all that a student needs, so Jupyter shows nothing else."""

    def _render_traceback_(self) -> list[str]:
        return f"✗ {self}".splitlines()


def check(judge: Callable[Arguments, str]) -> Callable[Arguments, None]:
    """Make a check of a function that returns its praise or raises a Mistake."""

    @wraps(judge)
    def checking(*values: Arguments.args, **keywords: Arguments.kwargs) -> None:
        __tracebackhide__ = True  # pytest leaves this frame out
        try:
            praise = judge(*values, **keywords)
        except Mistake as mistake:
            raise mistake.with_traceback(None) from None
        print(f"✓ {praise}")

    return checking


def describe_error(error: BaseException) -> str:
    """An error in a student's code, with the line of theirs on which it arose."""
    theirs = [
        frame
        for frame in extract_tb(error.__traceback__)
        if not frame.filename.startswith((PACKAGE, STANDARD_LIBRARY))
    ]
    text = f"{type(error).__name__}: {error}".removesuffix(": ")[:400]
    if theirs and theirs[-1].line:
        return f"{text}\n    line {theirs[-1].lineno}, in {theirs[-1].name}: {theirs[-1].line}"
    return text


def listed(items: Iterable[Any], show: Callable[[Any], str] = str, between: str = ", ") -> str:
    return between.join(abridged(list(items), show, 24)) or "nothing"
