"""Find what was handed in, and put the master's checks back into it."""

import ast
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from io import BytesIO
from pathlib import Path, PurePosixPath
from typing import Any
from zipfile import ZipFile

from .masters import Master, marks_of, parse_notebook, role_of, stamp_of

MAX_BYTES = 50_000_000  # for one file
LITTER = {".ipynb_checkpoints", "__MACOSX", ".git", ".DS_Store", "Thumbs.db", "desktop.ini"}


@dataclass
class Submission:
    """One file. If it cannot be marked, `trouble` says why. `cells` have a source and a role."""

    file: str
    trouble: str = ""
    notebook: Any = None
    student: str = ""
    cells: list[dict[str, Any]] = field(default_factory=list)


def find_submissions(place: Path) -> Iterator[Submission]:
    """Every file in a folder, in its sub-folders and in zip files, whatever it is called."""
    if not place.exists():
        raise ValueError(f"There is no {place}.")
    top = place if place.is_dir() else place.parent
    for path in sorted(place.rglob("*")) if place.is_dir() else [place]:
        name = path.relative_to(top).as_posix()
        if path.is_symlink() and path != place:
            yield Submission(name, "It is a link, not a file.")
        elif path.is_file() and not _is_litter(name):
            yield from _opened(name, path.stat().st_size, lambda path=path: path.open("rb"), 2)


def _is_litter(name: str) -> bool:
    return any(part in LITTER or part.startswith("._") for part in PurePosixPath(name).parts)


def _opened(name: str, size: int, opener: Any, zips_left: int) -> Iterator[Submission]:
    is_export = name.lower().endswith(".zip") and zips_left == 2  # it may hold the whole class
    try:
        if size > MAX_BYTES and not is_export:
            raise ValueError(f"It is over {MAX_BYTES // 10**6} MB. Clear its outputs.")
        with opener() as file:
            if not (name.lower().endswith(".zip") and zips_left):
                yield Submission(name, notebook=parse_notebook(file.read()))
                return
            archive = ZipFile(file if is_export else BytesIO(file.read()))
            entries = [
                e for e in archive.infolist() if not e.is_dir() and not _is_litter(e.filename)
            ]
            if not entries:
                raise ValueError("It is an empty zip file.")
            for entry in entries:
                inner = f"{name}/{entry.filename}", entry.file_size
                yield from _opened(*inner, lambda entry=entry: archive.open(entry), zips_left - 1)
    except ValueError as error:
        yield Submission(name, str(error))
    except Exception as error:  # a broken, locked or oddly packed file must not stop the others
        yield Submission(name, f"It cannot be opened: {error}")


def restore(submission: Submission, master: Master) -> None:
    """Fill in the student and the cells to run: the student's own among the master's fixed ones.

    Nothing but its source is taken from a student's cell, so no tag or saved output has a say.
    """
    notebook, submission.notebook = submission.notebook, None
    if notebook is None:
        return
    submission.student = student_id(notebook)
    places = [_place(cell, master) for cell in notebook.cells]
    texts = {cell.source for cell in notebook.cells}
    alike = sum(cell.source in texts for cell in master.cells)
    stamp = stamp_of(notebook)
    if (
        stamp != master.name
        and (alike if stamp else len({*places} - {None})) < len(master.cells) / 4
    ):
        began = f"It is {stamp}, not" if stamp else "It was not made from the template of"
        submission.trouble = f"{began} {master.name}."
        return

    ordered, after = [], -1
    for cell, place in zip(notebook.cells, places, strict=True):
        after = after if place is None else place  # a new cell stays behind its neighbour
        if cell.cell_type == "code" and (place is None or role_of(master.cells[place]) == "free"):
            answer = place is not None and bool(marks_of(master.cells[place]).get("solution"))
            ordered.append(
                (after, 1, {"role": "answer" if answer else "own", "source": cell.source})
            )
    for place, cell in enumerate(master.cells):
        tags = cell.metadata.get("tags", [])
        if cell.cell_type == "code" and role_of(cell) != "free" and "picture" not in tags:
            name = marks_of(cell).get("grade_id")
            fixed = {"role": role_of(cell), "source": cell.source, "name": name, "tags": tags}
            ordered.append((place, 0, fixed | {"given": master.given_names[place]}))
    submission.cells = [cell for *_, cell in sorted(ordered, key=lambda entry: entry[:2])]


def _place(cell: Any, master: Master) -> int | None:
    """Which of the master's cells this one began as. Editors keep different clues."""
    for clue in lambda c: marks_of(c).get("grade_id"), lambda c: c.get("id"), lambda c: c.source:
        for place, original in enumerate(master.cells):
            if clue(cell) and clue(cell) == clue(original):
                return place
    return None


def student_id(notebook: Any) -> str:
    """What the notebook last assigns to STUDENT_ID, read without running it."""
    code = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
    found = ""
    for typed in re.findall(r"(?m)^STUDENT_ID *=(?!=)(.*)", code):
        value = typed.partition("#")[0].strip(" \r.'\"“”‘’")
        with suppress(SyntaxError, ValueError, TypeError, MemoryError, RecursionError):
            value = ast.literal_eval(typed.strip())
        found = found if value is ... else str(value).strip()[:100] or found
    return found
