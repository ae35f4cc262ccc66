"""Cells pasted from a spreadsheet, or rows typed as text."""

import streamlit as st

from ....session.intake.attempt import Attempt
from ....session.state import Session
from ....session.workspace import PASTED_TABLE, OwnFile
from ....widgets.binding import bound
from ....widgets.table_controls import reading

MENU = "paste-menu"


def paste_menu(session: Session) -> None:
    box = bound("pasted", session.pasted, lambda text: setattr(session, "pasted", text))
    with st.popover("Paste", key=MENU, on_change="rerun"):
        st.text_area(
            "Copy the cells in a spreadsheet, with their names, and paste them here",
            height=240,
            placeholder="Or type one row to a line:\n\nx1, x2, class\n1, 5, yes\n2, 3, no",
            **box,
        )
        st.button("Use these rows", type="primary", on_click=_use, args=(session, box["key"]))


def _use(session: Session, key: str) -> None:
    """Text that cannot be used stays in the box, to be mended."""
    content = st.session_state[key].encode(errors="replace")
    with reading():
        session.adopt(Attempt.reading(OwnFile(PASTED_TABLE, content)))
    st.session_state[MENU] = False
    if session.pending is None:
        session.pasted = ""
