"""Check my work, and the same split in other libraries."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from cartcore.features import Ints
from cartcore.text import counted

from ....display.markup import shortened
from ....display.words.tables import rows_table
from ....player.frame_cache import FrameCache
from ....widgets.binding import bound
from ....widgets.common import literal
from ..check_story import CheckStory, library_story
from .work import ANSWER, LONGEST_TEXT, SPLIT, PracticeWork, node_menu


def show(work: PracticeWork, toolbar: DeltaGenerator) -> None:
    session, answer = work.session, work.session.get(ANSWER)
    node_menu(work, toolbar)
    _split_box(work, toolbar, "Your split")
    toolbar.text_input(
        "Your score",
        placeholder="Your score or gain",
        label_visibility="collapsed",
        width=165,
        **bound("practice-answer", answer, lambda text: session.set(ANSWER, text[:LONGEST_TEXT])),
    )
    split = session.get(SPLIT)
    answered = work.kept("answered", answer, lambda: split)  # the split for which this answer was typed
    given = work.here, split, answer, answered not in ("", split)
    frames = work.kept("frames", ("check", given), lambda: FrameCache(CheckStory(*given)))
    work.play(frames)
    assert isinstance(frames.story, CheckStory)
    if scored := frames.story.scored:
        for column, word, side in zip(st.columns(2), ("Yes", "No"), (scored.yes, scored.no), strict=True):
            _rows(work, column, f"{word}: {literal(shortened(side.text, 80))}", side.rows)
    else:
        _rows(work, st.container(), "This node", work.here.rows)


def show_libraries(work: PracticeWork, toolbar: DeltaGenerator) -> None:
    node_menu(work, toolbar)
    _split_box(work, toolbar, "Another split (optional)")
    given = work.here, work.session.get(SPLIT)
    work.play(work.kept("frames", ("library", given), lambda: FrameCache(library_story(*given))))


def _split_box(work: PracticeWork, toolbar: DeltaGenerator, placeholder: str) -> None:
    toolbar.text_input(
        "Your split",
        placeholder=placeholder,
        label_visibility="collapsed",
        **bound("practice-split", work.session.get(SPLIT), work.set_split),
    )


def _rows(work: PracticeWork, holder: DeltaGenerator, heading: str, rows: Ints) -> None:
    holder.subheader(heading, anchor=False)
    holder.caption(f"{counted(len(rows), 'row')}, numbered as in the table.")
    holder.dataframe(rows_table(work.growth.data, rows), lazy=True, placeholder="blank", alt="The rows")
