"""One tree of a forest is replayed on its own rows, and one of a boosted model on its residuals."""

import numpy as np
import pytest
from sklearn.ensemble import (
    BaggingClassifier,
    BaggingRegressor,
    ExtraTreesClassifier,
    GradientBoostingClassifier,
    GradientBoostingRegressor,
    RandomForestClassifier,
    RandomForestRegressor,
)

import cartcore as cc
from cartcore.replay import Reason

IRIS = cc.load_example("iris").frame[20:]
X, Y = IRIS.iloc[:, :-1], IRIS.iloc[:, -1]
AMOUNT = (X.iloc[:, 0] * X.iloc[:, 1] + np.random.default_rng(0).normal(size=len(X))).rename("size")
IS_LAST = Y.eq(Y.iloc[-1])


def fitted(kind, y=None, **options):
    y = y if y is not None else Y if "Classifier" in kind.__name__ else AMOUNT
    return kind(n_estimators=3, random_state=0, **options).fit(X, y), y


@pytest.mark.parametrize(
    ("kind", "options"),
    [
        (RandomForestClassifier, {}),
        (RandomForestClassifier, {"class_weight": "balanced"}),
        (RandomForestClassifier, {"class_weight": "balanced_subsample", "max_samples": 0.5}),
        (RandomForestClassifier, {"class_weight": "balanced", "bootstrap": False}),
        (RandomForestClassifier, {"min_samples_leaf": 0.05, "min_samples_split": 20}),
        (RandomForestRegressor, {"min_samples_leaf": 3}),
        (ExtraTreesClassifier, {}),
        (BaggingClassifier, {"max_features": 3, "bootstrap_features": True}),
        (BaggingRegressor, {"max_samples": 40, "bootstrap": False}),
    ],
)
def test_a_forests_tree_is_replayed_on_its_own_draw(kind, options):
    forest, y = fitted(kind, **options)
    for at, member in enumerate(forest.estimators_):
        trace = cc.replay(forest, X, y, tree=at)
        x = X.to_numpy()[:, forest.estimators_features_[at] if "Bagging" in kind.__name__ else slice(None)]
        assert trace.data.source_rows.tolist() == sorted(forest.estimators_samples_[at])
        assert len(trace.tree.nodes) == member.tree_.node_count
        if trace.tree.classes:
            assert trace.tree.classes == tuple(forest.classes_)
            assert np.allclose(trace.tree.predict_proba(x), member.predict_proba(x))
        else:
            assert np.allclose(trace.tree.predict(x), member.predict(x))


def test_a_forest_counts_a_repeated_row_once_towards_its_minimum():
    forest, y = fitted(RandomForestRegressor, min_samples_leaf=3)
    reasons = {each.reasons for each in cc.replay(forest, X, y).differences.values()}
    assert reasons - {(Reason.TIE,)} == {(Reason.REPEATS,)}


@pytest.mark.parametrize(
    ("kind", "y", "options"),
    [
        *(
            (GradientBoostingRegressor, None, {"loss": loss})
            for loss in ("absolute_error", "huber", "quantile")
        ),
        (GradientBoostingRegressor, None, {"init": "zero", "max_features": 1}),
        (GradientBoostingClassifier, None, {}),
        (GradientBoostingClassifier, IS_LAST, {}),
        (GradientBoostingClassifier, IS_LAST, {"loss": "exponential"}),
    ],
)
def test_a_boosted_tree_has_the_models_leaves_and_steps(kind, y, options):
    boosted, y = fitted(kind, y, **options)
    for which, member in np.ndenumerate(boosted.estimators_):
        trace = cc.replay(boosted, X, y, tree=which)
        leaves = trace.tree.apply(trace.data.columns, len(X)).tolist()
        steps = [trace.leaf_steps.get(leaf, trace.tree.values[leaf]) for leaf in leaves]
        assert np.allclose(steps, member.predict(X.to_numpy()))


def test_the_targets_of_a_boosted_tree_are_what_the_trees_before_it_missed():
    boosted, y = fitted(GradientBoostingRegressor)
    before = [y.mean(), *boosted.staged_predict(X)]
    for at in range(3):
        data = cc.replay(boosted, X, y, tree=at).data
        assert data.target == "residual of size"
        assert np.allclose(data.y, y - before[at])


def test_without_a_number_the_first_tree_is_taken_and_a_note_says_so():
    forest, y = fitted(RandomForestClassifier)
    unasked, first = cc.replay(forest, X, y), cc.replay(forest, X, y, tree=-3)
    assert str(unasked.tree) == str(first.tree)
    assert unasked.data.notes[0] == "The first of 3 trees. For another, pass tree=k, from 0 to 2."
    with pytest.raises(cc.SettingsError, match="has 3 trees, so use 0 to 2, not 3"):
        cc.replay(forest, X, y, tree=3)
