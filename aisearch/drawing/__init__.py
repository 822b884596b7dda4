"""Pictures. A trace becomes a story of scenes, which matplotlib paints or the player plays."""

from .comparison import compare
from .examination import examine_heuristic
from .listing import source
from .pictures import draw, draw_solution, draw_tree

__all__ = ["compare", "draw", "draw_solution", "draw_tree", "examine_heuristic", "source"]
