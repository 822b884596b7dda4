"""Checks that explain mistakes, personal variants, templates and grading."""

from .answers import check_answer, tried

__all__ = ["check_answer", "tried"]
