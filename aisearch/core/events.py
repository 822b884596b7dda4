"""What a strategy reports as it works. Results, traces and pictures are all made from these."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from .frontiers import Frontier
from .node import Node
from .problem import Move

# A node, its moves, the children that passed the loop check, and the nodes that Open dropped.
# It is a plain tuple because there is one for every expansion.
Expansion = tuple[Node, Sequence[Move], Sequence[Node], Sequence[Node]]


@dataclass(slots=True)
class Begin:
    """A search begins, or a new round of one."""

    frontier: Frontier
    roots: Sequence[Node]
    loop_check: str
    goal_test: str = "expand"
    bound: float | None = None
    backward_roots: Sequence[Node] = ()


@dataclass(slots=True)
class Goal:
    """A solution."""

    node: Node


@dataclass(slots=True)
class Candidate:
    """A path to a goal that may yet be beaten."""

    node: Node


@dataclass(slots=True)
class Stop:
    """A node is taken from Open, but a bound forbids expanding it."""

    node: Node


@dataclass(slots=True)
class Backtrack:
    """A node's children are forgotten, and it returns to Open with a higher f."""

    node: Node
    forgotten: Sequence[Node]
    successor: Node  # the same node, with the new f


Event = Expansion | Begin | Goal | Candidate | Stop | Backtrack
Events = Iterator[Event]
