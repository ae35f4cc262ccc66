"""The header's menu for links and files. It leads with three things, and folds the rest away."""

from pathlib import Path, PurePath

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from cartcore.errors import CartError

from ..features.lessons import lecture
from ..features.lessons.page import LESSON, LESSONS_PAGE, OWN
from ..features.lessons.page.add_step import first_step_button
from ..session import state
from ..session.links import SIZE_OPTIONS
from ..session.state import Session
from ..session.view import Page
from ..session.workspace import OwnTable
from ..widgets.common import literal, show_error
from ..widgets.saving import asking, has_asked, save, shortcut_key
from .downloads import Download, downloads_on

LEADING = 3  # the link counts as one


def _text_of(name: str) -> str:
    return Path(__file__).with_name(name).read_text("utf-8")


_link = st.components.v2.component(
    "cart_link",
    html=_text_of("share_link.html"),
    css=_text_of("share_link.css"),
    js=_text_of("share_link.js"),
)


def share_menu(page: Page) -> None:
    """The buttons are plain ones, since a download button cannot say why its file was refused."""
    session = state.session()
    downloads = list(downloads_on(page, session).items())
    with st.popover("Share", key="share-menu"):
        if why := _why_no_link(session, page):
            st.info(why)
        else:
            _link(key="share-link")
        leading = LEADING if why else LEADING - 1
        pressed = _buttons("exports", downloads[:leading])
        first_step_button(session, page)
        if downloads[leading:]:
            with st.expander("More files", key="more-exports"):
                pressed = _buttons("exports-folded", downloads[leading:]) or pressed
        if page.shows_one_tree and SIZE_OPTIONS & session.options.keys():
            st.caption(
                "The files use the size of tree that you chose on Prune. "
                "The player and the candidates start from the whole tree."
            )
    for name, each in downloads:
        if has_asked(shortcut_key(name)):
            pressed = each, st.container()
    if pressed:
        wanted, status = pressed
        try:
            with status, st.spinner("Making the file…"):
                content = wanted.make()
        except CartError as error:
            with status:
                show_error(error)
        else:
            save(content, wanted.name, wanted.mime)  # outside the menu, which may be closed by now
            if warning := wanted.warning():
                st.toast(literal(warning), icon="⚠️", duration="infinite")  # the menu may be scrolled


def _why_no_link(session: Session, page: Page) -> str:
    if page is LESSONS_PAGE:
        if session.get(LESSON) != OWN:
            return ""
        own = lecture.lecture_of(session)
        if not own.steps:
            return "Your lecture has no steps yet."
        notice = lecture.rows_notice(own)
        rows = f" {literal(notice)} The player shows some of them too." if notice else ""
        return f"A link cannot carry your lecture, so hand out a file.{rows}"
    if isinstance(session.choices.source, OwnTable):
        return (
            "A link cannot carry your table, so hand out the **offline player** instead. "
            "Like the solution and the worksheet, it shows your rows."
        )
    return ""


def _buttons(key: str, downloads: list[tuple[str, Download]]) -> tuple[Download, DeltaGenerator] | None:
    """The one whose button was pressed, and a place for news of it."""
    pressed = None
    with st.container(key=key):
        for name, each in downloads:
            with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
                st.button(each.label, width=140, **asking(f"export-{name}"))
                st.caption(f"{each.description} ({PurePath(each.name).suffix})")
            if has_asked(f"export-{name}"):
                pressed = each, st.container()
    return pressed
