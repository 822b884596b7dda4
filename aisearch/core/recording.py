"""What every kind of trace has: its results, and the forms in which it can be saved."""

from collections.abc import Iterator
from dataclasses import replace
from importlib import import_module
from os import PathLike
from pathlib import Path
from typing import Any

from .result import counted
from .validation import require_count


def _exports() -> Any:
    # The one import that runs upwards. It waits for its first use, so searching never loads it.
    return import_module("aisearch.drawing.exports")


class Recording:
    """The base of the traces of path searches and of AND/OR searches."""

    steps: Any  # a list; step 0 is the start

    def __init__(
        self,
        problem: Any,
        strategy: Any,
        options: dict[str, Any],
        solutions: int,
        max_steps: int | None,
    ) -> None:
        require_count("solutions", solutions, 1)
        if max_steps is not None:
            require_count("max_steps", max_steps, 1)
        self.problem, self.strategy, self.options = problem, strategy, options
        self.wanted, self.max_steps = solutions, max_steps
        self.solutions: list[Any] = []
        self.unfinished = False  # whether max_steps ended the record

    def _collect(self, results: Iterator[Any]) -> None:
        """Run the search until it has the solutions that are wanted, or ends."""
        for result in results:
            self.result = result
            if result:
                self.solutions.append(result)
            if len(self.solutions) == self.wanted:
                break
        if self.unfinished:
            reason = f"Only {self.max_steps:,} steps were recorded. Raise max_steps for more."
            self.result = replace(self.result, status="limit", reason=reason)

    def __repr__(self) -> str:
        steps = counted(len(self.steps) - 1, "step")
        return f"<Trace of {self.strategy.__name__}, {steps}: {self.result.status}>"

    def to_html(self, path: str | PathLike[str]) -> Path:
        """Save the player as one page that needs neither Python nor a network.

        >>> from aisearch import astar, problems, trace
        >>> trace(problems.romania(), astar).to_html(folder / "astar.html").name
        'astar.html'
        """
        return _exports().save_page(self, Path(path))

    def to_pdf(self, path: str | PathLike[str], style: str = "light") -> Path:
        """Save slides, one page a step. `style` is "light", "dark" or "print" (black and white).

        >>> from aisearch import bfs, problems, trace
        >>> trace(problems.goal_tree(), bfs, max_steps=1).to_pdf(folder / "bfs.pdf").name
        'bfs.pdf'
        """
        return _exports().save_slides(self, Path(path), style)

    def to_gif(self, path: str | PathLike[str], style: str = "light", seconds: float = 1.5) -> Path:
        """Save the slides as an animation that shows each step for `seconds`.

        >>> from aisearch import bfs, problems, trace
        >>> trace(problems.goal_tree(), bfs, max_steps=1).to_gif(folder / "bfs.gif").name
        'bfs.gif'
        """
        return _exports().save_animation(self, Path(path), style, seconds)
