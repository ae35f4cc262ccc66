"""A replay is the model's tree, says why it is not ours, or is refused."""

import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import OneHotEncoder
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor, ExtraTreeRegressor

import cartcore as cc
from cartcore.estimators import CartClassifier
from cartcore.replay import Reason

from .models import random_case, rows_at_thresholds

IRIS = cc.load_example("iris").frame
X, Y = IRIS.iloc[:, :-1], IRIS.iloc[:, -1]


def classifier(x=X, y=Y, sample_weight=None, **options):
    return DecisionTreeClassifier(**{"random_state": 0} | options).fit(x, y, sample_weight)


def reasons(trace):
    return {difference.reasons for difference in trace.differences.values()}


@pytest.mark.parametrize("first", range(0, 240, 60))
def test_a_replay_predicts_as_the_model_does_even_where_float32_tips_a_value(first):
    for seed in range(first, first + 60):
        model, x, y = random_case(seed)
        tree, rows = cc.replay(model, x, y).tree, rows_at_thresholds(model, x)
        assert len(tree.nodes) == model.tree_.node_count, seed
        assert not any(node.forced for node in tree.nodes)
        if tree.classes:
            assert tree.predict(rows).tolist() == model.predict(rows).tolist(), seed
            assert np.allclose(tree.predict_proba(rows), model.predict_proba(rows)), seed
        else:
            assert np.allclose(tree.predict(rows), model.predict(rows), rtol=1e-12, atol=1e-12), seed


def test_the_differences_are_the_nodes_where_our_own_tree_would_part_from_the_models():
    for seed in range(60):
        trace = cc.replay(*random_case(seed))
        for node in trace.tree.nodes:
            if node.stop in (cc.Stop.MAX_DEPTH, cc.Stop.MAX_LEAF_NODES) or node.id > 12:
                continue
            above = {trace.tree.path_code(each.id): rule for each, rule, _ in trace.tree.path(node.id)}
            settings = cc.Settings(
                **vars(trace.settings) | {"max_leaf_nodes": None, "max_depth": node.depth + 1}
            )
            ours = cc.fit(trace.data, settings, above)
            (twin,) = (
                each for each in ours.nodes if ours.path_code(each.id) == trace.tree.path_code(node.id)
            )
            same = str(twin.split and twin.split.rule) == str(node.split and node.split.rule)
            assert same == (node.id not in trace.differences), seed


def test_iris_ties_at_the_root_and_the_seed_settles_it():
    traces = [cc.replay(classifier(max_depth=1, random_state=seed), X, Y) for seed in range(6)]
    found = {(str(trace.tree.nodes[0].split.rule), *reasons(trace)) for trace in traces}
    assert found == {(f"{X.columns[2]} ≤ 2.45",), (f"{X.columns[3]} ≤ 0.8", (Reason.TIE,))}


STEPS = np.arange(8.0)[:, None]
SECONDS = np.column_stack([1.7e9 + STEPS, [0, 0, 0, 1, 0, 1, 1, 1]])
HALVES = [0, 0, 0, 0, 1, 1, 1, 1]


@pytest.mark.parametrize(
    ("model", "x", "y", "reason", "stop"),
    [
        (DecisionTreeClassifier(max_depth=1), SECONDS, HALVES, Reason.FLOAT32, None),
        (DecisionTreeClassifier(), SECONDS[:, :1], HALVES, Reason.FLOAT32, cc.Stop.MODEL),
        (
            DecisionTreeClassifier(max_depth=1, max_features=1),
            X.iloc[:, [2, 1]],
            Y,
            Reason.FEATURE_DRAW,
            None,
        ),
        (ExtraTreeRegressor(max_depth=1), STEPS, HALVES, Reason.RANDOM_THRESHOLDS, None),
        (DecisionTreeClassifier(ccp_alpha=0.6), STEPS, HALVES, Reason.PRUNING, cc.Stop.PRUNED),
        (DecisionTreeRegressor(), STEPS, STEPS[:, 0] * 1e-10, Reason.ROUNDING, cc.Stop.MODEL),
        (
            DecisionTreeClassifier(min_weight_fraction_leaf=0.3),
            STEPS,
            [0, 1, 1, 1, 1, 1, 1, 1],
            Reason.LEAF_WEIGHT,
            None,
        ),
    ],
)
def test_each_cause_is_named(model, x, y, reason, stop):
    trace = cc.replay(model.set_params(random_state=1).fit(x, y), x, y)
    assert (trace.differences[0].reasons, trace.tree.nodes[0].stop) == ((reason,), stop)


def test_a_leaf_limit_is_spent_best_first_as_in_our_own_tree():
    x = np.random.default_rng(0).normal(size=(200, 3))
    y = x[:, 0] * x[:, 1] + x[:, 2]
    trace = cc.replay(DecisionTreeRegressor(max_leaf_nodes=6).fit(x, y), x, y)
    assert str(trace.tree) == str(cc.fit(trace.data, trace.settings))
    assert reasons(trace) == {(Reason.LEAF_LIMIT,)}


def test_a_split_of_the_blanks_from_the_rest_is_our_own_rule():
    x, y = [[1], [2], [3], [np.nan], [np.nan]], ["a", "a", "a", "b", "b"]
    trace = cc.replay(classifier(x, y), x, y)
    assert (trace.tree.nodes[0].split.rule, trace.differences) == (cc.Blank("x0"), {})


def test_rows_are_taken_in_any_form_that_the_model_took():
    heart = cc.load_example("heart").frame.dropna()
    y, text = heart.pop("disease"), heart.select_dtypes("category")
    dummies = pd.get_dummies(heart).astype({"age": "Int64", "ca": "category"})
    for x in (dummies, OneHotEncoder().fit_transform(text), dummies.to_numpy(float).tolist()):
        model = classifier(x, y, max_depth=4)
        trace = cc.replay(model, x, y.to_frame())
        assert trace.tree.predict(trace.data.frame).tolist() == model.predict(x).tolist()
    model = classifier(dummies, y)
    shuffled = dummies.assign(extra="a").iloc[::-1, ::-1]
    assert cc.replay(model, shuffled, y[::-1]).tree.predict(dummies).tolist() == y.tolist()


def test_a_replay_outlives_a_new_fit_and_can_be_pickled():
    model = classifier(max_features=1)
    trace = cc.replay(model, X, Y)
    model.fit(X[::2], Y[::2])
    again = pickle.loads(pickle.dumps(trace))
    assert (list(again), again.differences) == (list(trace), trace.differences)


def with_categories():
    model = classifier()
    model.is_categorical_ = np.array([False, True, False, False])
    return model


LENGTHS = X.iloc[:, 0]
LEAK = X.assign(**{X.columns[0]: Y.eq(Y.iloc[-1]).astype(float)})


@pytest.mark.parametrize(
    ("model", "x", "y", "message"),
    [
        (classifier(), X[:100], Y[:100], "fitted on 150 rows, but X has 100"),
        (classifier(), X, Y[:100], "but y has 100"),
        (classifier(), X.to_numpy()[:, :3], Y, "fitted on 4 columns, but X has 3"),
        (classifier(), X.iloc[:, :3], Y, "There is no column"),
        (classifier(), X * 10, Y, "not what the model was fitted on: at the root"),
        (classifier(), X, Y[::-1], "classes are not in the numbers"),
        (classifier(), X, Y.str.upper(), "not one of the model's classes"),
        (classifier(), X.astype(str) + " cm", Y, "after any encoding"),
        (classifier(), X.replace(5.1, np.inf), Y, "too large"),
        (classifier(), LENGTHS, Y, "X must be a table"),
        (classifier(), X, X, "one column of targets"),
        (classifier(max_depth=2), LEAK, Y, "is better"),
        (classifier().set_params(max_depth=1), X, Y, "settings have changed"),
        (classifier(max_depth=1).set_params(max_depth=None), X, Y, "settings have changed"),
        (DecisionTreeRegressor().fit(X, LENGTHS), X, LENGTHS + 0.001, "prediction would be 5.844"),
        (classifier(sample_weight=LENGTHS), X, Y, "sample_weight"),
        (classifier(sample_weight=LENGTHS, class_weight="balanced"), X, Y, "sample_weight"),
        (DecisionTreeRegressor().fit(X, X), X, X, "4 outputs"),
        (DecisionTreeRegressor(criterion="poisson").fit(X, LENGTHS), X, LENGTHS, "'poisson', which we lack"),
        (DecisionTreeRegressor(monotonic_cst=[1, 0, 0, 0]).fit(X, LENGTHS), X, LENGTHS, "monotonic_cst"),
        (with_categories(), X, Y, "categorical splits"),
        (DecisionTreeClassifier(), X, Y, "not fitted"),
        (DecisionTreeClassifier, X, Y, "is a class"),
        (CartClassifier().fit(X, Y), X, Y, "our own tree"),
        (LogisticRegression(), X, Y, "not LogisticRegression"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_replayed_is_refused_with_its_cause(model, x, y, message):
    with pytest.raises(cc.CartError, match=message):
        cc.replay(model, x, y)


def test_only_the_estimators_need_scikit_learn_and_they_say_how_to_get_it():
    code = (
        "import sys; sys.modules['sklearn'] = None; from cartcore import replay; import cartcore.estimators"
    )
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)
    assert "needs scikit-learn 1.6.1 or later. Install it with: pip install" in result.stderr


def test_the_top_of_a_model_is_the_top_of_its_whole_replay():
    for seed in range(30):
        whole, top = (cc.replay(*random_case(seed), max_depth=depth) for depth in (None, 2))
        asked = [(node.depth, node.split) for node in whole.tree.preorder() if node.split and node.depth < 2]
        assert [(node.depth, node.split) for node in top.tree.preorder() if node.split] == asked, seed
        assert top.is_whole == (whole.tree.depth <= 2)
