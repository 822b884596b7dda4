"""Time `aisearch grade` on a class, and beside `nbgrader autograde` on the first few of it.

python -m tests.benchmarks.grading [--size 200] [--beside 20] [--homework 1]
"""

import csv
import shutil
import subprocess
import sys
from argparse import ArgumentParser
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import perf_counter

from aisearch.homework.grading.masters import Master, marks_of
from tests.benchmarks.measure import Row, require_same
from tests.homework.hand_in import MASTERS, filled_in, save

PROGRAMS = Path(sys.executable).parent


def clocked(folder, program, *arguments):
    began = perf_counter()
    subprocess.run([PROGRAMS / program, *arguments], cwd=folder, check=True, capture_output=True)
    return perf_counter() - began


def hand_in(master, folder, size):
    """A class in nbgrader's layout, with a fifth of the answers left out. It returns the totals."""
    template, totals = master.template(), {}
    answers = [marks_of(c)["grade_id"] for c in master.cells if marks_of(c).get("solution")]
    for number in range(size):
        student, random = f"s{number:03}", Random(number)
        blank = [name for name in answers if random.random() < 0.2]
        work = filled_in(template, master, student, blank)
        save(work, folder / "submitted" / student / "hw" / master.path.name)
        totals[student] = sum(e.points for e in master.exercises if f"{e.name}-answer" not in blank)
    return totals


def require_totals(path, totals, student, total):
    with path.open(encoding="utf-8-sig", newline="") as file:
        found = {row[student]: float(row[total]) for row in csv.DictReader(file)}
    for name, expected in totals.items():
        require_same(found[name], expected, f"{name} in {path.name}")


def ours(master, folder, size):
    totals = hand_in(master, folder, size)
    seconds = clocked(folder, "aisearch", "grade", "submitted", "--master", master.path)
    require_totals(folder / "submitted-marks" / "gradebook.csv", totals, "Student", "Total (20)")
    return seconds, totals


def rows(size=200, beside=20, homework=1):
    """Times by the clock, as parallel work is the point. Both must give the right marks."""
    master = Master(MASTERS[homework - 1])
    with TemporaryDirectory() as scratch:
        few, many = Path(scratch, "few"), Path(scratch, "many")
        if beside:
            seconds, totals = ours(master, few, beside)
            (few / "source" / "hw").mkdir(parents=True)
            shutil.copy(master.path, few / "source" / "hw")
            (few / "nbgrader_config.py").write_text("c.CourseDirectory.course_id = 'search'")
            clocked(few, "nbgrader", "generate_assignment", "hw")
            theirs = clocked(few, "nbgrader", "autograde", "hw")
            clocked(few, "nbgrader", "export")
            require_totals(few / "grades.csv", totals, "student_id", "score")
            yield Row(
                f"Grading {beside} of {master.name}", "nbgrader autograde", seconds, theirs, 2
            )
        if size:
            seconds, _ = ours(master, many, size)
            yield Row(f"Grading {size} of {master.name}", "3 s a submission", seconds, 3 * size, 1)


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=200, help="the class (0 leaves it out)")
    parser.add_argument("--beside", type=int, default=20, help="how many nbgrader marks too")
    parser.add_argument("--homework", type=int, default=1, choices=range(1, 6))
    for row in rows(**vars(parser.parse_args())):
        print(row, flush=True)
