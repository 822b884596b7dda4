"""A pytest plugin that runs restored submissions through nbval, each in a kernel under limits.

nbval gives up on a notebook whose kernel hangs or dies. Here a new kernel catches up and goes on.
"""

import json
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from queue import Empty
from tempfile import TemporaryDirectory
from time import monotonic
from typing import Any

import psutil
import pytest
from nbformat.v4 import new_code_cell
from nbval.kernel import CURRENT_ENV_KERNEL_NAME, RunningKernel
from nbval.plugin import IPyNbCell, IPyNbFile, NbCellError

from .reports import write_safely

CELLS_PER_NOTEBOOK = 15  # a submission's time limit, in cells that each use up their own
GUARD = "__import__('aisearch.homework.grading.guard', fromlist=['_'])"


class Stopped(Exception):
    """A cell broke a limit, or its kernel died."""


class LimitedKernel(RunningKernel):
    """nbval's kernel, which looks at the clock and the memory while it waits for a message."""

    def __init__(self, folder: str, megabytes: float) -> None:
        self.megabytes, self.own_bytes = megabytes, psutil.Process().memory_info().rss
        self.seconds: float | None = None
        super().__init__(CURRENT_ENV_KERNEL_NAME, folder)

    def allow(self, seconds: float) -> None:
        self.seconds, self.failed = seconds, False
        self.began = self.looked = monotonic()

    def get_message(self, stream: str, timeout: float | None = None) -> Any:
        if self.seconds is None:  # still starting
            return super().get_message(stream, timeout)
        channel = self.kc.shell_channel if stream == "shell" else self.kc.iopub_channel
        while True:
            if monotonic() > self.looked + 0.05:
                self.look()
            with suppress(Empty):
                message = channel.get_msg(timeout=0.05)
                # The reply tells of an error even if the student has switched tracebacks off.
                self.failed |= message["content"].get("status") == "error"
                return message

    def look(self) -> None:
        self.looked = monotonic()
        if not self.is_alive():
            raise Stopped("The kernel died.")
        if self.seconds and self.looked - self.began > self.seconds:
            raise Stopped(f"It was stopped after {self.seconds:g} seconds. Is a loop endless?")
        used = psutil.Process().memory_info().rss - self.own_bytes  # output that is piling up
        with suppress(psutil.Error):
            used += sum(process.memory_info().rss for process in descendants())
        if used > self.megabytes * 1e6:
            raise Stopped(f"It was stopped for using over {self.megabytes:g} MB of memory.")

    def stop(self) -> None:
        for process in descendants():
            with suppress(psutil.Error):
                process.kill()
        super().stop()


def descendants() -> list[psutil.Process]:
    """The kernel, and whatever it has started. This process starts nothing else."""
    return psutil.Process().children(recursive=True)


class Job(IPyNbFile):
    """One submission. It is a single test, so that pytest-xdist keeps its cells together."""

    kernel: Any

    def collect(self) -> Iterator[pytest.Item]:
        yield Marking.from_parent(self, name="marking")

    def setup(self) -> None:
        """Kernels are started as they are needed."""

    def mark(self, job: dict[str, Any], folder: str) -> list[str]:
        """Each cell's error, or "" for one that ran well."""
        self.job, self.folder, errors = job, folder, []
        self.history: list[dict[str, Any]] = []
        deadline = monotonic() + CELLS_PER_NOTEBOOK * job["seconds"]
        for cell in job["cells"]:
            try:
                if monotonic() > deadline:
                    raise Stopped("The notebook as a whole ran out of time before this cell.")
                self.catch_up()
                broken = cell["role"] == "check" and self.run({"source": self.tidying_up(cell)})
                errors.append(broken or self.run(cell))
                self.history += [cell] * (cell["role"] != "check")
            except Stopped as reason:
                errors.append(str(reason))
                self.teardown()
        return errors

    def tidying_up(self, check: dict[str, Any]) -> str:
        """Code that restores the package, the given names in a check, and the gradebook's id."""
        given = "\n".join(cell["source"] for cell in self.history if cell["role"] == "given")
        imports = re.findall(r"(?m)^(?:import|from) aisearch[^(\n]*(?:\([^)]*\))?", given)
        student = repr(self.job["student"]) if self.job["student"] else "..."
        reset = f"{GUARD}.reset({check['given']}, globals())"
        return "\n".join([reset, *imports, f"STUDENT_ID = {student}"])

    def catch_up(self) -> None:
        """If there is no kernel, start one and run the earlier cells that did no harm."""
        while self.kernel is None:
            self.kernel = LimitedKernel(self.folder, self.job["megabytes"])
            if error := self.run({"source": GUARD}):
                raise RuntimeError(f"The kernel cannot import aisearch. {error}")
            for cell in self.history:
                try:
                    self.run(cell)
                except Stopped:
                    self.history.remove(cell)
                    self.teardown()
                    break

    def run(self, cell: dict[str, Any]) -> str:
        # nbval's options come from the master's tags alone: no comment in a source is read.
        raises = not {"raises-exception", "nbval-raises-exception"}.isdisjoint(cell.get("tags", []))
        options = {"skip": False, "check": False, "check_exception": raises}
        node = new_code_cell(cell["source"])
        item = IPyNbCell.from_parent(self, name="cell", cell_num=0, cell=node, options=options)
        self.kernel.allow(self.job["seconds"] if "role" in cell else 60)
        try:
            item.runtest()
        except NbCellError:
            return describe(item.test_outputs[-1])
        except (RuntimeError, UnicodeError) as error:
            raise Stopped(f"It could not be run: {error}") from None
        if self.kernel.failed and not raises:
            return "It raised an error."
        if cell.get("role") == "given" and cell["given"]:
            return self.run({"source": f"{GUARD}.keep({cell['given']}, globals())"})
        return ""

    def teardown(self) -> None:
        if self.kernel is not None:
            self.kernel.stop()
            self.kernel = None


def describe(error: Any) -> str:
    """The message alone, since a traceback would show the hidden checks."""
    text = re.sub(r" \(\w+\.py, (line \d+)\)$", r" (\1)", error.evalue)[:3000]
    if error.ename == "AssertionError" and not text:
        return "An assertion in the check does not hold."
    name = error.ename.replace("_IncompleteInputError", "SyntaxError")
    return text if name in ("AssertionError", "Mistake", "Crash", "Endless") else f"{name}: {text}"


class Marking(pytest.Item):
    parent: Job

    def runtest(self) -> None:
        job = json.loads(self.path.read_bytes())
        with TemporaryDirectory(prefix="submission-", ignore_cleanup_errors=True) as scratch:
            os.environ.pop("PYTEST_CURRENT_TEST", None)
            os.environ.update(dict.fromkeys(["HOME", "USERPROFILE", "TMPDIR", "TEMP"], scratch))
            for file in job["files"]:
                shutil.copy(file, scratch)
            try:
                errors = self.parent.mark(job, job["folder"] or scratch)
            finally:
                self.parent.teardown()
        write_safely(self.path.with_suffix(".marked"), json.dumps(errors))


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> Job | None:
    return Job.from_parent(parent, path=file_path) if file_path.suffix == ".job" else None
