import numpy as np
import pytest

import cartcore as cc

from .samples import dataset, noisy

COLOURS = dataset(list("aaabb"), colour=["red", "red", "red", "blue", "blue"], size=[1, 2, 3, 4, 5])


@pytest.mark.parametrize("missing", ["learned", "surrogate"])
def test_a_walk_follows_the_path_to_the_predicted_leaf(missing):
    data = noisy("gini", 60, blanks=0.2, levels=4)
    tree, frame = cc.fit(data, cc.Settings(missing=missing)), data.frame
    leaves, predictions = tree.apply(data.columns, len(data)), tree.predict(frame)
    for at in range(len(data)):
        walk = cc.walk(tree, frame.iloc[at])
        assert (walk.leaf, walk.prediction) == (leaves[at], predictions[at])
        path = [(node.id, rule, yes) for node, rule, yes in tree.path(walk.leaf)]
        assert [(asked.node, asked.rule, asked.yes) for asked in walk.questions] == path


@pytest.mark.parametrize(
    ("missing", "row", "expected"),
    [
        ("learned", {"colour": " blue"}, ("blue", None, "rule", None, "b")),
        ("learned", {"colour": ""}, ("blank", "blank", "default", None, "a")),
        ("learned", {"colour": "green"}, ("green", "unseen", "default", None, "a")),
        ("surrogate", {"colour": None, "size": "5"}, ("blank", "blank", "surrogate", "5", "b")),
        ("surrogate", {"colour": "green", "size": 1}, ("green", "unseen", "surrogate", "1", "a")),
        ("surrogate", {"colour": np.nan, "size": None}, ("blank", "blank", "default", None, "a")),
    ],
)
def test_a_question_says_what_decided_it(missing, row, expected):
    walk = cc.walk(cc.fit(COLOURS, cc.Settings(missing=missing)), row)
    (asked,) = walk.questions
    assert (asked.value, asked.gap, asked.decided_by, asked.surrogate_value, walk.prediction) == expected


def test_a_root_alone_asks_nothing():
    walk = cc.walk(cc.fit(COLOURS, cc.Settings(max_depth=0)), {})
    assert (walk.questions, walk.leaf, walk.prediction) == ((), 0, "a")


@pytest.mark.parametrize(
    ("row", "message"), [({"x": "ten"}, "not a number"), ({}, "no column"), ([1], "dict")]
)
def test_a_bad_row_is_refused(row, message):
    with pytest.raises(cc.DataError, match=message):
        cc.walk(cc.fit(dataset([0, 1], x=[1, 2])), row)
