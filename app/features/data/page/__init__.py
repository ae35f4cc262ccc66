"""The page's layout."""

from contextlib import AbstractContextManager, nullcontext
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd
import streamlit as st

from cartcore.limits import MAX_BYTES, MEGABYTE

from ....display import theme
from ....display.figures.lettering import cut
from ....display.markup import shortened
from ....session import state
from ....session.intake.attempt import Attempt
from ....session.intake.guesses import guesses
from ....session.intake.profile import LAST_ROWS, PREVIEW_ROWS, preview
from ....session.intake.questions import questions
from ....session.intake.summary import outline
from ....session.state import Session
from ....session.workspace import Choices
from ....widgets.common import literal
from ....widgets.questions import all_questions
from ....widgets.reading_menus import blank_words_menu, reading_line, reading_menus
from ....widgets.table_controls import page_link, target_and_task, uploader
from . import columns, editor, notes, question
from .actions import reread, revise
from .paste import paste_menu

LONGEST_TITLE = 48
FONT_SIZE, WIDEST_HEADING = 14, 200  # pixels
WIDEST_PREVIEW = 100
LINES_SHOWN = 12
INVITATION = (
    "To use your own data, upload a CSV, Excel, .ods, Weka or Orange file of up to "
    f"{MAX_BYTES // MEGABYTE} MB, paste cells from a spreadsheet, or type a table. No other visitor sees it."
)
_COLOURS = "".join(f"--cs-{role}:light-dark({light},{dark});" for role, (light, dark) in theme.ROLES.items())
_CSS = Path(__file__).with_name("page.css").read_text("utf-8")
_STYLES = f"<style>.st-key-page{{{_COLOURS}}}{_CSS}</style>"


def show() -> None:
    session = state.session()
    st.html(_STYLES)
    if editor.is_open():
        editor.show(session)
        return
    attempt = session.attempt()
    with st.container(key="data-page", gap="xsmall"):
        _toolbar(session, attempt)
        with st.container(key="data-problem"):
            _problem(session, attempt)
        with st.container(key="data-questions", gap="xxsmall"):
            all_questions(session, attempt)
        with st.container(key="data-guesses", horizontal=True, gap="xsmall"):
            if attempt.choices:
                target_and_task(attempt.choices, "page", lambda change: revise(session, change))
            if attempt.file and not attempt.file.example:
                _guesses(session, attempt, attempt.file.written)
            else:
                st.container(key="data-invitation").caption(INVITATION)
        if attempt.choices:
            _table(session, attempt, attempt.choices)
        else:
            _unread(session, attempt)


def ask_for_target() -> None:
    """Stands in for any page that needs a tree, while the target of a new file is only a guess."""
    st.html(_STYLES)
    question.show(state.session())


def _guesses(session: Session, attempt: Attempt, by_app: bool) -> None:
    table, given, apply = attempt.table, attempt.options, partial(reread, session)
    found = table.options if table else given
    moot = {"day_first"} if found.day_first is None else set()
    if table and table.declared_by:
        moot |= {"separator", "header_row", "units_row"}
    offered = [guess for guess in guesses(attempt.top, by_app) if guess.field not in moot]
    place: AbstractContextManager[object] = nullcontext()
    untouched = all(getattr(given, each.field) is None for each in offered if each.field != "sheet")
    if table and untouched and given.blank_words is None and not attempt.problem and not questions(attempt):
        if len(table.sheets) > 1:
            reading_menus("guess", offered[:1], given, found, apply)
        offered = [guess for guess in offered if guess.field != "sheet"]
        place = st.popover(literal(reading_line(offered, found)), key="data-reading", type="tertiary")
    with place, st.container(key="data-menus", horizontal=True, gap="xsmall"):
        reading_menus("guess", offered, given, found, apply)
        if table and "category" in table.kinds.values():
            blank_words_menu("guess", given, found, apply)


def _toolbar(session: Session, attempt: Attempt) -> None:
    choices = attempt.choices
    title = attempt.file.name if attempt.file else session.choices.title
    with st.container(key="data-toolbar", horizontal=True, vertical_alignment="center", gap="xsmall"):
        with st.container(key="data-title", gap=None):
            st.subheader(literal(shortened(title, LONGEST_TITLE)), anchor=False)
            st.caption(outline(choices) if choices else "Not read")
        with st.container(key="data-upload", width="content"):
            uploader(session, "page")
        paste_menu(session)
        editor.buttons(choices)
        if not attempt.problem:
            with st.container(key="data-grow", width="content"):
                page_link("Grow", "Grow the tree")


def _problem(session: Session, attempt: Attempt) -> None:
    if not attempt.problem:
        return
    if session.pending is None:
        st.error(literal(attempt.problem))
        return

    def discard() -> None:
        session.pending = None

    in_use = literal(shortened(session.choices.title, LONGEST_TITLE))
    same_file = attempt.file and attempt.file.name == session.choices.title
    stays = "The earlier reading" if same_file else in_use
    with st.container(key="data-alert", horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.error(f"{literal(attempt.problem)} **{stays} stays in use until this works.**")
        st.button("Go back to it", on_click=discard)


def _table(session: Session, attempt: Attempt, choices: Choices) -> None:
    left, right = st.columns([11, 9], gap="xsmall")
    with left, st.container(key="data-columns", border=True, gap="xsmall"):
        listed = columns.show(session, choices)
    # Under the same key, the preview's columns would keep the widths of the last table's.
    with right, st.container(key=f"data-side-{hash(tuple(choices.frame.columns))}", gap="xsmall"):
        notes.show(session, attempt)
        frame = choices.frame if choices.frame.shape[1] <= WIDEST_PREVIEW else choices.frame[listed]
        if not frame.empty:
            numbers = attempt.table.rows if attempt.table else None
            _preview(preview(frame, numbers), len(frame), frame is not choices.frame)


def _preview(shown: pd.DataFrame, rows: int, narrowed: bool) -> None:
    # By position, since Streamlit gives some names a meaning of their own.
    formats: dict[Any, Any] = {}
    for place, (name, kind) in enumerate(shown.dtypes.items(), start=1):
        label = cut(str(name), FONT_SIZE, WIDEST_HEADING, shown.columns)
        if kind.kind == "f":
            formats[place] = st.column_config.NumberColumn(label, format="%.15g")
        elif label != name:
            formats[place] = st.column_config.Column(label)
    with st.container(key="data-preview", gap="xxsmall", height="stretch"):
        st.dataframe(
            shown, height="stretch", row_height=28, column_config=formats, placeholder="blank", alt="The rows"
        )
        parts = []
        if len(shown) < rows:
            parts.append(f"The first {PREVIEW_ROWS} rows and the last {LAST_ROWS}.")
        if narrowed:
            parts.append("Only the columns in the list.")
        if parts:
            st.caption(" ".join(parts))


def _unread(session: Session, attempt: Attempt) -> None:
    notes.show(session, attempt)
    if any(lines := attempt.top.lines[:LINES_SHOWN]):
        st.caption("The file begins:")
        st.code("\n".join(lines), language=None, line_numbers=True)
