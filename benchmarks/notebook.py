"""How long a notebook's cell takes to show a small tree on a wide table."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
from sklearn.datasets import load_digits
from sklearn.tree import DecisionTreeClassifier

import cartapp

from .timing import Result, in_turn, within


def cells(_: Path | None) -> Iterator[Result]:
    random = np.random.default_rng(0)
    counts, genes = (
        random.poisson(random.uniform(0.02, 0.5, 500), (600, 500)),
        random.normal(size=(100, 1000)),
    )
    tables = {
        "600 × 500 word counts": (counts, counts[:, :3].any(axis=1)),
        "100 × 1,000 numbers": (genes, genes[:, :2].sum(axis=1) > 0),
        "1,797 × 64 digits": load_digits(return_X_y=True),
    }
    for name, (x, y) in tables.items():
        model = DecisionTreeClassifier(max_leaf_nodes=3, random_state=0).fit(x, y)
        yield within(f"Show 5 nodes on {name}", *in_turn(partial(_run_cell, model, x, y)), 5)


def _run_cell(*arguments: object) -> None:
    shown = cartapp.show(*arguments)
    shown._repr_html_(), shown._repr_png_()  # Jupyter asks for every form
