"""The steps of a search as a student would write them down, worked out from its events."""

from bisect import insort
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import count
from typing import Any, NamedTuple

from .events import Backtrack, Begin, Candidate, Event, Expansion, Goal, Stop
from .frontiers import Merged
from .node import Node

OPEN_KEPT = 50  # nodes of Open per step, so that memory grows only with the number of steps
Entry = tuple[Any, int, Node]  # the place in Open, a number that no other entry has, and the node


class Child(NamedTuple):
    """A successor and its fate: "added", "replaces", "reopens", "skipped" or "dropped"."""

    node: Node
    fate: str
    rival: Node | None = None  # under the visited check, the node that had this state before


@dataclass(frozen=True, slots=True)
class Step:
    """One step, and how things stand after it.

    `kind` is "begin", "expand", "goal", "candidate", "stop", "backtrack" or "end".
    """

    kind: str
    node: Node | None
    taken: bool  # whether this step took the node from Open
    from_goal: Container[Node]  # the nodes of a search that runs backwards
    children: Sequence[Child]  # at "begin" the roots; at "backtrack" the node with its new f
    dropped: Sequence[Node]  # older nodes that left Open without being taken
    open: Sequence[Node]  # the front of Open, next node first
    open_size: int
    expanded: int
    generated: int
    round: Begin

    @property
    def backward(self) -> bool:
        return self.node in self.from_goal


class Waiting:
    """Open in order. Only its front is kept sorted; the rest lies in a heap."""

    def __init__(self) -> None:
        self.entries: dict[Node, Entry] = {}
        self.front: list[Entry] = []
        self.rest: list[Entry] = []

    def add(self, entry: Entry) -> None:
        self.entries[entry[2]] = entry
        insort(self.front, entry)
        if len(self.front) > OPEN_KEPT or (self.rest and self.rest[0] < self.front[-1]):
            heappush(self.rest, self.front.pop())

    def remove(self, node: Node) -> bool:
        """Whether the node was waiting. If it lies in the heap, it is passed over later."""
        entry = self.entries.pop(node, None)
        if entry and self.front and entry <= self.front[-1]:
            self.front.remove(entry)
        return entry is not None

    def first(self) -> list[Node]:
        while self.rest and len(self.front) < OPEN_KEPT:
            if (entry := heappop(self.rest))[2] in self.entries:
                self.front.append(entry)
        return [node for _, _, node in self.front]


class Replay:
    """Keeps Open and Closed up to date while the events pass by."""

    def __init__(self, events: Sequence[Event], fronts: Mapping[int, Sequence[Node]]) -> None:
        self.events, self.fronts = events, fronts
        self.arrivals = count()
        self.now = self.expanded = self.generated = 0

    def steps(self, ends: bool) -> Iterator[Step]:
        for now, event in enumerate(self.events):
            self.now = now
            match event:
                case Begin():
                    yield self.begin(event)
                case Goal(node):
                    yield self.found("goal", node)
                case Candidate(node):
                    yield self.found("candidate", node)
                case Stop(node):
                    if self.take(node):
                        yield self.step("stop", node, True)
                case Backtrack():
                    yield self.backtrack(event)
                case _:
                    yield self.expand(event)
        if ends:
            yield self.step("end")

    def begin(self, event: Begin) -> Step:
        self.round = event
        self.open = Waiting()
        self.arrived: dict[Node, int] = {}
        self.closed: set[Node] = set()
        self.backward = set(event.backward_roots)
        self.latest: dict[tuple[bool, Any], Node] = {}
        roots = [*event.roots, *event.backward_roots]
        for root in roots:
            self.add(root)
        self.generated += len(roots)
        return self.step("begin", children=[Child(root, "added") for root in roots])

    def found(self, kind: str, node: Node) -> Step:
        left_in_open = self.round.goal_test == "generate" or bool(self.round.backward_roots)
        return self.step(kind, node, not left_in_open and self.take(node))

    def expand(self, event: Expansion) -> Step:
        node, moves, kept, dropped = event
        taken, children = self.take(node), []
        lost, unmatched = set(dropped), list(reversed(kept))
        for action, state, cost in moves:
            g = node.g + cost
            visited = self.round.loop_check in ("visited", "unknown")
            rival = self.latest.get((node in self.backward, state)) if visited else None
            if unmatched and unmatched[-1].state == state and unmatched[-1].g == g:
                child = unmatched.pop()
                children.append(Child(child, self.admit(child, rival, lost), rival))
            else:
                children.append(
                    Child(Node(state, node, action, g, node.depth + 1), "skipped", rival)
                )
        self.expanded += 1
        self.generated += len(moves)
        older = [loser for loser in dropped if self.open.remove(loser)]
        return self.step("expand", node, taken, children, older)

    def admit(self, child: Node, rival: Node | None, lost: set[Node]) -> str:
        if child.parent in self.backward:
            self.backward.add(child)
        if child in lost:
            return "skipped" if rival in self.open.entries and rival not in lost else "dropped"
        self.add(child)
        if rival and self.open.remove(rival):
            return "replaces"
        return "reopens" if rival in self.closed else "added"

    def backtrack(self, event: Backtrack) -> Step:
        for node in event.forgotten:
            self.open.remove(node)
        self.closed.discard(event.node)
        self.add(event.successor, like=event.node)
        again = [Child(event.successor, "added")]
        return self.step("backtrack", event.node, False, again, event.forgotten)

    def add(self, node: Node, like: Node | None = None) -> None:
        serial = next(self.arrivals)
        arrival = self.arrived[node] = self.arrived[like] if like else serial
        self.open.add((self.round.frontier.place(node, self.now, arrival), serial, node))
        self.latest[node in self.backward, node.state] = node

    def take(self, node: Node) -> bool:
        self.closed.add(node)
        return self.open.remove(node)

    def step(
        self,
        kind: str,
        node: Node | None = None,
        taken: bool = False,
        children: Sequence[Child] = (),
        dropped: Sequence[Node] = (),
    ) -> Step:
        if isinstance(self.round.frontier, Merged):
            front = self.fronts[self.now]
        else:
            front = self.open.first()
        standing = front, len(self.open.entries), self.expanded, self.generated, self.round
        return Step(kind, node, taken, self.backward, children, dropped, *standing)
