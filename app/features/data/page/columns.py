"""The list of columns. Only one page of it is worked out and drawn, however wide the table."""

from dataclasses import replace

import streamlit as st

from cartcore.reading import KINDS, Kind

from ....session.intake.profile import kind_of, reasons_to_leave_out
from ....session.intake.summary import column_html
from ....session.state import Session
from ....session.workspace import Choices
from ....widgets.binding import bound
from ....widgets.common import literal
from .actions import retry, revise

PER_PAGE = 25


def show(session: Session, choices: Choices) -> list[str]:
    """Returns the columns that are listed."""
    names = _in_order(choices)
    with st.container(key="data-columns-head", horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.markdown(f"**Features: {len(choices.features):,} of {len(names) - 1:,}**", width="stretch")
        if len(names) > PER_PAGE:
            sought = st.text_input(
                "Find a column",
                placeholder="Find a column",
                label_visibility="collapsed",
                width=150,
                live=True,
            )
            names = [name for name in names if sought.strip().casefold() in name.casefold()]
        for label in ("All", "None", "Suggested"):
            st.button(label, type="tertiary", on_click=_use_many, args=(session, label))
    entries = st.container(key="data-entries", gap=None)
    if len(names) > PER_PAGE:
        pages = -(-len(names) // PER_PAGE)
        names = names[(st.pagination(pages, key=f"column-page-{pages}") - 1) * PER_PAGE :][:PER_PAGE]
    with entries:
        for name in names:
            _entry(session, choices, name)
        if not names:
            st.caption("No column has that in its name.")
    return names


def _in_order(choices: Choices) -> list[str]:
    """The target leads, so that it is seen without scrolling."""
    return sorted(choices.frame.columns, key=lambda name: name != choices.target)


def _entry(session: Session, choices: Choices, name: str) -> None:
    place = choices.frame.columns.get_loc(name)

    def use(wanted: bool) -> None:
        revise(
            session, lambda now: _using(now, {*now.features, name} if wanted else {*now.features} - {name})
        )

    def set_kind(kind: Kind) -> None:
        retry(session, lambda attempt: attempt.with_kind(name, kind))

    with st.container(
        key=f"entry-{place}", horizontal=True, vertical_alignment="center", wrap=False, gap="xsmall"
    ):
        st.checkbox(
            f"Use {literal(name)}",
            label_visibility="collapsed",
            disabled=name == choices.target,
            **bound(f"use-{place}", name in choices.features, use),
        )
        st.html(column_html(choices, name))
        st.selectbox(
            f"Kind of {literal(name)}",
            KINDS,
            format_func=str.capitalize,
            label_visibility="collapsed",
            filter_mode=None,
            width=116,
            **bound(f"kind-{place}", kind_of(choices.frame[name]), set_kind),
        )


def _use_many(session: Session, which: str) -> None:
    def change(now: Choices) -> Choices:
        every = set(now.frame.columns)
        return _using(
            now, {"All": every, "Suggested": every - reasons_to_leave_out(now).keys()}.get(which, set())
        )

    revise(session, change)


def _using(choices: Choices, names: set[str]) -> Choices:
    features = tuple(name for name in choices.frame.columns if name in names and name != choices.target)
    return replace(choices, features=features, forced=())
