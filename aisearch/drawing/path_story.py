"""Tell the trace of a path search as a story."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from ..core.limits import Progress
from ..core.node import Node
from ..core.problem import Problem
from ..core.result import number
from ..core.steps import Step
from ..core.strategy import Strategy
from ..core.tracing import Trace
from ..problems.maze import Maze
from .diagram import card
from .maze_view import MazeView
from .narration import Narrator
from .scene import Item, Scene, Text, printable
from .space_view import SpaceChanges, SpaceView, reachable, sprites_of, whole_space
from .story import Changes, Frame, Row, Story, values_after
from .tree_view import TreeView

ROWS, CHIPS = 10, 12  # of Open and of Closed
MOST_TREE_STEPS = 1_500  # past this many, a maze or graph is played without its tree
MEANINGS = {
    "current": "taken",
    "open": "open",
    "backward": "open, from the goal",
    "closed": "closed",
    "reopened": "re-opened",
    "rejected": "rejected",
    "path": "solution",
}


def view_of(problem: Problem) -> SpaceView | None:
    """The view of the whole space, unless that is too large."""
    if isinstance(problem, Maze):
        return MazeView(problem)
    arcs = whole_space(problem)
    return SpaceView(problem, arcs) if arcs else None


def problem_scene(problem: Problem) -> Scene:
    """The whole space; or else its start and goal, or the part around the start."""
    if view := view_of(problem):
        return view.scene()
    if not problem.picture:
        scene = SpaceView(problem, reachable(problem, 20)[0]).scene()
        scene.caption = "The 20 states nearest the start; the rest are left out"
        return scene
    ends = zip(["start", "goal"], [problem.start, *(problem.goals or ())], strict=False)
    items = []
    for index, (name, state) in enumerate(ends):
        picture, x = sprites_of(problem)(state), index * 190
        label = Text(x, picture[2] * 0.75 + 16, name, 15)
        items.append(Item([*card(picture, (x, 0), 150), label], look="bare"))
    return Scene(items)


def path_story(
    trace: Trace, only: int | None = None, tree_only: bool = False, view: SpaceView | None = None
) -> Story:
    """Every step; or the one step `only`, with all that changed before it."""
    problem, narrator = trace.problem, Narrator(trace)
    view = None if tree_only else view or view_of(problem)
    if view and not view.warnings and narrator.rank not in ("f", "h"):
        view.shows_h = False
    room = (1000, 640) if tree_only else (470, 265) if view else (480, 385)
    has_tree = not view or len(trace.steps) <= MOST_TREE_STEPS
    tree = TreeView(trace, narrator.note, room) if has_tree else None
    frames = list(_frames(trace, narrator, view, tree, only))

    scenes = []
    if view:
        notes = {
            text for f in frames for key, text in f.changes.items() if key[0] + key[-1] == "sn"
        }
        scenes.append(view.scene(list(notes), numbered=len(str(len(frames)))))
    if tree:
        _add_tree(tree, "side" if view else "main", frames, scenes, only)
    elif only is None:
        scenes[0].caption = f"The tree of these {len(frames) - 1:,} steps is left out"
    if not view and problem.picture and not tree_only:
        _add_portraits(trace, frames, scenes, only)

    used = {value for frame in frames for value in frame.changes.values()}
    legend = [(look, meaning) for look, meaning in MEANINGS.items() if look in used]
    if only is not None:
        frames[only].changes = values_after(frames[: only + 1])
        frames = [frames[only]]
    chips_title = "Closed" if trace.steps[0].round.loop_check == "visited" else "Taken"
    code = list(narrator.code.values())
    title = title_of(trace.strategy, trace.options)
    story = Story(title, scenes, frames, narrator.columns, chips_title, code, legend)
    story.split = 0.62 if view and not tree else 0.52
    return story


def title_of(strategy: Strategy[Any], options: dict[str, Any]) -> str:
    """The strategy's title, with the options that are not its defaults."""
    changed = [
        f"{name.replace('_', ' ')} {number(value) if type(value) is float else value}"
        for name, value in options.items()
        if value != strategy.options.get(name, value) and isinstance(value, str | int | float)
    ]
    return printable(", ".join([strategy.title, *changed]), 80)


def _frames(
    trace: Trace,
    narrator: Narrator,
    view: SpaceView | None,
    tree: TreeView | None,
    only: int | None,
) -> Iterator[Frame]:
    changes = Changes()
    space = view and SpaceChanges(view, changes, narrator.note)
    with Progress() as progress:
        for index, (step, closed) in enumerate(zip(trace.steps, trace.closed_lists(), strict=True)):
            progress.say(f"Drawing step {index:,} of {len(trace.steps) - 1:,}.")
            if space:
                space.follow(step)
            if tree:
                tree.follow(step, changes)
            frame = Frame(narrator.sentence(step), changes.frame(), lines=narrator.lines(step))
            if only in (None, index):
                frame.rows = _open_rows(step, narrator)
                frame.chips = _closed_chips(closed, narrator)
                work = f"expanded {step.expanded:,}   generated {step.generated:,}"
                frame.counts = f"{work}   Open {step.open_size:,}"
            yield frame


def _add_tree(
    tree: TreeView, panel: str, frames: list[Frame], scenes: list[Scene], only: int | None
) -> None:
    pages = tree.pages() if only is None else [(range(only, only + 1), tree.page_at(only))]
    with Progress() as progress:
        for span, scene in pages:
            progress.say(f"Drawing the tree at step {span.start:,} of {len(frames) - 1:,}.")
            for index in span:
                setattr(frames[index], panel, len(scenes))
            scenes.append(scene)


def _open_rows(step: Step, narrator: Narrator) -> list[Row]:
    def row(node: Node) -> Row:
        look = "backward" if node in step.from_goal else "open"
        return [look, narrator.name(node), *narrator.figures(node)]

    rows = [row(node) for node in step.open[:ROWS]]
    return rows + [["", f"{step.open_size - ROWS:,} more"]] * (step.open_size > ROWS)


def _closed_chips(closed: dict[Node, Node], narrator: Narrator) -> list[Row]:
    newest: list[Row] = [
        ["closed", narrator.name(node)] for node in islice(reversed(closed), CHIPS)
    ]
    return newest[::-1]


def _add_portraits(
    trace: Trace, frames: list[Frame], scenes: list[Scene], only: int | None
) -> None:
    """A large picture of the state that each step is about."""
    sprite, state = sprites_of(trace.problem), trace.problem.start
    for index, (step, frame) in enumerate(zip(trace.steps, frames, strict=True)):
        state = step.node.state if step.node else state
        if only in (None, index):
            frame.side = len(scenes)
            caption = f"after {step.node.action}" if step.node and step.node.parent else ""
            scenes.append(Scene([Item(card(sprite(state), (0, 0), 160))], printable(caption)))
