"""Tell an AND/OR problem as a scene, and a trace as a story."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from ...andor import AndOrProblem, AndOrTrace
from ...andor.problem import ExplicitProblem
from ...core.limits import Progress
from ...core.problem import State
from ...core.result import counted
from ...problems.and_or.border import BorderCrossing
from ...problems.and_or.tower import HanoiDecomposition
from ..path_story import CHIPS, title_of
from ..scene import Scene
from ..story import Changes, Frame, Story
from .panels import RoadMap, beside, pegs
from .standing import Moment
from .view import Table, View, first_note, nearest

MOST_NODES, MOST_PICTURES, MOST_MOVES = 45, 28, 255
ONE_PAGE = 26  # a search that meets no more nodes is shown whole
EACH_PAGE, SPARE = 20, 8  # the arcs on a page of a larger one, or beyond those of its first step
STILL, PANEL = (900, 480), (600, 390)
# Lines of pseudocode, and the kinds of step at which each is lit.
AO_STAR = {
    "graph ← [start]": ["begin"],
    "until solved or hopeless:": [],
    "    select a tip of the best partial solution": ["expand"],
    "    expand the tip": ["expand"],
    "    revise F upwards": ["revise"],
    "return the marked tree": ["solution"],
}
DEPTH_FIRST = {
    "solve(n):": ["begin"],
    "    goal or lemma: succeed": ["try"],
    "    cycle or failure: fail": ["try"],
    "    expand n": ["expand"],
    "    solve children in order:": ["expand"],
    "    one for OR, all for AND": ["revise"],
    "return the tree": ["solution"],
}
MEANINGS = {
    "current": "best partial solution",
    "reopened": "revised",
    "open": "tip",
    "closed": "expanded",
    "path": "✓ solved",
    "rejected": "✗ hopeless",
}
DEPTH_FIRST_MEANINGS = {"current": "being tried", "reopened": "settled", "rejected": "✗ failed"}


def and_or_scene(problem: AndOrProblem) -> Scene:
    """The whole graph, or the part nearest the start. The border crossing has its map beside it."""
    mapped = isinstance(problem, BorderCrossing)
    nodes, table, whole = nearest(
        problem, 7 if mapped else MOST_PICTURES if problem.picture else MOST_NODES
    )
    view = View(problem, table, nodes)
    view.first_notes = [first_note(problem, node) for node in nodes]
    scene = view.scene(PANEL if mapped else STILL)
    if not whole:
        scene.caption = f"The {len(nodes)} nodes nearest the start; the rest are left out"
    return beside(RoadMap(problem).scene(), scene) if isinstance(problem, BorderCrossing) else scene


def and_or_story(trace: Any, only: int | None = None, tree_only: bool = False) -> Story:
    """Every step, or the one step `only`. With `tree_only`, the best partial solution alone."""
    return Teller(trace, only, tree_only).story()


class Teller:
    """Follows a trace, and gathers its frames and scenes."""

    def __init__(self, trace: AndOrTrace, only: int | None, tree_only: bool) -> None:
        self.trace, self.problem, self.only, self.tree_only = trace, trace.problem, only, tree_only
        self.moment, self.changes = Moment(trace), Changes()
        self.code = AO_STAR if trace.strategy.informed else DEPTH_FIRST
        self.road_map = RoadMap(self.problem) if isinstance(self.problem, BorderCrossing) else None
        self.scenes = [self.road_map.scene()] if self.road_map else []
        self.views: dict[int, View] = {}  # by the number of the scene that each will become
        self.known = list(dict.fromkeys(node for step in trace.steps for node in step.changes))
        self.table: Table = trace.parts
        self.unseen = "hidden"  # the look of what is yet to be generated
        if isinstance(self.problem, ExplicitProblem):
            nodes, table, whole = nearest(self.problem, MOST_NODES)
            if whole:
                self.known, self.table, self.unseen = nodes, table, "plain"

    def pages(self) -> dict[int, View]:
        """What to show from a step on. In a large graph, a page lasts while its steps fit."""
        if len(self.known) <= ONE_PAGE or self.unseen == "plain":
            return {0: View(self.problem, self.table, self.known)}
        steps = self.trace.steps
        pages: dict[int, set[tuple[State, State]]] = {}
        page: set[tuple[State, State]] = set()
        room = -1
        for index in (moment := Moment(self.trace)):
            needed = moment.in_focus(steps[min(index + 1, len(steps) - 1)].node)
            if len(page | needed) > room:
                page = pages[index] = set()
                room = max(EACH_PAGE, len(needed) + SPARE)
            page |= needed
        age = {node: age for age, node in enumerate(self.known)}
        return {first: self.part(arcs, age) for first, arcs in pages.items()}

    def part(self, arcs: set[tuple[State, State]], age: dict[State, int]) -> View:
        for parent in {parent for parent, _ in arcs}:  # half a pair would look like a whole AND
            kind, pair = self.table[parent] or ("", ())
            arcs |= {(parent, child) for child, _ in pair if kind == "and" and len(pair) == 2}
        nodes = sorted({self.problem.start}.union(*arcs) & age.keys(), key=age.__getitem__)
        view = View(self.problem, self.table, nodes)
        view.arcs = {(a, b): c for (a, b), c in view.arcs.items() if (nodes[a], nodes[b]) in arcs}
        return view

    def story(self) -> Story:
        pages, frames, count = self.pages(), [], len(self.trace.steps)
        with Progress() as progress:
            for index in self.moment:
                if index in pages:
                    page, main = pages[index], None
                if self.only in (None, index):
                    progress.say(f"Drawing step {index:,} of {count:,}.")
                    if main is None or self.tree_only:
                        main = self.add_scene(Scene([]))
                        self.views[main] = self.moment.best_tree() if self.tree_only else page
                    frames.append(self.frame(main))
                if index == self.only:
                    break
            for main, view in self.views.items():
                progress.say(f"Drawing picture {main:,} of {len(self.scenes):,}.")
                self.scenes[main] = self.scene(view)
        if isinstance(self.problem, HanoiDecomposition) and self.only is None:
            frames += self.moves(self.problem, frames[-1])
        informed = self.trace.strategy.informed
        meanings = MEANINGS if informed else MEANINGS | DEPTH_FIRST_MEANINGS
        used = {value for frame in frames for value in frame.changes.values()}
        return Story(
            title_of(self.trace.strategy, self.trace.options),
            self.scenes,
            frames,
            columns=("Children", "F" if informed else "arc"),
            chips_title="Expanded",
            code=list(self.code),
            legend=[(look, meaning) for look, meaning in meanings.items() if look in used],
            split=0.7 if frames[0].side is None else 0.63,
        )

    def add_scene(self, scene: Scene) -> int:
        self.scenes.append(scene)
        return len(self.scenes) - 1

    def frame(self, main: int) -> Frame:
        moment, step, view = self.moment, self.moment.step, self.views[main]
        looks, side = moment.looks(view, self.unseen, self.tree_only), None
        view.notes.update(value for key, value in looks.items() if key.endswith("n"))
        if self.road_map:
            side = 0
            looks |= self.road_map.looks(moment.best_arcs(), step.kind == "expand" and step.node)
        elif isinstance(self.problem, HanoiDecomposition):
            task = step.node
            words = f"{task}: {counted(task.discs, 'disc')} from {task.source} to {task.target}"
            side = self.add_scene(pegs(task.source * task.discs, words))
        for key, value in looks.items():
            self.changes.set(key, value)
        done = self.trace.order[max(0, step.expanded - CHIPS) : step.expanded]
        earlier = [["bare", f"{step.expanded - CHIPS:,} more"]] * (step.expanded > CHIPS)
        return Frame(
            step.sentence,
            self.changes.frame(),
            main,
            side,
            moment.rows(),
            chips=earlier + [["closed", moment.name(node)] for node in done],
            lines=[line for line, kinds in enumerate(self.code.values()) if step.kind in kinds],
            counts=f"expanded {step.expanded:,}   generated {step.generated:,}",
        )

    def scene(self, view: View) -> Scene:
        """A still has no small panel, so the map goes beside the graph."""
        scene = view.scene(STILL if self.only is not None and not self.road_map else PANEL)
        if view.cut:
            scene.caption = "Only the top of the tree is shown"
        elif not self.tree_only and len(view.nodes) < len(self.known):
            scene.caption = (
                f"{len(view.nodes)} of the {len(self.known):,} nodes that the search meets"
            )
        return beside(self.scenes[0], scene) if self.road_map and self.only is not None else scene

    def moves(self, tower: HanoiDecomposition, last: Frame) -> Iterator[Frame]:
        """After the solution come its leaves, from left to right: the moves."""
        tree = self.trace.result.tree
        if not tree or tree.cost > MOST_MOVES:
            return
        keys = {node: f"v{place}" for place, node in enumerate(self.views[last.main].nodes)}
        positions = (tower.moves(tree).path or [])[1:]
        for count, (task, position) in enumerate(zip(tree.leaves(), positions, strict=True), 1):
            self.changes.flash(keys.get(task, "unseen"), "current")
            move = f"Move {count} of {len(positions)}"
            words = f"{move}: the leaf {task} takes a disc from {task.source} to {task.target}."
            side = self.add_scene(pegs(position, move))
            yield replace(last, sentence=words, changes=self.changes.frame(), side=side)
