from dataclasses import replace

import plotly.graph_objects as go
import pytest
from hypothesis import given, settings

import cartcore as cc
from cartapp.features.forest.ensembles import Voting
from cartapp.features.forest.importance import Reliance
from cartapp.features.forest.run import Run
from cartapp.features.predict.groups_story import GroupsStory
from cartapp.features.predict.importance_story import ImportanceStory
from cartapp.features.predict.metrics_story import MetricsStory
from cartapp.features.predict.row_picker import RowPicker
from cartapp.features.predict.view import PREDICT
from cartapp.features.predict.walk_story import TreeWithRows, WalkStory
from cartapp.session.growth import Growth
from cartapp.session.view import View
from cartapp.session.workspace import Choices, OwnTable
from cartcore import export
from tests.app.frames import figure_of, fills_every_panel, sentence, written
from tests.app.tables import dataset_from, problems

BLANKS = {"x": [1, 2, 3, 4, 5, 6, 7, 8, None], "z": [1, 2, 3, 6, 4, 7, 8, 9, 1], "y": list("aaaabbbba")}


def tree_with_rows(data, chosen=None):
    trace = cc.Trace(data, chosen or cc.Settings())
    return TreeWithRows(trace.problem, trace.tree)


def test_a_row_is_asked_one_question_a_step():
    story = WalkStory(tree_with_rows(cc.load_example("eight-points")), {"X1": "3", "X2": ""}, "Row 5", "A")
    assert sentence(story, 0) == "Row 5 starts at the root. Ask X1 ≤ 2.7? Its X1 is 3, so the answer is no."
    assert list(story.frame(0)["panels"]) == ["tree", "rows", "prediction"]
    assert sentence(story, 1) == "Next, ask X1 ≤ 3.45? Its X1 is 3, so the answer is yes."
    assert "predicts B: the class of 2 of its 2 training rows. That is wrong: it is really A." in sentence(
        story, 2
    )
    titles = [story.frame(step)["panels"]["rows"]["title"] for step in range(3)]
    assert titles == [f"{rows} training rows here" for rows in (8, 4, 2)]


@pytest.mark.parametrize(
    ("missing", "cells", "told"),
    [
        (
            "learned",
            {"x": "", "z": "9"},
            "the blanks here fitted best on one side, and it follows them to yes",
        ),
        (
            "surrogate",
            {"x": "", "z": "9"},
            "surrogate z ≤ 3.5, which agreed on 88% of the training rows. With 9",
        ),
        ("surrogate", {"x": "", "z": ""}, "No surrogate can answer either"),
    ],
)
def test_a_blank_is_explained(missing, cells, told):
    story = WalkStory(tree_with_rows(dataset_from(BLANKS), cc.Settings(missing=missing, max_depth=1)), cells)
    assert told in sentence(story, 0)


def test_an_unseen_level_is_explained():
    fitted = tree_with_rows(dataset_from({"x": list("ppqqq"), "y": list("aabbb")}))
    story = WalkStory(fitted, {"x": "r"})
    assert "No training row here had x = r" in sentence(story, 0)
    assert sentence(story, 0).endswith("the larger side, no.")


def test_a_new_level_at_a_test_for_blanks_is_said_to_count_as_one():
    fitted = tree_with_rows(
        dataset_from({"cabin": [*"AABBCC", None, None], "y": ["lived"] * 6 + ["died"] * 2})
    )
    story = WalkStory(fitted, {"cabin": "D"})
    assert sentence(story, 0).endswith("had cabin = D, so it counts as a blank, and the answer is yes.")
    assert "predicts died" in sentence(story, 1)
    rules = "".join(export.rules_text(fitted.tree))
    assert "if cabin is blank then y = died" in rules
    assert "if cabin in {A, B, C} then y = lived" in rules
    assert "does not have counts as a blank" in rules


def test_equal_sides_have_no_larger_one():
    story = WalkStory(tree_with_rows(cc.load_example("eight-points")), {"X1": "", "X2": ""})
    assert sentence(story, 0).endswith("with two sides of equal size it goes to no.")


def test_importance_says_why_it_differs_from_the_gain_with_surrogates():
    for missing in ("learned", "surrogate"):
        story = ImportanceStory(cc.fit(cc.load_example("heart"), cc.Settings(max_depth=1, missing=missing)))
        assert ("The gains on Grow leave them out" in written(story, 0, "table")) == (missing == "surrogate")


def test_a_value_that_cannot_be_read_is_named():
    with pytest.raises(cc.CartError, match=r"X1.*three"):
        WalkStory(tree_with_rows(cc.load_example("eight-points")), {"X1": "three", "X2": "1"})


@pytest.mark.parametrize("name", ["penguins", "auto-mpg"])
def test_a_picked_row_walks_to_what_the_tree_predicts_for_it(name):
    growth = Growth(replace(Choices.of_example(name), holdout=0.3))
    tree = growth.trace.tree
    picker, predicted = RowPicker(growth, tree), tree.predict(growth.choices.frame)
    for number in range(1, picker.count, 11):
        assert cc.walk(tree, picker.cells(number)).prediction == predicted[number - 1]
        assert picker.actual(number) == growth.choices.frame[tree.target][number - 1]
        assert ("held-out" in picker.kind(number)) == (number - 1 not in growth.data.source_rows)
    if tree.classes:
        wrong = growth.choices.frame.index[predicted != growth.choices.frame[tree.target]] + 1
        assert picker.mistakes.tolist() == wrong.tolist()


def test_a_row_with_no_target_can_still_be_picked():
    growth = Growth(Choices.of_table(OwnTable.read("t.csv", b"x,y\n1,a\n2,\n3,b\n3,b\n")))
    picker = RowPicker(growth, growth.trace.tree)
    assert (picker.cells(2), picker.actual(2), picker.actual(3)) == ({"x": "2"}, None, "b")


def test_class_measures_stand_beside_the_baseline_and_are_labelled():
    data = dataset_from({"x": range(1, 7), "y": list("aaaabb")})
    held_out = dataset_from({"x": [1, 2, 6, 6, 1], "y": list("aaabb")})
    story = MetricsStory(cc.fit(data), data, held_out)
    assert sentence(story, 0).endswith(
        "training rows it is 100.0% (baseline 66.7%). On the held-out rows it is 60.0% (baseline 60.0%)."
        " That is no better than guessing."
    )
    held_out_working = [
        written(story, step, "arithmetic").partition("Tree, held-out")[2] for step in range(9)
    ]
    assert held_out_working[1] == "2/3≈66.7%"
    assert held_out_working[3] == "66.7%+50.0%/2≈58.3%"
    assert held_out_working[5:] == ["1/2=50.0%", "2·2/3+3≈66.7%", "2·1/2+2=50.0%", "66.7%+50.0%/2≈58.3%"]
    assert "Precision of b100.0%–50.0%–" in written(story, 0, "table")
    assert sum(len(column.slots) for column in story.columns) == 4
    matrix = figure_of(story.frame(0)["panels"]["held-out"])
    assert go.Figure(matrix).data[1].text == ("2", "1", "1", "1")


def test_regression_measures_check_by_hand():
    data = dataset_from({"x": range(1, 7), "y": [1, 2, 3, 10, 11, 15]}, "regression")
    story = MetricsStory(cc.fit(data, cc.Settings(max_depth=1)), data)
    assert "RMSE1.6335.26MAE1.3335R²0.90360" in written(story, 0, "table")
    assert "so they flatter it" in written(story, 0, "table")
    assert figure_of(story.frame(0)["panels"]["training"])["data"][1]["y"] == [-1, 0, 1, -2, -1, 3]


def reliance(data, chosen, trees):
    run = Run(Voting(data, None, chosen, None, 0), trees)
    run.grow_to(trees)
    return Reliance.of(run)


def test_importance_is_built_from_the_splits():
    data = cc.load_example("eight-points")
    forest = reliance(data, cc.Settings(), 20)
    story = ImportanceStory(cc.fit(data), forest)
    assert sentence(story, 0).startswith(
        "X1 ≤ 2.7 lowers the tree's Gini by 0.375. With 2 splits, X1 earns 100.0%"
    )
    assert "4/8(1/2−2/4·0−2/4·0)=0.25" in written(story, 1, "arithmetic")
    assert "0.375+0.25=0.625" in written(story, 1, "arithmetic")
    assert sentence(story, story.moves(0)["next-feature"]).startswith("This tree never asks about X2")
    assert f"X20.0%{forest.shares[1]:.1%}" in written(story, 0, "table")


@pytest.mark.parametrize(
    ("options", "is_fair"), [((), True), ((("prune", "1se"),), True), ((("leaves", "3"),), False)]
)
def test_the_held_out_rows_are_the_fair_test_unless_the_size_was_picked_by_hand(options, is_fair):
    choices = replace(Choices.of_example("iris"), holdout=0.25)
    notes = written(View(PREDICT, choices, (("part", "metrics"), *options)).story(), 0, "table")
    assert ("the fair test" in notes, "picked by hand" in notes) == (is_fair, not is_fair)


@settings(max_examples=50)
@given(problems())
def test_any_small_table_has_every_story(problem):
    data, chosen = problem
    fitted = tree_with_rows(data, chosen)
    first = {feature.name: feature.text(feature.values[0]).replace("blank", "") for feature in data.features}
    assert fills_every_panel(WalkStory(fitted, first))
    assert fills_every_panel(WalkStory(fitted, dict.fromkeys(first, "")))
    assert fills_every_panel(MetricsStory(fitted.tree, data, data.take(data.source_rows[:1])))
    assert fills_every_panel(ImportanceStory(fitted.tree, reliance(data, chosen, 2)))


@pytest.mark.parametrize(("typed", "read"), [("1,234.5", "1234.5"), ("2,5", "2.5"), ("$12", "12")])
def test_a_number_may_be_typed_as_in_a_file(typed, read):
    growth = Growth(Choices.of_table(OwnTable.read("t.csv", b"x,c,y\n1,p,a\n2,q,b\n3,q,b\n")))
    assert RowPicker(growth, growth.trace.tree).understood({"x": typed, "c": "$1"}) == {"x": read, "c": "$1"}


def test_a_walk_draws_each_sides_levels_together():
    story = WalkStory(
        tree_with_rows(dataset_from({"c": list("ppqqrrss"), "y": list("aabbaabb")})), {"c": "q"}
    )
    names = figure_of(story.frame(0)["panels"]["rows"])["layout"]["yaxis"]["ticktext"]
    assert [name.removeprefix("<b>")[0] for name in names] == list("prqs")


def test_a_walk_draws_the_rows_own_level_however_rare():
    levels = [f"level {number}" for number in range(60)] * 2
    data = dataset_from({"c": [*levels, "rare"], "y": [*"ab" * 60, "a"]})
    rows = WalkStory(tree_with_rows(data), {"c": "rare"}).frame(0)["panels"]["rows"]
    assert "rare" in figure_of(rows)["layout"]["yaxis"]["ticktext"]
    assert "commonest" in rows["title"]


def test_a_long_list_of_levels_is_counted_on_screen_and_whole_in_the_download():
    towns = [f"town {number:02}" for number in range(60)]
    fitted = tree_with_rows(dataset_from({"c": towns * 2, "y": list("ab") * 60}))
    groups = GroupsStory(cc.Groups(fitted.tree, dataset_from({"c": towns * 2, "y": list("ab") * 60})))
    assert "town 08, town 10 or 24 more" in written(groups, 0, "groups")
    assert "town 56, town 58}" in "".join(export.rules_text(fitted.tree))
    names = figure_of(WalkStory(fitted, {"c": "town 59"}).frame(0)["panels"]["rows"])["layout"]["yaxis"][
        "ticktext"
    ]
    assert len(names) == 14
    assert "town 59" in names[-1]


def test_a_leafs_rows_are_drawn_along_a_feature_on_which_they_differ():
    columns = {"c": list("ppppqqqq"), "x": [1, 2, 3, 4, 1, 2, 3, 4], "y": list("AAAABBBB")}
    story = WalkStory(tree_with_rows(dataset_from(columns)), {"c": "p", "x": "2"})
    across = figure_of(story.frame(1)["panels"]["rows"])["layout"]["xaxis"]["title"]["text"]
    assert across == "x"


def test_metrics_point_to_the_groups_when_no_leaf_predicts_the_rare_class():
    data = dataset_from({"x": [0] * 5 + [1] * 9, "y": list("aabbb" + "b" * 9)})
    assert "No leaf predicts a. Groups shows" in written(MetricsStory(cc.fit(data), data), 0, "table")
    data = dataset_from({"x": [0] * 5 + [1] * 9, "y": list("aaabb" + "b" * 9)})
    story = MetricsStory(cc.fit(data), data)
    assert "No leaf" not in written(story, 0, "table")
    assert "guessing" not in sentence(story, 0)
