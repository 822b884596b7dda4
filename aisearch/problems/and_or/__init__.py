"""Problems that are solved by decomposition."""

from .border import border_crossing
from .example import and_or_example
from .matrices import matrix_chain
from .noughts import noughts_and_crosses
from .tower import hanoi_decomposition
from .vacuum import erratic_vacuum, slippery_vacuum

__all__ = [
    "and_or_example",
    "border_crossing",
    "erratic_vacuum",
    "hanoi_decomposition",
    "matrix_chain",
    "noughts_and_crosses",
    "slippery_vacuum",
]
