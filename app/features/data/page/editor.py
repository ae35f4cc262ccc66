"""Typing in a small table, or editing the one in use."""

from dataclasses import dataclass
from pathlib import Path

import streamlit as st

from cartcore.errors import CartError

from ....display.markup import shortened
from ....session import state
from ....session.intake.attempt import Attempt
from ....session.intake.sheet import MOST_COLUMNS, MOST_ROWS, STARTING_NAMES, Sheet, is_small
from ....session.state import Session
from ....session.workspace import Choices, OwnTable
from ....widgets.common import literal

KEY, GRID = "draft", "grid"
LIMITS = {"rows": MOST_ROWS, "columns": MOST_COLUMNS, "leastRows": 10, "target": STARTING_NAMES[-1]}
_HERE = Path(__file__).parent

_grid = st.components.v2.component(
    "cart_grid", js=(_HERE / "grid.js").read_text("utf-8"), css=(_HERE / "grid.css").read_text("utf-8")
)


@dataclass
class Draft:
    """Kept in the session, so that it outlives a visit to another page."""

    name: str
    sheet: Sheet
    source: str | OwnTable | None = None  # what is being edited
    problem: str = ""
    readable: bool = False  # the problem may lie in the columns' roles, not in the cells


def is_open() -> bool:
    return KEY in st.session_state


def buttons(choices: Choices | None) -> None:
    st.button("Type a table", on_click=_start_empty)
    if choices:
        small = is_small(choices.frame)
        why_not = f"Only a table of up to {MOST_ROWS:,} rows and {MOST_COLUMNS} columns can be edited here."
        st.button("Edit", disabled=not small, help=None if small else why_not, on_click=_start_from_table)


def _start_empty() -> None:
    st.session_state[KEY] = Draft("Typed table", Sheet.empty())


def _start_from_table() -> None:
    if choices := state.session().attempt().choices:
        source = choices.source
        typed = isinstance(source, OwnTable) and source.file.written and not source.file.example
        name = choices.title if typed else f"{choices.title} (edited)"
        st.session_state[KEY] = Draft(name, Sheet.of(choices), source)


def show(session: Session) -> None:
    draft: Draft = st.session_state[KEY]
    with st.container(key="data-editor", gap="xsmall"):
        with st.container(key="data-toolbar", horizontal=True, vertical_alignment="center", gap="xsmall"):
            with st.container(key="data-title", gap=None):
                st.subheader(literal(shortened(draft.name, 48)), anchor=False)
                st.caption(_advice(session, draft))
            st.button("Cancel", on_click=_close)
            st.button("Use this table", type="primary", on_click=_use, args=(session, draft))
        with st.container(key="data-alert", horizontal=True, vertical_alignment="center", gap="xsmall"):
            if draft.problem:
                st.error(literal(draft.problem))
            if draft.readable:
                st.button("Choose the target and features", on_click=_use, args=(session, draft, True))
        cells = [draft.sheet.names, *draft.sheet.rows]
        _grid(key=GRID, data={"cells": cells, "limits": LIMITS}, on_cells_change=_gather)


def _advice(session: Session, draft: Draft) -> str:
    advice = "Name the columns, then type or paste the rows. Tab moves right and Enter moves down."
    if session.own and session.own.source is not draft.source:
        advice += f" This table will replace {literal(shortened(session.own.title, 30))}."
    return advice


def _gather() -> None:
    if is_open() and (cells := st.session_state.get(GRID, {}).get("cells")):
        st.session_state[KEY].sheet = Sheet.of_cells(cells)


def _use(session: Session, draft: Draft, even_if_unusable: bool = False) -> None:
    _gather()
    try:
        draft.sheet.check()
    except CartError as error:
        draft.problem, draft.readable = str(error), False
        return
    now = session.attempt()
    original = now if now.choices and now.choices.source == draft.source else None
    attempt = Attempt.typed(draft.name, draft.sheet, original)
    draft.problem, draft.readable = attempt.problem, attempt.choices is not None
    if even_if_unusable or not attempt.problem:
        session.adopt(attempt)
        _close()


def _close() -> None:
    st.session_state.pop(KEY, None)
