"""Open, the nodes that wait. How new nodes are merged with old ones decides the strategy."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from heapq import heappop, heappush
from math import inf
from typing import Any

from .node import Node
from .validation import brief, require_choice

Priority = Callable[[Node], float]
TIES = ("oldest", "newest", "alphabetical")
Ties = str | Callable[[Node], Any]  # one of TIES, or a key by which to sort tied nodes


def alphabetical(node: Node) -> Any:
    """Words without regard to case, and numbers by size, so that 9 comes before 10."""
    state = node.state
    return (0, state) if isinstance(state, int | float) else (1, str(state).casefold())


class Frontier:
    """Iterating takes the nodes one by one, while `merge` adds more."""

    def __init__(self, ties: Ties = "oldest") -> None:
        if not callable(ties):
            require_choice("ties", ties, TIES)
        self.newest_first = ties == "newest"
        self.tie_key = ties if callable(ties) else alphabetical if ties == "alphabetical" else None
        self.size = 0
        self.cut = False  # whether a way was given up that might have led to a goal

    def merge(self, new: list[Node]) -> Sequence[Node]:
        """Add the new nodes, and return any nodes that are dropped."""
        raise NotImplementedError

    def __iter__(self) -> Iterator[Node]:
        raise NotImplementedError

    def place(self, node: Node, step: int, arrival: int) -> tuple[Any, ...]:
        """A key that sorts nodes as they will be taken. Only traces need it."""
        return node.f, *self.tie(node, arrival)

    def remove(self, node: Node) -> None:
        """Drop a waiting node. It stays where it is, and is passed over when its turn comes."""
        node.status = "dropped"
        self.size -= 1

    def in_turn(self, siblings: list[Node]) -> list[Node]:
        if self.tie_key:
            return sorted(siblings, key=self.tie_key)
        return siblings[::-1] if self.newest_first else siblings

    def tie(self, node: Node, arrival: int) -> tuple[Any, ...]:
        if self.tie_key:
            return self.tie_key(node), arrival
        return (-arrival if self.newest_first else arrival,)


class Queue(Frontier):
    """Old before new: first in, first out."""

    def __init__(self, ties: Ties = "oldest") -> None:
        super().__init__(ties)
        self.nodes: deque[Node] = deque()

    def merge(self, new: list[Node]) -> Sequence[Node]:
        self.nodes.extend(self.in_turn(new))
        return ()

    def __iter__(self) -> Iterator[Node]:
        while self.nodes:
            yield self.nodes.popleft()

    def place(self, node: Node, step: int, arrival: int) -> tuple[Any, ...]:
        return step, *self.tie(node, arrival)


class Stack(Queue):
    """New before old: last in, first out."""

    def merge(self, new: list[Node]) -> Sequence[Node]:
        self.nodes.extendleft(reversed(self.in_turn(new)))
        return ()

    def place(self, node: Node, step: int, arrival: int) -> tuple[Any, ...]:
        return -step, *self.tie(node, arrival)


class BoundedStack(Stack):
    """A stack that turns away nodes whose f is over a bound, and notes the least such f."""

    def __init__(self, priority: Priority, bound: float, ties: Ties) -> None:
        super().__init__(ties)
        self.priority, self.bound, self.next_bound = priority, bound, inf

    def merge(self, new: list[Node]) -> Sequence[Node]:
        over = []
        for node in reversed(self.in_turn(new)):
            f = node.f = self.priority(node)
            if f <= self.bound:
                self.nodes.appendleft(node)
            else:
                over.append(node)
                if f < self.next_bound:
                    self.next_bound = f
        return over


class PriorityQueue(Frontier):
    """Lowest f first. Nodes of equal f share a bucket, so the heap holds each f only once."""

    def __init__(self, priority: Priority, ties: Ties) -> None:
        super().__init__(ties)
        self.priority = priority
        self.keys: list[Any] = []
        self.buckets: dict[Any, Any] = {}

    def merge(self, new: list[Node]) -> Sequence[Node]:
        priority, buckets, tie_key = self.priority, self.buckets, self.tie_key
        for node in new:
            f = node.f = priority(node)
            key = (f, tie_key(node)) if tie_key else f
            bucket = buckets.get(key)
            if bucket is None:
                buckets[key] = node  # with real costs most stay alone, and a deque is dear
                heappush(self.keys, key)
            elif type(bucket) is Node:
                buckets[key] = deque((bucket, node))
            else:
                bucket.append(node)
        return ()

    def __iter__(self) -> Iterator[Node]:
        keys, buckets = self.keys, self.buckets
        take = deque.pop if self.newest_first else deque.popleft
        while keys:
            bucket = buckets[keys[0]]
            node = bucket if type(bucket) is Node else take(bucket)
            if node is bucket or not bucket:
                del buckets[heappop(keys)]
            yield node

    def lowest(self) -> float:
        """The f of the node that will be taken next, or infinity."""
        while self.keys:
            bucket = self.buckets[self.keys[0]]
            for node in [bucket] if type(bucket) is Node else bucket:
                if node.status == "open":
                    return node.f
            del self.buckets[heappop(self.keys)]
        return inf


class Beam(Frontier):
    """Lowest f first, but only the best few stay. A `strict` beam never goes to a worse node."""

    def __init__(self, priority: Priority, width: int, ties: Ties, strict: bool = False) -> None:
        super().__init__(ties)
        self.priority, self.width, self.strict = priority, width, strict
        self.nodes: list[Node] = []

    def merge(self, new: list[Node]) -> Sequence[Node]:
        better, worse = [], []
        for node in new:
            node.f = self.priority(node)
            if self.strict and node.parent and node.f >= node.parent.f:
                worse.append(node)
            else:
                better.append(node)
        nodes = better[::-1] + self.nodes if self.newest_first else self.nodes + better
        if self.tie_key:
            nodes.sort(key=self.tie_key)
        nodes.sort(key=lambda node: node.f)
        self.nodes, dropped = nodes[: self.width], nodes[self.width :] + worse
        self.cut = self.cut or bool(dropped)
        return dropped

    def __iter__(self) -> Iterator[Node]:
        while self.nodes:
            yield self.nodes.pop(0)


class Merged(Frontier):
    """Open as a plain list, in whatever order the user's `merge(new, old)` gives."""

    def __init__(
        self, merge: Callable[[list[Node], list[Node]], Iterable[Node]], one_per_state: bool
    ) -> None:
        super().__init__()
        self.user_merge, self.one_per_state = merge, one_per_state
        self.by_state: dict[Any, Node] = {}
        self.nodes: list[Node] = []

    def merge(self, new: list[Node]) -> Sequence[Node]:
        offered = self.nodes + new
        answer = self.user_merge(list(new), self.nodes)
        try:
            nodes = list(dict.fromkeys(answer))
        except TypeError:
            nodes = [Node(None)]  # not one of those offered, so it is refused below
        if (kept := set(nodes)).difference(offered):
            raise TypeError(
                f"merge(new, old) must return a list of the nodes it got, not {brief(answer)}."
            )
        dropped = [node for node in offered if node not in kept] if len(kept) < len(offered) else []
        self.cut = self.cut or bool(dropped)
        for node in filter(kept.__contains__, new if self.one_per_state else ()):
            rival = self.by_state.get(node.state)
            if rival and rival in kept:  # of two nodes for one state, the one further back goes
                node, loser = sorted([node, rival], key=nodes.index)
                nodes.remove(loser)
                dropped.append(loser)
            self.by_state[node.state] = node
        self.nodes = nodes
        return dropped

    def __iter__(self) -> Iterator[Node]:
        while self.nodes:
            yield self.nodes.pop(0)
