"""This part of Predict takes a second file, and hands it back with a prediction for each row."""

from dataclasses import replace
from functools import partial
from pathlib import PurePath

import pandas as pd
import streamlit as st

from cartcore.errors import CartError
from cartcore.export.tables import for_download, frame_csv
from cartcore.groups import Groups
from cartcore.new_rows import Predictions, predict_file
from cartcore.reading import ReadOptions
from cartcore.reading.alike import DoubtError
from cartcore.reading.peek import peek
from cartcore.reading.second_file import CsvStyle
from cartcore.reading.typed import as_typed
from cartcore.text import counted
from cartcore.tree import Tree

from ....session.growth import Growth
from ....session.intake.guesses import guesses
from ....session.state import Session
from ....session.view import View
from ....session.workspace import OwnFile, OwnTable
from ....widgets.binding import bound, bound_button, bound_upload
from ....widgets.common import literal
from ....widgets.reading_menus import blank_words_menu, reading_menus
from ..view import OF, groups_of

MOST_NAMED = 30
MOST_NOTES = 8
SAMPLE_ROWS = 5
TABLE_HEIGHT = 480
# The part grows with a large window. A table measures itself as if it did not, and would run off the edge.
_STYLES = """<style>
.st-key-new-rows { zoom: var(--cs-zoom, 1); }
.st-key-new-rows :is([data-testid^="stDataFrame"], .stDataFrameGlideDataEditor) {
  max-width: 100% !important;
}
</style>"""


def show(session: Session, view: View, tree: Tree) -> None:
    def take(name: str, content: bytes) -> None:
        session.enter(new_rows=OwnFile(name, content))

    growth = view.growth()
    st.space("xxsmall")
    st.html(_STYLES)
    left, right = st.container(key="new-rows").columns((1, 3), gap="medium")
    with left:
        formats = "CSV, TSV, text, Excel, .ods, Weka or Orange."
        st.file_uploader("A file to predict", help=formats, **bound_upload("second", take))
        _needs(tree)
        if tree.classes:
            meaning = "A column for each class, with its share of the training rows in the row's leaf."
            shares = bound("shares", session.entries.with_shares, lambda on: session.enter(with_shares=on))
            st.checkbox("Add the class shares", help=meaning, **shares)
        meaning = "The row's number on Groups, and that group's rate or mean."
        ticked = bound("groups", session.entries.with_groups, lambda on: session.enter(with_groups=on))
        st.checkbox("Add each row's group", help=meaning, **ticked)
    groups = groups_of(view, session.get(OF)) if session.entries.with_groups else None
    if (file := session.entries.new_rows) is None:
        with right:
            st.info("Upload a file of new rows. It comes back with one more column: the tree's prediction.")
            _sample(growth)
        return
    with right:
        result = _predicted(session, file, growth, tree, groups)
        if isinstance(result, CartError):
            _refusal(session, file, result)
            _menus(session, file, file.options, tree)
            _sample(growth)
        else:
            _result(file.name, result, _extras(session, tree))
            _menus(session, file, result.options, tree)


def _predicted(
    session: Session, file: OwnFile, growth: Growth, tree: Tree, groups: Groups | None
) -> Predictions | CartError:
    shares, source = session.entries.with_shares and bool(tree.classes), growth.choices.source
    training = source.table if isinstance(source, OwnTable) else None

    def predict() -> Predictions | CartError:
        with st.spinner("Predicting…"):
            try:
                return predict_file(tree, file.content, training, file.options, shares, groups)
            except CartError as error:
                return error.with_traceback(None)

    return session.work.kept("predictions", (tree, _key(file), shares, groups and groups.measure), predict)


def _key(file: OwnFile) -> tuple[bytes, str]:
    """Return a key for the file. Its options hold dictionaries, so they go in as text."""
    return file.content, repr(file.options)


def _reread(session: Session, options: ReadOptions) -> None:
    if file := session.entries.new_rows:
        session.enter(new_rows=replace(file, options=options))


def _needs(tree: Tree) -> None:
    asked = set(tree.features_asked())
    names = [literal(feature.name) for feature in tree.features if feature.name in asked]
    listed = ", ".join([*names[:MOST_NAMED], "…"] if len(names) > MOST_NAMED else names)
    needs = f"The tree asks about {counted(len(names), 'column')}: {listed}."
    st.markdown(needs if names else "The tree asks no questions, so every row gets the same prediction.")


def _sample(growth: Growth) -> None:
    features, first_rows = growth.data.features, growth.choices.frame.head(SAMPLE_ROWS)
    sample = pd.DataFrame(
        {
            each.name: [as_typed(each, value) for value in each.read(first_rows[each.name]).values]
            for each in features
        }
    )
    style = CsvStyle(";" if any(feature.notation.decimal == "," for feature in features) else ",")
    st.caption("The file should look like this. Blanks are allowed, and other columns are kept.")
    st.dataframe(sample, hide_index=True, alt="Some training rows")
    content = for_download(frame_csv(sample, style))
    st.download_button("Download a file to fill in", content, "new_rows.csv", "text/csv", on_click="ignore")


def _menus(session: Session, file: OwnFile, found: ReadOptions, tree: Tree) -> None:
    given, reread = file.options, partial(_reread, session)
    top = session.work.kept("new-rows-look", _key(file), lambda: peek(file.content, given))
    kinds = {feature.kind for feature in tree.features}
    needed = {"decimal": "number" in kinds, "day_first": "date" in kinds}
    offered = [guess for guess in guesses(top) if needed.get(guess.field, True)]
    with st.expander("Change how the file is read"):
        st.caption("Each column is read as in the training file, unless you set it here.")
        with st.container(horizontal=True, gap="xsmall"):
            reading_menus("new", offered, given, found, reread)
        if "category" in kinds:
            blank_words_menu("new", given, found, reread)


def _refusal(session: Session, file: OwnFile, error: CartError) -> None:
    if not isinstance(error, DoubtError):
        st.error(literal(f"{file.name} cannot be predicted. {error}"))
        return
    st.warning(literal(error.answers[0].problem))
    with st.container(horizontal=True):
        for answer in error.answers:
            settle = partial(_reread, session, answer.apply(file.options))
            st.button(answer.action, type="primary", **bound_button(f"settle-{hash(answer.action)}", settle))


def _extras(session: Session, tree: Tree) -> str:
    entries = session.entries
    added = {"the class shares": entries.with_shares and tree.classes, "their groups": entries.with_groups}
    named = " and ".join(name for name, is_added in added.items() if is_added)
    return f", with {named}" if named else ""


def _result(name: str, predictions: Predictions, extras: str) -> None:
    frame, notes = predictions.frame, predictions.notes
    with st.container(horizontal=True, vertical_alignment="center"):
        rows = counted(int(frame[predictions.added[0]].count()), "row")
        st.markdown(f"Predicted **{rows}** of {literal(name)}{extras}.", width="content")
        st.download_button(
            "Download the predictions",
            lambda: for_download(frame_csv(frame, predictions.style)),
            f"{PurePath(name).stem}_predicted.csv",
            "text/csv",
            type="primary",
            on_click="ignore",
        )
    if notes:
        lines = [literal(note) for note in notes[:MOST_NOTES]]
        if len(notes) > MOST_NOTES:
            lines.append(f"and {len(notes) - MOST_NOTES:,} more")
        st.warning("\n".join(f"- {line}" for line in lines))
    # Under the same key, the columns would keep the widths that those in their places had.
    st.container(key=f"predictions-{hash(tuple(frame.columns))}").dataframe(
        frame.set_axis(range(1, len(frame) + 1)),
        column_order=[*predictions.added, *frame.columns[: -len(predictions.added)]],
        height=TABLE_HEIGHT if len(frame) > 12 else "auto",
        lazy=True,
        placeholder="",
        alt="The predictions",
    )
