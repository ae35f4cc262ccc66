import json
import re

import numpy as np
import pandas as pd
import pytest
from sklearn.tree import DecisionTreeClassifier

import cartcore as cc
from cartapp.features.lessons.depths import at_every_depth
from cartapp.features.lessons.later_moments import growing
from cartapp.features.lessons.pictures import picture
from cartapp.features.lessons.sliders import SLIDERS
from cartapp.features.lessons.story import frames_of_lesson
from cartapp.session.growth import Growth
from cartapp.session.workspace import Choices, OwnTable

from .test_lessons import frames_of, text_of

LEMONS, ORANGES = [85, 95, 105, 120, 165], [140, 150, 175, 185, 200]


def moment_of(lesson, phrase):
    return frames_of_lesson(lesson).story.moments.find(phrase)


def test_every_cut_of_the_fruit_is_counted_rightly():
    frame = frames_of(1)[1]
    cuts = json.loads(frame["panels"]["left"]["handle"].json)["places"]
    assert cuts == [90, 100, 112.5, 130, 145, 157.5, 170, 180, 192.5]
    assert "grams ≤ 170 gets" in text_of(frame["sentence"])
    for cut, moved in zip(cuts, frame["variants"].values(), strict=True):
        lemons, oranges = (sum(grams <= cut for grams in fruit) for fruit in (LEMONS, ORANGES))
        right = max(lemons, oranges) + max(5 - lemons, 5 - oranges)
        assert f"grams ≤ {cut:g} gets {right} of the 10 right" in text_of(moved["sentence"])


def mistakes_of_scikit_learn(growth, depth):
    """Its ties fall at random, so this gives the training and held-out mistakes of many seeds."""
    tables = [(rows.frame[["X1", "X2"]], rows.y) for rows in (growth.data, growth.held_out)]
    models = (
        DecisionTreeClassifier(max_depth=depth, random_state=seed).fit(*tables[0]) for seed in range(12)
    )
    return np.array([[(model.predict(x) != y).sum() for x, y in tables] for model in models])


def test_the_errors_at_each_depth_are_those_of_scikit_learn():
    frame, growth = frames_of(8)[1], moment_of(8, "deep").growth
    assert len(frame["variants"]) == 7
    for depth, moved in enumerate(frame["variants"].values(), start=1):
        drawn = [round(150 * mark["y"][0]) for mark in moved["panels"]["left"]["marks"][1:]]
        theirs = mistakes_of_scikit_learn(growth, depth)
        assert (theirs.min(axis=0) <= drawn).all(), depth
        assert (drawn <= theirs.max(axis=0)).all(), depth
        told = [int(each) for each in re.findall(r"\d+", text_of(moved["sentence"]))]
        assert told == [depth, *(round(100 * wrong / 150) for wrong in drawn)]


def test_a_depth_of_two_is_best_on_the_held_out_rows():
    moments = at_every_depth(moment_of(8, "deep"))
    accuracies = [cc.evaluate(each.tree, each.growth.held_out).model.accuracy for each in moments]
    assert np.argmax(accuracies) + 1 == moment_of(8, "modest").tree.depth == 2


def test_new_rows_in_the_thin_strips_are_mostly_of_the_other_class():
    deep = moment_of(8, "deep")
    held_out = deep.growth.held_out
    leaves = cc.evaluate(deep.tree, held_out).leaves
    in_strip = np.array([deep.tree.nodes[leaf].summary.rows == 1 for leaf in leaves])
    assert (deep.tree.values[leaves] != held_out.y)[in_strip].mean() > 0.5


def test_the_two_maps_share_their_axes_and_ring_exactly_the_mistakes():
    stump = moment_of(8, "shallow")
    maps = [json.loads(picture(name, stump)["figure"].json) for name in ("training", "held_out")]
    assert maps[0]["layout"] == maps[1]["layout"]
    for drawn, rows in zip(maps, (stump.growth.data, stump.growth.held_out), strict=True):
        table, rings = rows.frame, drawn["data"][-1]
        wrong = table[(table.X2 <= 0.075) != (table.Class == "B")]
        assert (rings["x"], rings["y"]) == (wrong.X1.tolist(), wrong.X2.tolist())


@pytest.mark.parametrize(("lesson", "phrase"), [(3, "root"), (2, "second"), (5, "choice")])
def test_only_a_root_cut_with_few_places_can_be_moved(lesson, phrase):
    with pytest.raises(cc.CartError, match="Only the root's cut"):
        SLIDERS["cut"](moment_of(lesson, phrase))


@pytest.mark.parametrize(
    ("name", "lesson", "message"),
    [
        ("depths", 2, "held out"),
        ("held_out", 2, "held-out"),
        ("training", 3, "numbers"),
        ("gap", 2, "two classes"),
    ],
)
def test_a_picture_that_does_not_suit_the_table_is_refused(name, lesson, message):
    with pytest.raises(cc.CartError, match=message):
        picture(name, moment_of(lesson, "root"))


def test_a_large_table_is_not_grown_at_every_depth():
    wide = pd.DataFrame(np.random.default_rng(0).integers(0, 2, (1001, 21))).add_prefix("x")
    choices = Choices.of_table(OwnTable.read("wide.csv", wide.to_csv(index=False).encode()))
    with pytest.raises(cc.CartError, match="at most 20,000 cells"):
        SLIDERS["depth"](growing(Growth(choices), 0))


def test_a_long_table_is_listed_in_part_and_says_so():
    panel = picture("data", moment_of(6, "open"))
    assert panel["title"] == "The first 100 of 297 rows"
    assert len(panel["body"][1][2:]) == 100
