"""`cartstep homework`: a table and a worksheet for each student, and one key."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from cartcore.errors import CartError
from cartcore.homework import deal_set
from cartcore.homework.dealer import SPLITS_RANGE
from cartcore.settings import TASKS
from cartcore.text import counted

from ..exports.homework import KEY, STUDENT_FOLDERS, WORKSHEETS, homework_files
from .output import tell, write, writing_to

DESCRIPTION = "Write a different exercise for each student, and a key."


def add_flags(parser: ArgumentParser) -> None:
    add, (fewest, most) = parser.add_argument, SPLITS_RANGE
    add("--students", type=int, metavar="N", required=True, help="how many exercises to write")
    add("--seed", type=int, metavar="S", default=0, help="the same seed gives the same set; by default, 0")
    add("-o", "--output", metavar="FOLDER", type=Path, required=True, help="made if it does not exist")
    add("--task", choices=TASKS, default=TASKS[0], help=f"by default, {TASKS[0]}")
    add(
        "--splits",
        type=int,
        metavar="K",
        default=fewest,
        help=f"in each tree, from {fewest} to {most}; by default, {fewest}",
    )
    add("--title", default="Grow a decision tree", help="the heading of the worksheets and the key")


def run(arguments: Namespace) -> None:
    folder: Path = arguments.output
    with writing_to(folder):
        exercises = deal_set(arguments.students, arguments.seed, arguments.task, arguments.splits)
        files = homework_files(exercises, arguments.title, arguments.seed)
        _check_nothing_is_lost(folder, files)
        for name, text in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            write([text], folder / name)
    tell(
        f'Wrote {counted(len(exercises), "exercise")} to "{folder}".',
        f"Give each student one folder, or print {WORKSHEETS}. Keep {KEY} to yourself.",
    )


def _check_nothing_is_lost(folder: Path, files: dict[str, str]) -> None:
    """The old key may be the only one to work that is already set, so no file is ever changed."""
    advice = "Nothing was written. Name a new folder."
    for name, text in files.items():
        path = folder / name
        if path.exists() and not (path.is_file() and path.read_bytes() == text.encode()):
            raise CartError(f'"{path}" already exists, and would be replaced. {advice}')
    for path in sorted(folder.glob(f"{STUDENT_FOLDERS}/table.csv")):
        if path.relative_to(folder).as_posix() not in files:
            raise CartError(f'"{path.parent}" is from another set, and the key would not cover it. {advice}')
