"""Routing all rows together must agree with asking each node's own split."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import cartcore as cc
from cartcore.routing import FEW_LEVELS


def table(seed, levels, rows=400):
    random = np.random.default_rng(seed)
    frame = pd.DataFrame(
        {
            "number": random.normal(0, 100, rows),
            "few": random.choice(list("abcd"), rows),
            "many": [f"level {each % levels}" for each in random.permutation(rows)],
        }
    )
    frame = frame.mask(random.random(frame.shape) < 0.1)
    return frame.assign(y=random.normal(size=rows) + 3 * frame["number"].isna())


def leaves_node_by_node(tree, columns, size):
    leaves = np.empty(size, dtype=int)
    for node, rows in tree.flow(columns, size):
        leaves[rows] = node.id
    return leaves.tolist()


@pytest.mark.parametrize("missing", ["learned", "surrogate"])
@pytest.mark.parametrize("levels", [8, FEW_LEVELS, FEW_LEVELS + 1])
def test_new_rows_with_blanks_and_unseen_levels_reach_the_same_leaves(levels, missing):
    data = cc.Dataset.from_frame(table(0, levels), "y")
    assert len(data.columns["many"].levels) == levels
    tree, frame = cc.fit(data, cc.Settings(missing=missing)), table(1, levels + 2)
    columns = tree.read(frame)
    assert tree.apply(columns, len(frame)).tolist() == leaves_node_by_node(tree, columns, len(frame))


def test_data_that_numbers_the_levels_otherwise_reaches_the_same_leaves():
    data = cc.Dataset.from_frame(table(0, 8), "y")
    tree, few = cc.fit(data), data.columns["few"]
    turned = replace(few, levels=few.levels[::-1], values=3 - few.values)
    leaves = tree.apply(data.columns, len(data)).tolist()
    assert tree.apply(data.columns | {"few": turned}, len(data)).tolist() == leaves
