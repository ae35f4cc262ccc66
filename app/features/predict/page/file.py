"""The part of Predict that takes a second file, and hands it back with a prediction for each row."""

from dataclasses import dataclass, field
from pathlib import PurePath

import pandas as pd
import streamlit as st

from cartcore.errors import CartError
from cartcore.export import frame_csv
from cartcore.new_rows import Predictions, predict_file
from cartcore.text import counted
from cartcore.tree import Tree

from ....session.workspace import Growth, OwnTable
from ....widgets.binding import bound_upload
from ....widgets.common import literal, show_error

KEPT = "new-rows"
MOST_NAMED = 30
MOST_NOTES = 8
TABLE_HEIGHT = 560


@dataclass
class NewRows:
    """The file stays in the session, so that it is predicted afresh when another size of tree is chosen."""

    source: object  # the data for which it was uploaded
    name: str
    content: bytes = field(repr=False)
    tree: Tree | None = None
    predictions: Predictions | None = None


def show(growth: Growth, tree: Tree) -> None:
    kept: NewRows | None = st.session_state.get(KEPT)
    if kept and kept.source != growth.choices.source:
        kept = st.session_state[KEPT] = None
    left, right = st.columns((1, 2.2), gap="medium")
    with left:
        _uploader(growth)
        _needs(growth, tree)
    with right:
        if kept is None:
            st.info("Upload a file of new rows. It comes back with one more column: the tree's prediction.")
            st.caption("It should look like this. Blanks are allowed, and other columns are kept.")
            st.dataframe(_sample(growth), hide_index=True, placeholder="blank", alt="Some training rows")
            return
        try:
            predictions = _predicted(kept, growth, tree)
        except CartError as error:
            show_error(CartError(f"{kept.name} cannot be predicted. {error}"))
        else:
            _result(kept.name, predictions)


def _uploader(growth: Growth) -> None:
    source = growth.choices.source

    def take(name: str, content: bytes) -> None:
        st.session_state[KEPT] = NewRows(source, name, content)

    st.file_uploader("A file to predict", help="CSV, TSV, text or .xlsx.", **bound_upload("second", take))


def _needs(growth: Growth, tree: Tree) -> None:
    asked = {node.split.rule.feature for node in tree.nodes if node.split}
    names = [literal(feature.name) for feature in tree.features if feature.name in asked]
    listed = ", ".join(names[:MOST_NAMED]) + ", …" * (len(names) > MOST_NAMED)
    needs = f"The tree asks about {counted(len(names), 'column')}: {listed}."
    st.markdown(needs if names else "The tree asks no questions, so every row gets the same prediction.")
    st.download_button(
        "Download a file to fill in",
        lambda: "".join(frame_csv(_sample(growth))),
        "new_rows.csv",
        "text/csv",
        on_click="ignore",
    )


def _sample(growth: Growth) -> pd.DataFrame:
    return growth.choices.frame.head()[list(growth.data.columns)]


def _predicted(kept: NewRows, growth: Growth, tree: Tree) -> Predictions:
    if kept.predictions is None or kept.tree is not tree:
        source = growth.choices.source
        with st.spinner("Predicting…"):
            made = predict_file(tree, kept.content, source.table if isinstance(source, OwnTable) else None)
        kept.tree, kept.predictions = tree, made
    return kept.predictions


def _result(name: str, predictions: Predictions) -> None:
    frame, notes = predictions.frame, predictions.notes
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f"Predicted **{counted(len(frame), 'row')}** of {literal(name)}.", width="content")
        st.download_button(
            "Download the predictions",
            lambda: "".join(frame_csv(frame)),
            f"{PurePath(name).stem}_predicted.csv",
            "text/csv",
            type="primary",
            on_click="ignore",
        )
    if notes:
        more = [f"and {len(notes) - MOST_NOTES:,} more"] * (len(notes) > MOST_NOTES)
        st.warning("\n".join(f"- {line}" for line in [*map(literal, notes[:MOST_NOTES]), *more]))
    st.dataframe(
        frame.set_axis(range(1, len(frame) + 1)),
        column_order=[frame.columns[-1], *frame.columns[:-1]],
        height=TABLE_HEIGHT if len(frame) > 15 else "auto",
        lazy=True,
        placeholder="blank",
        alt="The predictions",
    )
