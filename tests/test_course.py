"""The course reaches a student whole, from a checkout or a wheel, and overwrites nothing."""

import re
import subprocess
import sys
import tomllib
from pathlib import Path
from zipfile import ZipFile

from packaging.requirements import Requirement

from aisearch.cli import main
from aisearch.course import NOTEBOOKS

ROOT = Path(__file__).parent.parent
FOR_STUDENTS = {
    path.relative_to(NOTEBOOKS)
    for path in NOTEBOOKS.rglob("*.ipynb")
    if not {"instructor", ".ipynb_checkpoints"} & set(path.parts)
}


def notebooks_in(folder):
    return {path.relative_to(folder) for path in folder.rglob("*.ipynb")}


def test_lab_keeps_a_students_work_and_restores_what_is_missing(tmp_path):
    assert main(["lab", str(tmp_path), "--copy-only"]) == 0
    (tmp_path / "00_start_here.ipynb").write_text("my work")
    (tmp_path / "03_loop_checking.ipynb").unlink()
    assert main(["lab", str(tmp_path), "--copy-only"]) == 0
    assert (tmp_path / "00_start_here.ipynb").read_text() == "my work"
    assert notebooks_in(tmp_path) == FOR_STUDENTS and len(FOR_STUDENTS) == 8 + 5


def test_the_wheel_carries_the_course_but_not_the_masters(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True)
    with ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path)
        assert {"aisearch/py.typed", "aisearch/drawing/player.js"} <= set(wheel.namelist())
    assert notebooks_in(tmp_path / "aisearch" / "notebooks") == FOR_STUDENTS
    # From this folder, Python finds the unpacked wheel before the checkout.
    subprocess.run(
        [sys.executable, "-m", "aisearch", "lab", "mine", "--copy-only"], cwd=tmp_path, check=True
    )
    assert notebooks_in(tmp_path / "mine") == FOR_STUDENTS


def test_binder_pins_every_dependency_within_its_range():
    lines = (ROOT / "binder" / "requirements.txt").read_text().splitlines()
    pins = dict(line.split("==") for line in lines if "==" in line)
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    for requirement in map(Requirement, project["dependencies"]):
        assert pins[requirement.name] in requirement.specifier
    assert "-e ." in lines


def test_links_lead_somewhere():
    pages = [
        ROOT / "README.md",
        *ROOT.glob("docs/*.md"),
        *(NOTEBOOKS / name for name in FOR_STUDENTS),
    ]
    for page in pages:
        for target in re.findall(
            r"\]\(([\w./-]+\.(?:md|ipynb|png|py))[#)]", page.read_text("utf-8")
        ):
            assert (page.parent / target).exists(), (page.name, target)
