"""The header's menu for how the tree grows. It has one control for each entry of `SETTINGS`."""

from dataclasses import replace
from typing import Any

import streamlit as st

from cartcore.settings import CRITERIA, SETTINGS, Settings, row_count
from cartcore.text import counted, percent_text

from ..display.words.criteria import WORDING
from ..session.state import Session
from ..session.workspace import Choices
from ..widgets.binding import bound

COMMON = ["criterion", "max_depth", "min_samples_leaf", "max_leaf_nodes"]  # the others are under More
LARGEST_COUNT = 10**9
MOST_IN_TITLE = 3
NONE = ""  # stands for None in a list, where Streamlit takes None to mean that nothing is chosen


def settings_menu(session: Session) -> None:
    choices = session.choices
    names = [name for name in SETTINGS if name != "class_weight" or choices.task == "classification"]
    with st.popover(_summary(choices), key="settings-menu"):
        _controls(session, COMMON)
        rare = [name for name in names if name not in COMMON]
        is_in_use = any(getattr(choices.settings, name) != getattr(Settings(), name) for name in rare)
        with st.expander("More", expanded=is_in_use):
            _controls(session, rare)
        if choices.forced:
            st.button(
                f"Clear my {counted(len(choices.forced), 'choice')}",
                on_click=lambda: session.change(forced=()),
            )


def _controls(session: Session, names: list[str]) -> None:
    cells = (cell for _ in names for cell in st.columns(2))
    for name in names:
        with next(cells):
            _control(session, name)


def _control(session: Session, name: str) -> None:
    choices, setting = session.choices, SETTINGS[name]
    value = getattr(choices.settings, name)

    def apply(entered: Any) -> None:
        changed: dict[str, Any] = {name: None if entered == NONE else entered}
        session.change(settings=replace(session.choices.settings, **changed))

    def showing(shown: Any) -> dict[str, Any]:
        return {"label": setting.label, "help": setting.meaning, **bound(f"setting-{name}", shown, apply)}

    if name == "criterion":
        shown = showing(choices.settings.criterion_for(choices.task))
        st.selectbox(options=CRITERIA[choices.task], format_func=lambda each: WORDING[each].label, **shown)
    elif setting.kind == "choice":
        labels = {NONE if choice is None else choice: label for choice, label in setting.choices.items()}
        shown = showing(NONE if value is None else value)
        st.selectbox(options=list(labels), format_func=labels.__getitem__, **shown)
    elif setting.kind == "amount":
        st.number_input(min_value=0.0, step=0.01, format="%g", **showing(float(value)))
    else:
        count = value and min(max(row_count(value, len(choices.frame)), setting.least), LARGEST_COUNT)
        empty: Any = None if setting.kind == "limit" else "min"
        st.number_input(
            min_value=setting.least,
            max_value=LARGEST_COUNT,
            value=empty,
            placeholder="No limit",
            **showing(count),
        )


def _summary(choices: Choices) -> str:
    """The criterion, the limits, and whatever else differs from the usual."""
    limits: list[str] = []
    others = ["your splits"] if choices.forced else []
    if choices.holdout:
        others.append(f"{percent_text(choices.holdout)} held out")
    for name, setting in SETTINGS.items():
        value = getattr(choices.settings, name)
        if setting.brief and value != getattr(Settings(), name):
            (others if setting.kind == "choice" else limits).append(setting.brief.format(value))
    measure = WORDING[choices.settings.criterion_for(choices.task)].label
    parts = [measure, *(limits or ["no limits"]), *others]
    title = " · ".join(parts[:MOST_IN_TITLE])
    return f"{title} …" if len(parts) > MOST_IN_TITLE else title
