"""Questions about the user's table, asked on whichever page the user is looking at."""

from functools import partial
from pathlib import Path

import streamlit as st

from cartcore.reading import ReadOptions
from cartcore.text import counted

from ..display.figures.lettering import cut
from ..display.markup import el, written
from ..session.intake.attempt import Attempt
from ..session.intake.profile import verdict
from ..session.intake.questions import Question, questions, target_choices
from ..session.intake.summary import notes
from ..session.state import Session
from ..session.workspace import Choices, OwnTable
from .binding import bound, bound_button
from .common import literal
from .table_controls import reading

MOST_SHOWN = 3  # the others follow as these are answered
FONT_SIZE, WIDEST_NAME = 14, 150  # pixels
_STYLES = Path(__file__).with_name("questions.css")


def questions_bar(session: Session) -> None:
    """For pages that have little room: one question at a time, and then what will be predicted."""
    st.html(_STYLES)
    # The container is always there, so that the page below it is not built again when a question goes.
    with st.container(key="questions-bar", gap=None):
        if session.pending or not isinstance(session.choices.source, OwnTable):
            return
        if asked := questions(session.attempt()):
            _ask(session, asked[0], 0)
        elif session.target_unconfirmed:
            with _row("target"):
                st.html(written(el("div.question", _introduction(session.choices))))
                _target_choice(session, session.choices)
                st.button("OK", key="target-confirmed", on_click=_confirm_target, args=(session,))


def all_questions(session: Session, attempt: Attempt) -> None:
    """For the Data page, where the target is always in sight."""
    _confirm_target(session)
    st.html(_STYLES)
    for number, question in enumerate(questions(attempt)[:MOST_SHOWN]):
        _ask(session, question, number)


def _introduction(choices: Choices) -> str:
    """What someone who has just brought a file needs to know."""
    sentences = list(verdict(choices).notes)
    if choices.settings.max_depth is not None:
        sentences.append(f"The tree starts at depth {choices.settings.max_depth}.")
    if count := len(notes(choices)):
        sentences.append(f"The Data page has {counted(count, 'note')} on what was done.")
    return " ".join([*sentences, "The column to predict:"])


def _target_choice(session: Session, choices: Choices) -> None:
    def aim_at(name: str) -> None:
        if now := session.attempt().choices:
            session.adopt(Attempt.of(now.retargeted(name)))

    names = target_choices(choices)
    labels = {name: cut(name, FONT_SIZE, WIDEST_NAME, names) for name in names}
    if len(set(labels.values())) < len(labels):  # Streamlit tells its choices apart by their labels
        labels = {name: f"{place}: {labels[name]}" for place, name in enumerate(names, start=1)}
    st.segmented_control(
        "Column to predict",
        names,
        format_func=lambda name: literal(labels[name]),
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
    with reading():
        session.adopt(session.attempt().with_options(options))


def _confirm_target(session: Session) -> None:
    session.target_unconfirmed = False
