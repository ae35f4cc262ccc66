import pandas as pd
import pytest
from hypothesis import given, settings

import cartcore as cc
from cartapp.display.figures.tree import RATES, TreePicture
from cartapp.display.panel import Room
from cartapp.features.predict.groups_story import GroupsStory
from tests.app.frames import fills_every_panel, labels_of, sentence, written
from tests.app.tables import dataset_from, problems

CHURN = dataset_from({"x": [0] * 88 + [1] * 100, "y": ["Yes"] * 29 + ["No"] * 158 + ["Yes"]})


def story_of(data, chosen=None, held_out=None):
    return GroupsStory(cc.Groups(cc.fit(data, chosen), data), held_out)


@pytest.mark.parametrize("class_weight", [None, "balanced"])
def test_a_group_shows_its_real_rate_whatever_the_weights(class_weight):
    story = story_of(CHURN, cc.Settings(class_weight=class_weight))
    assert "1x ≤ 0.58833%2.1×97%" in written(story, 0, "groups")
    assert {"33%", "1.0%", "group 1", "group 2"} <= set(labels_of(story.frame(0)["panels"]["tree"]))
    assert sentence(story, 0) == (
        "Group 1 holds 47% of the rows and 97% of those with y = Yes. In the first group the rate is 33%; "
        "in the last, 1.0%. These are the training rows, so the rates flatter."
    )


def test_the_held_out_rows_have_their_own_figures():
    story = story_of(CHURN, held_out=dataset_from({"x": [0, 0, 0, 0, 1], "y": ["Yes", *["No"] * 3, "Yes"]}))
    assert sentence(story, 0).endswith("Held out: 80% of the rows and 50% of all Yes.")
    assert "33%2.1×25%97%" in written(story, 0, "groups")


def test_any_tree_of_two_classes_can_show_rates():
    panel = TreePicture(cc.fit(CHURN)).stage().panel()
    assert "33%" not in labels_of(panel)
    assert {"33%", "1.0%", "% is the rate of Yes"} <= set(labels_of(panel, Room(880, 540, {RATES: "on"})))


def test_conditions_are_in_plain_words():
    numbers = story_of(cc.load_example("eight-points"))
    assert "2.7 < X1 ≤ 3.45" in written(numbers, 0, "groups")
    levels = story_of(dataset_from({"c": [*"pqrstuv", None] * 2, "y": list("aabbbbba") * 2}))
    assert "1c = p or q or blank" in written(levels, 0, "groups")
    assert "2c is neither p nor q1" in written(levels, 0, "groups")
    levels = story_of(dataset_from({"c": [*"pqrs", None] * 2, "y": list("abbbb") * 2}))
    assert "2c is not p, or is blank" in written(levels, 0, "groups")


def test_a_cut_reads_as_itself_and_values_below_zero_have_no_curve():
    frame = pd.DataFrame({"x": [1, 2, 3], "Sales": [-1.5, 2.5, 9.5]})
    assert "those with Sales > 8." in sentence(story_of(cc.Dataset.from_frame(frame, "Sales > 8")), 0)
    story = story_of(cc.Dataset.from_frame(frame, "Sales", task="regression"))
    assert list(story.frame(0)["panels"]) == ["groups", "tree"]


def test_a_long_list_shows_the_groups_near_the_line_and_sums_up_the_rest():
    data = cc.Dataset.from_frame(pd.DataFrame({"x": range(400), "y": range(400)}), "y", ["x"], "regression")
    text = written(story_of(data), 200, "groups")
    assert "Groups 1 to 120: 120 rows, with means of 399 down to 280121" in text
    assert "Groups 301 to 400: 100 rows" in text


@settings(max_examples=40)
@given(problems())
def test_any_small_table_has_groups(problem):
    data, chosen = problem
    assert fills_every_panel(story_of(data, chosen, data.take(data.source_rows[:1])))


def test_a_class_of_a_few_rows_is_called_luck_and_its_long_name_is_not_cut_up():
    rare = "Escalated to the ombudsman"
    story = story_of(dataset_from({"x": [0] * 50 + [1] * 50, "y": [rare] * 3 + ["Solved"] * 97}))
    assert sentence(story, 0).endswith("With only 3 such rows, they owe much to luck.")
    assert "Rate, and its margin" in written(story, 0, "groups")
    assert "…" not in written(story, 0, "groups")


def test_a_leaking_column_is_named_and_large_means_are_written_alike():
    frame = pd.DataFrame({"fee": [6, 24] * 20, "z": range(40), "price": [65759.4, 236290.0] * 20})
    told = sentence(story_of(cc.Dataset.from_frame(frame, "price", task="regression")), 0)
    assert "is 236,290; in the last, 65,759. fee alone gives the answer away." in told
