"""The button "Add this step". Only the browser knows exactly what is on screen, so its script says."""

from functools import partial
from pathlib import Path
from typing import Literal

import streamlit as st

from cartcore.errors import CartError

from ....player.screen import Screen
from ....session import state
from ....session.state import Session
from ....session.view import Page
from ....widgets.streamlit_internals import in_fragment_run
from ...points.page import stands_in_for
from .. import lecture

KEY = "add-step"

_button = st.components.v2.component(
    "cart_add_step",
    html='<button title="Add this step to your lecture, which is on the Lessons page">'
    '+ Add<i> this step</i><b></b></button><span role="status"></span>',
    css=Path(__file__).with_name("add_step.css").read_text("utf-8"),
    js=Path(__file__).with_name("add_step.js").read_text("utf-8"),
)


def add_step_button(session: Session, page: Page) -> None:
    """The header has it once a lecture has been started."""
    if _has_steps(session, page) and (count := len(lecture.lecture_of(session).steps)):
        _show(page, count, "content")


def first_step_button(session: Session, page: Page) -> None:
    """Until then, the Share menu has it."""
    if _has_steps(session, page) and not lecture.lecture_of(session).steps:
        with st.container(key="first-step", horizontal=True, wrap=False, vertical_alignment="center"):
            _show(page, 0, 140)
            st.caption("Start a lecture of your own, from any steps on any data.")


def _has_steps(session: Session, page: Page) -> bool:
    return bool(session.view(page).topic) and not stands_in_for(page, session)


def _show(page: Page, count: int, width: int | Literal["content"]) -> None:
    _button(key=KEY, data={"count": count}, width=width, on_added_change=partial(_on_added, page))


def _on_added(page: Page) -> None:
    session, sent = state.session(), st.session_state[KEY].get("added")
    if not sent:
        return
    lecture.take_served_file(session)
    try:
        screen = Screen.from_script(sent["screen"])
        number = lecture.add_step(session, session.view(page), int(sent["step"]), int(sent["detail"]), screen)
    except CartError as error:
        session.warnings.append(f"The step was not added. {error}")
    else:
        if number == 1:
            session.news.append(
                "Your lecture is the last tab of the Lessons page. Add more steps from the header."
            )
    if in_fragment_run():  # the click came together with a message from the player
        st.rerun("app")
