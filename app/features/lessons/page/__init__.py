"""The Lessons page: the lessons and the user's own lecture, the player, and below it the glossary."""

import streamlit as st

from cartcore.errors import CartError, SettingsError

from ....display.glossary import GLOSSARY
from ....display.markup import shortened
from ....player.frame_cache import FrameCache
from ....session import state
from ....session.cursor import Cursor
from ....session.links import Option
from ....session.state import Session
from ....session.view import Page
from ....widgets.common import linked_player, literal, show_error
from ....widgets.toolbar import TOOLBAR_HEIGHT, option, toolbar
from .. import lecture
from ..script import FAULTS, LESSONS, lesson_after, lesson_before, place_of
from ..story import PREVIOUS_LESSON, frames_of_lesson
from . import editor

OWN = "own"  # in place of a number: the user's lecture
PLAYER = "lesson"
GLOSSARY_COLUMNS = 3
LONGEST_TAB = 24


def _lesson_named(text: str) -> int | str:
    if text != OWN and int(text) not in LESSONS:
        raise SettingsError(f"It must be one of {', '.join(map(str, sorted(LESSONS)))}.")
    return OWN if text == OWN else int(text)


LESSON: Option[int | str] = Option("lesson", 1, _lesson_named)
LESSONS_PAGE = Page("lessons", "Lessons", needs_tree=False, shows_one_tree=False)


def show() -> None:
    session = state.session()
    lecture.take_served_file(session)
    chosen = session.get(LESSON)
    with toolbar():
        st.segmented_control(
            "Lesson",
            [*LESSONS, OWN],
            required=True,
            format_func=_tab_name,
            label_visibility="collapsed",
            **option(session, LESSON),
        )
    for fault in FAULTS:
        st.warning(literal(fault))
    if isinstance(chosen, int):
        _course_lesson(session, chosen)
    else:
        _own_lecture(session)


def _tab_name(number: int | str) -> str:
    if not isinstance(number, int):
        return "Your lecture"
    name = LESSONS[number].short_title or LESSONS[number].title
    return f"{place_of(number)}\\. {literal(shortened(name, LONGEST_TAB))}"


def _cursor_of(session: Session, lesson: int | str) -> Cursor:
    """Each lesson keeps its own place. They share one player, so that presenting carries on into the next."""
    return session.lasting_cursors.setdefault(f"lesson-{lesson}", Cursor(PLAYER))


def _player(session: Session, lesson: int | str, frames: FrameCache) -> Cursor:
    session.lasting_cursors[PLAYER] = _cursor_of(session, lesson)
    return linked_player(session, PLAYER, frames, subject=lesson, reserve=TOOLBAR_HEIGHT)


def _course_lesson(session: Session, number: int) -> None:
    try:
        frames = frames_of_lesson(number)
    except CartError as error:
        show_error(error)
        return

    def carry_on(command: str, _step: int) -> None:
        is_back = command == PREVIOUS_LESSON
        if lesson := lesson_before(number) if is_back else lesson_after(number):
            session.set(LESSON, lesson.number)
            session.options["step"] = str(len(frames_of_lesson(lesson.number).story)) if is_back else "1"

    _player(session, number, frames).on_command = carry_on
    _glossary()


def _own_lecture(session: Session) -> None:
    if not lecture.lecture_of(session).steps or not session.lecture:
        editor.invitation(session)
        return
    with st.container(key="lecture", horizontal=True):
        beside = st.container(key="lecture-steps", width=editor.WIDTH, gap="xsmall")
        with st.container(key="lecture-player"):
            try:
                with st.spinner("Preparing the lecture…"):
                    frames = lecture.frames_of_lecture(session, session.lecture)
            except CartError as error:
                show_error(error)
            else:
                _player(session, OWN, frames)
        with beside:
            editor.show(session, _cursor_of(session, OWN))


def _glossary() -> None:
    st.subheader("Glossary", anchor=False)
    entries = [f"**{name}**: {meaning}" for name, meaning in GLOSSARY.items()]
    each = -(-len(entries) // GLOSSARY_COLUMNS)
    for at, column in enumerate(st.columns(GLOSSARY_COLUMNS)):
        column.markdown("\n\n".join(entries[at * each : (at + 1) * each]))
