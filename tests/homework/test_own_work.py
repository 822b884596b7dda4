import re

import pytest

import aisearch as ai
from aisearch import bfs as theirs
from aisearch.homework import require_own_work


def helper(problem):
    return [theirs(problem) for _ in "x"]


def imports_it(problem):
    from aisearch import astar

    return astar(problem)


def search(text):
    return re.match("a", text) and search(text[1:])


@pytest.mark.parametrize("function", [lambda p: helper(p), imports_it, lambda: ai.problems.hanoi()])
def test_borrowing_is_found_at_any_depth(function):
    with pytest.raises(AssertionError, match="uses the package's"):
        require_own_work(function)


def test_a_students_own_names_and_the_problem_class_are_fine():
    assert require_own_work(lambda: ai.Problem(0, search, search)) is None
