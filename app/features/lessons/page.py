"""The Lessons page: a list of the lessons, the player, and below it the glossary."""

import streamlit as st

from ...display.glossary import GLOSSARY
from ...session import state
from ...session.links import Option, whole_number
from ...widgets.common import linked_player
from ...widgets.toolbar import TOOLBAR_HEIGHT, option, toolbar
from .script import LESSONS, lesson_after, place_of
from .story import frames_of_lesson

LESSON = Option("lesson", 1, whole_number(1, len(LESSONS)))
GLOSSARY_COLUMNS = 3


def show() -> None:
    session = state.session()
    number = session.get(LESSON)
    with toolbar():
        st.segmented_control(
            "Lesson",
            list(LESSONS),
            required=True,
            format_func=lambda each: f"{place_of(each)}\\. {LESSONS[each].short_title}",
            label_visibility="collapsed",
            **option(session, LESSON),
        )
        st.caption("Lessons use their own data, and leave yours as it is.", width="content")
    cursor = linked_player(session, f"lesson-{number}", frames_of_lesson(number), reserve=TOOLBAR_HEIGHT)
    if following := lesson_after(number):  # the only command that a lesson gives is for the next one
        cursor.on_command = lambda _command, _step: session.set(LESSON, following.number)
    _glossary()


def _glossary() -> None:
    st.subheader("Glossary", anchor=False)
    entries = [f"**{name}**: {meaning}" for name, meaning in GLOSSARY.items()]
    each = -(-len(entries) // GLOSSARY_COLUMNS)
    for at, column in enumerate(st.columns(GLOSSARY_COLUMNS)):
        column.markdown("\n\n".join(entries[at * each : (at + 1) * each]))
