"""Practice: the student is the algorithm, and clicks the node that comes next."""

from typing import Any

from ..core.frontiers import Stack
from ..core.node import Node
from ..core.problem import Problem, State
from ..core.result import number
from ..core.strategy import Strategy, resolve
from ..core.tracing import Trace
from ..drawing.painter import Drawing
from ..drawing.path_story import path_story
from ..drawing.pictures import still
from ..drawing.space_view import PAGE, SpaceView, whole_space
from ..drawing.story import Story, values_after
from ..problems import Maze
from .and_or_referee import AndOrReferee
from .explorer import FIRST_STEPS
from .player import Stage


class PathReferee:
    """A pick is right if the strategy makes it too, once its ties go the student's way."""

    def __init__(self, problem: Problem, strategy: Strategy[Any], options: dict[str, Any]) -> None:
        arcs = None if isinstance(problem, Maze) else whole_space(problem)
        if not arcs or len(arcs) > 60:
            raise ValueError("Practice needs a graph of at most 60 nodes, so that all can be read.")
        self.problem, self.strategy, self.options, self.arcs = problem, strategy, options, arcs
        check = (strategy.options | options).get("loop_check")
        self.question = f"Which node is taken next? ({strategy.title}, loop check {check})"
        self.states = {f"s{index}": state for index, state in enumerate(arcs)}
        self.trace = self._trace([])

    def _trace(self, picks: list[list[State]]) -> Trace:
        """The search, with its ties going to the nodes at the ends of these paths."""

        def picked_first(node: Node) -> int:
            return picks.index(node.path) if node.path in picks else len(picks)

        free = "ties" in self.strategy.options and "ties" not in self.options
        ties = {"ties": picked_first} if free else {}
        return self.strategy.trace(self.problem, max_steps=FIRST_STEPS, **self.options, **ties)

    def story(self) -> Story:
        return path_story(self.trace, view=SpaceView(self.problem, self.arcs, PAGE))

    def asks(self, index: int) -> bool:
        return self.trace.steps[index].taken

    def objection(self, index: int, key: str) -> str:
        """Why the pick is not step `index`. If it is, the trace follows it and this gives ""."""
        state, steps = self.states[key], self.trace.steps
        past = [step for step in steps[:index] if step.round is steps[index].round]
        picks = [step.node.path for step in past if step.taken and step.node]
        met = [child.node for step in past for child in step.children if child.node.state == state]
        for node in met:
            trace = self._trace([*picks, node.path])
            taken = [
                step.node.path for step in trace.steps[: index + 1] if step.taken and step.node
            ]
            if taken[-len(picks) - 1 :] == [*picks, node.path] and trace.steps[index].taken:
                self.trace = trace
                return ""
        name, best = self.problem.label(state), steps[index].node
        waiting = next((node for node in steps[index - 1].open if node.state == state), None)
        if waiting and best:
            return self._contrast(waiting, best, isinstance(steps[index].round.frontier, Stack))
        if any(path[-1] == state for path in picks):
            return f"{name} has been taken already, and is not in Open."
        return (
            f"{name} {'was dropped' if met else 'has not been reached yet'}, so it is not in Open."
        )

    def _contrast(self, picked: Node, best: Node, stack: bool) -> str:
        name, other = self.problem.label(picked.state), self.problem.label(best.state)
        if stack and picked.parent is not best.parent:
            return f"{name} lies under {other}, which joined the stack later."
        if not stack and self.trace.rank_name and picked.f != best.f:
            rank = self.trace.rank_name
            return f"{name} has {rank} = {number(picked.f)}, but {other} has {number(best.f)}."
        if picked.parent is best.parent or self.trace.rank_name:
            return f"{name} ties with {other}, and here the tie goes to {other}."
        return f"{name} is behind {other} in Open."


class Practice(Stage):
    """`right` counts the steps that were found at the first try, out of `asked`."""

    def __init__(self, problem: Any, strategy: Strategy[Any], options: dict[str, Any]) -> None:
        super().__init__()
        self.strategy, self.options = strategy, options
        self.right = self.asked = self.seed = 0
        self.begin(problem)

    def begin(self, problem: Any) -> None:
        referee = PathReferee if isinstance(problem, Problem) else AndOrReferee
        self.referee = referee(problem, self.strategy, self.options)
        self.step, self.missed = 0, False
        self.advance("")

    def advance(self, praise: str) -> None:
        """Play on until there is something to choose."""
        self.story = self.referee.story()
        self.last, answered = len(self.story.frames) - 1, self.step
        while self.step < self.last and not self.referee.asks(self.step + 1):
            self.step += 1
        told = [self.story.frames[index].sentence for index in sorted({answered, self.step})]
        self.say(" ".join([praise, *told]).strip())

    def say(self, words: str) -> None:
        frame = self.story.frames[self.step]
        frame.sentence = f"{words} {self.referee.question}" if self.step < self.last else words
        frame.counts = f"{self.story.title}: {self.right} of {self.asked} right at the first try"
        buttons = [("another", "Another one")]
        self.present(self.story, step=self.step, quiz=True, hint=" ", buttons=buttons)

    def on_message(self, message: dict[str, Any]) -> None:
        if message["action"] == "another":
            from ..homework.variants import fresh_problem

            self.seed += 1
            self.begin(fresh_problem(f"{self.model_id} {self.seed}", self.strategy, **self.options))
        elif message["action"] == "pick" and self.step < self.last:
            objection = self.referee.objection(self.step + 1, message["pick"])
            self.asked += not self.missed
            self.right += not self.missed and not objection
            self.missed = bool(objection)
            if objection:
                self.say(f"✗ {objection}")
            else:
                self.step += 1
                self.advance("✓")

    def still(self) -> Drawing:
        frames = self.story.frames[: self.step + 1]
        values = values_after(frames)
        return still(
            self.story.scenes[frames[-1].main], values, "practice", words=frames[-1].sentence
        )


def practice(problem: Any, strategy: Any, **options: Any) -> Practice:
    """Be the algorithm: click the node that comes next, and learn why if you are wrong.

    Any node that a tie rule could choose is accepted, unless you name a rule with `ties`.

    >>> from aisearch import astar, problems
    >>> practice(problems.romania(), astar)
    <Practice: A*>
    """
    strategy, preset = resolve(strategy)
    strategy.check(problem, options)
    return Practice(problem, strategy, preset | options)
