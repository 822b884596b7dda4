"""The widgets' Python side. tests/browser tries them in JupyterLab."""

import json

import networkx as nx
import pytest

import aisearch as ai
from aisearch import problems
from aisearch.widgets.controls import Choice
from tests.helpers import problem_of

PROBLEMS = [
    problems.romania(),
    problems.goal_tree(loop=True),
    problems.wolf_goat_cabbage(),
    problems.water_jugs(),
    problems.n_queens(5),
    problems.sliding_puzzle("413/726/_58"),
    problems.maze("S.#\n.3.\n#.G"),
    problems.and_or_example(),
    problems.border_crossing(),
    ai.Problem(1, lambda n: [("+1", n + 1, 1), ("*2", 2 * n, 1)], (10).__eq__, name="Doubling"),
]


def shown(widget):
    return json.loads(widget.player.show)


def sentence(widget):
    show = shown(widget)
    return show["lanes"][0]["frames"][show["step"]][0]


def key_of(widget, name):
    return next(item.pick for item in widget.stories[0].scenes[0].items if item.tip == name)


def click(widget, name, shift=False):
    widget.on_message({"action": "pick", "pick": key_of(widget, name), "shift": shift})


def send(widget, **message):
    widget.on_message(message)


@pytest.mark.parametrize("problem", PROBLEMS, ids=lambda problem: problem.name)
def test_every_entry_of_every_dropdown_works(problem):
    explorer = ai.explore(problem, max_steps=15)
    tried = set()
    for index in range(len(explorer.strategy_choice.options)):
        explorer.strategy_choice.index = index
        if explorer.strategy is ai.bidirectional and not problem.predecessors:
            assert "backwards" in explorer.error
            continue
        assert not explorer.error and shown(explorer)["lanes"]
        for control in {*explorer.top.children, *explorer.more.children} - tried:
            if isinstance(control, Choice) and control is not explorer.strategy_choice:
                tried.add(control)
                for entry in [*range(len(control.options)), control.index]:
                    control.index = entry
                    assert not explorer.error, (control.description, entry)


def test_each_change_is_sent_once_and_explorers_are_independent():
    first, second = ai.explore(problems.romania()), ai.explore(problems.romania())
    before, sent = second.player.show, []
    first.player.observe(sent.append, "show")
    click(first, "Lugoj")
    click(first, "Neamt", shift=True)
    first.strategy_choice.value = "Depth first"
    assert len(sent) == 3 and second.player.show == before
    assert first.trace.result == ai.dfs(problems.romania("Lugoj", "Neamt"))
    assert [control.value for control in first.ends.controls] == ["Lugoj", "Neamt"]


def test_next_solution():
    explorer = ai.explore(problems.goal_tree())
    for _ in range(3):
        send(explorer, action="next")
    assert "Solution 4: a → d → j → n" in sentence(explorer)
    send(explorer, action="next")
    assert "No more solutions" in sentence(explorer)
    assert shown(explorer)["buttons"] == [["", "Next solution"]]


def test_an_endless_search_shows_its_first_steps():
    explorer = ai.explore(problems.romania(), ai.dfs, loop_check="none")
    assert "may never end" in explorer.stories[0].notice
    send(explorer, action="more")
    assert len(explorer.trace.steps) == 602


def test_an_error_is_shown_in_the_widget_until_it_is_mended():
    explorer = ai.explore(problems.romania(), ai.beam)
    explorer.options.controls["width"].value = 0
    assert "1 or more" in explorer.message.value and not shown(explorer)["lanes"]
    explorer.options.controls["width"].value = 1
    assert not explorer.message.value and explorer.trace.result.cost == 450
    assert "ZeroDivisionError" in repr(ai.explore(ai.Problem(0, lambda n: [1 / n], bool)))


def test_another_goal_does_not_keep_the_old_heuristic():
    explorer = ai.explore(problem_of("S>A 1, A>B 1, S>B 5, S>G 1", A=99))
    click(explorer, "B", shift=True)
    assert explorer.trace.result.cost == 2 and "h = 0" in explorer.stories[0].notice


def test_a_board_can_be_typed_or_shuffled():
    explorer = ai.explore(problems.sliding_puzzle("413/726/_58"))
    start, shuffle, _ = explorer.ends.controls
    start.value = "123/456/7_8"
    assert explorer.trace.result.cost == 1
    start.value = "123/456/7_7"
    assert "7" in explorer.error
    shuffle.click()
    assert not explorer.error and explorer.trace.result.cost > 1


def test_a_node_of_a_large_graph_is_typed():
    explorer = ai.explore(ai.Problem.from_graph(nx.path_graph(5000), 0, 9))
    explorer.ends.controls[-1].value = "3"
    assert explorer.trace.result.path == [0, 1, 2, 3]


def test_a_maze_is_painted():
    explorer = ai.explore(problems.maze("S.G\n..."))
    send(explorer, action="paint", cells=[[1, 0], [1, -1]])
    assert explorer.trace.result.cost == 4
    send(explorer, action="move", end="goal", cell=[2, 1])
    assert explorer.trace.result.cost == 3
    send(explorer, action="paint", cells=[[1, 0]])
    assert explorer.problem.text == "S..\n..G"


def test_practice_explains_and_scores():
    quiz = ai.practice(problems.romania(), ai.astar)
    for name, answer in [
        ("Arad", "✓"),
        ("Zerind", "Zerind has f = 449, but Sibiu has 393"),
        ("Arad", "taken already"),
        ("Iasi", "not been reached"),
        *((name, "✓") for name in ["Sibiu", "Rimnicu", "Pitesti", "Fagaras"]),
        ("Bucharest", "cost 418"),
    ]:
        click(quiz, name)
        assert answer in sentence(quiz)
    assert (quiz.right, quiz.asked) == (5, 6)


@pytest.mark.parametrize(
    "strategy, picks",
    [(ai.astar, "SBAG"), (ai.bfs, "SBAG"), (ai.dfs, "SBG"), (ai.hill_climbing, "SBG"),
     (ai.iterative_deepening, "SSABSBG"), (ai.ida_star, "SSBASBG")],
)  # fmt: skip
def test_practice_follows_any_correct_tie(strategy, picks):
    quiz = ai.practice(problem_of("S>A, S>B, A>G, B>G"), strategy)
    for name in picks:
        click(quiz, name)
    assert quiz.right == len(picks) and "S → B → G" in sentence(quiz)


@pytest.mark.parametrize("strategy", [ai.bfs, ai.astar, ai.beam, ai.ao_star])
def test_another_one(strategy):
    quiz = ai.practice(
        problems.and_or_example() if strategy is ai.ao_star else problems.romania(), strategy
    )
    before = quiz.referee.trace.order
    send(quiz, action="another")
    assert quiz.referee.trace.order != before and quiz.referee.trace.result
