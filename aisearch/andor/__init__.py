"""AND/OR graphs: problems that break into parts, and two ways to solve them."""

# isort: off
from .depth_first import and_or_search
from .best_first import ao_star

# isort: on
from .plans import Plan
from .problem import AndOrProblem
from .result import AndOrResult
from .tracing import AndOrTrace
from .tree import Tree

__all__ = ["AndOrProblem", "AndOrResult", "AndOrTrace", "Plan", "Tree", "and_or_search", "ao_star"]
