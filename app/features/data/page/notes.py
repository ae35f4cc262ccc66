"""What was done to the file, by the reader and by the user, with Undo beside each change."""

from functools import partial

import streamlit as st

from cartcore.catalog import find_example

from ....session.intake.attempt import Attempt
from ....session.intake.guesses import ReadingChange, changes
from ....session.intake.questions import questions
from ....session.intake.summary import notes, notes_html
from ....session.state import Session
from ....widgets.binding import bound_button
from .actions import reread

MOST_MENDED = 20


def show(session: Session, attempt: Attempt) -> None:
    every = notes(attempt.choices) if attempt.choices else []
    mended = [remedy for remedy in attempt.table.mended if remedy.problem in every] if attempt.table else []
    made = [ReadingChange(remedy.problem, remedy.decline(attempt.options)) for remedy in mended[:MOST_MENDED]]
    if attempt.file:
        made += changes(attempt.file, attempt.top)
    if attempt.choices is None and not made:
        return
    shown = {each.text for each in made} | {each.text for each in questions(attempt)}
    rest = [note for note in every if note not in shown]
    name = attempt.file.example if attempt.file else str(session.choices.source)
    if name:
        rest += [find_example(name).teaches, find_example(name).credit]
    with st.container(key="data-notes", border=True, gap="xxsmall"):
        st.markdown("**About this table**" if name else "**What was done**")
        for number, change in enumerate(made):
            with st.container(
                key=f"offer-{number}", horizontal=True, vertical_alignment="center", wrap=False
            ):
                st.html(notes_html([change.text]))
                # The key names the change, so that a double click cannot undo the one that takes its place.
                key = f"undo-{number}-{hash(change.text)}"
                st.button("Undo", **bound_button(key, partial(reread, session, change.undone)))
        if rest or not made:
            st.html(notes_html(rest or ["Nothing needed tidying: every cell was read as it stands."]))
