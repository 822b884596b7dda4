"""What every kind of trace can be saved as."""

from importlib import import_module
from os import PathLike
from pathlib import Path
from typing import Any


def _exports() -> Any:
    # The one import that runs upwards. It waits for its first use, so searching never loads it.
    return import_module("aisearch.drawing.exports")


class Recording:
    """The base of the traces of path searches and of AND/OR searches."""

    steps: Any  # a list; step 0 is the start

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
