import numpy as np
import pytest
from sklearn.ensemble import (
    GradientBoostingClassifier,
    GradientBoostingRegressor,
    RandomForestClassifier,
    RandomForestRegressor,
)

import cartcore as cc
from cartcore.shuffling import rises_on_shuffling

from .samples import dataset, noisy

STUMPS = cc.Settings(max_depth=1)


@pytest.mark.parametrize(("depth", "rate"), [(1, 1.0), (3, 0.1)])
def test_numbers_are_boosted_as_by_scikit_learn(depth, rate):
    data, new = noisy("squared_error", 300), noisy("squared_error", 50, seed=1).frame[["a", "b", "c"]]
    limits = {"max_depth": depth, "min_samples_leaf": 10}  # in a smaller leaf, two features may tie
    theirs = GradientBoostingRegressor(n_estimators=30, learning_rate=rate, **limits)
    theirs.fit(data.frame[["a", "b", "c"]], data.y)
    model = cc.boost(data, cc.Settings(**limits), 30, rate)
    assert model.predict(new) == pytest.approx(theirs.predict(new), abs=1e-9)


@pytest.mark.parametrize(("depth", "rate"), [(1, 1.0), (2, 0.1)])
def test_two_classes_are_boosted_as_by_scikit_learn(depth, rate):
    data, new = noisy("gini", 300, classes=2), noisy("gini", 50, seed=1).frame[["a", "b", "c"]]
    limits = {"max_depth": depth, "min_samples_leaf": 10}
    theirs = GradientBoostingClassifier(n_estimators=30, learning_rate=rate, **limits)
    theirs.fit(data.frame[["a", "b", "c"]], data.y)
    model = cc.boost(data, cc.Settings(**limits), 30, rate)
    assert model.predict_proba(new) == pytest.approx(theirs.predict_proba(new), abs=1e-9)
    assert model.predict(new).tolist() == theirs.predict(new).tolist()
    total = model.start + rate * sum(member.predict(new) for member in model.members)
    assert total == pytest.approx(theirs.decision_function(new), abs=1e-9)


def test_a_members_trace_is_grown_on_what_the_earlier_trees_leave():
    data = noisy("squared_error", 80, blanks=0.1, levels=4)
    model, earlier = cc.boost(data, trees=4, rate=0.5), cc.boost(data, trees=3, rate=0.5)
    trace = model.trace(3)
    assert trace.data.y == pytest.approx(data.y - earlier.predict(data.frame))
    assert trace.tree.to_dict() == model.members[3].to_dict()
    assert trace.tree.depth == 3


def test_classes_that_one_cut_parts_stay_finite_however_long_they_are_boosted():
    data = dataset(list("aabb"), x=[1, 2, 3, 4])
    model = cc.boost(data, STUMPS, trees=800, rate=1)
    assert model.predict_proba(data.frame) == pytest.approx(np.array([[1, 0], [1, 0], [0, 1], [0, 1]]))


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        ({"data": noisy("gini", 30)}, "has 3 classes"),
        ({"data": noisy("gini", 30).frame}, "needs a Dataset"),
        ({"rate": 0}, "rate"),
        ({"rate": float("nan")}, "rate"),
        ({"trees": 0}, "trees"),
        ({"trees": 10**6}, "at most 333,333 trees"),
        ({"settings": cc.Settings(criterion="absolute_error")}, "criterion"),
        ({"settings": cc.Settings(class_weight="balanced")}, "class_weight"),
    ],
)
def test_what_cannot_be_boosted_is_refused(arguments, told):
    with pytest.raises(cc.CartError, match=told):
        cc.boost(**{"data": noisy("squared_error", 30)} | arguments)


def test_too_large_a_forest_is_refused_before_it_grows():
    with pytest.raises(cc.LimitError, match="at most 333,333 trees"):
        cc.grow_forest(noisy("gini", 30), trees=10**6)


@pytest.mark.parametrize("idle", [1, 400])
def test_shuffling_hurts_only_the_feature_that_the_tree_asks_about(idle):
    x = np.arange(600)
    data = dataset(x < 300, **{f"idle {at}": x % 7 for at in range(idle)}, signal=x)
    rises = rises_on_shuffling(cc.fit(data, STUMPS), data, np.random.default_rng(0))
    assert not rises[:-1].any()
    assert rises[-1] == pytest.approx(0.5, abs=0.2)


@pytest.mark.parametrize("criterion", ["gini", "squared_error"])
def test_a_forests_out_of_bag_error_is_scikit_learns_over_several_seeds(criterion):
    data, ours, theirs = noisy(criterion, 200, classes=2), [], []
    for seed in range(4):
        ours.append(cc.grow_forest(data, trees=30, features_per_split=2, seed=seed).errors[-1])
        kind = RandomForestClassifier if data.classes else RandomForestRegressor
        peer = kind(30, max_features=2, oob_score=True, random_state=seed).fit(
            data.frame[["a", "b", "c"]], data.y
        )
        theirs.append(
            1 - peer.oob_score_ if data.classes else np.mean((peer.oob_prediction_ - data.y) ** 2) ** 0.5
        )
    assert np.mean(ours) == pytest.approx(np.mean(theirs), rel=0.1 if data.classes else 0.03)
