"""Graphviz's DOT language. pydot would take two minutes over 100,000 edges, so Lark parses it."""

import re
from functools import cache
from itertools import pairwise, product
from typing import Any

from lark import Lark, Token, UnexpectedInput

from ..core.limits import Progress
from .edges import Edge, Listing, Weight, is_cost, require_few

QUOTED = r'"(?:[^"\\]|\\[\s\S])*"'
ID = rf"{QUOTED}|[\d.]+[eE][-+]\d+|(?:[\w.]|[^\s!-~])+|-[\d.]+|<(?:[^<>]|<[^<>]*>)*>"
GRAMMAR = rf"""
    start: "strict"i? (GRAPH | DIGRAPH) [ID] block
    block: "{{" _statements? "}}"
    _statements: (chain | defaults | setting)+
    chain: _end (ARROW _end)* ATTRIBUTES*
    _end: ID _port? | _subgraph? block
    _port: _PORT _PORT?
    _subgraph: "subgraph"i name?
    name: ID
    setting: ID "=" ID
    defaults: (GRAPH | NODE | EDGE) ATTRIBUTES+
    GRAPH: "graph"i
    DIGRAPH: "digraph"i
    NODE: "node"i
    EDGE: "edge"i
    ARROW: "->" | "--"
    ID: /{ID}/
    _PORT: /:\s*(?:{ID})/
    ATTRIBUTES: /\[(?:{QUOTED}|[^\]"])*\]/
    %ignore /(?:[\s;]|\/\/.*|#.*|\/\*[\s\S]*?\*\/)+/
"""
_attributes = re.compile(rf"/\*[\s\S]*?\*/|//.*|({ID})\s*=\s*({ID})|([^\s,;\[\]])").findall


@cache
def _parser() -> Lark:
    return Lark(GRAMMAR, parser="lalr")


def dot_listing(text: str, weight: Weight) -> Listing:
    edges: list[Edge] = []

    def walk(block: Any, defaults: dict[str, str]) -> dict[str, None]:
        """Add the block's edges, and return its nodes."""
        nodes: dict[str, None] = {}
        for statement in block.children:
            tokens = [part for part in statement.children if isinstance(part, Token)]
            if statement.data == "defaults" and tokens[0].type == "EDGE":
                defaults = defaults | _settings(tokens)
            elif statement.data == "chain":
                ends = []
                for part in statement.children:
                    if not isinstance(part, Token):
                        ends += [list(walk(part, defaults))] if part.data == "block" else []
                    elif part.type == "ID":
                        ends.append([_unquoted(part)])
                nodes.update((node, None) for end in ends for node in end)
                arrows = [token for token in tokens if token.type == "ARROW"]
                settings = defaults | _settings(tokens) if arrows else {}
                for arrow, (sources, targets) in zip(arrows, pairwise(ends), strict=True):
                    require_few(len(edges) + len(sources) * len(targets), "edges")
                    if "invis" not in settings.get("style", ""):  # such edges only steer the layout
                        pairs = product(sources, targets)
                        edges.extend(_edge(arrow, *pair, settings, weight) for pair in pairs)
        return nodes

    try:
        return Listing(edges, walk(_parsed(text).children[-1], {}))
    except UnexpectedInput as error:
        line = error.line if error.line > 0 else text.count("\n") + 1
        raise ValueError(
            f"Line {line}: this is not DOT. Check the brackets, and put double quotes round "
            "names that hold spaces or punctuation."
        ) from None
    except RecursionError:
        raise ValueError("These subgraphs are nested too deeply.") from None


def _parsed(text: str) -> Any:
    parser = _parser().parse_interactive(text)
    token = None
    with Progress() as progress:
        for count, token in enumerate(parser.iter_parse()):
            if count % 4096 == 0:
                progress.say(f"Reading: line {token.line:,}.")
    return parser.feed_eof(token)


def _settings(tokens: list[Token]) -> dict[str, str]:
    settings = {}
    for token in tokens:
        for key, value, stray in _attributes(token) if token.type == "ATTRIBUTES" else ():
            if stray:
                raise ValueError(f"Line {token.line}: write each attribute as name=value: {token}")
            settings[_unquoted(key)] = _unquoted(value).strip()
    return settings


def _edge(arrow: Token, source: str, target: str, settings: dict[str, str], weight: Weight) -> Edge:
    direction = settings.get("dir", "forward" if arrow == "->" else "none")
    ends = (target, source) if direction == "back" else (source, target)
    fields = {k: v for k, v in settings.items() if k in ("label", "xlabel", weight) or is_cost(k)}
    return Edge(arrow.line or 0, *ends, fields, direction in ("forward", "back"))


def _unquoted(text: str) -> str:
    if text.startswith('"'):
        return text[1:-1].replace('\\"', '"').replace("\\\n", "")
    return text[1:-1] if text.startswith("<") else str(text)
