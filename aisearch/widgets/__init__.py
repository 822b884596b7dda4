"""What one clicks on in a notebook."""

from .explorer import explore
from .playing import play
from .practising import practice
from .racing import race

__all__ = ["explore", "play", "practice", "race"]
