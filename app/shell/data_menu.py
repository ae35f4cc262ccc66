"""The header's menu for the dataset, the target, the task and the features."""

from dataclasses import replace

import streamlit as st

from cartcore.catalog import EXAMPLES
from cartcore.generators import NOISE_RANGE, SEED_RANGE, SIZE_RANGE, Recipe

from ..display.markup import shortened
from ..session.intake.attempt import Attempt
from ..session.links import OWN_DATA
from ..session.state import Session
from ..session.workspace import Choices
from ..widgets.binding import bound
from ..widgets.common import literal
from ..widgets.table_controls import page_link, reading, target_and_task, uploader

COPY = "copy"
MOST_COLUMNS_IN_MENU = 60


def data_menu(session: Session) -> None:
    if session.reading.locked():  # a click began this run, but the run before it is still reading
        with reading(session):
            pass
    with st.popover(literal(shortened(session.choices.title, 24)), key="data-menu"):
        _dataset(session)
        if session.choices.recipe:
            _recipe(session, session.choices.recipe)
        with st.container(horizontal=True):
            target_and_task(session.choices, "menu", lambda change: session.choose(change(session.choices)))
        _features(session)
        uploader(session, "menu")
        if session.pending:
            _waiting(session.pending)


def _dataset(session: Session) -> None:
    source, own = session.choices.source, session.own
    titles = {OWN_DATA: f"Yours: {own.title}"} if own else {}
    current = source if isinstance(source, str) else COPY if source.file.example else OWN_DATA
    titles |= {COPY: session.choices.title} if current == COPY else {}
    titles |= {name: f"{example.title} ({name})" for name, example in EXAMPLES.items()}

    def choose(name: str) -> None:
        session.choose(session.own if session.own and name == OWN_DATA else Choices.of_example(name))

    st.selectbox("Dataset", list(titles), format_func=titles.__getitem__, **bound("dataset", current, choose))
    if isinstance(source, str):
        st.caption(f"**{literal(EXAMPLES[source].teaches)}** {literal(EXAMPLES[source].credit)}")


def _recipe(session: Session, recipe: Recipe) -> None:
    fields = (
        ("size", "Rows", SIZE_RANGE, 20, "How many rows to make."),
        ("noise", "Noise", NOISE_RANGE, 0.05, "How far the rows stray from the pattern."),
        ("seed", "Seed", SEED_RANGE, 1, "The same seed always gives the same rows."),
    )
    for column, (name, label, (least, most), step, meaning) in zip(st.columns(3), fields, strict=True):

        def apply(value: float, name: str = name) -> None:
            session.change(recipe=replace(recipe, **{name: round(value, 6)}))  # type: ignore[arg-type]

        column.number_input(
            label, least, most, step=step, help=meaning, **bound(name, getattr(recipe, name), apply)
        )


def _features(session: Session) -> None:
    choices = session.choices
    columns = list(choices.frame.columns)
    if len(columns) > MOST_COLUMNS_IN_MENU:
        page_link("Data", f"Choose among the {len(columns) - 1:,} features on the Data page")
        return

    def set_features(chosen: list[str]) -> None:
        session.change(features=tuple(name for name in columns if name in chosen))

    st.multiselect(
        "Features",
        [name for name in columns if name != choices.target],
        help="The columns that a split may ask about. A tie goes to the earlier column of the table.",
        **bound("menu-features", list(choices.features), set_features),
    )


def _waiting(attempt: Attempt) -> None:
    name = shortened(attempt.file.name, 40) if attempt.file else "The table"
    st.error(f"{literal(name)} is not in use yet. {literal(attempt.problem)}")
    page_link("Data", "Change how it is read on the Data page")
