"""The story of any trace and the scene of any problem, whichever kind they are."""

from typing import Any

from ..andor import AndOrProblem
from ..core.problem import Problem
from ..core.recording import Recording
from ..core.tracing import Trace
from ..core.validation import brief
from .path_story import path_story, problem_scene
from .scene import Scene
from .story import Story


def scene_of(problem: Any) -> Scene:
    if isinstance(problem, Problem):
        return problem_scene(problem)
    if isinstance(problem, AndOrProblem):
        from .and_or import and_or_scene

        return and_or_scene(problem)
    raise TypeError(
        f"{brief(problem)} is neither a problem nor a trace. "
        "Make one with Problem.from_graph(graph, start, goal) or trace(problem, strategy)."
    )


def story_of(trace: Any, step: int | None = None, tree_only: bool = False) -> Story:
    """Every step, or just one: counted from the end, if it is negative."""
    if not isinstance(trace, Recording):
        raise TypeError(f"This needs a trace(problem, strategy), not {brief(trace)}.")
    if step is not None:
        count = len(trace.steps)
        if not isinstance(step, int) or not -count <= step < count:
            raise ValueError(f"This trace has the steps 0 to {count - 1}, and no step {step!r}.")
        step %= count
    if isinstance(trace, Trace):
        return path_story(trace, step, tree_only)
    from .and_or import and_or_story

    return and_or_story(trace, step, tree_only)
