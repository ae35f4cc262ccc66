"""The files of a set of homework: each student's table and worksheet, and the lecturer's key."""

from collections.abc import Sequence

from cartcore.homework import Exercise
from cartcore.text import counted, number_text
from cartcore.trace import Trace
from cartcore.tree import Node

from ..display.figures.tree import TreePicture
from ..display.markup import Element, el
from ..display.panel import Room
from ..display.words.vocabulary import Words, capitalised
from .handout import every_candidate, handout, heading, printable, row, table
from .partition import partition_grid
from .svg import as_image
from .worksheet import exercise_pages

KEY, WORKSHEETS, STUDENT_FOLDERS = "key.html", "worksheets.html", "student-*"
TREE_WIDTH, LEVEL_HEIGHT, GRID_SIZE = 300, 62, 190  # in pixels, before the key scales them down


def homework_files(exercises: Sequence[Exercise], title: str, seed: int) -> dict[str, str]:
    """Return the text of each file, by its path in the folder."""
    files, sheets = {}, []
    for number, exercise in enumerate(exercises, start=1):
        folder, kind = f"student-{number:03}", f"Worksheet for student {number}"
        sheets.append(el("article.sheet", heading(kind, title), *exercise_pages(exercise.trace, kind)))
        files[f"{folder}/table.csv"] = exercise.frame.to_csv(index=False, lineterminator="\n")
        files[f"{folder}/worksheet.html"] = printable(f"{title}: {kind.lower()}", sheets[-1])
    files[WORKSHEETS] = printable(f"{title}: worksheets", *sheets)
    files[KEY] = _key(exercises, title, seed)
    return files


def _key(exercises: Sequence[Exercise], title: str, seed: int) -> str:
    first = exercises[0]
    task, splits = first.trace.tree.task, first.recipe.splits
    size = f"{counted(len(exercises), 'exercise')} of {len(first.frame)} rows and {splits} splits"
    flags = f"--students {len(exercises)} --seed {seed} --task {task} --splits {splits}"
    commands = {
        "This set again": f"cartstep homework {flags} -o FOLDER",
        "One in full": "cartstep export student-001/table.csv --format solution -o solution.html",
        "One in the app": "cartstep student-001/table.csv",
    }
    return handout(
        "Key",
        title,
        "",
        el("p", f"{size}. Under each tree are the two best candidates at each node."),
        *(el("p.command", el("span", use), el("code", command)) for use, command in commands.items()),
        el("div.answers", *(_answer(number, each) for number, each in enumerate(exercises, start=1))),
    )


def _answer(number: int, exercise: Exercise) -> Element:
    trace = exercise.trace
    tree, words = trace.tree, Words(trace.tree)
    room = Room(TREE_WIDTH + 50 * (exercise.recipe.splits - 2), LEVEL_HEIGHT * (tree.depth + 1))
    _, drawing = TreePicture(tree).stage().drawn(room)
    headings = [
        "Rows",
        capitalised(words.short_measure),
        "Split",
        "Score",
        "Gain",
        "Next best",
        "Score",
        "Gain",
    ]
    return el(
        "section.whole",
        el("h2", f"Student {number}"),
        el("div.pictures", as_image(drawing, tree), partition_grid(trace.data, tree, GRID_SIZE, solved=True)),
        table("nodes", headings, (_figures(trace, node) for node in tree.preorder() if node.split)),
    )


def _figures(trace: Trace, node: Node) -> Element:
    searched = trace.visits[node.id].searched
    assert searched is not None
    best, second, *_ = sorted(
        every_candidate(searched.search), key=lambda candidate: round(candidate.score, 9)
    )
    return row(
        str(node.summary.rows),
        number_text(node.summary.impurity),
        el("b", str(best.rule)),
        el("b", number_text(best.score)),
        el("b", number_text(best.gain)),
        str(second.rule),
        number_text(second.score),
        number_text(second.gain),
    )
