"""The files that Share offers on each page, the most wanted first."""

import codecs
import io
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import PurePath

from cartcore.errors import LimitError
from cartcore.export.tables import for_download, frame_csv
from cartcore.limits import MEGABYTE

from ..exports import FORMATS, Material
from ..exports.lesson import lesson_html
from ..exports.player import story_html
from ..features.lessons import lecture
from ..features.lessons.lesson_file import write_lesson
from ..features.lessons.page import LESSON, LESSONS_PAGE
from ..features.lessons.script import LESSONS
from ..features.lessons.story import frames_of_lesson
from ..features.predict.metrics_story import BY_HAND_NOTE
from ..features.predict.view import GROUPS, OF, PART, PREDICT
from ..player.frame_cache import FrameCache
from ..player.priority import give_way
from ..session import pruning
from ..session.links import POINTS, data_name
from ..session.state import Session
from ..session.view import HOME, Page, View
from ..session.workspace import OwnTable
from ..widgets.player import cursor_as_reported
from ..widgets.saving import file_name

# A download is held in the server's memory, whereas the command streams its file.
MOST_BYTES, MOST_CANDIDATE_STEPS = 100 * MEGABYTE, 1_000_000
MOST_WANTED = ("player", "svg", "solution")


@dataclass(frozen=True)
class Download:
    label: str
    description: str
    name: str
    mime: str
    make: Callable[[], bytes]  # may raise CartError
    warning: Callable[[], str] = str  # gives what the user must be told with the file, if anything


def downloads_on(page: Page, session: Session) -> dict[str, Download]:
    if page is LESSONS_PAGE:
        return _of_lesson(session)
    names = dict.fromkeys([*MOST_WANTED, *FORMATS]) if page.shows_one_tree else ["player"]
    found = {name: _of_tree(name, session) for name in names}
    if session.board or data_name(session.choices) == POINTS:
        found["points"] = Download(
            "The points",
            "Your table, with every point where it is now.",
            file_name(_stem(session)) + ".csv",
            "text/csv",
            lambda: for_download(frame_csv(session.choices.frame)),
        )
    view = session.view(page)
    if view.topic and page.slug != HOME:  # any other page offers the growth, as the command does
        found["player"] = replace(
            found["player"],
            description=f"Steps through the {view.topic} with no server or network.",
            name=file_name(_stem(session), view.topic) + ".html",
            make=partial(_player, view),
        )
    return found


def _of_lesson(session: Session) -> dict[str, Download]:
    number, content = session.get(LESSON), session.lecture
    lesson = LESSONS[number] if isinstance(number, int) else lecture.lecture_of(session)
    if not lesson.steps:
        return {}

    def frames() -> FrameCache:
        return (
            frames_of_lesson(number)
            if isinstance(number, int)
            else lecture.frames_of_lecture(session, content or b"")
        )

    def file() -> bytes:
        return write_lesson(replace(lesson, number=0)) if isinstance(number, int) else content or b""

    stem = file_name(lesson.title)
    return {
        "player": Download(
            "Offline player",
            "Plays these steps with no server, and prints them as slides.",
            f"{stem}.html",
            "text/html",
            lambda: lesson_html(frames()).encode(),
        ),
        "lesson": Download(
            "Lesson file", "To edit, and to open again here.", f"{stem}.toml", "application/toml", file
        ),
    }


def _stem(session: Session) -> str:
    source = session.choices.source
    return PurePath(source.name).stem if isinstance(source, OwnTable) else source


def _of_tree(name: str, session: Session) -> Download:
    each = FORMATS[name]
    stem = file_name(_stem(session), name if each.suffix in (".html", ".csv", ".txt") else "tree")

    def warning() -> str:
        return each.warning(_material(session).tree) if each.warning else ""

    make = partial(_made, name, session)
    return Download(each.label, each.description, stem + each.suffix, each.mime, make, warning)


def _player(view: View) -> bytes:
    growth, choices = view.growth(), view.choices
    about = Material(growth.trace, growth.trace.tree, choices.title, choices.credit, held_out=growth.held_out)
    start = (_groups_acted_on(view) or 1) - 1
    return story_html(view.story(), f"{about.title}: {view.topic}", about.small_print, start=start).encode()


def _groups_acted_on(view: View) -> int | None:
    """Say how many groups stand above the line, if the line was last set for this view."""
    cursor = cursor_as_reported(GROUPS)
    return cursor.step + 1 if cursor.subject == view else None


def _material(session: Session) -> Material:
    growth, risk, choices = session.growth(), session.get(pruning.RISK), session.choices
    view = session.view(PREDICT).with_options({PART: GROUPS, OF: session.get(OF)}).with_typed({})
    tree = pruning.chosen_tree(view)
    size = pruning.size_text(growth, tree.leaf_count)
    is_pruned = len(tree.nodes) < len(growth.trace.tree.nodes)
    said = f"This tree has {size}, with {risk} as the risk." if is_pruned else ""
    if growth.held_out and pruning.is_picked_by_hand(view):
        said = f"{said} {BY_HAND_NOTE}".strip()
    material = Material(
        growth.trace, tree, choices.title, choices.credit, said, risk, growth.held_out, choices.example
    )
    return replace(material, looked_for=view.get(OF) or None, acted_on=_groups_acted_on(view))


def _made(name: str, session: Session) -> bytes:
    material = _material(session)
    remedy = f"Grow a smaller tree, or use the command: cartstep export --format {name}"
    if name == "candidates" and len(material.trace) > MOST_CANDIDATE_STEPS:
        raise LimitError(f"A download holds at most {MOST_CANDIDATE_STEPS:,} candidates. {remedy}")
    file = io.BytesIO()
    if FORMATS[name].mime == "text/csv":
        file.write(codecs.BOM_UTF8)  # without it, Excel on Windows misreads ≤ and accents
    for piece in FORMATS[name].write(material):
        give_way()
        file.write(piece.encode())
        if file.tell() > MOST_BYTES:
            raise LimitError(f"A download holds at most {MOST_BYTES // MEGABYTE} MB. {remedy}")
    return file.getvalue()
