"""Graphviz's DOT language. pydot would take two minutes over 100,000 edges, so it is read here."""

import re
from collections.abc import Iterator
from itertools import accumulate, product

from .edges import Edge, Listing, Weight, is_cost, metered

QUOTED = r'"(?:[^"\\]|\\[\s\S])*+"'
NAME = rf"{QUOTED}|[\d.]++[eE][-+]\d+|(?:[\w.]++|[^\s!-~])++|-[\d.]+|<(?:[^<>]|<[^<>]*>)*+>"
COMMENT = r"//.*|#.*|/\*[\s\S]*?(?:\*/|\Z)"
GAP = rf"(?:[\s;]++|{COMMENT}|:\s*(?:{NAME}))*+"  # a port, as in a:north, only steers the layout

_words = re.compile(rf'({GAP})(->|--|{NAME}|\[(?:{QUOTED}|[^\["\]]++)*+\]|.|\Z)').findall
_pairs = re.compile(rf"{COMMENT}|({NAME})\s*=\s*({NAME})|([^\s,;\[\]])[\s\S]*").findall
_is_name = re.compile(NAME).fullmatch


def dot_listing(text: str, weight: Weight) -> Listing:
    reader, nodes = Reader(text, weight), list[str]()
    try:
        edges = list(metered(reader.graph(nodes)))
    except RecursionError:
        raise ValueError("These subgraphs are nested too deeply.") from None
    return Listing(edges, nodes)


class Reader:
    """A method for each part of the language. Those with edges yield them, and add to `nodes`."""

    def __init__(self, text: str, weight: Weight) -> None:
        found, self.weight = _words(text), weight
        # The next word is the last in this list, and "" is the end of the text.
        self.words = ["", *(word for _, word in reversed(found))]
        self.lines = [*accumulate((gap + word).count("\n") for gap, word in found)]

    @property
    def line(self) -> int:
        """Where the next word ends."""
        return self.lines[min(-1, 1 - len(self.words))] + 1

    def take(self, *wanted: str) -> str:
        """The next word if it is one of these, and otherwise ""."""
        return self.words.pop() if self.words[-1].lower() in wanted else ""

    def require(self, found: object) -> None:
        if not found:
            raise ValueError(
                f"Line {self.line}: this is not DOT. Check the brackets, and put double quotes "
                "round names that hold spaces or punctuation."
            )

    def name(self) -> str:
        self.require(_is_name(self.words[-1]))
        return _unquoted(self.words.pop())

    def graph(self, nodes: list[str]) -> Iterator[Edge]:
        self.take("strict")
        self.require(self.take("graph", "digraph"))
        yield from self.block(nodes, {})
        self.require(not self.words[-1])

    def block(self, nodes: list[str], defaults: dict[str, str]) -> Iterator[Edge]:
        if self.words[-1] != "{":
            self.name()
        self.require(self.take("{"))
        while not self.take("}"):
            if kind := self.take("graph", "node", "edge"):
                settings = self.attributes()
                defaults = defaults | settings if kind.lower() == "edge" else defaults
            elif self.words[-2] == "=":
                self.name(), self.take("="), self.name()
            else:
                yield from self.chain(nodes, defaults)

    def chain(self, nodes: list[str], defaults: dict[str, str]) -> Iterator[Edge]:
        """Such as a -> {b c} -> d, e [label=3], or one node or subgraph alone."""
        line, ends, arrows = self.line, [list[str]()], []
        while True:
            if self.take("subgraph") or self.words[-1] == "{":
                yield from self.block(ends[-1], defaults)
            else:
                ends[-1].append(self.name())
            if arrow := self.take("->", "--"):
                arrows.append(arrow)
                ends.append([])
            elif not self.take(","):
                break
        settings = defaults | self.attributes()
        nodes += [node for end in ends for node in end]
        if "invis" in settings.pop("style", ""):  # such edges only steer the layout
            return
        stated = settings.pop("dir", "")
        for arrow, sources, targets in zip(arrows, ends, ends[1:], strict=False):
            direction = stated or ("forward" if arrow == "->" else "none")
            for pair in product(sources, targets):
                source, target = pair[::-1] if direction == "back" else pair
                yield Edge(line, source, target, settings, direction in ("forward", "back"))

    def attributes(self) -> dict[str, str]:
        """Those that bear on an edge's cost or direction."""
        settings = {}
        while len(self.words[-1]) > 1 and self.words[-1][0] == "[":
            for key, value, stray in _pairs(self.words[-1]):
                if stray:
                    raise ValueError(f"Line {self.line}: write each attribute as name=value.")
                key = _unquoted(key)
                if key in ("label", "xlabel", "dir", "style", self.weight) or is_cost(key):
                    settings[key] = _unquoted(value).strip()
            self.words.pop()
        return settings


def _unquoted(text: str) -> str:
    if text[:1] == '"':
        return text[1:-1].replace('\\"', '"').replace("\\\n", "")
    return text[1:-1] if text[:1] == "<" else text
