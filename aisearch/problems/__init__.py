"""The problems of the course, one to a file."""

from . import and_or
from .and_or import *  # noqa: F403
from .goal_tree import goal_tree
from .hanoi import hanoi
from .maze import Maze, maze, random_maze
from .missionaries import missionaries_and_cannibals
from .n_queens import n_queens
from .romania import romania
from .sliding_puzzle import Board, SlidingPuzzle, sliding_puzzle
from .water_jugs import water_jugs
from .wolf_goat_cabbage import wolf_goat_cabbage

__all__ = [
    "Board",
    "Maze",
    "SlidingPuzzle",
    "goal_tree",
    "hanoi",
    "maze",
    "missionaries_and_cannibals",
    "n_queens",
    "random_maze",
    "romania",
    "sliding_puzzle",
    "water_jugs",
    "wolf_goat_cabbage",
]
__all__ += and_or.__all__
