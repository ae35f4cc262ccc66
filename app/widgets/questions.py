"""Questions about the user's table, asked on whichever page the user is looking at."""

from functools import partial
from pathlib import Path

import streamlit as st

from ..display.markup import as_html, el
from ..session.intake.attempt import Attempt
from ..session.intake.questions import Doubt, Reply, questions
from ..session.state import Session
from ..session.workspace import OwnTable
from .binding import bound_button
from .table_controls import reading

MOST_SHOWN = 3  # the others follow as these are answered
_STYLES = Path(__file__).with_name("questions.css")


def questions_bar(session: Session) -> None:
    """Ask one question at a time, for pages that have little room."""
    st.html(_STYLES)
    # The container is always there, so that the page below it is not built again when a question goes.
    with st.container(key="questions-bar", gap=None):
        if session.pending or not isinstance(session.choices.source, OwnTable):
            return
        if asked := questions(session.attempt()):
            _ask(session, asked[0], 0)


def all_questions(session: Session, attempt: Attempt) -> None:
    """The Data page has room for several at once."""
    st.html(_STYLES)
    for number, question in enumerate(questions(attempt)[:MOST_SHOWN]):
        _ask(session, question, number)


def _ask(session: Session, question: Doubt, number: int) -> None:
    with st.container(key=f"question-{number}", horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.html(as_html(el("div.question", question.text)))
        for place, answer in enumerate(question.answers):
            # The key names the question, so that a double click cannot answer the one that takes its place.
            key = f"answer-{hash(question.text)}-{place}"
            st.button(answer.label, **bound_button(key, partial(_answer, session, answer)))


def _answer(session: Session, answer: Reply) -> None:
    with reading():
        session.adopt(answer.applied(session.attempt()))
