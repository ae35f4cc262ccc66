"""Check my work, and the same split in other libraries."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from cartcore.features import Ints
from cartcore.text import counted

from ....display.markup import shortened
from ....display.words.tables import rows_table
from ....player.frame_cache import Reel
from ....widgets.binding import bound
from ....widgets.common import literal
from ..check_story import CheckStory, library_story
from .work import LONGEST_TEXT, Desk, node_menu


def show(desk: Desk, toolbar: DeltaGenerator) -> None:
    node_menu(desk, toolbar)
    _split_box(desk, toolbar, "Your split")
    toolbar.text_input(
        "Your score",
        placeholder="Your score (optional)",
        label_visibility="collapsed",
        width=165,
        **bound("practice-answer", desk.answer, lambda text: setattr(desk, "answer", text[:LONGEST_TEXT])),
    )
    given = desk.spot, desk.split, desk.answer
    reel = desk.kept("reel", ("check", given), lambda: Reel(CheckStory(*given)))
    desk.play(reel)
    assert isinstance(reel.story, CheckStory)
    if scored := reel.story.scored:
        for column, answer, side in zip(st.columns(2), ("Yes", "No"), (scored.yes, scored.no), strict=True):
            _rows(desk, column, f"{answer}: {literal(shortened(side.text, 80))}", side.rows)
    else:
        _rows(desk, st.container(), "This node", desk.spot.rows)


def show_libraries(desk: Desk, toolbar: DeltaGenerator) -> None:
    node_menu(desk, toolbar)
    _split_box(desk, toolbar, "Another split (optional)")
    given = desk.spot, desk.split
    desk.play(desk.kept("reel", ("library", given), lambda: Reel(library_story(*given))))


def _split_box(desk: Desk, toolbar: DeltaGenerator, placeholder: str) -> None:
    toolbar.text_input(
        "Your split",
        placeholder=placeholder,
        label_visibility="collapsed",
        **bound("practice-split", desk.split, lambda text: setattr(desk, "split", text[:LONGEST_TEXT])),
    )


def _rows(desk: Desk, holder: DeltaGenerator, heading: str, rows: Ints) -> None:
    holder.subheader(heading, anchor=False)
    holder.caption(f"{counted(len(rows), 'row')}, numbered as in the table.")
    holder.dataframe(rows_table(desk.growth.data, rows), lazy=True, placeholder="blank", alt="The rows")
