"""The worked examples, with figures that were computed apart from the engine."""

import numpy as np
import pandas as pd
import pytest
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import cartcore as cc
from cartcore.catalog import EXAMPLES

from .samples import dataset, leaves_of, root_candidates, root_choice, rules_of

approx, load = pytest.approx, cc.load_example


def root_impurity(data, **settings):
    return next(cc.steps(data, cc.Settings(**settings))).summary.impurity


def best_by_feature(data):
    choice = root_choice(data)
    return {each.rule.feature: each.score for each in (choice, *choice.runners_up)}


def to_4_places(figures):
    return approx(figures, abs=5e-5)


def test_eight_points_root_candidates():
    data = load("eight-points")
    candidates = root_candidates(data)
    assert root_impurity(data) == 5 / 8
    assert [each.rule.feature for each in candidates] == ["X1"] * 7 + ["X2"] * 7
    assert [each.rule.threshold for each in candidates] == [
        *(1.65, 2.0, 2.35, 2.7, 3.0, 3.45, 4.0),
        *(1.35, 1.65, 1.95, 2.2, 2.55, 2.85, 3.05),
    ]
    x1 = [4 / 7, 1 / 2, 2 / 5, 1 / 4, 11 / 30, 1 / 3, 1 / 2]
    x2 = [4 / 7, 7 / 12, 17 / 30, 5 / 8, 17 / 30, 1 / 2, 4 / 7]
    assert [each.score for each in candidates] == approx(x1 + x2)


def test_eight_points_tree():
    data = load("eight-points")
    assert root_choice(data).gain == 0.375
    assert rules_of(cc.fit(data)) == ["X1 ≤ 2.7", "X1 ≤ 3.45"]
    assert str(root_choice(data, thresholds="observed").rule) == "X1 ≤ 2.5"


def test_eight_points_with_the_tutorials_splits():
    data = load("eight-points")
    assert root_choice(data, {"": cc.Threshold("X2", 2.0)}).score == approx(17 / 30)
    trace = cc.Trace(data, cc.Settings(max_depth=2), {"n": cc.Threshold("X2", 2.1)})
    assert trace[trace.visits[2].chosen].gain == 0
    assert cc.evaluate(trace.tree, data).model.accuracy == 6 / 8


def test_price_root():
    data = load("price")
    choice = root_choice(data)
    assert (root_impurity(data), str(choice.rule)) == (approx(25217), "price ≤ 20")
    assert choice.score == approx(3961.8)
    assert [str(tie.rule) for tie in choice.ties] == ["cleaning_fee ≤ 10"]
    assert best_by_feature(data)["license"] == approx(24638.77, abs=0.005)
    assert root_choice(data, thresholds="observed").rule.threshold == 19
    sides = [
        (leaf.summary.rows, leaf.summary.value) for leaf in cc.fit(data, cc.Settings(max_depth=1)).leaves
    ]
    assert sides == [(10, approx(25.9)), (10, approx(91.1))]


@pytest.mark.parametrize("settings", [cc.Settings(max_depth=2), cc.Settings(min_samples_split=7)])
def test_price_tree(settings):
    tree = cc.fit(load("price"), settings)
    assert rules_of(tree) == ["price ≤ 20", "price ≤ 16.25", "price ≤ 26.5"]
    assert [leaf.summary.value for leaf in leaves_of(tree)] == approx([12.167, 46.5, 82.2, 100], abs=5e-4)


def test_price_with_a_minimum_of_six_splits_once_more():
    tree = cc.fit(load("price"), cc.Settings(min_samples_split=6))
    assert rules_of(tree) == ["price ≤ 20", "price ≤ 16.25", "price ≤ 14.5", "price ≤ 26.5"]


def test_price_by_absolute_deviation():
    choice = root_choice(load("price"), criterion="absolute_error")
    assert (str(choice.rule), choice.score, choice.score + choice.gain) == ("price ≤ 18.25", 224, 652)


@pytest.mark.parametrize(
    ("name", "impurity", "rule", "bests"),
    [
        (
            "play-tennis",
            45 / 98,
            "Outlook = Overcast",
            {"Outlook": 5 / 14, "Humidity": 18 / 49, "Wind": 3 / 7, "Temperature": 31 / 70},
        ),
        ("gender", 1 / 2, "gender = female", {"gender": 1 / 6}),
        ("ten-points", 1 / 2, "X1 ≤ 7", {"X1": 1 / 6}),
        ("nine-points", 40 / 81, "a1 = F", {"a1": 31 / 90, "a2": 22 / 45, "a3": 5 / 12}),
    ],
)
def test_textbook_roots(name, impurity, rule, bests):
    data = load(name)
    assert root_impurity(data) == approx(impurity)
    assert str(root_choice(data).rule).casefold() == rule.casefold()
    assert best_by_feature(data) == approx(bests)


def test_textbook_details():
    tree = cc.fit(load("ten-points"), cc.Settings(max_depth=1))
    assert [leaf.summary.counts for leaf in tree.leaves] == [(4, 0), (1, 5)]
    assert "a3 ≤ 2" in [str(each.rule) for each in root_choice(load("nine-points")).runners_up]


def test_loan_default_ties():
    choice = root_choice(load("loan-default"))
    assert (choice.score + choice.gain, choice.score) == approx((0.42, 0.3))
    rules = [str(each.rule).casefold() for each in (choice, *choice.ties)]
    assert rules == ["marital_status = married", "annual_income_k ≤ 97.5"]


def test_heart():
    data = load("heart")
    blanks = data.frame.isna().sum()
    assert (len(data.features), np.bincount(data.y).tolist()) == (13, [164, 139])
    assert blanks[blanks > 0].to_dict() == {"ca": 4, "thal": 2}
    assert root_impurity(data) == to_4_places(0.4966)
    bests = best_by_feature(data)
    assert [bests[name] for name in ("sex", "fbs", "exang")] == to_4_places([0.4585, 0.4963, 0.4040])


def test_heart_three_scores():
    data = load("heart-three")
    assert len(data) == 297
    root = {"thal_normal": 0.36, "ca_above_0": 0.3808, "cp_asymptomatic": 0.3692}
    assert best_by_feature(data) == to_4_places(root)
    normal = data.take(np.flatnonzero(data.frame["thal_normal"] == "yes"))
    assert len(normal) == 164
    assert best_by_feature(normal) == to_4_places({"ca_above_0": 0.2899, "cp_asymptomatic": 0.3001})


def test_heart_three_has_a_split_that_only_pruning_on_errors_removes():
    tree = cc.fit(load("heart-three"))
    by_counts = {node.summary.counts: node for node in tree.nodes}
    node = by_counts[102, 13]
    assert by_counts[25, 24].parent == node.parent
    children = [tree.nodes[child].summary for child in node.children]
    after = sum(child.cost for child in children) / 115
    assert (node.summary.impurity, after) == to_4_places((0.2005, 0.1926))
    assert [tree.prediction(child) for child in children] == ["healthy", "healthy"]
    assert cc.pruning_path(tree, "errors").at(0).is_leaf[node.id]
    assert not cc.pruning_path(tree, "impurity").at(0).is_leaf[node.id]


def test_iris_and_penguins():
    iris = root_choice(load("iris"))
    assert [str(each.rule) for each in (iris, *iris.ties)] == ["petal_length ≤ 2.45", "petal_width ≤ 0.8"]
    assert str(root_choice(load("penguins")).rule).startswith("flipper_length_mm ≤ 206.5")


def test_figure_8_1_of_an_introduction_to_statistical_learning():
    data = load("hitters")
    pruned = next(item.tree for item in cc.pruning_path(cc.fit(data)) if item.leaves == 3)
    assert len(data) == 263
    for tree in (cc.fit(data, cc.Settings(max_leaf_nodes=3)), pruned):
        assert rules_of(tree) == ["Years ≤ 4.5", "Hits ≤ 117.5"]
        assert [leaf.summary.value for leaf in leaves_of(tree)] == to_4_places([5.1068, 5.9984, 6.7397])


def test_xor_needs_a_split_without_gain():
    data = load("xor")
    assert [node.stop for node in cc.fit(data).nodes] == [cc.Stop.NO_GAIN]
    assert cc.evaluate(cc.fit(data, EXAMPLES["xor"].settings), data).model.accuracy == 1


def test_the_same_split_in_other_tools_units():
    points = load("eight-points")
    theirs = DecisionTreeClassifier().fit(points.frame[["X1", "X2"]], points.y).tree_.impurity[0]
    assert (theirs, len(points) * root_choice(points).gain) == (root_impurity(points), 3)
    line = dataset([1, 2, 3, 10, 11, 15], "regression", x=range(1, 7))
    choice = root_choice(line)
    assert (choice.rule.threshold, root_impurity(line), choice.score) == approx((3.5, 166, 16))
    theirs = DecisionTreeRegressor().fit(line.frame[["x"]], line.y).tree_.impurity[0]
    assert (theirs, choice.gain / 166) == to_4_places((root_impurity(line) / 6, 0.9036))


def test_rss_is_the_error_of_a_regression_on_the_side():
    data = load("price")
    intercept, left = np.ones(len(data)), data.columns["price"].values <= 20
    errors = [np.linalg.lstsq(np.column_stack(x), data.y)[1][0] for x in ([intercept], [intercept, left])]
    assert errors == approx([root_impurity(data), root_choice(data).score])


def test_absolute_deviation_resists_outliers_but_misses_rare_non_zeros():
    step = dataset([0, 0, 0, 0, 10, 10, 10, 10, 10, 45], "regression", x=range(10))
    assert root_choice(step, criterion="absolute_error").rule.threshold == 3.5
    assert root_choice(step).rule.threshold == 8.5
    zeros = dataset([0, 0, 0, 0, 0, 0, 9, 0, 0], "regression", x=range(9))
    assert root_choice(zeros, criterion="absolute_error").gain == 0 < root_choice(zeros).gain


class TestWhatConfusesUsersOfOtherTools:
    def test_impurity_before_and_after(self):
        data = dataset([1, 0, 1, 0, 0], x=range(5, 10))
        assert (root_impurity(data), root_choice(data).score) == approx((0.48, 4 / 15))

    def test_codes_marked_as_a_category(self):
        codes, y = [0, 0, 1, 1, 2, 2], [0, 0, 1, 1, 0, 0]
        choice = root_choice(dataset(y, x=pd.Categorical(codes)))
        assert (choice.rule.levels, choice.rule.others, choice.score) == (("1",), ("0", "2"), 0)
        assert root_choice(dataset(y, x=codes)).score > 0

    def test_identical_columns(self):
        choice = root_choice(dataset([0, 0, 1], first=[1, 2, 3], second=[1, 2, 3]))
        assert [str(each.rule) for each in (choice, *choice.ties)] == ["first ≤ 2.5", "second ≤ 2.5"]

    def test_blank_against_the_rest(self):
        assert rules_of(cc.fit(dataset(list("aaaabb"), x=[1, 2, 3, 4, None, None]))) == ["x is blank"]

    def test_close_values(self):
        assert rules_of(cc.fit(dataset([0, 1], x=[0, 1e-7]))) == ["x ≤ 5e-08"]

    def test_a_row_at_the_printed_threshold(self):
        tree = cc.fit(dataset([0, 1], x=[0.1, 0.2]))
        assert (rules_of(tree), tree.predict(pd.DataFrame({"x": [0.15]})).tolist()) == (["x ≤ 0.15"], [0])

    def test_leaves_that_agree_still_lower_gini(self):
        data = dataset([0, 0, 0, 1, 0, 0], x=range(1, 7))
        assert cc.fit(data, cc.Settings(max_depth=1)).predict(data.frame).tolist() == [0] * 6
        assert root_choice(data).gain == approx(5 / 18 - 2 / 9)

    def test_twelve_classes_and_335_nodes(self):
        data = dataset(np.arange(168) % 12, x=range(168))
        tree = cc.fit(data)
        assert (len(tree.nodes), cc.evaluate(tree, data).model.accuracy) == (335, 1)

    @pytest.mark.parametrize("missing", ["learned", "surrogate"])
    def test_blanks_are_counted_once(self, missing):
        data = dataset([0] * 4 + [1] * 6 + [0] * 2, x=[*range(8), None, None, None, None])
        tree = cc.fit(data, cc.Settings(max_depth=1, missing=missing))
        assert [node.summary.rows for node in tree.nodes] == [12, 4, 8]
