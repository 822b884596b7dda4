"""Exam questions and answer keys, from the generator that makes the homework's graphs."""

from dataclasses import dataclass
from html import escape
from os import PathLike
from pathlib import Path
from typing import Any

from ..andor import AndOrTrace
from ..core.result import number
from ..core.strategy import trace
from ..core.table import Table
from .variants import fresh_problem

LOOP_CHECKS = {
    "none": "There is no loop check.",
    "parent": "Never go straight back to a node's parent.",
    "path": "Never return to a state on a node's own path.",
    "visited": "Keep one node for each state.",
}
MET_AGAIN = {
    "dfs": "If a state in Open is met again, it moves to the front, with its new parent.",
    "g": "If a cheaper path to a state is found, it replaces the old one.",
}
ROUNDS = "Each round begins with a row of its own, and with Closed empty."
AT_LIMIT = "A node at the limit is taken and tested, but not expanded."
# What the name of a strategy leaves open, since textbooks differ.
CONVENTIONS = {
    "depth_limited": AT_LIMIT,
    "iterative_deepening": f"{AT_LIMIT} {ROUNDS}",
    "ida_star": f"A node whose f is over the bound never enters Open. {ROUNDS}",
    "beam": "After each expansion, trim all of Open to the width, keeping the lowest h.",
    "hill_climbing": "Keep only the successor with the lowest h.",
    "branch_and_bound": "Go depth first, on past each goal, and do not expand a node whose f "
    "cannot beat the best solution so far. The last row gives the best.",
    "rbfs": "Going back from a node takes a row of its own, in which its f is revised.",
    "bidirectional": "Search from both ends with one Open, in order of g, and begin with S. Each "
    "best meeting so far takes a row of its own, as does the last. Stop when none can be cheaper.",
    "ao_star": "A node's F includes the cost of the arc into it.",
}
PAPER = r"""\documentclass[a4paper]{article}
\usepackage[margin=2cm]{geometry}
\usepackage{graphicx}
\pagestyle{empty}
\setlength{\parindent}{0pt}
\begin{document}
%s

\begin{center}\includegraphics[width=0.75\linewidth,height=7cm,keepaspectratio]{graph.pdf}\end{center}

%s

\bigskip
%s
\end{document}
"""


@dataclass(frozen=True, repr=False)
class Question:
    """A `problem` and its `text`, the `blank` table to fill in, and the `key` with its `answer`.

    >>> exam_question(7, "bfs").blank.rows[:2]
    [('0', '', 'S', ''), ('1', '', '', '')]
    """

    trace: Any

    @property
    def problem(self) -> Any:
        return self.trace.problem

    @property
    def blank(self) -> Table:
        return self.key.blank()

    @property
    def key(self) -> Table:
        return self.trace.table()

    @property
    def text(self) -> str:
        """The task, with each convention that the answer depends on."""
        strategy, options = self.trace.strategy, self.trace.options
        convention = CONVENTIONS.get(strategy.__name__, "")
        if isinstance(self.trace, AndOrTrace):
            return (
                f"{strategy.title}: solve {self.problem.start}, with children from left to right. "
                "An arc joins the children of an AND node. Goals have a double outline, and any "
                "other leaf is a dead end. Fill in a row for each expansion, then "
                f"give the solution tree and its cost. {convention}"
            ).strip()
        sizes = [f"{name} {options[name]}" for name in ("limit", "width") if name in options]
        sizes += [f"weight {options.get('weight')}"] * (options.get("weight", 1) != 1)
        sizes += ["strict"] * options.get("strict", False)
        order = "reverse alphabetical" if options.get("ties") == "newest" else "alphabetical"
        when = "generated" if options.get("goal_test") == "generate" else "taken from Open"
        loop_check = options.get("loop_check", "")
        again = MET_AGAIN.get(strategy.__name__) or MET_AGAIN.get(strategy.rank[:1])
        sentences = [
            f"{', '.join([strategy.title, *sizes])}: search from S to G.",
            f"Take successors in {order} order.",
            f"Test for the goal when a node is {when}." * (strategy.__name__ != "bidirectional"),
            convention,
            LOOP_CHECKS.get(loop_check),
            again if loop_check == "visited" else None,
            "Fill in Open, next node first, and Closed at each step. Give the path and its cost.",
        ]
        return " ".join(filter(None, sentences))

    @property
    def answer(self) -> str:
        result = self.trace.result
        route = (
            result.tree.brief() if isinstance(self.trace, AndOrTrace) else " → ".join(result.path)
        )
        return f"{route}, at a cost of {number(result.cost)}."

    def save(self, folder: str | PathLike[str]) -> list[Path]:
        """Write graph.pdf, and question.tex and key.tex, which include it. Nothing is replaced.

        >>> [path.name for path in exam_question(7, "astar").save(folder)]
        ['graph.pdf', 'question.tex', 'key.tex']
        """
        from ..drawing import draw

        paths = [Path(folder, name) for name in ("graph.pdf", "question.tex", "key.tex")]
        for path in filter(Path.exists, paths):
            raise ValueError(f"{path} is there already. Choose another folder.")
        Path(folder).mkdir(parents=True, exist_ok=True)
        draw(self.problem, style="print").savefig(paths[0])
        answer = self.answer.replace("→", r"$\to$")
        for path, table, ending in (paths[1], self.blank, ""), (paths[2], self.key, answer):
            paper = PAPER % (self.text, table.to_latex(), f"Answer: {ending}")
            path.write_text(paper, encoding="utf-8")
        return paths

    def _ipython_display_(self) -> None:
        from IPython.display import HTML, display

        from ..drawing import draw

        display(HTML(f"<p>{escape(self.text)}</p>"), draw(self.problem), self.blank)

    def __repr__(self) -> str:
        return f"{self.text}\n\n{self.key}\n\n{self.answer}"


def exam_question(seed: int | str, strategy: Any, **options: Any) -> Question:
    """A question that is as hard for one seed as for another. Options are the strategy's.

    In a notebook it shows the task, the graph and the blank table. Printed, it shows the key.

    >>> exam_question(2027, "astar").answer
    'S → E → A → B → H → G, at a cost of 30.'
    """
    return Question(trace(fresh_problem(seed, strategy, **options), strategy, **options))
