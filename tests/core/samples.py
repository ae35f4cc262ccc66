"""Small datasets for the engine's tests."""

import numpy as np
import pandas as pd

import cartcore as cc

CRITERIA = ["gini", "entropy", "misclassification", "squared_error", "absolute_error"]


def task_of(criterion):
    return "classification" if criterion in ("gini", "entropy", "misclassification") else "regression"


def dataset(y, task="classification", **columns):
    return cc.Dataset.from_frame(pd.DataFrame({**columns, "y": y}), "y", list(columns), task)


def noisy(criterion, rows=200, seed=0, classes=3, blanks=0.0, levels=0):
    """Three numeric features that float32 holds exactly, and a category if `levels` is given."""
    random = np.random.default_rng(seed)
    x = random.integers(0, 4096, (3, rows)) / 64
    y = x[0] + 20 * np.sin(x[1] / 8) + random.normal(0, 12, rows)
    columns = dict(zip("abc", x, strict=True))
    if levels:
        level = random.integers(levels, size=rows)
        y += random.normal(0, 15, levels)[level]
        columns["kind"] = np.array([f"level {at}" for at in level], dtype=object)
    for values in columns.values():
        values[random.random(rows) < blanks] = np.nan
    if task_of(criterion) == "classification":
        y = np.digitize(y, np.quantile(y, np.linspace(0, 1, classes + 1)[1:-1] ** 0.7))
    return dataset(y, task_of(criterion), **columns)


def chain(depth):
    """Alternating classes: each split can only peel one row off an end."""
    return dataset(np.arange(depth + 1) % 2, x=np.arange(depth + 1))


def root_candidates(data, **settings):
    events = cc.steps(data, cc.Settings(max_depth=1, **settings))
    return [event for event in events if isinstance(event, cc.CandidateScored)]


def root_choice(data, forced=None, **settings):
    events = cc.steps(data, cc.Settings(**settings), forced)
    return next(event for event in events if isinstance(event, cc.SplitChosen))


def rules_of(tree):
    return [str(node.split.rule) for node in tree.preorder() if node.split]


def leaves_of(tree):
    """From left to right."""
    return [node for node in tree.preorder() if not node.children]
