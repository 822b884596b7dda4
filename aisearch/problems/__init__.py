"""The problems of the course, one to a file."""

from .and_or import *  # noqa: F403
from .goal_tree import goal_tree
from .romania import romania

__all__ = ["goal_tree", "romania"]
