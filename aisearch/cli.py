"""The `aisearch` command."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from .course import FIRST_NOTEBOOK, copy_course


def lab(arguments: Namespace) -> int:
    """Copy the course into a folder, keeping every file that is there, and open it."""
    from jupyterlab.labapp import LabApp

    folder = arguments.folder.resolve()
    copied = copy_course(folder)
    print(f"The course is in {folder} ({len(copied)} notebooks are new).", flush=True)
    if not arguments.copy_only:
        first_page = f"--LabApp.default_url=/lab/tree/{FIRST_NOTEBOOK}"
        LabApp.launch_instance([f"--ServerApp.root_dir={folder}", first_page, *arguments.passed_on])
    return 0


def parser() -> ArgumentParser:
    top = ArgumentParser(prog="aisearch", description="A course on classical AI search.")
    commands = top.add_subparsers(required=True, metavar="COMMAND")

    command = commands.add_parser(
        "lab",
        help="open the course in JupyterLab",
        description=lab.__doc__,
        epilog="Other options, such as --no-browser or --port=9999, go to JupyterLab.",
    )
    command.add_argument("folder", nargs="?", type=Path, default=Path("aisearch-course"))
    command.add_argument("--copy-only", action="store_true", help="do not start JupyterLab")
    command.set_defaults(run=lab)
    return top


def main(argv: list[str] | None = None) -> int:
    top = parser()
    arguments, arguments_left = top.parse_known_args(argv)
    if arguments_left and arguments.run is not lab:
        top.error(f"unrecognized arguments: {' '.join(arguments_left)}")
    arguments.passed_on = arguments_left
    try:
        return int(arguments.run(arguments))
    except (OSError, ValueError) as error:
        print(f"aisearch: {error}", file=sys.stderr)
        return 1
