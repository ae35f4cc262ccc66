"""The builder: what must never change, its order, its stop rules, forced splits and extreme input."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import cartcore as cc
from cartcore import limits
from cartcore.settings import SETTINGS, setting_value

from .samples import CRITERIA, chain, dataset, leaves_of, noisy, root_choice, rules_of

EIGHT_POINTS = cc.load_example("eight-points")


@pytest.mark.parametrize("missing", ["learned", "surrogate"])
@pytest.mark.parametrize("criterion", CRITERIA)
class TestOnUntidyRows:
    @pytest.fixture
    def data(self, criterion):
        return noisy(criterion, 120, blanks=0.15, levels=14)

    def test_row_order_changes_nothing(self, data, criterion, missing):
        settings = cc.Settings(criterion, missing=missing, class_weight="balanced" if data.classes else None)
        shuffled = data.take(np.random.default_rng(0).permutation(len(data)))
        first, second = ([node.split for node in cc.fit(rows, settings).nodes] for rows in (data, shuffled))
        assert first == second

    def test_children_sum_to_their_parent_and_rows_are_routed_as_grown(self, data, criterion, missing):
        trace = cc.Trace(data, cc.Settings(criterion, missing=missing))
        tree = trace.tree
        for node, rows in tree.flow(tree.read(data.frame), len(data)):
            assert rows.tolist() == trace.rows(node.id).tolist()
            if node.children:
                left, right = (tree.nodes[child].summary for child in node.children)
                assert left.rows + right.rows == node.summary.rows == len(rows)
                assert tuple(np.add(left.counts, right.counts)) == node.summary.counts
                assert left.cost + right.cost <= node.summary.cost + 1e-9


@pytest.mark.parametrize("criterion", ["squared_error", "absolute_error"])
@pytest.mark.parametrize(("scale", "shift"), [(1, 1e12), (0.1, 100), (1e-100, 0), (1e100, 0)])
def test_shifting_or_scaling_the_target_changes_no_split(criterion, scale, shift):
    data = noisy(criterion, 120, blanks=0.1, levels=14)
    whole, settings = data.y.round(), cc.Settings(criterion)
    moved = cc.fit(replace(data, y=whole * scale + shift), settings)
    assert rules_of(moved) == rules_of(cc.fit(replace(data, y=whole), settings))


def test_a_mirrored_feature_never_wins_by_rounding():
    random = np.random.default_rng(0)
    for _ in range(50):
        x = random.random(30)
        choice = root_choice(dataset(random.random(30), "regression", x=x, mirror=-x))
        assert (choice.rule.feature, choice.tie_count) == ("x", 1)


def split_order(data, **settings):
    return [
        event.node for event in cc.steps(data, cc.Settings(**settings)) if isinstance(event, cc.NodeSplit)
    ]


def test_depth_first_goes_left_and_best_first_goes_where_the_gain_is():
    data = dataset([0, 1, 100, 150], "regression", x=range(4))
    assert (split_order(data), split_order(data, max_leaf_nodes=4)) == ([0, 1, 2], [0, 2, 1])


@pytest.mark.parametrize(
    "y", [[0.1, 0.2, 0.2, 0.1, 7.1, 7.7, 7.7, 7.1], [0.1, 0.7, 0.7, 0.1, 7.1, 7.2, 7.2, 7.1]]
)
def test_best_first_takes_the_leftmost_of_nodes_without_gain(y):
    data = dataset(y, "regression", x=[0, 0, 1, 1, 2, 2, 3, 3])
    assert split_order(data, max_leaf_nodes=3, require_gain=False) == [0, 1]


@pytest.mark.parametrize(
    ("settings", "stop"),
    [
        ({"max_depth": 1}, "max_depth"),
        ({"max_leaf_nodes": 2}, "max_leaf_nodes"),
        ({"min_samples_split": 5}, "min_samples_split"),
        ({"min_samples_leaf": 3}, "min_samples_leaf"),
        ({"min_impurity_decrease": 0.26}, "min_impurity_decrease"),
        ({"min_impurity_decrease": 0.25}, None),  # exactly its decrease
    ],
)
def test_a_leaf_names_the_rule_that_stopped_it(settings, stop):
    assert [node.stop for node in cc.fit(EIGHT_POINTS, cc.Settings(**settings)).nodes[1:3]] == ["pure", stop]


class TestForcedSplits:
    def test_cart_finishes_below_a_forced_split(self):
        tree = cc.fit(EIGHT_POINTS, forced={"": cc.Threshold("X2", 2.0)})
        assert rules_of(tree)[0] == "X2 ≤ 2"
        assert [node.id for node in tree.nodes if node.forced] == [0]
        assert {leaf.stop for leaf in tree.leaves} == {cc.Stop.PURE}

    def test_the_choice_is_scored_and_set_beside_carts_own(self):
        choice = root_choice(EIGHT_POINTS, {"": cc.Threshold("X2", 2.0)})
        assert (choice.forced, choice.score) == (True, pytest.approx(17 / 30))
        assert str(choice.runners_up[0].rule) == "X1 ≤ 2.7"

    def test_a_forced_leaf(self):
        assert [leaf.stop for leaf in leaves_of(cc.fit(EIGHT_POINTS, forced={"n": None}))] == [
            "pure",
            "forced",
        ]

    @pytest.mark.parametrize("settings", [cc.Settings(max_depth=1), cc.Settings(max_leaf_nodes=2)])
    def test_a_forced_split_overrides_stop_rules_and_purity(self, settings):
        tree = cc.fit(EIGHT_POINTS, settings, {"y": cc.Threshold("X1", 2)})
        assert rules_of(tree) == ["X1 ≤ 2.7", "X1 ≤ 2"]

    def test_other_levels_and_the_side_for_blanks_are_filled_in(self):
        data = dataset([0, 1, 1, 0], x=["p", "q", "r", None])
        rule = cc.fit(data, forced={"": cc.Subset("x", ("p",))}).nodes[0].split.rule
        assert (rule.text(True), rule.text(False)) == ("x = p or blank", "x in {q, r}")

    @pytest.mark.parametrize(
        ("rule", "message"),
        [
            (cc.Threshold("X1", 99), "one side empty"),
            (cc.Blank("X1"), "one side empty"),
            (cc.Subset("X1", ("a",)), "a threshold, not levels"),
            (cc.Threshold("x1", 2), 'Did you mean "X1"'),
            ("X1 <= 2", "must be a Threshold"),
        ],
    )
    def test_a_rule_that_cannot_split_is_refused(self, rule, message):
        with pytest.raises(cc.CartError, match=message):
            cc.fit(EIGHT_POINTS, forced={"": rule})


def test_a_chain_2000_deep():
    data = chain(2000)
    trace = cc.Trace(data)
    tree = trace.tree
    assert (tree.depth, len(tree.to_dict()["nodes"]), trace[-1].reason) == (2000, 4001, cc.Stop.PURE)
    assert tree.predict(data.frame).tolist() == data.y.tolist()
    assert len(cc.walk(tree, {"x": 2000}).questions) == len(tree.path(4000)) == 2000


def test_too_many_nodes_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "MAX_NODES", 10)
    with pytest.raises(cc.LimitError, match="max_depth"):
        cc.fit(chain(20))


def test_an_unseen_level_goes_as_a_blank_does():
    tree = cc.fit(dataset([0, 1, 1, 1, 0], x=["p", "q", "q", "q", None]))
    assert tree.predict(pd.DataFrame({"x": ["new", None, "q"]})).tolist() == [0, 0, 1]


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: {"max_depth": 2}, "Expected Settings"),
        (lambda: cc.Settings(max_depth=-1), "max_depth"),
        (lambda: cc.Settings(criterion="squared_error"), "does not suit"),
        (lambda: cc.Settings(class_weight=np.array([1, 2])), "class_weight"),
        (lambda: cc.Settings(class_weight={2: 1}), "not a class"),
        (lambda: cc.Settings(class_weight={1: 1e12}), "times another"),
        (lambda: cc.Settings(class_weight={0: 1e200, 1: 1e200}), "too extreme"),
    ],
)
def test_bad_settings_are_refused(make, message):
    with pytest.raises(cc.SettingsError, match=message):
        cc.fit(chain(3), make())


@pytest.mark.parametrize(
    ("text", "value"), [("1e-1", 0.1), ("3", 3), ("1.0", 1.0), ("none", None), ("false", False)]
)
def test_a_typed_setting_keeps_its_type(text, value):
    assert (setting_value(text), type(setting_value(text))) == (value, type(value))


@pytest.mark.parametrize("name", SETTINGS)
@pytest.mark.parametrize("text", ["9" * 400, "9" * 5000, "-" + "9" * 400, "nan", "inf"], ids=len)
def test_a_huge_setting_gets_a_short_message(name, text):
    with pytest.raises(cc.SettingsError, match=name) as refusal:
        cc.Settings(**{name: setting_value(text)})
    assert len(str(refusal.value)) < 160


def test_the_table_of_settings_lists_every_setting():
    assert set(SETTINGS) == set(vars(cc.Settings()))


@pytest.mark.parametrize(("threshold", "better"), [(20, None), (16.25, "price ≤ 20")])
def test_a_forced_split_is_beaten_only_by_a_lower_score(threshold, better):
    events = cc.steps(cc.load_example("price"), forced={"": cc.Threshold("price", threshold)})
    chosen = next(event for event in events if isinstance(event, cc.SplitChosen))
    assert (chosen.better and str(chosen.better.rule)) == better


def test_a_rule_gives_its_parts():
    rule = cc.Subset("a = b", ("x", "y, z"), ("w",), blanks_left=True, blanks_learned=True)
    assert rule.parts() == ("a = b", "in", '{x, "y, z"}', "or blank")
    assert rule.parts(yes=False) == ("a = b", "=", "w", "")
    assert cc.Blank("x").parts(yes=False).condition == "is not blank"


def test_a_subtree_is_renumbered_and_gives_the_old_ids():
    tree = cc.fit(cc.load_example("iris"))
    top, old = tree.subtree([node for node in tree.preorder() if node.depth < 3])
    assert [node.children for node in top.nodes] == [(1, 2), (), (3, 4), (), ()]
    assert [node.summary for node in top.nodes] == [tree.nodes[number].summary for number in old]
