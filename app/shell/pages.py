"""What every page has: the header with its menus, notices, and an address that restores it."""

from importlib import import_module
from types import ModuleType

import streamlit as st

from cartcore.errors import CartError

from ..features.data.page import ask_for_target
from ..features.lessons.page import LESSONS_PAGE
from ..features.lessons.page.add_step import add_step_button
from ..features.played import PLAYED
from ..features.points.page import show_board, stands_in_for
from ..session import state
from ..session.links import POSITION_OPTIONS
from ..session.view import HOME, Page
from ..widgets import memory
from ..widgets.common import literal, show_error
from ..widgets.questions import questions_bar
from ..widgets.streamlit_internals import disable_address_lookups, let_callbacks_finish
from ..widgets.table_controls import reading
from . import tab
from .data_menu import data_menu
from .settings_menu import settings_menu
from .share_menu import share_menu

PAGES = (*PLAYED.values(), Page("practice", "Practice"), LESSONS_PAGE, Page("data", "Data", needs_tree=False))
ABOUT = "**CART Stepper** shows how a decision tree is built, one candidate split at a time."


def run() -> None:
    disable_address_lookups()
    let_callbacks_finish()
    st.set_page_config("CART Stepper", "🌳", layout="wide", menu_items={"About": ABOUT})
    session = state.session()
    links = [st.Page(_module(each).show, title=each.title, url_path=each.path or "start") for each in PAGES]
    # Streamlit serves the first page only at the root, and people will also try /grow.
    also_home = st.Page(_module(PAGES[0]).show, title=PAGES[0].title, url_path=HOME)
    shown = st.navigation([*links, also_home], position="hidden")
    page = next(each for each in PAGES if each.title == shown.title)
    tab.receive(session, [each.path for each in PAGES])
    session.note()
    _make_moves(session)
    session.has_position = False
    memory.tidy(session)
    has_board = stands_in_for(page, session)
    is_asking = page.needs_tree and session.choices.target_is_guess and not has_board
    has_menus = not is_asking and not (has_board and session.is_drawing)  # those that are about a tree
    with st.container(key="header", horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.markdown("**CART Stepper**", width="content")
        _links(session, links, page.title)
        _undo(session)
        st.space("stretch")
        if page is not LESSONS_PAGE:  # they bring their own data and settings
            data_menu(session, page.title)
            if has_menus:
                getattr(_module(page), "settings_menu", settings_menu)(session)
        if has_menus:
            add_step_button(session, page)
        share_place = st.container(width="content")
    if page.needs_tree and not has_board:
        questions_bar(session)
    with st.container(key="page"):
        try:
            if has_board:
                show_board(page)
            elif is_asking:
                ask_for_target()
            else:
                shown.run()
        except CartError as error:
            _dead_end(session, error)
    if has_menus:
        with share_place:
            share_menu(page)
    session.drop_options(POSITION_OPTIONS)  # if this page has no player, they are not meant for the next
    session.history.settle(session.snapshot())  # what the page put right follows from the last change
    tab.send(session)
    while session.warnings:
        st.toast(literal(session.warnings.pop(0)), icon="⚠️", duration="infinite")
    while session.news:
        st.toast(literal(session.news.pop(0)), duration="long")


def _module(page: Page) -> ModuleType:
    """Each feature's folder has a `page` whose `show` draws it. It may also have its own `settings_menu`."""
    return import_module(f"..features.{page.slug}.page", __package__)


def _links(session: state.Session, pages: list[st.Page], here: str) -> None:
    for page in pages:
        with st.container(key=f"{'here' if page.title == here else 'link'}-{page.title}", width="content"):
            st.page_link(page, query_params=session.query())


def _make_moves(session: state.Session) -> None:
    """Undo waits until every callback has run, since the same message may bring the change to take back."""
    while session.history.presses:
        with reading():
            session.undo(redo=session.history.presses.pop(0))


def _undo(session: state.Session) -> None:
    """Undo never moves or leaves while there is a Redo, so that a second press cannot land on Redo."""
    history = session.history

    def move(redo: bool) -> None:
        session.history.presses.append(redo)

    with st.container(key="undo", horizontal=True, width="content", wrap=False, gap="xxsmall"):
        if history.past or history.undone:
            meaning = f"Undo {history.past[-1].what}" if history.past else "There is nothing more to undo"
            st.button("↶ Undo", "undo-last", meaning, on_click=move, args=(False,), disabled=not history.past)
        if history.undone:
            st.button("↷ Redo", "redo", help=f"Redo {history.undone[-1].what}", on_click=move, args=(True,))


def _dead_end(session: state.Session, error: CartError) -> None:
    show_error(error)
    if session.choices.forced:
        st.button("Clear my own splits", on_click=lambda: session.change(forced=()))
