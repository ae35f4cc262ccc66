"""What every page has: the header with its menus, notices, and an address that restores it."""

from pathlib import Path

import streamlit as st

from cartcore.errors import CartError

from ..display import theme
from ..features.data import page as data
from ..features.grow import page as grow
from ..features.lessons import page as lessons
from ..features.practice import page as practice
from ..features.predict import page as predict
from ..features.prune import page as prune
from ..session import state
from ..widgets import memory
from ..widgets.common import literal, show_error
from . import launch
from .data_menu import data_menu
from .settings_menu import settings_menu
from .share_menu import share_menu

PAGES = {
    "Grow": grow.show,
    "Prune": prune.show,
    "Predict": predict.show,
    "Practice": practice.show,
    "Lessons": lessons.show,
    "Data": data.show,
}
ABOUT = "**CART Stepper** shows how a decision tree is built, one candidate split at a time."
_HERE = Path(__file__).parent

_frame = st.components.v2.component(
    "cart_frame",
    js="".join((_HERE / name).read_text("utf-8") for name in ("connection.js", "address.js")),
    css=f".stApp{{--cs-font:{theme.FONT}}}" + (_HERE / "shell.css").read_text("utf-8"),
    isolate_styles=False,
)


def run() -> None:
    launch.disable_address_lookups()
    st.set_page_config("CART Stepper", "🌳", layout="wide", menu_items={"About": ABOUT})
    session = state.session()
    memory.tidy(session)
    pages = [
        st.Page(show, title=title, url_path="start" if title == "Grow" else title.lower())
        for title, show in PAGES.items()
    ]
    # Streamlit serves the first page only at the root, and people will also try /grow.
    also_grow = st.Page(grow.show, title="Grow", url_path="grow")
    page = st.navigation([*pages, also_grow], position="hidden")
    with st.container(key="frame"):
        _frame(key="styles")
    with st.container(key="header", horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.markdown("**CART Stepper**", width="content")
        for each in pages:
            with st.container(
                key=f"{'here' if each.title == page.title else 'link'}-{each.title}", width="content"
            ):
                st.page_link(each)
        st.space("stretch")
        if page.title != "Lessons":  # they bring their own data and settings
            data_menu(session)
            settings_menu(session)
        share_place = st.container(width="content")
    with st.container(key="page"):
        try:
            page.run()
        except CartError as error:
            _dead_end(session, error)
    with share_place:
        share_menu(session)
    with st.container(key="address"):
        # A change of page empties the address, and only a new key makes the script write it again.
        _frame(key=f"query-{page.title}", data=session.query())
    while session.warnings:
        st.toast(literal(session.warnings.pop(0)), icon="⚠️", duration="infinite")
    while session.news:
        st.toast(literal(session.news.pop(0)), duration="long")


def _dead_end(session: state.Session, error: CartError) -> None:
    show_error(error)
    if session.choices.forced:
        st.button("Clear my own splits", on_click=lambda: session.change(forced=()))
