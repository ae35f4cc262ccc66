"""The list of columns. Only one page of it is worked out and drawn, however wide the table."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import streamlit as st

from cartcore import roles
from cartcore.reading import ReadOptions

from ....session.intake.attempt import Attempt
from ....session.intake.guesses import COLUMN_KINDS, column_kind, with_column_kind, with_order
from ....session.intake.profile import reasons_to_leave_out
from ....session.intake.sheet import WRITTEN
from ....session.intake.summary import column_html
from ....session.state import Session
from ....session.workspace import Choices
from ....widgets.binding import bound, bound_button
from ....widgets.common import literal
from .actions import retry, revise

PER_PAGE = 25
MOST_LEVELS_ORDERED = 100


def show(session: Session, choices: Choices) -> list[str]:
    """Return the columns that are listed."""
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
                key=f"column-search-{hash(frozenset(names))}",  # another table starts with an empty box
            )
            names = [name for name in names if sought.strip().casefold() in name.casefold()]
        for label in ("All", "None", "Suggested"):
            use_many = partial(_use_many, session, label, frozenset(names))
            st.button(label, type="tertiary", **bound_button(f"use-{label}", use_many))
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
    place, kind = choices.frame.columns.get_loc(name), column_kind(choices, name)

    def use(wanted: bool) -> None:
        revise(
            session, lambda now: _using(now, {*now.features, name} if wanted else {*now.features} - {name})
        )

    def set_kind(kind: str) -> None:
        _change_options(session, lambda options, now: with_column_kind(options, now, name, kind))

    with st.container(
        key=f"entry-{place}", horizontal=True, vertical_alignment="center", wrap=False, gap="xsmall"
    ):
        st.checkbox(
            f"Use {literal(name)}",
            label_visibility="collapsed",
            disabled=name == choices.target or kind == "counts",
            **bound(f"use-{place}", name in choices.features, use),
        )
        st.html(column_html(choices, name))
        st.selectbox(
            f"Kind of {literal(name)}",
            [each for each in COLUMN_KINDS if each != "counts" or name != choices.target],
            format_func=str.capitalize,
            label_visibility="collapsed",
            filter_mode=None,
            width=116,
            **bound(f"kind-{place}", kind, set_kind),
        )
    if kind == "ordered" and name != choices.target:
        _order(session, choices, name, f"order-{place}")


def _order(session: Session, choices: Choices, name: str, key: str) -> None:
    levels = choices.frame[name].cat.categories.tolist()
    if len(levels) > MOST_LEVELS_ORDERED:
        return
    picked = [level for level in session.attempt().options.orders.get(name, ()) if level in levels]

    def set_order(order: list[str]) -> None:
        _change_options(session, lambda options, _: with_order(options, name, order))

    st.multiselect(
        f"Order of {literal(name)}, lowest first. Remove a level and pick it again to move it to the end.",
        levels,
        placeholder="Pick the levels in order",
        select_all=False,
        **bound(key, picked, set_order),
    )


def _change_options(session: Session, change: Callable[[ReadOptions, Choices], ReadOptions]) -> None:
    def changed(attempt: Attempt) -> Attempt:
        assert attempt.choices is not None
        return attempt.with_options(change(attempt.options if attempt.file else WRITTEN, attempt.choices))

    retry(session, changed)


def _use_many(session: Session, which: str, listed: frozenset[str]) -> None:
    """Only the columns that the search finds are changed."""

    def change(now: Choices) -> Choices:
        reasons = reasons_to_leave_out(now)
        wanted = {
            "All": {name for name in listed if reasons.get(name) != roles.COUNTS},
            "Suggested": {name for name in listed if name not in reasons},
            "None": set(),
        }
        return _using(now, set(now.features) - listed | wanted[which])

    revise(session, change)


def _using(choices: Choices, names: set[str]) -> Choices:
    features = tuple(name for name in choices.frame.columns if name in names and name != choices.target)
    return replace(choices, features=features)
