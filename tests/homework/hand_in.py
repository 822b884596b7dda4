"""Submissions made from a master, for the tests and the benchmark."""

import re
from copy import deepcopy
from pathlib import Path

import nbformat

from aisearch.homework.grading.masters import marks_of

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
MASTERS = sorted(NOTEBOOKS.glob("instructor/*.ipynb"))


def cell_of(notebook, grade_id):
    return next(cell for cell in notebook.cells if marks_of(cell).get("grade_id") == grade_id)


def filled_in(template, master, student, blank=()):
    """The template with the master's answers, except for those whose ids are in `blank`."""
    notebook = deepcopy(template)
    for cell in master.cells:
        marks = marks_of(cell)
        if marks.get("solution") and marks["grade_id"] not in blank:
            cell_of(notebook, marks["grade_id"]).source = re.sub(r".*### .*\n?", "", cell.source)
    cell_of(notebook, "student-id").source = f"STUDENT_ID = {student!r}"
    return notebook


def save(notebook, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(notebook, path)
    return path
