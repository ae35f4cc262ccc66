"""The user's own lecture. The session holds it as its lesson file, so each change writes that file again."""

import hashlib
import os
from dataclasses import replace
from itertools import count
from pathlib import Path
from urllib.parse import parse_qs, urlencode

from cartcore.errors import CartError

from ...player.frame_cache import FrameCache
from ...player.screen import Screen
from ...session import links
from ...session.state import LESSON_VARIABLE, Session
from ...session.view import View
from ...session.workspace import Choices, OwnTable
from .carried import carried
from .lesson import Lesson, PageStep, Step
from .lesson_file import bytes_of, fault_in, read_lesson, write_lesson
from .sources import Sources, split_link
from .story import checked_frames

FIRST_TITLE = "My lecture"


def lecture_of(session: Session) -> Lesson:
    if content := session.lecture:
        try:
            return session.lecture_work.get("lesson", content, lambda: read_lesson(content))
        except CartError as error:  # it came back from the tab, where anything may have happened to it
            session.warnings.append(f"The lecture that this tab kept could not be opened. {error}")
            session.lecture = None
    return Lesson(FIRST_TITLE)


def frames_of_lecture(session: Session, content: bytes) -> FrameCache:
    """Raise CartError, which names the step, if one cannot be shown."""

    def make() -> FrameCache:
        lesson = read_lesson(content)
        return checked_frames(lesson, _tables_read(session, lesson))

    return session.lecture_work.get("frames", content, make)


def _tables_read(session: Session, lesson: Lesson) -> dict[str, Choices]:
    """They are kept while the steps change, and their trees with them."""
    return session.lecture_work.get("tables", lesson.tables, dict)


def open_file(session: Session, name: str, content: bytes) -> None:
    """Raise CartError, and keep the lecture that was there, if the file has a fault."""
    with fault_in(f"{name} could not be opened"):
        frames_of_lecture(session, content)
    session.lecture = content


def take_served_file(session: Session) -> None:
    """Take the file only if it is new to this tab. So a reload keeps changes, but shows an author's."""
    if not (name := os.environ.get(LESSON_VARIABLE)):
        return
    try:
        with fault_in(Path(name).name):
            content = bytes_of(Path(name))
        if (digest := hashlib.sha256(content).hexdigest()) != session.served_lecture:
            open_file(session, Path(name).name, content)
            session.served_lecture = digest
    except CartError as error:
        session.warnings.append(str(error))


def add_step(session: Session, view: View, step: int, detail: int, screen: Screen) -> int:
    """Collects what the page shows, and gives the number of steps. `step` and `detail` count from 1."""
    lecture, choices = lecture_of(session), view.choices
    query, tables = links.to_query(choices), dict(lecture.tables)
    if isinstance(choices.source, OwnTable):
        about = choices.source, choices.predicted, choices.task, choices.features
        table = session.work.kept("carried", about, lambda: carried(choices))
        unused = (f"table-{number}" for number in count(1) if f"table-{number}" not in tables)
        name = next((name for name, each in tables.items() if each == table), None) or next(unused)
        tables[name], query = table, [("data", name), *query[1:]]
        # An address leaves these out, since they quote the table.
        query += [("force", f"{path}:{rule or links.LEAF}") for path, rule in choices.forced]
    link = f"{view.page.slug}?{urlencode([*query, *view.options, ('step', step), ('detail', detail)])}"
    added = PageStep(link, "", screen.enlarged, dict(screen.options), dict(view.typed))
    longer = replace(lecture, steps=(*lecture.steps, added), tables=tables)
    Sources(longer, _tables_read(session, longer)).check_work()
    _keep(session, longer)
    return len(lecture.steps) + 1


def retitle(session: Session, title: str) -> None:
    _keep(session, replace(lecture_of(session), title=title.strip() or FIRST_TITLE))


def set_caption(session: Session, at: int, caption: str) -> None:
    steps = list(lecture_of(session).steps)
    if isinstance(step := steps[at], PageStep):
        steps[at] = replace(step, caption=caption.strip())
        _keep_steps(session, steps)


def move_step(session: Session, at: int, to: int) -> None:
    steps = list(lecture_of(session).steps)
    steps.insert(to, steps.pop(at))
    _keep_steps(session, steps)


def remove_step(session: Session, at: int) -> None:
    steps = list(lecture_of(session).steps)
    del steps[at]
    _keep_steps(session, steps)


def _keep_steps(session: Session, steps: list[Step | PageStep]) -> None:
    """A table leaves the file with the last step that shows it."""
    lecture = lecture_of(session)
    queries = [parse_qs(link) for link in lecture.trees.values()]
    queries += [split_link(step.link)[1] for step in steps if isinstance(step, PageStep)]
    shown = {name for query in queries for name in query.get("data", ())}
    tables = {name: table for name, table in lecture.tables.items() if name in shown}
    _keep(session, replace(lecture, steps=tuple(steps), tables=tables))


def _keep(session: Session, lecture: Lesson) -> None:
    session.lecture = write_lesson(lecture)


def rows_notice(lesson: Lesson) -> str:
    """Return what to tell someone who saves or hands out the lesson file, if it carries a table."""
    names = list(dict.fromkeys(table.name for table in lesson.tables.values()))
    if not names:
        return ""
    return f"The lesson file carries your table: every row of {' and '.join(names)}, in the columns in use."
