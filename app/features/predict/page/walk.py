"""Predict's first part: pick a row or type one, and walk it down the tree."""

import numpy as np
import streamlit as st

from cartcore.errors import CartError
from cartcore.features import Feature, Ints
from cartcore.tree import Tree

from ....display.markup import shortened
from ....session.state import Session
from ....session.view import View
from ....widgets.binding import bound
from ....widgets.common import literal, play, show_error
from ....widgets.toolbar import TOOLBAR_HEIGHT
from ..row_picker import RowPicker
from ..view import PREDICT, ROW, PickedRow

PLAYER = "walk"
MOST_LEVELS_LISTED = 1000
FORM_WIDTH = 236


def show(session: Session, view: View, tree: Tree) -> None:
    row = PickedRow(view, tree)
    with st.container(key="walk", horizontal=True):
        with st.container(key="row-form", width=FORM_WIDTH, gap="xsmall"):
            _pick(session, row.picker, row.number)
            if row.is_changed:
                label = f"Undo my changes to row {row.number:,}"
                st.button(label, "untype", on_click=_type_cells, args=(session, {}), width="stretch")
            else:
                st.caption(f"{row.picker.kind(row.number)} Type to change it.")
            for name in row.picker.fields(row.cells):
                _field(session, row.picker.training.columns[name], row.cells[name])
        with st.container(key="walk-player"):
            try:
                play(session, view, PLAYER, reserve=TOOLBAR_HEIGHT)
            except CartError as error:
                show_error(error)


def _pick(session: Session, picker: RowPicker, number: int) -> None:
    def pick(number: int) -> None:
        session.set(ROW, number)
        _type_cells(session, {})

    def offer(label: str, rows: Ints, meaning: str) -> None:
        following = int(rows[np.searchsorted(rows, number, side="right") % len(rows)]) if len(rows) else 0
        st.button(
            label, disabled=not following, help=meaning, on_click=pick, args=(following,), width="stretch"
        )

    st.number_input("Row of the table", 1, picker.count, **bound("row", number, pick))
    with st.container(horizontal=True, gap="xsmall"):
        if len(picker.held_out):
            offer("Next held-out", picker.held_out, "The next row that the tree has never seen.")
        if picker.tree.classes:
            offer("Next mistake", picker.mistakes, "The next row that the tree gets wrong.")
        else:
            offer("Next big miss", picker.mistakes, "The next row among the tenth that are predicted worst.")


def _field(session: Session, feature: Feature, text: str) -> None:
    def keep(value: str | None) -> None:
        _type_cells(session, {**dict(session.view(PREDICT).typed), feature.name: (value or "").strip()})

    label, key = literal(shortened(feature.name, 60)), f"cell-{feature.kind}-{feature.name}"
    if feature.kind == "category" and len(feature.levels) <= MOST_LEVELS_LISTED:
        # An emptied box takes the first choice on Enter, so the blank comes first.
        levels = list(dict.fromkeys(["", *feature.levels, text]))
        st.selectbox(
            label,
            levels,
            format_func=lambda level: level or "(blank)",
            accept_new_options=True,
            **bound(key, text, keep),
        )
    else:
        st.text_input(label, placeholder="blank", autocomplete="off", **bound(key, text, keep))


def _type_cells(session: Session, cells: dict[str, str]) -> None:
    session.enter(row=session.get(ROW), cells=cells)
