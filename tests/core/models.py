"""Seeded tables and scikit-learn trees of every kind that a replay must follow."""

from functools import cache

import numpy as np
import pandas as pd
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor
from sklearn.utils import get_tags

import cartcore as cc


def penguins():
    """X, with its blanks, and y."""
    frame = cc.load_example("penguins").frame
    return pd.get_dummies(frame.drop(columns="species")), frame["species"]


@cache
def counts_blanks_rightly():
    """Whether scikit-learn's record of a tree on blanks fits where the tree sends its own rows."""
    x, y = penguins()
    model = DecisionTreeClassifier(random_state=0).fit(x, y)
    return np.ravel(model.decision_path(x).sum(axis=0)).tolist() == model.tree_.n_node_samples.tolist()


def random_column(random, rows):
    kinds = [
        lambda: random.normal(size=rows),
        lambda: random.integers(0, 4, rows).astype(float),
        lambda: random.integers(0, 60, rows) / 10,
        lambda: 1.7e9 + random.integers(0, 900, rows),  # float32 holds only every 128th of these
        lambda: random.integers(0, 30, rows) * 4e-8,  # closer than the least gap that the model cuts
        lambda: -(10.0 ** random.uniform(-3, 30, rows)),
    ]
    column = kinds[random.integers(len(kinds))]()
    if random.random() < 0.3:
        column[random.random(rows) < 0.25] = np.nan
    return column


def random_case(seed):
    """A fitted model, and its X and y."""
    random = np.random.default_rng(seed)

    def pick(*choices):
        return choices[random.integers(len(choices))]

    def seldom(usual, *others):
        return pick(*others) if random.random() < 0.25 else usual

    rows = pick(8, 30, 90)
    x = np.column_stack([random_column(random, rows) for _ in range(pick(1, 3, 5))])
    signal = pd.Series(x[:, 0]).rank(pct=True).fillna(pick(0.5, 2)).to_numpy() + random.normal(0, 0.3, rows)
    options = {
        "splitter": seldom("best", "random"),
        "max_depth": seldom(None, 1, 3),
        "min_samples_split": seldom(2, 6, 0.2),
        "min_samples_leaf": seldom(1, 3, 0.1),
        "min_weight_fraction_leaf": seldom(0.0, 0.1),
        "max_features": seldom(None, 1, "sqrt"),
        "max_leaf_nodes": seldom(None, 3, 7),
        "min_impurity_decrease": seldom(0.0, 0.005),
        "ccp_alpha": seldom(0.0, 0.004, 0.03),
        "random_state": seed,
    }
    if random.random() < 0.6:
        labels = np.array(pick(["no", "yes"], [True, False], [10, 2, 7], ["b", "B", " a", "c10", "c9"]))
        y = labels[pd.qcut(signal, len(labels), labels=False)]
        weights = pick(None, None, "balanced", {y[0].item(): 0.3})
        model = DecisionTreeClassifier(
            criterion=pick("gini", "entropy", "log_loss"), class_weight=weights, **options
        )
    else:
        y = pick(signal, signal.round(1), signal.round() * 1234.1, signal + 1e7)
        model = DecisionTreeRegressor(criterion=pick("squared_error", "absolute_error"), **options)
    if not (get_tags(model).input_tags.allow_nan and counts_blanks_rightly()):
        x = np.nan_to_num(x)
    if random.random() < 0.5:
        x, y = pd.DataFrame(x).add_prefix("column "), pd.Series(y, name="outcome")
    return model.fit(x, y), x, y


def rows_at_thresholds(model, x):
    """For each split, a row that reaches it, with a blank and with each value where float32 might tip it."""
    cells, reached = np.asarray(x), model.decision_path(x).tocsc()
    made = [cells]
    for node in np.flatnonzero(model.tree_.children_left >= 0):
        threshold = min(model.tree_.threshold[node], 1e30)
        near = np.float32(threshold)
        singles = np.array([np.nextafter(near, -np.inf), near, np.nextafter(near, np.inf)], dtype=float)
        edges = np.array([threshold, *singles, *(singles[1:] + singles[:-1]) / 2])
        blank = [np.nan] if get_tags(model).input_tags.allow_nan else []
        values = [*blank, *edges, *np.nextafter(edges, np.inf), *np.nextafter(edges, -np.inf)]
        rows = np.tile(cells[reached[:, [node]].indices[0]], (len(values), 1))
        rows[:, model.tree_.feature[node]] = values
        made.append(rows)
    rows = np.concatenate(made)
    return pd.DataFrame(rows, columns=x.columns) if isinstance(x, pd.DataFrame) else rows
