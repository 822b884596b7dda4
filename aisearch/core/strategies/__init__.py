"""The strategies. Importing a file offers its strategies in the explorer, in this order."""

# isort: off
from .uninformed import bfs, dfs, depth_limited, iterative_deepening, search
from .best_first import uniform_cost, greedy, beam, hill_climbing, astar
from .bounded import ida_star, branch_and_bound
from .recursive import rbfs
from .two_way import bidirectional

__all__ = [
    "astar",
    "beam",
    "bfs",
    "bidirectional",
    "branch_and_bound",
    "depth_limited",
    "dfs",
    "greedy",
    "hill_climbing",
    "ida_star",
    "iterative_deepening",
    "rbfs",
    "search",
    "uniform_cost",
]
