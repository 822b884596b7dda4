"""Loop checks. Each turns a node's moves into children, leaving out those that repeat a state."""

from collections.abc import Callable, Sequence

from .frontiers import Frontier
from .node import Node
from .problem import Move, State
from .validation import require_choice

LOOP_CHECKS = ("none", "parent", "path", "visited")

# Is the way through this parent, at this g, better than the node that reached the state before?
Beats = Callable[[Node, float, Node], bool]


def cheaper(parent: Node, g: float, rival: Node) -> bool:
    return g < rival.g


def shallower(parent: Node, g: float, rival: Node) -> bool:
    return parent.depth + 1 < rival.depth


def newer(parent: Node, g: float, rival: Node) -> bool:
    return rival.status == "open" and rival.parent is not parent


def second_chance(parent: Node, g: float, rival: Node) -> bool:
    return rival.status == "dropped"


class LoopCheck:
    """No check: every move gives a child."""

    name = "none"

    def roots(self, states: Sequence[State]) -> list[Node]:
        return [Node(state) for state in states]

    def banned(self, node: Node) -> Sequence[State] | set[State]:
        return ()

    def children(self, node: Node, moves: Sequence[Move]) -> list[Node]:
        banned, g, depth = self.banned(node), node.g, node.depth + 1
        return [
            Node(state, node, action, g + cost, depth)
            for action, state, cost in moves
            if state not in banned
        ]


class NotParent(LoopCheck):
    """Never undo the last move, and never stay in place."""

    name = "parent"

    def banned(self, node: Node) -> Sequence[State]:
        return (node.state, node.parent.state) if node.parent else (node.state,)


class NotOnPath(LoopCheck):
    """Never return to a state on the node's own path."""

    name = "path"

    def __init__(self) -> None:
        self.path: list[Node] = []
        self.states: set[State] = set()

    def banned(self, node: Node) -> set[State]:
        # Mend the last node's path instead of walking to the root: depth first, little changes.
        path, states, missing = self.path, self.states, [node]
        above = node.parent
        while above and (above.depth >= len(path) or path[above.depth] is not above):
            missing.append(above)
            above = above.parent
        while len(path) > missing[-1].depth:
            states.remove(path.pop().state)
        for ancestor in reversed(missing):
            path.append(ancestor)
            states.add(ancestor.state)
        return states


class NotExpanded(LoopCheck):
    """Never return to a state that has been expanded."""

    name = "visited"

    def __init__(self) -> None:
        self.closed: set[State] = set()

    def banned(self, node: Node) -> set[State]:
        self.closed.add(node.state)
        return self.closed


class FirstVisit(LoopCheck):
    """Each state gets one node: the first that reaches it."""

    name = "visited"

    def roots(self, states: Sequence[State]) -> list[Node]:
        self.reached = dict.fromkeys(states)  # a dict, as a large set takes more memory
        return super().roots(states)

    def children(self, node: Node, moves: Sequence[Move]) -> list[Node]:
        reached, children = self.reached, []
        for action, state, cost in moves:
            if state not in reached:
                reached[state] = None
                children.append(Node(state, node, action, node.g + cost, node.depth + 1))
        return children


class BestVisit(LoopCheck):
    """Each state keeps its best node. A better one replaces it in Open, or re-opens the state."""

    name = "visited"

    def __init__(self, beats: Beats, frontier: Frontier) -> None:
        self.beats, self.frontier = beats, frontier

    def roots(self, states: Sequence[State]) -> list[Node]:
        self.best = {state: Node(state) for state in states}
        return list(self.best.values())

    def children(self, node: Node, moves: Sequence[Move]) -> list[Node]:
        best, beats, so_far = self.best, self.beats, node.g
        by_cost = beats is cheaper  # the usual rule, which is not worth a call
        children: list[Node] = []
        for action, state, cost in moves:
            g = so_far + cost
            rival = best.get(state)
            if rival is not None:
                if g >= rival.g if by_cost else not beats(node, g, rival):
                    continue
                if rival.status == "open" and rival.parent is node:  # by a parallel arc
                    children.remove(rival)
                elif rival.status == "open":
                    self.frontier.remove(rival)
            child = best[state] = Node(state, node, action, g, node.depth + 1)
            children.append(child)
        return children


def choose(loop_check: str, visited: LoopCheck) -> LoopCheck:
    """The check of that name. What "visited" must remember depends on the strategy."""
    require_choice("loop_check", loop_check, LOOP_CHECKS)
    checks = {"none": LoopCheck(), "parent": NotParent(), "path": NotOnPath(), "visited": visited}
    return checks[loop_check]
