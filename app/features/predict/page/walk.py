"""Predict's first part: pick a row or type one, and walk it down the tree."""

from collections.abc import Mapping

import numpy as np
import streamlit as st

from cartcore.dataset import Label
from cartcore.errors import CartError
from cartcore.features import Feature, Ints
from cartcore.limits import MAX_ROWS
from cartcore.tree import Tree

from ....display.markup import shortened
from ....player.frame_cache import FrameCache
from ....session.links import Option, whole_number
from ....session.state import Session
from ....session.workspace import Growth
from ....widgets.binding import bound, bound_button
from ....widgets.common import linked_player, literal, show_error
from ....widgets.toolbar import TOOLBAR_HEIGHT
from ..row_picker import RowPicker
from ..walk_story import TreeWithRows, WalkStory

PLAYER = "walk"
ROW = Option("row", 1, whole_number(1, MAX_ROWS))
MOST_LEVELS_LISTED = 1000
FORM_WIDTH = 236


def show(session: Session, growth: Growth, tree: Tree) -> None:
    fitted, picker = growth.result(
        ("fitted", tree), lambda: (TreeWithRows(growth.trace.problem, tree), RowPicker(growth, tree))
    )
    number = min(session.get(ROW), picker.count)
    typed = typed_cells(session)
    original = picker.cells(number)
    cells = {name: typed.get(name, text) for name, text in original.items()}
    changed = cells != original
    with st.container(key="walk", horizontal=True):
        with st.container(key="row-form", width=FORM_WIDTH, gap="xsmall"):
            _pick(session, picker, number)
            if changed:
                st.button(
                    f"Undo my changes to row {number:,}",
                    width="stretch",
                    **bound_button("untype", typed.clear),
                )
            else:
                st.caption(f"{picker.kind(number)} Type to change it.")
            for name in picker.fields(cells):
                _field(growth.data.columns[name], cells[name], typed)
        with st.container(key="walk-player"):
            name, actual = ("Your row", None) if changed else (f"Row {number:,}", picker.actual(number))
            try:
                _player(session, fitted, picker.understood(cells), name, actual)
            except CartError as error:
                show_error(error)


def typed_cells(session: Session) -> dict[str, str]:
    """The cells typed over the picked row. They stay out of the address."""
    return session.work.kept("typed-row", (session.choices.recipe, session.get(ROW)), dict)


def _pick(session: Session, picker: RowPicker, number: int) -> None:
    def pick(number: int) -> None:
        session.set(ROW, number)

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


def _field(feature: Feature, text: str, typed: dict[str, str]) -> None:
    def keep(value: str | None) -> None:
        typed[feature.name] = (value or "").strip()

    label, key = literal(shortened(feature.name, 30)), f"cell-{feature.kind}-{feature.name}"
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


def _player(
    session: Session, fitted: TreeWithRows, cells: Mapping[str, str], name: str, actual: Label | None
) -> None:
    wanted = fitted, tuple(cells.items()), name
    frames = session.work.kept("walk", wanted, lambda: FrameCache(WalkStory(fitted, cells, name, actual)))
    linked_player(session, PLAYER, frames, reserve=TOOLBAR_HEIGHT)
