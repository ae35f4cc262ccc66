"""What was done to the file: remedies on offer, the user's own changes, and the reader's notes."""

import streamlit as st

from cartcore.catalog import find_example
from cartcore.reading import ReadOptions

from ....session.intake.attempt import Attempt
from ....session.intake.guesses import changes
from ....session.intake.summary import notes, notes_html
from ....session.state import Session
from .actions import reread

MOST_REMEDIES = 20


def show(session: Session, attempt: Attempt) -> None:
    remedies = attempt.table.remedies[:MOST_REMEDIES] if attempt.table else ()
    made = list(changes(attempt.file, attempt.look)) if attempt.file else []
    offered = {remedy.problem for remedy in remedies}
    rest = [note for note in notes(attempt.choices) if note not in offered] if attempt.choices else []
    if attempt.choices is None and not made:
        return
    name = attempt.file.example if attempt.file else str(session.choices.source)
    if name:
        rest += [find_example(name).teaches, find_example(name).credit]
    with st.container(key="data-notes", border=True, gap="xxsmall"):
        st.markdown("**About this table**" if name else "**What was done**")
        for number, remedy in enumerate(remedies):
            _offer(session, f"remedy-{number}", remedy.problem, remedy.action, remedy.apply(attempt.options))
        for number, change in enumerate(made):
            _offer(session, f"undo-{number}", change.text, "Undo", change.undone)
        if rest or not (remedies or made):
            st.html(notes_html(rest or ["Nothing needed tidying: every cell was read as it stands."]))


def _offer(session: Session, key: str, text: str, action: str, options: ReadOptions) -> None:
    with st.container(key=f"offer-{key}", horizontal=True, vertical_alignment="center", wrap=False):
        st.html(notes_html([text]))
        st.button(action, key=key, on_click=reread, args=(session, options))
