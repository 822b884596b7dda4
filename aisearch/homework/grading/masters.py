"""A master notebook, in nbgrader's cell format, and the students' template that is made of it."""

import json
import re
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from symtable import Symbol, symtable
from typing import Any

import nbformat
from IPython.core.inputtransformer2 import TransformerManager

from ...core.validation import require_choice

STUB = "# YOUR CODE HERE"


def parse_notebook(data: bytes) -> Any:
    """The notebook in these bytes. Only the parts that marking reads have to be sound."""
    try:
        notebook = nbformat.convert(nbformat.reader.reads(data), 4)
        for cell in notebook.cells:
            cell.source.strip(), marks_of(cell).get("grade_id")
            require_choice("cell_type", cell.cell_type, ["code", "markdown", "raw"])
        stamp_of(notebook)
    except Exception as error:  # nbformat raises every kind for a damaged file
        raise ValueError("It is not a notebook, or it is damaged.") from error
    return notebook


def read_notebook(path: Path) -> Any:
    try:
        return parse_notebook(path.read_bytes())
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None


def marks_of(cell: Any) -> Any:
    return cell.get("metadata", {}).get("nbgrader", {})


def stamp_of(notebook: Any) -> str:
    """The name of the homework whose template this notebook began as, if it says."""
    return str(notebook.get("metadata", {}).get("aisearch", {}).get("homework", ""))


def role_of(cell: Any) -> str:
    """A master's cell is a "check", or "given" and read-only, or "free" for the student's use."""
    marks = marks_of(cell)
    if marks.get("solution"):
        return "free"
    return "check" if marks.get("grade") else "given" if marks.get("locked") else "free"


@dataclass(frozen=True)
class Exercise:
    name: str
    points: float
    by_hand: bool  # whether a person has to mark it


class Master:
    """A homework with its checks. A template will do too, with the checks that it shows."""

    def __init__(self, path: Path) -> None:
        self.path, self.name, self.notebook = path, path.stem, read_notebook(path)
        self.cells, self.exercises = self.notebook.cells, list[Exercise]()
        for cell in self.cells:
            marks = marks_of(cell)
            if "BEGIN SOLUTION" in cell.source and not marks.get("solution"):
                raise ValueError(f"{path} has a solution in a cell that is not an answer cell.")
            if marks.get("grade") or marks.get("task"):
                name, points = marks.get("grade_id"), marks.get("points")
                if not name or name in (exercise.name for exercise in self.exercises):
                    raise ValueError(f"{path}: each check needs an id of its own, unlike {name!r}.")
                if not isinstance(points, int | float):
                    raise ValueError(f"{path}: the check {name!r} has no points.")
                by_hand = role_of(cell) != "check" or cell.cell_type != "code"
                self.exercises.append(Exercise(name, points, by_hand))
        if not self.exercises:
            raise ValueError(f"{path} has no check cells in nbgrader's format.")

    @cached_property
    def given_names(self) -> list[list[str]]:
        """For each cell, its names that are built in or read-only. No answer may replace them."""
        cells = [(role_of(cell) == "given", _globals_of(cell)) for cell in self.cells]
        free = {s.get_name() for given, found in cells for s in found if not given and s.is_local()}
        # A read-only cell has the names that it sets, and any other has those that it uses.
        own = [{s.get_name() for s in found if s.is_local() == given} for given, found in cells]
        return [sorted(names - free) for names in own]

    def template(self) -> Any:
        """The notebook without solutions, hidden checks or outputs."""
        from nbgrader import preprocessors as steps

        notebook = nbformat.from_dict(json.loads(json.dumps(self.notebook)))

        def apply(*preprocessors: Any) -> None:
            for preprocessor in preprocessors:
                try:
                    preprocessor.preprocess(notebook, {"nbgrader": {}})
                except Exception as error:
                    raise ValueError(f"nbgrader refuses {self.path}: {error}") from None

        # nbgrader's own stub raises an error, but only the checks of a blank template should fail.
        solutions = steps.ClearSolutions(code_stub={"python": f"...  {STUB}"})
        apply(steps.CheckCellMetadata(), steps.LockCells(), solutions)
        apply(steps.ClearHiddenTests(), steps.ClearMarkScheme(), steps.ClearOutput())
        for cell in notebook.cells:
            if cell.cell_type == "code":
                # Outside a function, a stub is needed only where the cell would be empty.
                cell.source = re.sub(rf"(?m)^\.\.\.  {STUB}\n?", "", cell.source).strip() or STUB
                cell.metadata.tags = sorted({*cell.metadata.get("tags", []), "nbval-ignore-output"})
        apply(steps.ComputeChecksums())
        notebook.metadata.pop("widgets", None)
        notebook.metadata.aisearch = {"homework": self.name, "blank": _digest(notebook)}
        return notebook

    def write_template(self, folder: Path) -> Path:
        """Save the template. It may replace an earlier one, but nothing that was worked on."""
        target = folder / self.path.name
        if target.exists():
            old = read_notebook(target)
            if old.metadata.get("aisearch", {}).get("blank") != _digest(old):
                raise ValueError(f"{target} is not an untouched template. Choose another folder.")
        template = self.template()
        folder.mkdir(parents=True, exist_ok=True)
        nbformat.write(template, target)
        return target


def _globals_of(cell: Any) -> list[Symbol]:
    """The global names in a cell. Those that it sets are local to it."""
    try:
        tables = [symtable(TransformerManager().transform_cell(cell.source), "cell", "exec")]
    except SyntaxError:
        return []
    for table in tables:
        tables += table.get_children()
    found = [symbol for table in tables for symbol in table.get_symbols() if symbol.is_global()]
    return found if cell.cell_type == "code" else []


def _digest(notebook: Any) -> str:
    return sha256(json.dumps([cell.source for cell in notebook.cells]).encode()).hexdigest()[:16]
