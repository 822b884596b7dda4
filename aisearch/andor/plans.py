"""A solution tree read as a plan: we choose at OR nodes, nature or an opponent at AND nodes."""

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random

from ..core.result import Result
from .problem import AndOrProblem
from .tree import Tree, children_first, first_lines


class Plan:
    """What to do, whatever happens.

    >>> from aisearch import and_or_search, problems
    >>> and_or_search(problems.slippery_vacuum(), loops=True).plan
    Suck
    L1: Right
    if the cleaner is on the right then
        Suck
    else
        go to L1
    """

    def __init__(self, problem: AndOrProblem, tree: Tree) -> None:
        self.problem, self.tree = problem, tree
        self._by_node = {part.node: part for part in tree.subtrees() if part.kind != "loop"}

    def after(self, tree: Tree) -> list[Tree]:
        """The parts of the plan that can come next. A loop leads back to where it began."""
        return [self._by_node[t.node] if t.kind == "loop" else t for t in tree.children]

    def turn(self, tree: Tree) -> tuple[str | None, Tree, Sequence[Tree]]:
        """Our action (None if it is not our turn), where it leads, and what may come of that."""
        if tree.kind != "or":
            return None, tree, self.after(tree)
        (chosen,) = self.after(tree)
        outcomes = self.after(chosen) if chosen.kind == "and" else [chosen]
        return self.problem.action(tree.node, chosen.node), chosen, outcomes

    def run(self, seed: int | None = 0) -> Result:
        """Carry the plan out once, with a seeded die for nature. `draw_solution` can show it.

        >>> from aisearch import and_or_search, problems
        >>> and_or_search(problems.slippery_vacuum(), loops=True).plan.run(seed=0).actions
        ['Suck', 'Right', 'Right', 'Suck']
        """
        die, tree = Random(seed), self.tree
        path, actions = [tree.node], []
        cost: float = 0
        while tree.children:
            action, chosen, outcomes = self.turn(tree)
            place = die.randrange(len(outcomes)) if chosen.kind == "and" else 0
            cost += tree.costs[0] if tree.kind == "or" else 0
            cost += chosen.costs[place] if chosen.kind == "and" else 0
            tree = outcomes[place]
            path.append(tree.node)
            actions.append(action or "wait")
            if len(path) > 1_000_000:
                return Result(
                    "limit", reason="The die did not let the plan end in a million turns."
                )
        return Result("solved", path, actions, cost, label=self.problem.label)

    def lines(self) -> Iterator[str]:
        """The plan as a program. A part that is needed twice is written once, under a label."""
        return (line for line, _ in self.program())

    def program(self) -> Iterator[tuple[str, Tree | None]]:
        """Each line, and the part of the plan that begins there, if one does."""
        uses = Counter([id(self.tree)])
        for tree in children_first([self.tree], lambda tree: self.turn(tree)[2]):
            uses.update(map(id, self.turn(tree)[2]))
        labels: dict[int, str] = {}
        stack: list[tuple[Tree | str, str]] = [(self.tree, "")]
        while stack:
            item, indent = stack.pop()
            if isinstance(item, str) or not item.children:
                yield (indent + item, None) if isinstance(item, str) else (indent + "done", item)
                continue
            action, chosen, outcomes = self.turn(item)
            if id(item) in labels:
                yield f"{indent}go to {labels[id(item)]}", None
                continue
            label = ""
            if uses[id(item)] > 1 and (outcomes[1:] or outcomes[0].children):
                labels[id(item)] = f"L{len(labels) + 1}"
                label = f"{labels[id(item)]}: "
            yield f"{indent}{label}{action or 'wait'}", item
            if outcomes[1:]:
                for place, outcome in reversed(list(enumerate(outcomes))):
                    test = f"if {self.problem.action(chosen.node, outcome.node)} then"
                    test = "else" if place == len(outcomes) - 1 else "else " * (place > 0) + test
                    stack += [(outcome, indent + "    "), (test, indent)]
            elif outcomes[0].children:
                stack.append((outcomes[0], indent))

    def __repr__(self) -> str:
        return first_lines(self.lines())
