"""Typing in a small table, or editing the one in use."""

import hashlib
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import streamlit as st

from cartcore.catalog import EXAMPLES
from cartcore.errors import CartError

from ....display.markup import shortened
from ....player.assets import script
from ....session import state
from ....session.intake.attempt import Attempt
from ....session.intake.sheet import MOST_COLUMNS, MOST_ROWS, STARTING_NAMES, Draft, Sheet, is_small
from ....session.state import Session
from ....session.workspace import Choices, OwnTable
from ....widgets.common import literal

LIMITS = {"rows": MOST_ROWS, "columns": MOST_COLUMNS, "leastRows": 10, "names": STARTING_NAMES}
_HERE = Path(__file__).parent

_grid = st.components.v2.component(
    "cart_grid", js=script("grid", _HERE), css=(_HERE / "grid.css").read_text("utf-8")
)


@dataclass
class Refusal:
    """A refusal says why the draft could not be used."""

    problem: str = ""
    readable: bool = False  # the problem may lie in the columns' roles, not in the cells


def is_open() -> bool:
    return state.session().draft is not None


def buttons(choices: Choices | None) -> None:
    st.button("Type a table", on_click=_start_empty)
    if choices:
        small = is_small(choices.frame)
        why_not = f"Only a table of up to {MOST_ROWS:,} rows and {MOST_COLUMNS} columns can be edited here."
        st.button("Edit", disabled=not small, help=None if small else why_not, on_click=_start_from_table)


def _start_empty() -> None:
    state.session().draft = Draft("Typed table", Sheet.empty())


def _start_from_table() -> None:
    if choices := state.session().attempt().choices:
        source = choices.source
        typed = isinstance(source, OwnTable) and source.file.written and not source.file.example
        name = choices.title if typed else f"{choices.title} (edited)"
        state.session().draft = Draft(name, Sheet.of(choices), _fingerprint(choices))


def _fingerprint(choices: Choices | None) -> str:
    """Tells whether a table is the one being edited, even in a later session."""
    if choices is None:
        return ""
    source = choices.source
    return hashlib.sha256(source.file.content).hexdigest() if isinstance(source, OwnTable) else source


def _refusal(session: Session, draft: Draft) -> Refusal:
    return session.work.kept("refusal", draft.id, Refusal)


def show(session: Session) -> None:
    assert session.draft is not None
    draft, refusal = session.draft, _refusal(session, session.draft)
    with st.container(key="data-editor", gap="xsmall"):
        with st.container(key="data-toolbar", horizontal=True, vertical_alignment="center", gap="xsmall"):
            with st.container(key="data-title", gap=None):
                st.subheader(literal(shortened(draft.name, 48)), anchor=False)
                st.caption(_advice(session, draft))
            st.button("Cancel", on_click=_close, args=(session,))
            st.button("Use this table", type="primary", on_click=_use, args=(session,))
        with st.container(key="data-alert", horizontal=True, vertical_alignment="center", gap="xsmall"):
            if refusal.problem:
                st.error(literal(refusal.problem))
            if refusal.readable:
                st.button("Choose the target and features", on_click=_use, args=(session, True))
        cells = [draft.sheet.names, *draft.sheet.rows]
        origins = draft.sheet.origins or draft.sheet.names
        data = {"id": draft.id, "edits": draft.edits, "cells": cells, "origins": origins, "limits": LIMITS}
        _grid(key=f"grid-{draft.id}", data=data, on_typed_change=partial(_gather, session))


def _advice(session: Session, draft: Draft) -> str:
    advice = "Name the columns, then type or paste the rows. Tab moves right and Enter moves down."
    if session.own and draft.original in ("", *EXAMPLES):
        advice += f" This table will replace {literal(shortened(session.own.title, 30))}."
    return advice


def _gather(session: Session) -> None:
    """Take the grid's latest cells. One message may bring several changes, and each is a step of Undo."""
    if session.draft and (typed := st.session_state.get(f"grid-{session.draft.id}", {}).get("typed")):
        for cells in [*typed["earlier"], typed]:
            session.draft = session.draft.after(cells)
            session.note()


def _use(session: Session, even_if_unusable: bool = False) -> None:
    _gather(session)
    if (draft := session.draft) is None:
        return
    refusal = _refusal(session, draft)
    try:
        draft.sheet.check()
    except CartError as error:
        refusal.problem, refusal.readable = str(error), False
        return
    now = session.attempt()
    original = now if draft.original and draft.original == _fingerprint(now.choices) else None
    attempt = Attempt.typed(draft.name, draft.sheet, original)
    refusal.problem, refusal.readable = attempt.problem, attempt.choices is not None
    if even_if_unusable or not attempt.problem:
        session.adopt(attempt)
        session.draft = None


def _close(session: Session) -> None:
    _gather(session)
    session.draft = None
