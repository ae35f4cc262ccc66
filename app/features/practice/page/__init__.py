"""The Practice page: four ways to work on a node of the tree."""

import streamlit as st

from ....session import state
from ....session.links import Option, one_of
from ....widgets.binding import bound, bound_button
from ....widgets.common import grown
from ..exercise import new_exercise
from . import build, check, guess
from .work import PracticeWork

# The link's name for each mode: (its label, what shows it)
MODES = {
    "guess": ("Guess, then reveal", guess.show),
    "build": ("Build your own", build.show),
    "check": ("Check my work", check.show),
    "library": ("Why does my library differ?", check.show_libraries),
}
MODE = Option("mode", "guess", one_of(*MODES))


def _deal(session: state.Session) -> None:
    session.choose(new_exercise(session.choices))
    session.set(MODE, "guess")  # the other modes would show the answer at once


def show() -> None:
    session = state.session()
    mode = session.get(MODE)
    with st.container(key="practice", gap="xsmall"):
        toolbar = st.container(
            key="practice-tools", horizontal=True, vertical_alignment="center", gap="xsmall"
        )
        toolbar.segmented_control(
            "Mode",
            list(MODES),
            format_func=lambda name: MODES[name][0],
            required=True,
            wrap=True,
            label_visibility="collapsed",
            **bound("practice-mode", mode, lambda chosen: session.set(MODE, chosen)),
        )
        work = PracticeWork(session, grown(session))
        MODES[mode][1](work, toolbar)
        toolbar.button(
            "New exercise",
            help="A small table to work by hand. The address brings it back.",
            **bound_button("new-exercise", lambda: _deal(session)),
        )
