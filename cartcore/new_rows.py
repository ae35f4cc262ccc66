"""Predict the rows of a second file."""

from dataclasses import dataclass, replace
from os import PathLike

import numpy as np
import pandas as pd

from .features import Feature
from .reading import Kind, ReadOptions, Table, read_table
from .reading.cells import NO_VALUE
from .reading.source import load
from .text import counted
from .tree import Tree

MOST_LEVELS_NAMED = 5
_ONLY_A_NUMBER = r"-?(?:0|0?[.,][0-9]+|[1-9][0-9.,]*)(?:[eE][-+]?[0-9]+)?"


@dataclass(frozen=True, eq=False)
class Predictions:
    frame: pd.DataFrame  # the file's own columns, then the prediction
    notes: list[str]


def predict_file(
    tree: Tree, source: str | PathLike[str] | bytes, training: Table | None = None
) -> Predictions:
    """The file's columns are read as the same kinds as in `training`, the table that the tree grew on."""
    options = training.options_for_new_rows() if training else ReadOptions()
    content, kinds = load(source), {feature.name: feature.kind for feature in tree.features}
    table = read_table(content, replace(options, kinds=kinds))
    frame, name = table.frame, f"predicted {tree.target}"
    columns = tree.read(frame)
    notes = [*table.notes, *(note for feature in columns.values() if (note := _unseen(feature, frame)))]
    while name in frame:
        name += " (new)"
    predicted = pd.Series(tree.predict(frame), frame.index, name=name)
    return Predictions(pd.concat([_as_written(content, table), predicted], axis=1), notes)


def _as_written(content: bytes, table: Table) -> pd.DataFrame:
    """The user gets the file back, so 00123, 12 kg and stray cells must not be lost to their reading."""
    as_text: dict[str, Kind] = dict.fromkeys(table.kinds, "category")
    frame = read_table(
        content, replace(table.options, kinds=as_text, blank_words=frozenset(), merges={})
    ).frame
    if frame.shape != table.frame.shape:  # a row of nothing but NA is empty among numbers, but not as text
        return table.frame
    for name, kind in table.kinds.items():
        texts = pd.Series(frame[name].dropna().unique(), dtype="str")
        plain = texts.str.fullmatch(_ONLY_A_NUMBER) | texts.isin(NO_VALUE)
        if kind == "number" and name not in table.strays and plain.all():
            frame[name] = table.frame[name]
    return frame


def _unseen(feature: Feature, frame: pd.DataFrame) -> str:
    if feature.name not in frame:
        return f'There is no column "{feature.name}", so the surrogates that ask about it were passed over.'
    unseen = frame[feature.name][np.isnan(feature.values)].dropna()
    if unseen.empty:
        return ""
    named = ", ".join(f'"{level}"' for level in unseen.unique()[:MOST_LEVELS_NAMED])
    rows = counted(len(unseen), "row")
    return f'In "{feature.name}", {rows} with a new level, such as {named}, went as blanks do.'
