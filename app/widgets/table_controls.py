"""Controls for the table that both the header's menu and the Data page have."""

from collections.abc import Callable
from contextlib import AbstractContextManager, suppress

import streamlit as st

from cartcore.errors import CartError
from cartcore.settings import TASKS

from ..session import state
from ..session.state import Session
from ..session.workspace import Choices
from .binding import bound, bound_upload


def reading() -> AbstractContextManager[object]:
    return st.spinner("Reading the table…")


def target_and_task(
    choices: Choices, place: str, revise: Callable[[Callable[[Choices], Choices]], None]
) -> None:
    """`place` keeps the widgets' keys apart."""
    st.selectbox(
        "Target",
        list(choices.frame.columns),
        help="The column that the tree learns to predict.",
        **bound(f"{place}-target", choices.target, lambda name: revise(lambda now: now.retargeted(name))),
    )
    st.selectbox(
        "Task",
        TASKS,
        format_func=str.capitalize,
        help="Classification predicts a class; regression predicts a number.",
        **bound(f"{place}-task", choices.task, lambda task: revise(lambda now: now.with_task(task))),
    )


def page_link(title: str, label: str) -> None:
    """Streamlit knows a page by its path, so a link needs nothing else of it."""
    page = st.Page(lambda: None, title=title, url_path=title.lower())
    st.page_link(page, label=label, query_params=state.session().query())


def uploader(session: Session, place: str) -> None:
    """A file that cannot be used becomes `session.pending`."""

    def take(name: str, content: bytes) -> None:
        with reading(), suppress(CartError):
            session.open_table(name, content)

    st.file_uploader(
        "Or use your own file",
        **bound_upload(place, take),
        help="CSV, TSV, text, Excel, .ods, Weka or Orange. No other visitor sees it.",
    )
