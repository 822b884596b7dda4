"""Tell a function that does its own work from one that hands it to the package."""

import sys
from collections.abc import Callable, Iterator
from dis import Instruction, get_instructions
from inspect import iscode, isfunction, ismodule
from types import CodeType
from typing import Any

from ..core.strategy import Strategy, solutions, trace
from .answers import require_tried
from .verdicts import Mistake


def require_own_work(function: Callable[..., Any]) -> None:
    """Fail if a function is blank, or it or its helpers name the package's searches or puzzles.

    >>> import aisearch as ai
    >>> require_own_work(lambda problem: ai.bfs(problem).path)
    Traceback (most recent call last):
    aisearch.homework.verdicts.Mistake: It uses the package's bfs. Write that part yourself.
    """
    require_tried(function)
    found: list[Any] = [function]
    for value in found:
        name, home = getattr(value, "__name__", ""), str(getattr(value, "__module__", ""))
        solver = isinstance(value, Strategy) or value is solutions or value is trace
        if solver or (isfunction(value) and home.startswith("aisearch.problems")):
            raise Mistake(f"It uses the package's {name}. Write that part yourself.")
        if isfunction(value) and value.__globals__ is getattr(function, "__globals__", None):
            found += [used for used in _used_by(value) if not any(used is old for old in found)]


def _used_by(function: Any) -> Iterator[Any]:
    """The globals that it names, and whatever it may reach in the package by way of them."""
    steps = list(_steps(function.__code__))
    used = [function.__globals__.get(s.argval) for s in steps if s.opname == "LOAD_GLOBAL"]
    used += [sys.modules.get(s.argval) for s in steps if s.opname == "IMPORT_NAME"]
    parts = [s.argval for s in steps if s.opname in ("LOAD_ATTR", "LOAD_METHOD", "IMPORT_FROM")]
    for value in used:
        yield value
        if ismodule(value) and value.__name__ in ("aisearch", "aisearch.problems"):
            used += [getattr(value, part, None) for part in parts]


def _steps(code: CodeType) -> Iterator[Instruction]:
    yield from get_instructions(code)
    for inner in filter(iscode, code.co_consts):
        yield from _steps(inner)
