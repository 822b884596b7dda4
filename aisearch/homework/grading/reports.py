"""What marking leaves behind: a gradebook, and a page of feedback for each submission."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from hashlib import sha256
from html import escape
from itertools import count
from pathlib import Path
from textwrap import indent
from time import monotonic
from typing import Any

from ...core.table import Table
from ..variants import tidy_id
from .keys import answer_key
from .masters import Exercise, Master
from .submissions import Submission

PAGE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="generator" content="aisearch">
<meta name="viewport" content="width=device-width, initial-scale=1"><title>{title}</title>
<style>
body {{ font: 16px/1.5 system-ui, sans-serif; max-width: 52em; margin: 2em auto; padding: 0 1em }}
h1 {{ font-size: 1.6rem }} h2 {{ font-size: 1.1rem; margin: 0 }} h1 span, h2 span {{ float: right }}
section {{ border-left: 5px solid #999; margin: 1rem 0; padding: .4rem 1rem; background: #f6f7f9 }}
.right {{ border-color: #0072b2 }} .wrong {{ border-color: #d55e00; background: #fdf4ee }}
pre {{ font-size: .85rem; white-space: pre-wrap; overflow-wrap: anywhere; margin: .6rem 0 }}
summary {{ color: #555; cursor: pointer }}
</style>
{body}
</html>
"""


@dataclass
class Sheet:
    """One submission's marks. `errors` has an entry for each of its cells, once they have run."""

    submission: Submission
    master: Master
    errors: list[str] | None = None
    page: str = ""
    twins: Sequence[str] = ()  # the other files with this student's id

    def _cells(self, exercise: Exercise) -> list[tuple[dict[str, Any], str]]:
        """The exercise's check, last, and the cells since the check before, each with its error."""
        cells = []
        for cell, error in zip(self.submission.cells, self.errors or (), strict=False):
            cells.append((cell, error))
            if cell["role"] == "check" and cell["name"] == exercise.name:
                return cells
            if cell["role"] == "check":
                cells = []
        return []

    def earned(self, exercise: Exercise) -> float | None:
        cells = self._cells(exercise)
        return None if not cells else 0 if cells[-1][1] else exercise.points

    def remarks(self, exercise: Exercise) -> list[str]:
        """Why points were lost. An error in the student's own cell comes first, as the cause."""
        if not any(error for _, error in self._cells(exercise)[-1:]):
            return []
        where = {"check": "", "given": "In a cell that was given: "}
        failed = [(cell["role"], error) for cell, error in self._cells(exercise) if error]
        return [where.get(role, "In your cell: ") + error for role, error in failed]

    def answers(self, exercise: Exercise) -> list[str]:
        return [cell["source"] for cell, _ in self._cells(exercise) if cell["role"] == "answer"]

    @property
    def total(self) -> float:
        return sum(self.earned(exercise) or 0 for exercise in self.master.exercises)

    @property
    def most(self) -> float:
        return sum(exercise.points for exercise in self.master.exercises if not exercise.by_hand)

    def summary(self) -> str:
        """The marks and the remarks, for a terminal."""
        lines = []
        for exercise in self.master.exercises:
            sign, points = self.verdict(exercise)
            lines.append(f"{sign} {exercise.name}: {points}")
            lines += [indent(remark, "    ") for remark in self.remarks(exercise)]
        total = (
            f"Total: {self.total:g} / {self.most:g}, on the checks that you can see. {self.note}"
        )
        return "\n".join([*lines, total.strip()])

    def verdict(self, exercise: Exercise) -> tuple[str, str]:
        earned = self.earned(exercise)
        if earned is None:
            return "·", "marked by hand"
        return "✗" if self.remarks(exercise) else "✓", f"{earned:g} / {exercise.points:g}"

    @property
    def note(self) -> str:
        """What the lecturer should look into."""
        notes = [self.submission.trouble or "Not marked yet." * (self.errors is None)]
        if self.twins:
            notes.append(f"The same id is in {', '.join(self.twins)}.")
        asked = any("STUDENT_ID" in cell.source for cell in self.master.cells)
        if asked and self.submission.cells and not self.submission.student:
            notes.append("It has no student id.")
        return " ".join(filter(None, notes))


class Reports:
    """The output folder, which fills up as the sheets come in."""

    def __init__(self, folder: Path, master: Master, sheets: Sequence[Sheet]) -> None:
        self.folder, self.master, self.sheets = folder, master, sheets
        self.written = 0.0
        self.store = folder / ".aisearch"
        for made in self.store, folder / "feedback", folder / "keys":
            made.mkdir(parents=True, exist_ok=True)
        by_id, by_page = defaultdict(list), defaultdict(list)
        for sheet in sheets:
            student, file = sheet.submission.student, sheet.submission.file
            by_id[tidy_id(student)].append(file)
            by_page[re.sub(r"[^\w-]+", "_", (student or file).casefold())[:50]].append(sheet)
        for stem, namesakes in by_page.items():
            for number, sheet in enumerate(namesakes, 1):
                student, file = tidy_id(sheet.submission.student), sheet.submission.file
                sheet.twins = [other for other in by_id[student] if student and other != file]
                sheet.page = f"feedback/{stem}{f'.{number}' * (len(namesakes) > 1)}.html"
        for page in folder.glob("feedback/*.html"):  # an earlier run's may be out of date
            if b'<meta name="generator" content="aisearch">' in page.read_bytes():
                page.unlink()
        for sheet in sheets:
            if sheet.submission.trouble:
                write_safely(folder / sheet.page, feedback(sheet))
        self.write_gradebook()

    def add(self, sheet: Sheet) -> None:
        write_safely(self.folder / sheet.page, feedback(sheet))
        if monotonic() > self.written + 2:  # a large class's gradebook is slow to write
            self.write_gradebook()
        student = sheet.submission.student
        if key := student and answer_key(self.master, student):
            write_safely(self.folder / "keys" / f"{Path(sheet.page).stem}.txt", key)

    def write_gradebook(self) -> None:
        """Bring the gradebook up to date. One that the lecturer has edited is moved aside."""
        self.written = monotonic()
        path, seal = self.folder / "gradebook.csv", self.store / "gradebook.sha256"
        if path.exists() and not (seal.exists() and seal.read_text() == _digest(path)):
            copies = (path.with_name(f"gradebook.edited-{n}.csv") for n in count(1))
            path.rename(next(copy for copy in copies if not copy.exists()))
        columns, *rows = self._rows()
        write_safely(path, "\ufeff" + Table(columns, rows).to_csv())  # the mark is for Excel
        seal.write_text(_digest(path))

    def _rows(self) -> Iterator[list[str]]:
        exercises = self.master.exercises
        names = [f"{e.name} ({e.points:g}{', by hand' * e.by_hand})" for e in exercises]
        yield ["Student", *names, f"Total ({self.sheets[0].most:g})", "Note", "File", "Feedback"]
        for sheet in sorted(self.sheets, key=lambda s: tidy_id(s.submission.student) or "\uffff"):
            marked, submission = sheet.errors is not None, sheet.submission
            points = [*map(sheet.earned, exercises), sheet.total if marked else None]
            page = sheet.page if marked or submission.trouble else ""
            numbers = ["" if earned is None else f"{earned:g}" for earned in points]
            yield [submission.student, *numbers, sheet.note, submission.file, page]


def _digest(path: Path) -> str:
    return sha256(path.read_bytes()).hexdigest()


def write_safely(path: Path, text: str) -> None:
    """Write all of the text or none of it."""
    draft = path.with_name(f"{path.name}.part")
    draft.write_bytes(text.encode(errors="replace"))
    draft.replace(path)


def feedback(sheet: Sheet) -> str:
    """A page for the student. It shows neither the checks' source nor anyone else's name."""
    submission, title = sheet.submission, escape(sheet.master.name)
    score = "not marked" if submission.trouble else f"{sheet.total:g} / {sheet.most:g}"
    who = " · ".join(filter(None, [submission.student, submission.file]))
    parts = [f"<h1>{title} <span>{score}</span></h1><p>{escape(who)}</p>"]
    if submission.trouble or sheet.twins:
        trouble = submission.trouble or "Another submission has the same id. Tell your lecturer."
        parts.append(f'<section class="wrong"><p>{escape(trouble)}</p></section>')
    for exercise in sheet.master.exercises if not submission.trouble else ():
        (sign, points), remarks = sheet.verdict(exercise), sheet.remarks(exercise)
        look = {"✓": "right", "✗": "wrong"}.get(sign, "")
        heading = f"<h2>{sign} {escape(exercise.name)} <span>{points}</span></h2>"
        parts.append(f'<section class="{look}">{heading}')
        parts += [f"<pre>{escape(remark)}</pre>" for remark in remarks]
        if answer := escape("\n\n".join(sheet.answers(exercise))):
            parts.append(f"<details><summary>Your answer</summary><pre>{answer}</pre></details>")
        parts.append("</section>")
    return PAGE.format(title=title, body="\n".join(parts))
