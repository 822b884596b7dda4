"""Mark submissions: run them in pytest, and keep each result as soon as it is there."""

import json
import os
import site
import subprocess
import sys
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from time import sleep
from typing import Any

import psutil

from ...core.limits import Progress
from ...course import NOTEBOOKS
from .masters import Master, read_notebook, stamp_of
from .reports import Reports, Sheet
from .submissions import Submission, find_submissions, restore

NEEDED_VARIABLES = ("PATH", "SYSTEMROOT", "LD_LIBRARY_PATH")  # for Python itself to start


@dataclass(frozen=True)
class Conditions:
    """What each submission gets: time for a cell, memory, copies of files, and perhaps a folder."""

    seconds: float = 20
    megabytes: float = 1000
    files: Sequence[Path] = ()
    folder: Path | None = None  # None for a scratch folder of its own


def grade(
    place: Path, master_path: Path | None, out: Path, conditions: Conditions, workers: int
) -> list[Sheet]:
    """Mark all that is in a folder or zip file, and write the gradebook and feedback to `out`."""
    if out.resolve().is_relative_to(place.resolve()):
        raise ValueError(f"The marks cannot go in {out}, among the submissions.")
    master = Master(master_path or _master_for(place))
    if stamp_of(master.notebook) and not any("BEGIN SOLUTION" in c.source for c in master.cells):
        raise ValueError(f"{master.path} is a template. Give the master, with its hidden checks.")
    sheets = [_sheet(submission, master) for submission in find_submissions(place)]
    if not sheets:
        raise ValueError(f"There are no files in {place}.")
    reports = Reports(out, master, sheets)
    marking = run(sheets, reports.store, conditions, workers)
    total = sum(bool(sheet.submission.cells) for sheet in sheets)
    try:
        with Progress() as progress, closing(marking):
            for done, sheet in enumerate(marking, 1):
                reports.add(sheet)
                progress.say(f"Marked {done} of {total}. Ctrl+C stops, and keeps these marks.")
    finally:
        reports.write_gradebook()
    _make_sure_of(master, sheets, conditions)
    return sheets


def self_check(path: Path) -> Sheet:
    """Mark one notebook where it lies, with its template's checks or else with its own."""
    submission = Submission(path.name, notebook=read_notebook(path))
    template = _course_template([submission.notebook]) or path
    return _mark_one(submission, Master(template), Conditions(folder=path.parent))


def _course_template(notebooks: Sequence[Any]) -> Path | None:
    """The course's template that most of these began as. A lecturer's changed copy is not it."""
    stamps = [notebook.get("metadata", {}).get("aisearch") for notebook in notebooks]
    for template in NOTEBOOKS.glob("homework/*.ipynb"):
        if stamps.count(read_notebook(template).metadata.aisearch) > len(stamps) / 2:
            return template
    return None


def _master_for(place: Path) -> Path:
    """The course's own master for these submissions, if its source is at hand."""
    template = _course_template(
        [found.notebook for found in find_submissions(place) if found.notebook]
    )
    for notebooks in NOTEBOOKS, Path("notebooks"):
        if template and (master := notebooks / "instructor" / template.name).exists():
            return master
    raise ValueError(
        "Name the master with --master. The course's own are in notebooks/instructor/ of the "
        "repository: the installed package leaves them out."
    )


def _sheet(submission: Submission, master: Master) -> Sheet:
    restore(submission, master)
    return Sheet(submission, master)


def _mark_one(submission: Submission, master: Master, conditions: Conditions) -> Sheet:
    sheet = _sheet(submission, master)
    with TemporaryDirectory() as store:
        list(run([sheet], Path(store), conditions, workers=1))
    return sheet


def _make_sure_of(master: Master, sheets: Sequence[Sheet], conditions: Conditions) -> None:
    """If nobody passes a check, the fault may be the lecturer's: a missing file, say."""
    marked = [sheet for sheet in sheets if sheet.errors is not None]
    failed_by_all = [
        e for e in master.exercises if all(s.earned(e) == 0 < e.points for s in marked)
    ]
    if marked and failed_by_all:
        own = _mark_one(Submission("master", notebook=master.notebook), master, conditions)
        for exercise in failed_by_all:
            if own.earned(exercise) == 0:
                raise ValueError(
                    f"Do not use these marks: the master fails {exercise.name} too. "
                    + " ".join(own.remarks(exercise))
                )


def run(
    sheets: Sequence[Sheet], store: Path, conditions: Conditions, workers: int
) -> Generator[Sheet, None, None]:
    """Give each sheet its errors, and yield it. Work that `store` holds is not done again."""
    waiting: dict[Path, list[Sheet]] = {}
    files = [sha256(file.read_bytes()).hexdigest() for file in conditions.files]
    for sheet in (sheet for sheet in sheets if sheet.submission.cells):
        job = {
            "cells": sheet.submission.cells,
            "student": sheet.submission.student,
            "seconds": conditions.seconds,
            "megabytes": conditions.megabytes,
            "files": [str(file.resolve()) for file in conditions.files],
            "folder": conditions.folder and str(conditions.folder.resolve()),
        }
        key = sha256(json.dumps([job, files, version("aisearch")]).encode()).hexdigest()[:24]
        result = store / f"{key}.marked"
        waiting.setdefault(result, []).append(sheet)
        if not result.exists():
            result.with_suffix(".job").write_text(json.dumps(job))

    def finished() -> Iterator[Sheet]:
        for result in [result for result in waiting if result.exists()]:
            for sheet in waiting.pop(result):
                sheet.errors = json.loads(result.read_bytes())
                yield sheet

    yield from finished()
    if not waiting:
        return
    jobs = [result.with_suffix(".job") for result in waiting]
    with TemporaryDirectory(prefix="aisearch-", ignore_cleanup_errors=True) as scratch:
        process = _start_pytest(jobs, min(workers, len(jobs)), scratch)
        try:
            while process.poll() is None:
                sleep(0.1)
                yield from finished()
        finally:
            with suppress(psutil.Error):
                for started in [*process.children(recursive=True), process][::-1]:
                    with suppress(psutil.Error):
                        started.kill()
            for path in jobs:
                path.unlink(missing_ok=True)
    yield from finished()
    if waiting:
        log = (store / "pytest.log").read_text(errors="replace").strip().splitlines()[-15:]
        raise OSError("\n".join([f"pytest left {len(waiting)} unmarked. Run again.", *log]))


def _start_pytest(jobs: Sequence[Path], workers: int, scratch: str) -> psutil.Popen:
    store = jobs[0].parent
    for stale in set(store.glob("*.job")) - set(jobs):
        stale.unlink()
    (store / "pytest.ini").write_text("[pytest]\n")  # so that no other settings are found
    plugins = ["no:cacheprovider", "nbval.plugin", f"{__package__}.plugin"]
    plugins += ["xdist.plugin"] * (workers > 1)
    command = [sys.executable, "-m", "pytest", "-q", "--tb=short", "--assert=plain"]
    command += [word for plugin in plugins for word in ("-p", plugin)]
    command += [f"--numprocesses={workers}", "--maxschedchunk=1"] * (workers > 1)
    environment = {name: os.environ[name] for name in NEEDED_VARIABLES if name in os.environ}
    environment |= dict.fromkeys(["HOME", "USERPROFILE", "TMPDIR", "TEMP", "MPLCONFIGDIR"], scratch)
    environment |= dict.fromkeys(["PYTEST_DISABLE_PLUGIN_AUTOLOAD", "PYTHONUTF8"], "1")
    environment |= {"PYTHONUSERBASE": site.getuserbase(), "PYTHONHASHSEED": "0"}
    with (store / "pytest.log").open("w") as log:
        streams = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log}
        # In a session of its own, Ctrl+C cannot reach a cell and be marked as its error.
        return psutil.Popen(command, cwd=store, env=environment, start_new_session=True, **streams)
