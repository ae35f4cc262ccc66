"""Typing in a small table, or editing the one in use."""

from collections.abc import Callable
from dataclasses import dataclass

import pandas as pd
import streamlit as st

from cartcore.errors import CartError

from ... import state
from ...intake.attempt import Attempt
from ...intake.sheet import MOST_COLUMNS, MOST_ROWS, Sheet, is_small
from ...markup import shortened
from ...state import Session
from ...workspace import Choices, OwnTable
from ..widgets import bound, literal

KEY = "draft"
MORE_ROWS = 5
ROW_PIXELS = 30
COLUMN_PIXELS = 130


@dataclass
class Draft:
    """It outlives the grid, which forgets its edits when it changes shape or leaves the screen."""

    name: str
    sheet: Sheet
    source: str | OwnTable | None = None  # what is being edited
    mounted: Sheet | None = None  # what the grid was given; it reports its edits against this
    version: int = 0
    problem: str = ""
    readable: bool = False  # the problem may lie in the columns' roles, not in the cells

    @property
    def grid_key(self) -> str:
        return f"grid-{self.version}"

    def gather(self) -> None:
        if self.mounted and self.grid_key in st.session_state:
            self.sheet = self.mounted.edited(**st.session_state[self.grid_key])

    def reshape(self, change: Callable[[Sheet], Sheet]) -> None:
        self.gather()
        self.sheet, self.version = change(self.sheet), self.version + 1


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
        with st.container(key="data-problem", horizontal=True, vertical_alignment="center", gap="xsmall"):
            if draft.problem:
                st.error(literal(draft.problem))
            if draft.readable:
                st.button("Choose the target and features", on_click=_use, args=(session, draft, True))
        _names(draft)
        _shape_buttons(draft)
        _grid(draft)


def _advice(session: Session, draft: Draft) -> str:
    advice = "Click a cell and type. Tab moves right and Enter moves down. Empty rows are ignored."
    if session.own and session.own.source is not draft.source:
        advice += f" This table will replace {literal(shortened(session.own.title, 30))}."
    return advice


def _names(draft: Draft) -> None:
    with st.container(key="data-names", horizontal=True, gap="xsmall"):
        for place, name in enumerate(draft.sheet.names):

            def rename(new: str, place: int = place) -> None:
                draft.reshape(lambda sheet: sheet.renamed(place, new))

            st.text_input(
                f"Name of column {place + 1}", width=COLUMN_PIXELS, **bound(f"name-{place}", name, rename)
            )


def _shape_buttons(draft: Draft) -> None:
    names = draft.sheet.names
    with st.container(horizontal=True, gap="xsmall"):
        st.button(
            "Add a column",
            disabled=len(names) >= MOST_COLUMNS,
            on_click=draft.reshape,
            args=(Sheet.with_column,),
        )
        st.menu_button(
            "Remove a column",
            range(len(names)),
            format_func=lambda place: literal(shortened(names[place], 40) or f"Column {place + 1}"),
            disabled=len(names) <= 2,
            key="removed",
            on_click=lambda: draft.reshape(lambda sheet: sheet.without_column(st.session_state["removed"])),
        )
        st.button(
            f"Add {MORE_ROWS} rows",
            disabled=len(draft.sheet.rows) >= MOST_ROWS,
            on_click=draft.reshape,
            args=(lambda sheet: sheet.with_more_rows(MORE_ROWS),),
        )


def _grid(draft: Draft) -> None:
    if draft.mounted is None or draft.grid_key not in st.session_state:
        draft.mounted = draft.sheet
    sheet = draft.mounted
    # Columns go by position, since names may be empty or repeated while they are being typed.
    config = {
        str(place): st.column_config.TextColumn(name or " ", width=COLUMN_PIXELS)
        for place, name in enumerate(sheet.names)
    }
    st.data_editor(
        pd.DataFrame(sheet.rows, columns=list(config), dtype="str"),
        key=draft.grid_key,
        on_change=draft.gather,
        column_config=config,
        num_rows="dynamic",
        hide_index=True,
        width="content",
        height=min(len(sheet.rows) + 2, 15) * ROW_PIXELS + 8,
        row_height=ROW_PIXELS,
        placeholder="",
        alt="The table's cells",
    )


def _use(session: Session, draft: Draft, even_if_unusable: bool = False) -> None:
    draft.gather()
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
