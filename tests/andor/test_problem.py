"""The ways of stating an AND/OR problem, and the errors for bad ones."""

from math import nan

import pytest

import aisearch as ai
from aisearch import AndOrProblem


@pytest.mark.parametrize(
    ("parts", "error", "words"),
    [
        (("xor", [("g", 1)]), ValueError, "kind 'xor'"),
        ((None, [("g", 1)]), ValueError, "kind None"),
        (("and", []), ValueError, "AND node 'a' has no children"),
        (("or", {}), ValueError, "OR node 'a' has no children"),
        (("or", [("g", -1)]), ValueError, "a>g costs -1"),
        (("or", {"g": nan}), ValueError, "a>g costs nan"),
        (("or", {"g": "1"}), TypeError, "a>g costs '1'"),
        (("or", [(["g"], 1)]), TypeError, "Use a tuple"),
        (("or", "g"), TypeError, "'a' expands to"),
        (["g"], TypeError, "'a' expands to"),
    ],
)
def test_bad_parts_get_a_clear_error(parts, error, words):
    with pytest.raises(error, match=words):
        AndOrProblem.from_dict({"a": parts}, "a", [])
    for solve in ai.ao_star, ai.and_or_search:
        with pytest.raises(error, match=words):
            solve(AndOrProblem("a", lambda node: parts, lambda node: node == "g"))


def test_a_function_must_give_costs():
    with pytest.raises(TypeError, match=r"pair \(child, cost\)"):
        ai.ao_star(AndOrProblem("a", lambda node: ("or", ["bc"]), lambda node: False))


@pytest.mark.parametrize(
    "parts",
    [
        ("and", {"b": 1, "c": 1}),
        ("AND", ["b", "c"]),
        ["And", [["b", 1], ["c", 1]]],
        ("and", (("b", 1), "c")),
        ("and", {"c", "b"}),
    ],
)
def test_children_may_be_written_in_any_usual_way(parts):
    problem = AndOrProblem.from_dict({"a": parts}, "a", {"b", "c"})
    assert ai.ao_star(problem).tree.brief() == "a → and(b, c)" and ai.ao_star(problem).cost == 2


def test_a_pair_that_is_a_node_is_not_taken_for_a_child_and_a_cost():
    problem = AndOrProblem.from_dict({(0, 0): ("or", [(0, 5)])}, (0, 0), [(0, 5)])
    assert ai.ao_star(problem).cost == 1


def test_misspelt_names_are_met_with_the_closest():
    graph = {"cake": ("and", ["flour", "eggs"])}
    with pytest.raises(ValueError, match="start 'Cake'.*'cake'"):
        AndOrProblem.from_dict(graph, "Cake", ["flour"])
    with pytest.raises(ValueError, match="goal 'egg'.*'eggs'"):
        AndOrProblem.from_dict(graph, "cake", ["egg"])
    with pytest.raises(ValueError, match="'cak'.*'cake'"):
        AndOrProblem.from_dict(graph, "cake", ["eggs"], {"cak": 1})
    with pytest.raises(ValueError, match="no value for 'cake'"):
        AndOrProblem.from_dict(graph, "cake", ["eggs"], {"eggs": 0})
    with pytest.raises(ValueError, match="gives -1 for 'cake'"):
        AndOrProblem.from_dict(graph, "cake", ["eggs"], {"cake": -1})


@pytest.mark.parametrize(
    ("rules", "facts"),
    [
        ("a if b; a if c; b if d and e; c if x", ["d", "e"]),
        ("\n  a IF b or c.\n\n  b if d, e.\n  c if x.\n  d. e.", []),
        (["a if b", "a if c", "b if d, and e", "c if x", "e"], "d"),
    ],
)
def test_rules(rules, facts):
    problem = AndOrProblem.from_rules(rules, facts)
    assert ai.and_or_search(problem).tree.brief() == "a → b → and(d, e)"
    assert not ai.ao_star(problem.between("c"))


def test_a_rule_may_name_things_with_spaces_and_brackets():
    rules = "on(a, b) if clear(a), iffy sand; on(a, b) if magic"
    problem = AndOrProblem.from_rules(rules, ["clear(a)", "iffy sand"])
    assert list(ai.ao_star(problem).tree.leaves()) == ["clear(a)", "iffy sand"]


@pytest.mark.parametrize(
    "rule", ["a if", "if b", "a if b and", "a and b if c", "a :- b", "a if b if c"]
)
def test_a_bad_rule_is_quoted(rule):
    with pytest.raises(ValueError, match=repr(rule)):
        AndOrProblem.from_rules(["x if y", rule])


def test_heuristics_keep_their_names_when_swapped():
    problem = ai.problems.border_crossing()
    assert list(problem.heuristics) == ["countries", "zero"]
    blind = problem.with_heuristic(problem.heuristics["zero"])
    assert problem.informed and not blind.informed
    assert list(blind.heuristics) == ["zero", "countries"]
    assert list(problem.with_heuristic(len).heuristics) == ["given", "countries", "zero"]


def test_other_goals_lose_the_heuristic():
    problem = ai.problems.and_or_example().with_heuristic(lambda node: 1)
    assert problem.between("c").informed and not problem.between("c", ["f", "g"]).informed
    assert ai.ao_star(problem.between("c", ["f", "g"])).cost == 3


def test_unfolding_shares_nothing_and_ends_on_cycles():
    problem = ai.problems.border_crossing("c", "u")
    graph, tree = ai.ao_star(problem), ai.ao_star(problem.unfolded())
    assert graph.cost == tree.cost == 3 and graph.tree.brief() == tree.tree.brief()
    assert not ai.ao_star(AndOrProblem.from_rules("a if b; b if a").unfolded())
