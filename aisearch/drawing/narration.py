"""The words that go with a step: why it happens, the lines of pseudocode, and the figures."""

from collections.abc import Sequence

from ..core.frontiers import Beam, Merged, Queue, Stack
from ..core.node import Node
from ..core.result import abridged, counted, number, with_and
from ..core.steps import Child, Step
from ..core.tracing import Trace
from .scene import printable

SUCCESSORS = {
    "none": "children ← all its successors",
    "parent": "children ← successors, less its parent",
    "path": "children ← successors not on its path",
    "visited": "children ← successors not seen before",
    "unknown": "children ← its successors",
}


def listed(names: Sequence[str]) -> str:
    names = [*names[:4], f"{len(names) - 4:,} more"] if len(names) > 5 else names
    return with_and(names)


class Narrator:
    def __init__(self, trace: Trace) -> None:
        self.trace, self.problem, self.rank = trace, trace.problem, trace.rank_name
        self.first = trace.steps[0].round
        self.weight = trace.options.get("weight", 1)
        self.watched = self.first.loop_check == "unknown"
        self.priced = any(c.node.g != c.node.depth for s in trace.steps[:200] for c in s.children)
        self.code = self._code()
        self.line_numbers = {name: index for index, name in enumerate(self.code)}
        self.rounds = self.found = 0
        figures = {
            "f": ["g", "h", "f"],
            "h": ["h"],
            "g": ["g"],
            "": ["depth", "g"][: 1 + self.priced],
        }
        self.columns = ["Seen" if self.watched else "Open", *figures[self.rank]]

    def name(self, node: Node) -> str:
        return printable(self.problem.label(node.state))

    def figures(self, node: Node) -> list[str]:
        """The node's entries under `columns`."""
        if self.rank == "f":
            return [number(node.g), number(self.problem.heuristic(node.state)), number(node.f)]
        return (
            [number(node.f)] if self.rank else [str(node.depth), number(node.g)][: 1 + self.priced]
        )

    def note(self, node: Node) -> str:
        """What is written under the node's name."""
        if self.rank == "f":
            h = self.weight and self.weight * self.problem.heuristic(node.state)
            if node.f in (0, node.g + h):
                return f"{number(node.g)}+{number(h)}={number(node.g + h)}"
            return f"f = {number(node.f)}"
        if self.rank == "h":
            return f"h = {number(self.problem.heuristic(node.state))}"
        return f"g = {number(node.g)}" if self.priced or self.rank else ""

    def _code(self) -> dict[str, str]:
        first, strategy = self.first, self.trace.strategy
        kind, early = strategy.__name__, first.goal_test == "generate"
        code = {"begin": "Open ← [start]", "loop": "while Open is not empty:"}
        code["take"] = "    node ← take the first of Open"
        if kind == "bidirectional":
            code.update(
                begin="Open ← [start] and [goal]", loop="while a cheaper meeting may exist:"
            )
        elif kind == "branch_and_bound":
            code["candidate"] = "    if it is a cheaper goal: best ← node"
            code["stop"] = "    if f ≥ the cost of best: pass it over"
        elif not early:
            code["goal"] = "    if it is a goal: return its path"
        if first.bound is not None and not self.rank:
            code["stop"] = "    if it is at the limit: pass it over"
        code["expand"] = "    " + SUCCESSORS[first.loop_check]
        if first.loop_check == "visited" and self.rank in ("f", "g"):
            code["expand"] = "    children ← new or cheaper successors"
        elif first.loop_check == "visited" and isinstance(first.frontier, Stack | Merged):
            code["expand"] = "    children ← successors not in Closed"
            if "stop" in code:
                code["expand"] = "    children ← new or shallower successors"
        code["merge"] = "    " + strategy.merge.format(**self.trace.options)
        if early:
            code["goal"] = "    if a child is a goal: return its path"
        if kind == "rbfs":
            code["backtrack"] = "    if a lower f waits above: back up"
        if kind == "bidirectional":
            code["candidate"] = "    if the halves meet cheaper: note it"
        if kind in ("iterative_deepening", "ida_star"):
            code["again"] = f"raise the {'bound' if self.rank else 'limit'}, and start again"
        else:
            code["end"] = "return the best path" if "candidate" in code else "give up"
        return code

    def lines(self, step: Step) -> list[int]:
        names = ["take"] * step.taken + [step.kind if step.kind in self.code else "end"]
        if step.kind == "begin" and step.round is not self.first:
            names.append("again")
        if step.kind == "expand" and any(child.fate != "skipped" for child in step.children):
            names.append("merge")
        if step.kind == "end":
            names = ["loop", "end"] if self.trace.result.status != "limit" else []
        return [self.line_numbers[name] for name in names if name in self.code]

    def sentence(self, step: Step) -> str:
        """Call it for each step in turn: it counts rounds and solutions."""
        node = step.node
        if node is None:
            return self._begin(step) if step.kind == "begin" else self._end()
        if step.kind == "expand":
            opening = (
                self._why(step, node) if step.taken else f"Go on, and expand {self.name(node)}"
            )
            return f"{opening}. {self._outcome(step)}"
        if step.kind == "stop":
            reason = f"it is at the limit of {counted(node.depth, 'move')}"
            if self.rank:
                reason = f"with f = {number(node.f)} it cannot beat the bound"
            return f"Take {self.name(node)}: {reason}, so it is not expanded."
        if step.kind == "backtrack":
            f = step.children[0].node.f
            if f == float("inf"):
                return f"Back up from {self.name(node)}: nothing is left below it."
            return (
                f"Back up from {self.name(node)}: a lower f waits elsewhere. "
                f"Forget its children, but remember their best f, {number(f)}."
            )
        path = " → ".join(abridged(node.lineage(), self.name, 9))
        route = f"{path}, {counted(node.depth, 'move')}" + f", cost {number(node.g)}" * self.priced
        if step.kind == "candidate":
            opening = f"Take {self.name(node)}, a goal" if step.taken else "The two halves meet"
            return f"{opening}: {route}. A cheaper path may yet turn up."
        self.found += 1
        solution = "Solved" if self.found == 1 else f"Solution {self.found}"
        if step.taken:
            return f"{self._why(step, node)}, and it is a goal. {solution}: {route}."
        if step.round.goal_test == "generate":
            return f"{self.name(node)} is a goal, noticed as it is generated. {solution}: {route}."
        return (
            f"Your function returns {route}."
            if self.watched
            else f"Nothing can beat it. {solution}: {route}."
        )

    def _begin(self, step: Step) -> str:
        self.rounds += 1
        roots, bound = listed([self.name(root) for root in step.round.roots]), step.round.bound
        if step.round.backward_roots:
            goals = listed([self.name(root) for root in step.round.backward_roots])
            return f"Search forwards from {roots}, and backwards from {goals}."
        if bound is None:
            return f"Start with {roots} in Open."
        limit = (
            f"a bound of {number(bound)} on f"
            if self.rank
            else f"a limit of {counted(int(bound), 'move')}"
        )
        if self.rounds == 1:
            opening = "Round 1: start" if "again" in self.code else "Start"
            return f"{opening} from {roots}, with {limit}."
        why = ", the least f that was over the last bound" if self.rank else ""
        return f"Round {self.rounds}: start afresh from {roots}, with {limit}{why}."

    def _end(self) -> str:
        result = self.trace.result
        if self.trace.unfinished:
            return "The search goes on, perhaps for ever, but the record ends here."
        if result.status == "limit" or self.problem.hopeless:
            return result.reason
        if self.watched:
            return "Your function returns no path."
        if self.found:
            return f"No more solutions: the search has ended after finding {self.found}."
        if result.status == "cut off":
            return "Cut off: Open is empty, but nodes were left out that might have led to a goal."
        return "No solution: there is nothing left to try, and no goal was reached."

    def _why(self, step: Step, node: Node) -> str:
        frontier, take = step.round.frontier, f"Take {self.name(node)}"
        if self.watched:
            return f"Your function expands {self.name(node)}"
        if isinstance(frontier, Merged) or not (self.rank or isinstance(frontier, Queue)):
            return f"{take}: the merge put it first in Open"
        if isinstance(frontier, Stack):
            return f"{take}: it is on top of the stack"
        if not self.rank:
            return f"{take}: it has waited longest"
        value = self.note(node)
        if "+" in value:
            value = "f = " + value.replace("+", " + ").replace("=", " = ")
        if step.round.backward_roots:
            take += " going backwards" if step.backward else " going forwards"
        added = {child.node for child in step.children}
        tied = any(other.f == node.f and other not in added for other in step.open[:12])
        return f"{take}: its {value} is {'joint ' * tied or 'the '}lowest in Open"

    def _outcome(self, step: Step) -> str:
        groups: dict[tuple[str, str], list[str]] = {}
        for child in sorted(step.children, key=lambda child: child.fate != "added"):
            groups.setdefault(self._fate(step, child), []).append(self.name(child.node))
        for loser in step.dropped:
            groups.setdefault(("drop", self._why_dropped(step)), []).append(self.name(loser))
        parts = [f"{verb} {listed(names)}{why}" for (verb, why), names in groups.items()]
        text = "; ".join(parts) or "it has no successors"
        return f"{text[0].upper()}{text[1:]}."

    def _fate(self, step: Step, child: Child) -> tuple[str, str]:
        node, fate, rival = child
        if fate == "added":
            return "add", ""
        if fate == "dropped":
            return "drop", self._why_dropped(step)
        if rival and fate in ("replaces", "reopens"):
            verb = "re-open" if fate == "reopens" else "update"
            if self.rank in ("f", "g"):
                return verb, f" (g = {number(node.g)} beats {number(rival.g)})"
            if step.round.bound is not None:
                return verb, f" (depth {node.depth} beats {rival.depth})"
            return "move", " forward in Open"
        if step.round.loop_check == "parent":
            return "skip", " (just came from there)"
        if step.round.loop_check == "path":
            return "skip", " (on the path)"
        return "skip", " (no cheaper than before)" if self.rank in ("f", "g") else " (seen before)"

    def _why_dropped(self, step: Step) -> str:
        frontier = step.round.frontier
        if isinstance(frontier, Beam):
            if not step.open:
                return " (no better than here)"
            return (
                " (not the best)"
                if frontier.width == 1
                else f" (not among the best {frontier.width})"
            )
        bound = step.round.bound
        return " (left out by merge)" if bound is None else f" (f over {number(bound)})"
