"""What one clicks on in a notebook."""

from .explorer import explore
from .practising import practice
from .racing import race

__all__ = ["explore", "practice", "race"]
