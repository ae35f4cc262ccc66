"""Importance by shuffling: how much worse a tree predicts when one feature's values are dealt out afresh."""

import numpy as np

from .dataset import Dataset
from .features import Floats
from .tree import Tree
from .votes import losses

# Every feature needs a copy of the table, so a large table is sampled. Each tree takes another sample.
MOST_ROWS, LEAST_ROWS, MOST_CELLS = 1000, 30, 1_000_000


def rises_on_shuffling(tree: Tree, data: Dataset, random: np.random.Generator) -> Floats:
    """Return, for each feature, the rise in the share of wrong rows, or in the mean squared error."""
    count = len(data.features)
    size = min(len(data), MOST_ROWS, max(MOST_CELLS // count**2, LEAST_ROWS))
    rows = random.choice(len(data), size, replace=False)
    # Copy c has column c shuffled. The last copy has none shuffled.
    at_once, mean_losses = max(MOST_CELLS // (size * count), 1), []
    for first in range(0, count + 1, at_once):
        copies = range(first, min(first + at_once, count + 1))
        columns = {}
        for column, feature in enumerate(data.features):
            taken = np.tile(rows, (len(copies), 1))
            if column in copies:
                taken[column - first] = random.permutation(rows)
            columns[feature.name] = feature.take(taken.ravel())
        predicted = tree.answers(columns, len(copies) * size).reshape(len(copies), size)
        mean_losses += losses(predicted, data.y[rows], len(data.classes)).mean(axis=1).tolist()
    return np.array([loss - mean_losses[-1] for loss in mean_losses[:-1]])
