"""Classical AI search, from breadth-first search to AO*.

>>> import aisearch as ai
>>> ai.astar(ai.problems.romania()).cost
418
"""

from importlib import import_module
from typing import Any

from . import paths, problems
from .andor import AndOrProblem, and_or_search, ao_star
from .core.problem import Problem
from .core.result import Result
from .core.shapes import Box, Disc
from .core.strategies import *  # noqa: F403
from .core.strategy import solutions, trace

# These need networkx, matplotlib or ipywidgets, so they are loaded on first use.
_LAZY = {
    "files": "read_graph read_heuristic read_maze",
    "drawing": "draw draw_tree draw_solution compare examine_heuristic source",
    "widgets": "explore race practice play",
    "homework": "check_search check_heuristic check_answer check_trace check_model "
    "check_solution_tree check_ao_star_values tried exam_question",
}


def __getattr__(name: str) -> Any:
    for package, names in _LAZY.items():
        if name in names.split():
            return getattr(import_module(f".{package}", __name__), name)
    raise AttributeError(f"aisearch has no {name!r}")
