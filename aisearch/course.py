"""The course's notebooks: where they are, and copying them to where a student works."""

import shutil
from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel carries the notebooks inside the package. A checkout keeps them beside it.
NOTEBOOKS = (_PACKAGE if (_PACKAGE / "notebooks").is_dir() else _PACKAGE.parent) / "notebooks"
FIRST_NOTEBOOK = "00_start_here.ipynb"


def copy_course(folder: Path) -> list[Path]:
    """Copy the notebooks that the folder lacks, and return them. Nothing is replaced."""
    folder.mkdir(parents=True, exist_ok=True)
    copied = []
    for original in sorted([*NOTEBOOKS.glob("*.ipynb"), *NOTEBOOKS.glob("homework/*.ipynb")]):
        target = folder / original.relative_to(NOTEBOOKS)
        if not target.exists() and not target.is_symlink():
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(original, target)
            copied.append(target)
    return copied
