"""Beside the user's lecture: its title, and each step's caption and place."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

import streamlit as st

from cartcore.errors import CartError
from cartcore.limits import MEGABYTE

from ....player.story import Story
from ....session.cursor import Cursor
from ....session.state import Session
from ....widgets.binding import bound, bound_button, bound_upload
from ....widgets.common import literal
from ....widgets.saving import asking, file_name, has_asked, save
from .. import lecture
from ..lesson import Lesson, PageStep, Step
from ..lesson_file import LONGEST, MOST_BYTES
from ..page_step import ShownStep
from ..story import LessonStory

WIDTH, LONGEST_NAME = 280, 80
SAVE = "lecture-save"
STYLES = Path(__file__).with_name("editor.css")


def invitation(session: Session) -> None:
    with st.container(width=620):
        st.subheader("Make a lecture of your own", anchor=False)
        st.markdown(
            "1. On Grow, Prune, Forest or Predict, go to a step that you want to show, on any data.\n"
            "2. Open **Share**, on a wide screen, and press **Add this step**. "
            "It keeps the view, and the panel that you enlarged.\n"
            "3. Come back here to write captions, change the order, present it and save it."
        )
        _uploader(session, "Or open a lesson file")


def _uploader(session: Session, label: str) -> None:
    def take(name: str, content: bytes) -> None:
        if _tried(session, partial(lecture.open_file, session, name, content)):
            session.options["step"] = "1"

    st.file_uploader(
        label, type="toml", max_upload_size=MOST_BYTES // MEGABYTE, **bound_upload("lecture", take)
    )


def _tried(session: Session, change: Callable[[], None]) -> bool:
    try:
        change()
    except CartError as error:
        session.warnings.append(str(error))
        return False
    return True


def show(session: Session, cursor: Cursor) -> None:
    st.html(STYLES)
    lesson = lecture.lecture_of(session)
    st.text_input(
        "Title",
        max_chars=LONGEST["title"],
        label_visibility="collapsed",
        autocomplete="off",
        **bound("lecture-title", lesson.title, partial(lecture.retitle, session)),
    )
    with st.container(horizontal=True, gap="xsmall"):
        st.button(
            "Save", type="primary", width="stretch", help="As a lesson file, to open again", **asking(SAVE)
        )
        with st.popover("Open", width="stretch"):
            _uploader(session, "A lesson file, in place of this lecture")
        st.button("Clear", width="stretch", **bound_button("lecture-clear", partial(_clear, session)))
    if notice := lecture.rows_notice(lesson):
        st.caption(literal(notice))
    if has_asked(SAVE) and session.lecture:
        save(session.lecture, file_name(lesson.title) + ".toml", "application/toml")
        session.news += [f"Saved. {notice}"] if notice else []
    for at, step in enumerate(lesson.steps):
        _step(session, cursor, lesson, at, step)


def _clear(session: Session) -> None:
    session.lecture = None


def _step(session: Session, cursor: Cursor, lesson: Lesson, at: int, step: Step | PageStep) -> None:
    story = cursor.frames.story if cursor.frames else None

    def go(to: int) -> None:
        if isinstance(story, LessonStory) and to + 1 in story.numbers:
            cursor.seek(story.numbers.index(to + 1))

    def change(act: Callable[[], None], to: int) -> None:
        if _tried(session, act):
            go(to)

    def button(name: str, label: str, meaning: str, act: Callable[[], None], disabled: bool = False) -> None:
        arguments = bound_button(f"lecture-{name}-{at}", act)
        st.button(label, type="tertiary", help=meaning, disabled=disabled, **arguments)

    def move(to: int) -> None:
        change(partial(lecture.move_step, session, at, to), to)

    def caption(text: str) -> None:
        change(partial(lecture.set_caption, session, at, text), at)

    with st.container(key=f"lecture-step-{at}", gap=None):
        with st.container(horizontal=True, wrap=False, gap="xxsmall", vertical_alignment="center"):
            label = f"{at + 1}\\. {literal(_described(step, story, at))}"
            st.button(
                label, type="tertiary", width="stretch", **bound_button(f"lecture-show-{at}", partial(go, at))
            )
            button("up", "↑", "Move earlier", partial(move, at - 1), at == 0)
            button("down", "↓", "Move later", partial(move, at + 1), at == len(lesson.steps) - 1)
            button("remove", "✕", "Remove", partial(lecture.remove_step, session, at))
        if isinstance(step, PageStep):
            st.text_input(
                f"Caption of step {at + 1}",
                max_chars=LONGEST["caption"],
                placeholder="Caption, in place of the page's sentence",
                label_visibility="collapsed",
                autocomplete="off",
                **bound(f"lecture-caption-{at}", step.caption, caption),
            )


def _described(step: Step | PageStep, story: Story | None, at: int) -> str:
    """The start of what the step says. If the lecture has a fault, only the link is known."""
    if isinstance(step, Step):
        return re.sub(r"\{.+?\}", "…", step.headline)[:LONGEST_NAME]
    if isinstance(story, LessonStory) and story.lesson.steps[at : at + 1] == (step,):
        shown = story.screens[story.numbers.index(at + 1)]
        assert isinstance(shown, ShownStep)
        return shown.sentence[:LONGEST_NAME]
    return step.link[:LONGEST_NAME]
