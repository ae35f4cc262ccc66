"""Controls for the table that both the header's menu and the Data page have."""

from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from dataclasses import replace
from typing import Any, Final, Literal

import streamlit as st

from cartcore.errors import CartError
from cartcore.settings import TASKS, Task
from cartcore.targets import middle_cut

from ..session import state
from ..session.intake.profile import kind_of
from ..session.state import Session
from ..session.workspace import Choices
from .binding import bound, bound_upload

ABOVE_A_CUT: Final = "above a cut"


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
    can_cut = choices.cut is not None or kind_of(choices.frame[choices.target]) == "number"
    shown = choices.task if choices.cut is None else ABOVE_A_CUT
    st.selectbox(
        "Task",
        [*TASKS, ABOVE_A_CUT] if can_cut else TASKS,
        format_func=str.capitalize,
        help="Classification predicts a class, and regression a number. "
        "A number can also be predicted as above a cut or not.",
        **bound(f"{place}-task", shown, lambda task: revise(lambda now: _with_task(now, task))),
    )
    if choices.cut is not None:
        cut_input(
            "Cut",
            help="The tree predicts Yes for a value above it, and No for any other.",
            **bound(f"{place}-cut", choices.cut, lambda cut: revise(lambda now: now.with_cut(cut))),
        )


def _with_task(choices: Choices, task: Task | Literal["above a cut"]) -> Choices:
    if task == ABOVE_A_CUT:
        return choices.with_cut(middle_cut(choices.frame[choices.target]))
    return replace(choices, cut=None).with_task(task)


def cut_input(label: str, **arguments: Any) -> float:
    return float(st.number_input(label, step=1.0, format="%.15g", **arguments))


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
