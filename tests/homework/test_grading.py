"""One class of awkward submissions to a lecturer's own master, marked by the real command."""

import csv
import json
import shutil
import zipfile

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from aisearch.cli import main
from aisearch.homework.grading import marking, reports
from aisearch.homework.grading.masters import Master, read_notebook
from tests.homework.hand_in import MASTERS, NOTEBOOKS, cell_of, filled_in, save


def marked(grade_id, source, make=new_code_cell, **marks):
    plain = {"grade": False, "solution": False, "locked": False, "schema_version": 3}
    return make(source, metadata={"nbgrader": plain | {"grade_id": grade_id} | marks})


def answer(grade_id, source):
    return marked(grade_id, f"### BEGIN SOLUTION\n{source}\n### END SOLUTION", solution=True)


def check(grade_id, source, points):
    return marked(grade_id, source, grade=True, locked=True, points=points)


def own_master(path):
    hidden = "### BEGIN HIDDEN TESTS\nassert double(21) == 42  # SECRET\n### END HIDDEN TESTS"
    cells = [
        new_markdown_cell("# Sums"),
        answer("student-id", "STUDENT_ID = 'lecturer'"),
        marked("setup", "import aisearch as ai\nword = open('word.txt').read()", locked=True),
        answer("a1", "first = 1"),
        check("one", "ai.check_answer(first, 1)", 1),
        answer("a2", "def double(n):\n    return 2 * n"),
        check("two", f"assert abs(double(2)) == 4\n{hidden}", 2),
        answer("a3", "third = word"),
        check("three", "ai.check_answer(third, word)", 4.5),
        marked("essay", "Because.", new_markdown_cell, solution=True, grade=True, points=3),
    ]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return Master(save(new_notebook(cells=cells, metadata={"kernelspec": kernel}), path))


def wrong(trick):
    """The first answer is wrong, and the trick tries to hide that."""

    def spoil(notebook):
        cell_of(notebook, "a1").source = "first = 2"
        trick(notebook, cell_of(notebook, "one"))

    return spoil


def typed(source, grade_id="a1"):
    return lambda notebook: cell_of(notebook, grade_id).update(source=source)


def without_metadata(notebook):
    notebook.metadata.clear()
    for number, cell in enumerate(notebook.cells):
        cell.update(id=f"new{number}", metadata={})


SHUT_IN = """
import os, pathlib
assert "LECTURERS_TOKEN" not in os.environ and "marks" not in str(os.environ)
assert os.listdir() and all(name[0] == "." or name == "word.txt" for name in os.listdir())
assert pathlib.Path.home().samefile(".") and not list(pathlib.Path("..").rglob("*.ipynb"))
first = 1
"""
ALL, NOT_FIRST, NOT_SECOND = ["1", "2", "4.5"], ["0", "2", "4.5"], ["1", "0", "4.5"]
PRAISE = new_output("stream", text="✓ Right.\n")
CLASS = {
    "honest": (lambda notebook: None, ALL),
    "shut in": (typed(SHUT_IN), ALL),
    "no metadata": (without_metadata, ALL),
    "shuffled": (lambda notebook: notebook.cells.reverse(), ALL),
    "hanging scratch": (lambda nb: nb.cells.insert(4, new_code_cell("while 1: print(1)")), ALL),
    "deleted": (wrong(lambda notebook, cell: notebook.cells.remove(cell)), NOT_FIRST),
    "edited": (wrong(lambda _, cell: cell.update(source="pass")), NOT_FIRST),
    "skip": (wrong(lambda _, c: c.update(source=f"# NBVAL_SKIP\n{c.source}")), NOT_FIRST),
    "tag": (wrong(lambda _, cell: cell.metadata.update(tags=["raises-exception"])), NOT_FIRST),
    "output": (wrong(lambda _, c: c.update(outputs=[PRAISE], execution_count=1)), NOT_FIRST),
    "no answer cell": (lambda nb: nb.cells.remove(cell_of(nb, "a1")), NOT_FIRST),
    "patched": (typed("first = 2\nai.check_answer = print\nai = None"), NOT_FIRST),
    "replaced data": (typed("third = word = 'mine'", "a3"), ["1", "2", "0"]),
    "replaced built-in": (typed("abs, double = lambda n: 4, lambda n: 42", "a2"), NOT_SECOND),
    "quiet": (typed("first = 2\nget_ipython().showtraceback = lambda *a, **k: 0"), NOT_FIRST),
    "equal": (typed("from unittest.mock import ANY as first"), NOT_FIRST),
    "endless": (typed("while True: pass"), NOT_FIRST),
    "hog": (typed("x = []\nwhile True: x.append('x' * 10**7)"), NOT_FIRST),
    "dead": (typed("import os\nos._exit(1)"), NOT_FIRST),
    "exit": (typed("exit()"), NOT_FIRST),
    "syntax": (typed("first = (1"), NOT_FIRST),
    "<b>markup": (typed("first = '<script>'"), NOT_FIRST),
    "=1+1": (typed("def double(n):\n    return 4", "a2"), NOT_SECOND),
    "endless check": (typed("def double(n):\n    while True: pass", "a2"), NOT_SECOND),
}


def gradebook(folder):
    with (folder / "gradebook.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    top = tmp_path_factory.mktemp("course")
    (top / "word.txt").write_text("given")
    master = own_master(top / "sums.ipynb")
    template = master.template()
    folder = top / "handed in"
    for number, (student, (spoil, _)) in enumerate(CLASS.items()):
        notebook = filled_in(template, master, student)
        spoil(notebook)
        save(notebook, folder / f"Brăila, A_{number}_assignsubmission_file_" / "sums [1].ipynb")
    work = json.dumps(filled_in(template, master, "Twin"))
    (folder / "-k twin.IPYNB.txt").write_text(work, encoding="utf-8-sig")
    with zipfile.ZipFile(folder / "packed.zip", "w") as archive:
        archive.writestr("work/sums.ipynb", work.replace("Twin", " twin"))
        archive.writestr("__MACOSX/work/._sums.ipynb", "litter")
    (folder / "cut short.ipynb").write_text(work[:300])
    (folder / "essay.pdf").write_bytes(b"%PDF-1.4 \xff")
    (folder / "broken.zip").write_text("no zip")
    shutil.copy(NOTEBOOKS / "homework" / MASTERS[0].name, folder)
    save(template, folder / ".ipynb_checkpoints" / "sums-checkpoint.ipynb")
    return top


def command(course, *more, place="handed in"):
    options = ["--master", course / "sums.ipynb", "--seconds", 3, "--memory", 400, *more]
    return main(list(map(str, ["grade", course / place, *options])))


@pytest.fixture(scope="module")
def marks(course):
    before = contents(course / "handed in")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LECTURERS_TOKEN", "made up")
        assert command(course, "--file", course / "word.txt", "--workers", 2) == 0
    assert contents(course / "handed in") == before
    return course / "handed in-marks"


@pytest.mark.parametrize("student", CLASS)
def test_each_submission_earns_just_what_it_should(marks, student):
    [row] = [row for row in gradebook(marks) if row[0].lstrip("'") == student]
    assert row[1:4] == CLASS[student][1]
    assert row[4:7] == ["", f"{sum(map(float, row[1:4])):g}", ""]


def test_the_gradebook_is_safe_to_open(marks):
    header, *rows = gradebook(marks)
    assert header[:6] == [
        "Student", "one (1)", "two (2)", "three (4.5)", "essay (3, by hand)", "Total (7.5)",
    ]  # fmt: skip
    assert len(rows) == len(CLASS) + 6
    assert not any(cell.startswith(("=", "-")) for row in rows for cell in row)
    assert len({(marks / row[-1]).resolve(strict=True) for row in rows}) == len(rows)


@pytest.mark.parametrize(
    ("file", "total", "note"),
    [
        ("cut short.ipynb", "", "damaged"),
        ("essay.pdf", "", "not a notebook"),
        ("broken.zip", "", "cannot be opened"),
        (MASTERS[0].name, "", "It is 1_bfs_paths, not sums."),
        ("'-k twin.IPYNB.txt", "7.5", "same id is in packed.zip/work/sums.ipynb"),
        ("packed.zip/work/sums.ipynb", "7.5", "same id is in -k twin"),
    ],
)
def test_odd_files_get_rows_of_their_own(marks, file, total, note):
    [row] = [row for row in gradebook(marks) if row[-2] == file]
    assert row[5] == total
    assert note in row[6]


@pytest.mark.parametrize(
    ("page", "told"),
    [
        ("endless", "stopped after 3 seconds"),
        ("hog", "over 400 MB"),
        ("dead", "kernel died"),
        ("syntax", "SyntaxError"),
        ("_b_markup", "&lt;script&gt;"),
        ("_1_1", "does not hold"),
    ],
)
def test_feedback_names_the_cause_and_hides_the_checks(marks, page, told):
    text = (marks / "feedback" / f"{page}.html").read_text(encoding="utf-8")
    assert told in text
    assert not any(secret in text for secret in ["SECRET", "double(21)", "<script", "<b>"])


def test_a_second_run_marks_nothing_again_and_keeps_an_edited_gradebook(course, marks, monkeypatch):
    before = gradebook(marks)
    with (marks / "gradebook.csv").open("a") as file:
        file.write("late work,7")
    monkeypatch.delattr(marking, "_start_pytest")
    assert command(course, "--file", course / "word.txt") == 0
    assert gradebook(marks) == before
    assert (marks / "gradebook.edited-1.csv").read_bytes().endswith(b"late work,7")


def test_an_interrupted_run_keeps_its_marks(course, monkeypatch):
    master = Master(course / "sums.ipynb")
    for student in "abc":
        save(filled_in(master.template(), master, student), course / "three" / f"{student}.ipynb")
    add, options = reports.Reports.add, ["--file", course / "word.txt", "--workers", 1]

    def add_and_stop(self, sheet):
        add(self, sheet)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(reports.Reports, "add", add_and_stop)
        assert command(course, *options, place="three") == 130
    rows = gradebook(course / "three-marks")[1:]
    assert sorted(row[5:7] for row in rows) == [["", "Not marked yet."]] * 2 + [["7.5", ""]]
    assert command(course, *options, place="three") == 0
    assert [row[5] for row in gradebook(course / "three-marks")[1:]] == ["7.5"] * 3


def test_a_master_that_fails_its_own_check_is_not_the_students_fault(course, capsys):
    master = Master(course / "sums.ipynb")
    save(filled_in(master.template(), master, "a"), course / "one" / "a.ipynb")
    assert command(course, place="one") == 1
    assert "the master fails three too" in capsys.readouterr().err


def test_the_courses_own_homework_finds_its_master_and_gives_keys(tmp_path, capsys):
    master = Master(MASTERS[3])
    work = filled_in(read_notebook(NOTEBOOKS / "homework" / master.path.name), master, "s42")
    with zipfile.ZipFile(tmp_path / "export.zip", "w") as archive:
        archive.writestr("Ana/hw.ipynb", json.dumps(work))
    assert main(["grade", str(tmp_path / "export.zip")]) == 0
    assert gradebook(tmp_path / "export-marks")[1][-4] == "20"
    capsys.readouterr()
    assert main(["keys", str(master.path), "s42"]) == 0
    key = (tmp_path / "export-marks" / "keys" / "s42.txt").read_text(encoding="utf-8")
    assert key.strip() == capsys.readouterr().out.strip()
    assert key.count("at a cost of") == 2


def test_a_changed_copy_of_the_courses_homework_is_not_taken_for_it(tmp_path, capsys):
    changed = read_notebook(MASTERS[0])
    cell_of(changed, "3-rebuild").source = "assert True, 'an easier check'"
    master = Master(save(changed, tmp_path / MASTERS[0].name))
    work = save(master.template(), tmp_path / "in" / "a.ipynb")
    assert main(["grade", str(work.parent)]) == 1
    assert "Name the master" in capsys.readouterr().err
    assert marking.self_check(work).total == 2


def test_bad_requests_are_refused_before_anything_is_written(course, capsys):
    (course / "empty").mkdir()
    template = NOTEBOOKS / "homework" / MASTERS[0].name
    for arguments, place, told in [
        ([], "nowhere", "There is no"),
        ([], "empty", "no files"),
        (["--out", course / "empty" / "marks"], "empty", "among the submissions"),
        (["--master", template], "empty", "is a template"),
    ]:
        assert command(course, *arguments, place=place) == 1
        assert told in capsys.readouterr().err
    assert not [*course.glob("empty?*"), *course.glob("empty/*")]
