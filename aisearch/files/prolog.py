"""Prolog facts such as arc(a, b, 2). The program is read, never run."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..core.validation import brief
from .edges import Edge, Listing, metered
from .estimates import Estimate, is_estimate
from .numerals import is_number

QUOTED = r"""'(?:[^'\\\n]|''|\\.)*+'|"(?:[^"\\\n]|""|\\.)*+\""""
TERM = rf"""{QUOTED}|(?:[^\s,()\[\]'"]|\([^()\[\]]*+\))++"""  # a, 'A b', 2.5, p(1, 2) or (1, 2)

_comment_or_quote = re.compile(rf"({QUOTED})|%.*|/\*[\s\S]*?(?:\*/|\Z)")
# A full stop ends a clause, unless it is a decimal point or part of an operator such as =..
_clause = re.compile(rf"\s*+((?:[^.'\"]++|{QUOTED}|(?<=\d)\.(?=\d)|\.\.|['\"])++)(?:\.|\Z)")
_simple = re.compile(rf"(\w+) ?\(\s*({TERM})\s*,\s*({TERM})\s*(?:,\s*({TERM})\s*)?\)\s*").fullmatch
_is_arc = re.compile(r"(arc|edge|move|road|link|connect|succ|next|s$|adj|neighbo)").match


class Clause(NamedTuple):
    line: int
    name: str
    arguments: Sequence[str]  # none unless they are two or three plain terms
    body: str  # empty for a fact


def prolog_listing(text: str, wanted: str | int | None) -> Listing:
    """`wanted` names the facts that are the arcs, where there is a choice."""
    predicates = _predicates(text)
    name = _arc_name(predicates) if wanted is None else str(wanted)
    if name not in predicates:
        raise ValueError(f"weight={wanted!r} names no facts. There are {', '.join(predicates)}.")
    mirrored = any(
        _directions(clauses, name) >= ({"back"} if head == name else {"forward", "back"})
        for head, clauses in predicates.items()
    )
    edges = []
    for clause in predicates[name]:
        if clause.body and not _directions([clause], name):
            raise ValueError(
                f"Line {clause.line}: this rule for {name} would have to be run. "
                "Only a rule that mirrors the arcs is understood; write the others as facts."
            )
        if not clause.body:
            source, target, *cost = _constants(clause)
            fields = {"cost": cost[0]} if cost else {}
            edges.append(Edge(clause.line, source, target, fields, not mirrored))
    return Listing(edges)


def prolog_estimates(text: str) -> list[Estimate]:
    predicates = _predicates(text)
    tables = [name for name, clauses in predicates.items() if _gives_numbers(_facts(clauses), 2)]
    names = [name for name in predicates if is_estimate(name)] or tables
    if len(names) != 1:
        found = f"could be {' or '.join(names)}" if names else "are missing"
        raise ValueError(f"The estimates {found}. Write them as facts such as h(a, 3).")
    estimates: list[Estimate] = []
    for clause in predicates[names[0]]:
        if clause.body or len(clause.arguments) != 2:
            raise ValueError(f"Line {clause.line}: an estimate is a fact such as h(a, 3).")
        node, value = _constants(clause)
        estimates.append((clause.line, node, value))
    return estimates


def _predicates(text: str) -> dict[str, list[Clause]]:
    predicates = defaultdict(list)
    for clause in metered(_clauses(text), "clauses"):
        predicates[clause.name].append(clause)
    return dict(predicates)


def _clauses(text: str) -> Iterator[Clause]:
    text = _comment_or_quote.sub(lambda m: m[1] or " " + "\n" * m[0].count("\n"), text).rstrip()
    line, seen = 1, 0
    for match in _clause.finditer(text):
        line, seen = line + text.count("\n", seen, match.start(1)), match.start(1)
        head, body = match[1], ""
        if not (simple := _simple(head)):
            bare = re.sub(QUOTED, "q", head)
            head, _, body = bare.replace("-->", ":-").replace("?-", ":-").partition(":-")
            unended = re.search(r"\)\s+(?!is\b|mod\b)[a-z]\w*\(", bare) and head.strip()
            shape = re.sub(r"\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)", "()", head)
            if unended or not re.fullmatch(r"(\w+ ?(\(+\)+)?)?\s*", shape):
                raise ValueError(
                    f"Line {line}: {brief(match[1].strip())} is not one fact or rule. "
                    "End each with a full stop, and begin a comment with %."
                )
            simple = _simple(head)
        arguments = [term for term in simple.groups()[1:] if term] if simple else []
        if name := head.partition("(")[0].strip():  # a directive has none
            yield Clause(line, name, arguments, body)


def _facts(clauses: Sequence[Clause]) -> list[Sequence[str]]:
    """The arguments of the facts that have no variables."""
    facts = [clause.arguments for clause in clauses if clause.arguments and not clause.body]
    return [terms for terms in facts if not (_is_variable(terms[0]) or _is_variable(terms[1]))]


def _is_variable(term: str) -> bool:
    return term[0].isupper() or term[0] == "_"


def _gives_numbers(facts: Sequence[Sequence[str]], most: int = 3) -> bool:
    """Whether the facts attach numbers to nodes, as h(a, 3) and position(a, 1, 2) do."""
    return bool(facts) and all(
        len(terms) <= most and is_number(terms[1]) and not is_number(terms[0]) for terms in facts
    )


def _arc_name(predicates: dict[str, list[Clause]]) -> str:
    found = {name: _facts(clauses) for name, clauses in predicates.items()}
    names = [
        name
        for name, facts in found.items()
        if facts
        and (_is_arc(name) or not (is_estimate(name) or _gives_numbers(facts)))
        and (_is_arc(name) or len(facts) > 1 or len(predicates[name]) == 1)  # not a base case
    ]
    if usual := [name for name in names if _is_arc(name)]:
        nodes = {term for name in usual for terms in found[name] for term in terms[:2]}
        names = [name for name in names if name in usual or any(t[1] in nodes for t in found[name])]
    if len(names) > 1:
        raise ValueError(
            f"The arcs could be the facts {' or '.join(names)}. Choose with weight={names[0]!r}."
        )
    for name in names or filter(_is_arc, predicates):
        return name
    raise ValueError("No arcs were found. Write them as facts such as arc(a, b) or arc(a, b, 3).")


def _directions(clauses: Sequence[Clause], arc: str) -> set[str]:
    """The ways in which these rules merely pass on an arc: "forward", "back", both or neither."""
    found = set()
    for _, _, head, body in clauses:
        for goal in body.split(";") if body and head else ():
            goal = re.sub(r"\s|,\s*!", "", goal).lstrip("(")
            call = _simple(goal.rstrip(")") + ")")
            if call and call[1] == arc and all(map(_is_variable, head[:2])):
                ways = {(head[0], head[1]): "forward", (head[1], head[0]): "back"}
                found.add(ways.get((call[2], call[3]), ""))
    return found - {""}


def _constants(fact: Clause) -> list[str]:
    """A fact's arguments as text, without their quotes."""
    if not fact.arguments:
        raise ValueError(
            f"Line {fact.line}: this {fact.name} is not like {fact.name}(a, b) or "
            f"{fact.name}(a, b, 3). Put quotes round a name with spaces: 'Big Town'."
        )
    texts = []
    for term in fact.arguments:
        if _is_variable(term):
            raise ValueError(f"Line {fact.line}: {term} is a variable. For a name, write '{term}'.")
        quote = term[0]
        if quote in "'\"":
            term = re.sub(rf"\\([\\'\"])|{quote}({quote})", lambda m: m[1] or m[2], term[1:-1])
        texts.append(term)
    return texts
