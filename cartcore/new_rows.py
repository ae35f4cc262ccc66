"""Predict the rows of a second file."""

from dataclasses import dataclass, replace
from os import PathLike

import numpy as np
import pandas as pd

from .features import Feature
from .reading import ReadOptions, Table, read_table
from .text import counted
from .tree import Tree

MOST_LEVELS_NAMED = 5


@dataclass(frozen=True, eq=False)
class Predictions:
    frame: pd.DataFrame  # the file's own columns, then the prediction
    notes: list[str]


def predict_file(
    tree: Tree, source: str | PathLike[str] | bytes, training: Table | None = None
) -> Predictions:
    """The file's columns are read as the same kinds as in `training`, the table that the tree grew on."""
    options = training.options_for_new_rows() if training else ReadOptions()
    table = read_table(
        source, replace(options, kinds={feature.name: feature.kind for feature in tree.features})
    )
    frame, name = table.frame, f"predicted {tree.target}"
    columns = tree.read(frame)
    notes = [*table.notes, *(note for feature in columns.values() if (note := _unseen(feature, frame)))]
    while name in frame:
        name += " (new)"
    return Predictions(
        pd.concat([frame, pd.Series(tree.predict(frame), frame.index, name=name)], axis=1), notes
    )


def _unseen(feature: Feature, frame: pd.DataFrame) -> str:
    if feature.name not in frame:
        return f'There is no column "{feature.name}", so the surrogates that ask about it were passed over.'
    unseen = frame[feature.name][np.isnan(feature.values)].dropna()
    if unseen.empty:
        return ""
    named = ", ".join(f'"{level}"' for level in unseen.unique()[:MOST_LEVELS_NAMED])
    rows = counted(len(unseen), "row")
    return f'In "{feature.name}", {rows} with a new level, such as {named}, went as blanks do.'
