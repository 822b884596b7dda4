"""A node of the search tree: a state, and the way that led to it."""

from __future__ import annotations

from typing import Any

from .problem import State


class Node:
    """One path to a state, held as a link to the parent node. `g` is the path's cost.

    >>> Node("b", Node("a"), "go", 3, 1).path
    ['a', 'b']
    """

    def __init__(
        self,
        state: State,
        parent: Node | None = None,
        action: Any = None,
        g: float = 0,
        depth: int = 0,
    ) -> None:
        self.state = state
        self.parent = parent
        self.action = action
        self.g = g
        self.depth = depth
        self.f: float = 0  # set by a frontier that ranks its nodes
        self.status = "open"  # and later "closed" or "dropped"

    def lineage(self) -> list[Node]:
        """The nodes from the root down to this one."""
        nodes = []
        node: Node | None = self
        while node is not None:
            nodes.append(node)
            node = node.parent
        return nodes[::-1]

    @property
    def path(self) -> list[State]:
        """The states from the start to this one."""
        return [node.state for node in self.lineage()]

    def __repr__(self) -> str:
        return f"Node({self.state!r}, g={self.g})"
