"""How a check says no: with its diagnosis, and without the package's stack frames."""

import os
from collections.abc import Callable, Iterable
from functools import wraps
from pathlib import Path
from sysconfig import get_path
from traceback import FrameSummary, extract_tb
from typing import Any, ParamSpec

from ..core.result import abridged

Arguments = ParamSpec("Arguments")
NOT_THEIRS = (
    f"{Path(__file__).parent.parent}{os.sep}",
    get_path("stdlib"),
    get_path("purelib"),
    "<frozen",
)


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
    text = f"{type(error).__name__}: {error}".removesuffix(": ")[:400]
    return text + their_line(extract_tb(error.__traceback__))


def their_line(frames: Iterable[FrameSummary]) -> str:
    """The innermost line that is neither the package's nor a library's."""
    theirs = [frame for frame in frames if not frame.filename.startswith(NOT_THEIRS)]
    return "".join(f"\n    line {at.lineno}, in {at.name}: {at.line}" for at in theirs[-1:])


def listed(items: Iterable[Any], show: Callable[[Any], str] = str, between: str = ", ") -> str:
    return between.join(abridged(list(items), show, 24)) or "nothing"
