"""Each mistake that an exercise is about must fail its check on its own."""

import pytest

from aisearch.homework.grading.masters import Master, marks_of
from tests.homework.hand_in import MASTERS, cell_of

SLIPS = [
    (1, "3-rebuild", "goal is not None", "goal"),
    (1, "5-debug", "waiting.popleft()", "waiting.pop()"),
    (1, "5-debug", "path[::-1]", "path"),
    (1, "5-debug", "    parents[child] = state", "parents[child] = state"),
    (1, "6-all-goals", "yield path", "yield path; continue"),
    (1, "6-all-goals", "yield path", "yield from (r.path for r in ai.solutions(problem, ai.bfs))"),
    (1, "7-model", "len(other) == len(word) and ", ""),
    (2, "3-write-dfs", "state not in path", "state not in path[-2:]"),
    (2, "4-debug", "set()", "globals().setdefault('kept', set())"),
    (2, "4-debug", "return None", "visited.remove(path[-1])"),
    (2, "4-debug", "visited)):", "visited)) is not ...:"),
    (2, "6-parent-trap", '"B": ["S"]', '"B": ["A"]'),
    (2, "7-path-trap", ', f"right {i}"]', "]"),
    (3, "3-frogs", '"FT_": "_TF"', '"FT_": "_TF", "FF_": "_FF"'),
    (3, "4-bridge", "max(times", "sum(times"),
    (3, "5-debug", "sorted(beside)", "sorted(beside - {'farmer'})"),
    (3, "5-debug", 'everyone - near if "farmer" in near else near',
     "() if 'farmer' in near else near"),
    (3, "5-debug", "return ai.Problem.from_rules", "return ai.problems.wolf_goat_cabbage() or max"),
    (3, "6-solvable", "(width - 1) * rows_from_home", "0"),
    (4, "4-debug", "g + cost", "cost"),
    (4, "5-heuristic", "abs(a - b) > 1", "abs(a - b) > 4"),
    (4, "5-heuristic", "abs(a - b) > 1", "b - a != 1"),
    (4, "6-model", '"G": 20', '"G": 19'),
    (5, "4-write-cost", "if node not in known", "if True"),
    (5, "4-write-cost", "return cost(problem.start)", "return ai.ao_star(problem).cost"),
    (5, "5-debug", "all(answers)", "any(answers)"),
    (5, "5-debug", "        return False", "        return node in above"),
    (5, "5-debug", "        return False", "        return node not in above"),
    (5, "6-game", '"or" if mine else "and"', '"or"'),
    (5, "7-plank", "right - left) for", "mark - left) for"),
]  # fmt: skip


@pytest.mark.parametrize(("homework", "exercise", "old", "new"), SLIPS)
def test_a_slip_fails_where_the_solution_passes(homework, exercise, old, new):
    master = Master(MASTERS[homework - 1])
    answer = cell_of(master, f"{exercise}-answer").source
    given = [c.source for c in master.cells if marks_of(c).get("grade_id", "").endswith("given")]

    def run(source):
        setup, check = cell_of(master, "setup").source, cell_of(master, exercise).source
        exec("\n".join([setup, *given, source, check]), {})

    run(answer)
    with pytest.raises(AssertionError):
        run(new.join(answer.rsplit(old, 1)))
