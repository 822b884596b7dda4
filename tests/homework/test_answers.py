from math import inf

import pytest
from hypothesis import given
from hypothesis import strategies as st

import aisearch as ai
from tests.helpers import AWKWARD_NAMES

PATHS = [list("abf"), list("adi")]


def dots(problem): ...


def documented(problem):
    """Only words."""


def passing(problem):
    pass


def unimplemented(problem):
    """As nbgrader leaves it."""
    raise NotImplementedError("later")


def zero(state):
    return 0


def refuses_some(state):
    if state:
        raise NotImplementedError
    return 1


def begins_with_none(state):
    best = None
    return best or state


@pytest.mark.parametrize(
    "blank", [..., dots, documented, passing, unimplemented, lambda s: ..., [1, ...], {"a": ...}]
)
def test_blank_answers_are_not_tried(blank):
    assert not ai.tried(1, blank)
    with pytest.raises(AssertionError, match="Not answered yet"):
        ai.check_answer(blank, 1)


@pytest.mark.parametrize(
    "answer", [0, "", [], None, False, zero, refuses_some, begins_with_none, len, lambda s: s]
)
def test_anything_else_is_tried(answer):
    assert ai.tried(answer)


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        *[(a, list("abf")) for a in ["abf", "a b f", "A, B, F", "a->b → f", "a-b-f", tuple("abf")]],
        *[(a, "abf") for a in ["a b f", list("abf"), "ABF"]],
        *[(a, PATHS) for a in ["abf adi", "abf, adi", "a b f; a d i", ["abf", "adi"], str(PATHS)]],
        ("a, b, f", PATHS[:1]),
        ("adi abf", {"abf", "adi"}),
        ([list("adi"), "a b f"], {tuple("abf"), tuple("adi")}),
        ("arad sibiu", ["Arad", "Sibiu"]),
        (", ".join(AWKWARD_NAMES), AWKWARD_NAMES),
        ("(0, 0) (0, -1)", [(0, 0), (0, -1)]),
        ("1 2 10", [1, 2, 10]),
        ("181,440", 181440),
        (0.1 + 0.2, 0.3),
        ("∞", inf),
        ("Yes", True),
        (False, False),
        ("None", None),
        ("Cut off.", "cut off"),
        ("", []),
        ({"A": "3", "b": "x y"}, {"a": 3, "b": ["x", "y"]}),
    ],
)
def test_ways_of_typing_a_right_answer(answer, expected, capsys):
    ai.check_answer(answer, expected)
    assert capsys.readouterr().out == "✓ Right.\n"


@pytest.mark.parametrize(
    ("answer", "expected", "message"),
    [
        ("abe", list("abf"), "Right as far as a, b. Item 3, e, is wrong."),
        ("ab", list("abf"), "there is more"),
        ("abfg", list("abf"), "ends before g"),
        ("abf adj", PATHS, "Item 2, adj"),
        (set("abf"), list("abf"), "order matters"),
        ("ab", set("abf"), "lacks 1 item"),
        ("abz", set("abf"), "z does not belong"),
        ("12 3", [1, 23], "Item 1"),
        ("(0, 1)", [(0, -1)], "Item 1"),
        (3, [3, 4], "is a list"),
        (True, 1, "not right"),
        (1, True, "not right"),
        (-3, 3, "not right"),
        ("", "-", "not right"),
        ({"a": 4}, {"a": 3}, "For a: 4 is not right"),
    ],
)
def test_wrong_answers_are_located(answer, expected, message):
    with pytest.raises(AssertionError, match=message) as failure:
        ai.check_answer(answer, expected, hint="Look again.")
    assert str(failure.value).endswith("Look again.")


@given(*[st.lists(st.sampled_from(["a", "b", "cd", "La Crosse", "7"]), min_size=2)] * 2)
def test_a_typed_list_is_right_only_if_it_is_the_list(typed, expected):
    try:
        ai.check_answer(", ".join(typed), expected)
    except AssertionError:
        assert typed != expected
    else:
        assert typed == expected
