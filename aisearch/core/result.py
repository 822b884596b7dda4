"""The outcome of a search."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from html import escape
from math import inf
from typing import Any

from .problem import State


def number(value: float) -> str:
    """A cost as people write it: 418, 3.41 or ∞."""
    if value == inf:
        return "∞"
    if value == int(value):
        return str(int(value))
    return f"{float(value):.2f}".rstrip("0").rstrip(".") if value >= 1 else f"{float(value):.3g}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + "s" * (count != 1)


def with_and(words: Sequence[str]) -> str:
    """A list as it is said: "a, b and c"."""
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def abridged(items: Sequence[Any], show: Callable[[Any], str], most: int = 16) -> list[str]:
    """The items as text, without the middle of a long list."""
    if len(items) <= most:
        return [show(item) for item in items]
    ends = most // 3
    return [
        *map(show, items[:ends]),
        f"({len(items) - 2 * ends:,} more)",
        *map(show, items[-ends:]),
    ]


@dataclass(frozen=True, repr=False)
class Result:
    """What a search found, and how much work it took. It is true if it holds a solution.

    `status` is "solved", "no solution", "cut off" (a bound, beam or climb dropped nodes) or
    "limit". `generated` counts the start and every successor, rejected duplicates too.

    >>> from aisearch import astar, problems
    >>> result = astar(problems.romania())
    >>> result.status, result.cost, result.expanded
    ('solved', 418, 5)
    """

    status: str
    path: list[State] | None = None
    actions: list[Any] | None = None
    cost: float | None = None
    expanded: int = 0
    generated: int = 0
    max_frontier: int = 0
    reason: str = ""  # why there is no path
    label: Callable[[State], str] = field(default=str, compare=False)

    def __bool__(self) -> bool:
        return self.status == "solved"

    def _lines(self) -> tuple[str, str]:
        work = (
            f"expanded {self.expanded:,}, generated {self.generated:,}, "
            f"largest Open {self.max_frontier:,}"
        )
        if self.path is None or self.cost is None:
            return self.reason, work
        moves = counted(len(self.path) - 1, "move")
        return " → ".join(
            abridged(self.path, self.label)
        ), f"cost {number(self.cost)}, {moves}; {work}"

    def __repr__(self) -> str:
        answer, work = self._lines()
        return f"<{self.status}: {answer} ({work})>"

    def _repr_html_(self) -> str:
        answer, work = self._lines()
        return (
            f'<p class="tex2jax_ignore mathjax_ignore"><b>{self.status.capitalize()}:</b> '
            f"{escape(answer)}<br><small>{work}</small></p>"
        )
