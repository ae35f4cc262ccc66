"""Asking what to predict, before a new file's first tree."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import streamlit as st

from cartcore import targets

from ....display.markup import as_html, shortened
from ....session import state
from ....session.intake.profile import profile, remembered, verdict
from ....session.state import Session
from ....session.workspace import Choices
from ....widgets.common import literal
from ....widgets.table_controls import cut_input
from ..cards import cut_preview, question

CARDS, CUT = "target-question", "target-cut"  # the widgets' keys

_cards = st.components.v2.component(
    "cart_question",
    html='<input type="search" placeholder="Find a column" aria-label="Find a column"><div></div>'
    '<p role="status" hidden>No column has that in its name.</p>',
    css=Path(__file__).with_name("question.css").read_text("utf-8"),
    js=Path(__file__).with_name("question.js").read_text("utf-8"),
)


def show(session: Session) -> None:
    choices, notice = session.choices, st.container(key="target-problem")
    markup = remembered(choices, ("question", choices.features), lambda: as_html(question(choices)))
    picked = _cards(key=CARDS, data={"markup": markup}, on_picked_change=_on_pick).get("picked")
    if picked and (name := _column(choices, picked)):
        if picked["cut"]:
            st.dialog(f"Is {literal(shortened(name, 40))} above a cut?")(_ask_for_cut)(name)
        elif problem := verdict(_aimed(choices, name)).problem:
            notice.error(literal(problem))


def _column(choices: Choices, picked: dict[str, Any] | None) -> str | None:
    columns = choices.frame.columns
    return str(columns[picked["column"]]) if picked and picked["column"] < len(columns) else None


def _on_pick() -> None:
    picked = st.session_state[CARDS].get("picked")
    if (name := _column(state.session().choices, picked)) and not picked["cut"]:
        _answer(name)


def _ask_for_cut(name: str) -> None:
    choices, key = state.session().choices, f"{CUT}-{hash(name)}"
    if not choices.target_is_guess:  # the button below has answered, and Streamlit ran only this dialog
        st.rerun()
    label = f"The cut, among values from {profile(choices, name).values}"
    cut = cut_input(label, value=targets.middle_cut(choices.frame[name]), key=key)
    if problem := verdict(_aimed(choices, name, cut)).problem:
        st.error(literal(problem))
    else:
        st.html(as_html(cut_preview(choices, name, cut)))
    st.button(
        "Grow the tree",
        type="primary",
        width="stretch",
        on_click=lambda: _answer(name, st.session_state[key]),
    )


def _aimed(choices: Choices, name: str, cut: float | None = None) -> Choices:
    """The guess itself keeps whatever task it was given on the Data page."""
    aimed = replace(choices, target_is_guess=False) if name == choices.target else choices.retargeted(name)
    return aimed.with_cut(cut)


def _answer(name: str, cut: float | None = None) -> None:
    """A target that gives no tree changes nothing, so the question stays."""
    session = state.session()
    if session.choices.target_is_guess and not verdict(aimed := _aimed(session.choices, name, cut)).problem:
        session.choose(aimed)
        session.note("the choice of what to predict")
        session.introduce_tree()
