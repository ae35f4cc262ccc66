"""The header's menu for the dataset, the target, the task and the features."""

from dataclasses import replace

import streamlit as st

from cartcore.catalog import EXAMPLES
from cartcore.errors import CartError
from cartcore.generators import NOISE_RANGE, SEED_RANGE, SIZE_RANGE, Recipe
from cartcore.settings import CRITERIA

from ..links import OWN_DATA
from ..markup import shortened
from ..state import Session
from ..workspace import STARTING_DEPTH, Choices, OwnTable
from .widgets import bound, literal, show_error


def data_menu(session: Session) -> None:
    with st.popover(literal(shortened(session.choices.title, 24)), key="data-menu"):
        _dataset(session)
        if session.choices.recipe:
            _recipe(session, session.choices.recipe)
        roles(session, "menu")
        uploader(session, "menu")


def _dataset(session: Session) -> None:
    source, own = session.choices.source, session.own
    titles = {OWN_DATA: f"Yours: {own.title}"} if own else {}
    titles |= {name: f"{example.title} ({name})" for name, example in EXAMPLES.items()}

    def choose(name: str) -> None:
        session.choose(own if own and name == OWN_DATA else Choices.of_example(name))

    current = OWN_DATA if isinstance(source, OwnTable) else source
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


def roles(session: Session, place: str) -> None:
    """The target, the task and the features. `place` keeps the widgets' keys apart."""
    choices = session.choices
    columns = list(choices.frame.columns)
    left, right = st.columns(2)
    left.selectbox(
        "Target",
        columns,
        help="The column that the tree learns to predict.",
        **bound(
            f"{place}-target", choices.target, lambda name: session.choose(session.choices.with_target(name))
        ),
    )
    right.selectbox(
        "Task",
        list(CRITERIA),
        format_func=str.capitalize,
        help="Classification predicts a class; regression predicts a number.",
        **bound(f"{place}-task", choices.task, lambda task: session.choose(session.choices.with_task(task))),
    )

    def set_features(chosen: list[str]) -> None:
        session.change(features=tuple(name for name in columns if name in chosen))

    st.multiselect(
        "Features",
        [name for name in columns if name != choices.target],
        help="The columns that a split may ask about. A tie goes to the earlier column of the table.",
        **bound(f"{place}-features", list(choices.features), set_features),
    )


def uploader(session: Session, place: str) -> None:
    # A new key empties the widget, which frees its copy of the file.
    count = st.session_state.get("uploads", 0)
    file = st.file_uploader(
        "Or use your own file",
        key=f"{place}-upload-{count}",
        help=f"CSV, TSV, text or .xlsx. It stays in your session. Its tree starts at depth {STARTING_DEPTH}.",
    )
    failure = st.session_state.get("failed-upload")
    if file is None:
        return
    if failure is None or failure[0] != file.file_id:
        try:
            with st.spinner("Reading the file…"):
                session.open_table(file.name, file.getvalue())
        except CartError as error:
            failure = st.session_state["failed-upload"] = file.file_id, str(error)
        else:
            st.session_state["uploads"] = count + 1
            st.rerun()
    show_error(CartError(failure[1]))
