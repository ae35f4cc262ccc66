"""The header's menu for how the tree grows."""

import streamlit as st

from cartcore.settings import SETTINGS, Settings
from cartcore.text import counted, percent_text

from ..display.words.criteria import WORDING
from ..display.words.vocabulary import limits_in_brief
from ..session.state import Session
from ..session.workspace import Choices
from ..widgets.settings import settings_controls

MOST_IN_TITLE = 3


def settings_menu(session: Session) -> None:
    choices = session.choices
    with st.popover(_summary(choices), key="settings-menu"):
        settings_controls(session, choices.settings)
        if choices.forced:
            st.button(
                f"Clear my {counted(len(choices.forced), 'choice')}",
                on_click=lambda: session.change(forced=()),
            )


def _summary(choices: Choices) -> str:
    """Return the criterion, the limits, and whatever else differs from the usual."""
    others = ["your splits"] if choices.forced else []
    if choices.holdout:
        others.append(f"{percent_text(choices.holdout)} held out")
    for name, setting in SETTINGS.items():
        value = getattr(choices.settings, name)
        if setting.kind == "choice" and setting.brief and value != getattr(Settings(), name):
            others.append(setting.brief)
    measure = WORDING[choices.settings.criterion_for(choices.task)].label
    parts = [measure, *(limits_in_brief(choices.settings) or ["no limits"]), *others]
    title = " · ".join(parts[:MOST_IN_TITLE])
    return f"{title} …" if len(parts) > MOST_IN_TITLE else title
