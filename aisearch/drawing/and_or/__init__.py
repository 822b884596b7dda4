"""AND/OR problems and their traces, as the scenes and stories that the player and painter take."""

from .telling import and_or_scene, and_or_story

__all__ = ["and_or_scene", "and_or_story"]
