"""Questions about the user's table, asked on whichever page the user is looking at."""

from functools import partial
from pathlib import Path

import streamlit as st

from cartcore.reading import ReadOptions

from ..display.markup import el, shortened, written
from ..session.intake.attempt import Attempt
from ..session.intake.questions import Question, questions, target_choices
from ..session.state import Session
from ..session.workspace import Choices, OwnTable
from .binding import bound, bound_button
from .common import literal
from .table_controls import reading

MOST_SHOWN = 3  # the others follow as these are answered
LONGEST_NAME = 22
_STYLES = Path(__file__).with_name("questions.css")


def questions_bar(session: Session) -> None:
    """For pages that have little room: one question at a time, and then the target."""
    st.html(_STYLES)
    # The container is always there, so that the page below it is not built again when a question goes.
    with st.container(key="questions-bar", gap=None):
        if session.pending or not isinstance(session.choices.source, OwnTable):
            return
        if asked := questions(session.attempt()):
            _ask(session, asked[0], 0)
        elif session.target_unconfirmed:
            with _row("target"):
                st.html(written(el("div.question", "The column to predict:")))
                target_choice(session, session.choices)
                st.button("OK", key="target-confirmed", on_click=_confirm_target, args=(session,))


def all_questions(session: Session, attempt: Attempt) -> None:
    """For the Data page, where the target is always in sight."""
    _confirm_target(session)
    st.html(_STYLES)
    for number, question in enumerate(questions(attempt)[:MOST_SHOWN]):
        _ask(session, question, number)


def target_choice(session: Session, choices: Choices) -> None:
    def aim_at(name: str) -> None:
        if now := session.attempt().choices:
            session.adopt(Attempt.of(now.retargeted(name)))

    st.segmented_control(
        "Column to predict",
        target_choices(choices),
        format_func=lambda name: literal(shortened(name, LONGEST_NAME)),
        required=True,
        label_visibility="collapsed",
        **bound("likely-target", choices.target, aim_at),
    )


def _row(name: str) -> "st.delta_generator.DeltaGenerator":
    return st.container(key=f"question-{name}", horizontal=True, vertical_alignment="center", gap="xsmall")


def _ask(session: Session, question: Question, number: int) -> None:
    with _row(str(number)):
        st.html(written(el("div.question", question.text)))
        for place, answer in enumerate(question.answers):
            # The key names the question, so that a double click cannot answer the one that takes its place.
            key = f"answer-{hash(question.text)}-{place}"
            label = literal(answer.label) if answer.quotes_file else answer.label
            st.button(label, **bound_button(key, partial(_answer, session, answer.options)))


def _answer(session: Session, options: ReadOptions) -> None:
    with reading(session):
        session.adopt(session.attempt().with_options(options))


def _confirm_target(session: Session) -> None:
    session.target_unconfirmed = False
