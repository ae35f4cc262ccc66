"""Cross-validation, against pruning and predicting again for every fold and alpha."""

import numpy as np
import pytest

import cartcore as cc
from cartcore.sampling import deal_folds

from .samples import CRITERIA, dataset, noisy


def losses(tree, data):
    predicted, actual = tree.predict(data.frame), data.frame["y"].to_numpy()
    if data.classes:
        return predicted != actual
    return np.abs(predicted - actual) ** (2 if tree.criterion == "squared_error" else 1)


@pytest.mark.parametrize(
    ("settings", "risk"),
    [
        *((cc.Settings(criterion=criterion, max_depth=4), "impurity") for criterion in CRITERIA),
        (cc.Settings(criterion="gini", max_depth=4, missing="surrogate"), "errors"),
        (cc.Settings(criterion="gini", max_depth=4, class_weight="balanced"), "errors"),
    ],
)
def test_errors_equal_those_of_the_slow_way(settings, risk):
    data = noisy(settings.criterion, 80, blanks=0.1, levels=4)
    path = cc.pruning_path(cc.fit(data, settings), risk)
    result = cc.cross_validate(path, data, folds=3, seed=5)
    alphas = [*np.sqrt(path.alphas[1:] * path.alphas[:-1]), np.inf]
    loss, fold_of = np.empty((len(path), len(data))), deal_folds(data, 3, 5)
    for fold in range(3):
        grown = cc.fit(data.take(np.flatnonzero(fold_of != fold)), settings)
        held = np.flatnonzero(fold_of == fold)
        loss[:, held] = [losses(cc.prune(grown, alpha, risk), data.take(held)) for alpha in alphas]
    weights = 1 / np.bincount(data.y)[data.y] if settings.class_weight else np.ones(len(data))
    weights /= weights.sum()
    assert result.errors == pytest.approx(loss @ weights)
    spread = np.linalg.norm((loss - (loss @ weights)[:, None]) * weights, axis=1)
    assert result.standard_errors == pytest.approx(spread)
    assert result.training_errors == pytest.approx([losses(item.tree, data) @ weights for item in path])


def test_the_one_se_tree_is_the_smallest_within_the_limit():
    data = noisy("squared_error", 300)
    result = cc.cross_validate(cc.pruning_path(cc.fit(data, cc.Settings(max_depth=6))), data, folds=5)
    best, chosen = result.minimum.position, result.one_se.position
    assert result.errors[best] == result.errors.min() < result.errors[best + 1 :].min()
    assert result.errors[chosen] <= result.one_se_limit < result.errors[chosen + 1 :].min()
    assert 1 < result.one_se.leaves <= result.minimum.leaves < result.path[0].leaves


def test_eight_rows_are_left_out_one_at_a_time_and_forced_splits_are_ignored():
    data = cc.load_example("eight-points")
    forced = cc.fit(data, forced={"": cc.Threshold("X2", 1.35)})  # one row a side: some fold lacks it
    result = cc.cross_validate(cc.pruning_path(forced), data)
    free = cc.cross_validate(cc.pruning_path(cc.fit(data)), data)
    assert result.folds == 8
    assert result.errors[[0, -1]].tolist() == free.errors[[0, -1]].tolist()


def test_a_class_of_one_row_is_always_missed():
    data = dataset(["a"] * 5 + ["b"], x=[1, 1, 1, 1, 1, 2])
    result = cc.cross_validate(cc.pruning_path(cc.fit(data, cc.Settings(class_weight="balanced"))), data)
    assert (result.loss, result.errors[0]) == ("weighted error rate", pytest.approx(0.5))


def test_huge_targets_do_not_overflow():
    results = []
    for scale in (1, 1e130):
        data = dataset(np.array([1, 2, 4, 8, 17, 33]) * scale, "regression", x=range(6))
        results.append(cc.cross_validate(cc.pruning_path(cc.fit(data)), data).standard_errors / scale**2)
    assert results[1] == pytest.approx(results[0])


def test_progress_rises_to_one_and_can_interrupt():
    data, heard = noisy("gini", 40), []
    path = cc.pruning_path(cc.fit(data))
    cc.cross_validate(path, data, folds=2, progress=heard.append)
    assert heard == sorted(heard)
    assert (heard[0], heard[-1]) == (0, 1)

    def stop(share):
        raise InterruptedError

    with pytest.raises(InterruptedError):
        cc.cross_validate(path, data, progress=stop)


def test_other_rows_than_the_trees_are_refused():
    with pytest.raises(cc.DataError, match="same rows"):
        cc.cross_validate(cc.pruning_path(cc.fit(noisy("gini", 20))), noisy("gini", 30))
