"""The same trees as scikit-learn, on data that its float32 holds exactly."""

import numpy as np
import pytest
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor
from sklearn.utils import get_tags

import cartcore as cc

from .models import counts_blanks_rightly
from .samples import dataset, noisy

CRITERIA = ["gini", "entropy", "squared_error", "absolute_error"]  # those that scikit-learn has
# scikit-learn 1.6 can miscount rows with blanks, so it is no judge of them.
BLANKS = [0, 0.15] if counts_blanks_rightly() else [0]


def both(data, **settings):
    model = DecisionTreeClassifier if data.classes else DecisionTreeRegressor
    x = np.column_stack([feature.values for feature in data.features])
    trace = cc.Trace(data, cc.Settings(require_gain=False, **settings))
    return trace, model(random_state=0, **settings).fit(x, data.y), x


def count_matching_nodes(trace, model, x):
    """Walk both trees together. They may part only at a tie, which scikit-learn breaks at random."""
    theirs, reached = model.tree_, model.decision_path(x).toarray().astype(bool)
    matching, waiting = 0, [(0, 0)]
    while waiting:
        ours, other = waiting.pop()
        node, children = trace.tree.nodes[ours], (theirs.children_left[other], theirs.children_right[other])
        matching += 1
        assert node.summary.weight == pytest.approx(theirs.weighted_n_node_samples[other])
        assert node.summary.cost / node.summary.weight == pytest.approx(theirs.impurity[other], abs=1e-9)
        value = (
            np.divide(node.summary.masses, node.summary.weight) if trace.data.classes else node.summary.value
        )
        assert theirs.value[other, 0] == pytest.approx(value)
        if node.summary.pure:
            continue  # with weights, rounding can make scikit-learn split a pure node
        assert bool(node.children) == (children[0] >= 0)
        if node.children:
            cost = sum(theirs.impurity[child] * theirs.weighted_n_node_samples[child] for child in children)
            assert sum(trace.tree.nodes[child].summary.cost for child in node.children) == pytest.approx(
                cost, abs=1e-8
            )
            by_rows = {tuple(np.flatnonzero(reached[:, child])): child for child in children}
            pairs = [(child, by_rows.get(tuple(trace.rows(child)))) for child in node.children]
            waiting += [pair for pair in pairs if pair[1] is not None]
    return matching


@pytest.mark.parametrize("criterion", CRITERIA)
@pytest.mark.parametrize("blanks", BLANKS)
@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"max_depth": 4},
        {"min_samples_split": 30},
        {"min_samples_leaf": 7},
        {"min_samples_leaf": 0.031, "min_samples_split": 0.101},
        {"max_leaf_nodes": 9},
        {"max_leaf_nodes": 9, "max_depth": 4},
    ],
    ids=str,
)
def test_stop_rules_and_blanks(criterion, blanks, settings):
    trace, model, x = both(noisy(criterion, blanks=blanks), criterion=criterion, **settings)
    assert count_matching_nodes(trace, model, x) > len(trace.tree.nodes) / 3


@pytest.mark.parametrize(("criterion", "least"), list(zip(CRITERIA, [0.008, 0.02, 4, 0.11], strict=True)))
def test_min_impurity_decrease(criterion, least):
    trace, model, x = both(noisy(criterion), criterion=criterion, min_impurity_decrease=least)
    assert cc.Stop.MIN_IMPURITY_DECREASE in {leaf.stop for leaf in trace.tree.leaves}
    assert count_matching_nodes(trace, model, x) > max(len(trace.tree.nodes) / 2, 8)


@pytest.mark.parametrize("criterion", ["gini", "entropy"])
@pytest.mark.parametrize("classes", [2, 6])
@pytest.mark.parametrize("class_weight", ["balanced", {0: 0.3, 1: 5}], ids=str)
def test_class_weights(criterion, classes, class_weight):
    data = noisy(criterion, classes=classes, blanks=0.1 if any(BLANKS) else 0)
    trace, model, x = both(data, criterion=criterion, class_weight=class_weight, max_depth=4)
    assert count_matching_nodes(trace, model, x) > len(trace.tree.nodes) / 2


@pytest.mark.parametrize(
    "settings",
    [
        *({"criterion": criterion} for criterion in CRITERIA),
        {"criterion": "gini", "class_weight": "balanced"},
    ],
    ids=str,
)
def test_pruning_path_importance_and_predictions(settings):
    data = noisy(settings["criterion"], 1500, seed=1)
    trace, model, x = both(data, max_depth=4, min_samples_leaf=25, **settings)
    assert count_matching_nodes(trace, model, x) == model.tree_.node_count
    path, theirs = cc.pruning_path(trace.tree), model.cost_complexity_pruning_path(x, data.y)
    assert [item.alpha for item in path] == pytest.approx(theirs.ccp_alphas)
    assert [item.risk for item in path] == pytest.approx(theirs.impurities)
    assert cc.importance(trace.tree).shares == pytest.approx(model.feature_importances_)
    alpha = (path[5].alpha + path[6].alpha) / 2
    model.set_params(ccp_alpha=alpha).fit(x, data.y)
    blanks = 0.1 if get_tags(model).input_tags.allow_nan else 0
    unseen = noisy(settings["criterion"], seed=2, blanks=blanks).frame[["a", "b", "c"]]
    assert cc.prune(trace.tree, alpha).predict(unseen) == pytest.approx(model.predict(unseen.to_numpy()))


def test_a_blank_goes_right_when_the_children_are_equal_in_size():
    trace, model, _ = both(dataset([0, 0, 1, 1], x=[1, 2, 3, 4]))
    assert cc.walk(trace.tree, {"x": None}).prediction == model.predict([[np.nan]])[0] == 1
