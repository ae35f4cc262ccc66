"""Cross-validation, against pruning and predicting again for every fold and alpha."""

import numpy as np
import pytest
from sklearn.metrics import brier_score_loss

import cartcore as cc
from cartcore import validate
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


def test_a_forced_tree_gets_its_own_error():
    data = cc.load_example("iris")
    tree = cc.fit(data, cc.Settings(max_depth=1), {"": cc.Threshold("sepal_width", 2.2)})
    result = cc.cross_validate(cc.pruning_path(tree), data)
    fold_of, wrong = deal_folds(data, 10, 0), 0
    for fold in range(10):
        others, own = (data.take(np.flatnonzero(rows)) for rows in (fold_of != fold, fold_of == fold))
        grown = cc.fit(others, tree.settings, {"": cc.Threshold("sepal_width", 2.2)})
        wrong += (grown.predict(own.frame) != own.frame[data.target]).sum()
    assert result.errors[0] == pytest.approx(wrong / 150)
    assert [result.errors[0], result.training_errors[0]] == pytest.approx([97 / 150] * 2)


def test_a_fold_that_lacks_one_side_of_a_forced_split_goes_on_with_the_other():
    data = dataset(list("aaaabbbb"), x=range(8), z=[0, 1] * 4)
    forced = {"": cc.Threshold("x", 0.5), "n": cc.Threshold("z", 0.5), "ny": None, "nn": None}
    result = cc.cross_validate(cc.pruning_path(cc.fit(data, forced=forced)), data)
    # Left out, row 0 meets the split on z, where its side holds a, b, b. CART's own split would get it right.
    assert (result.folds, result.errors[0]) == (8, 1)


def test_the_splits_above_a_forced_one_are_kept_in_the_folds():
    data = cc.load_example("heart")
    free = cc.fit(data, cc.Settings(max_depth=2))
    below = {"y": cc.Threshold("age", 50)}
    trees = [
        cc.fit(data, free.settings, forced) for forced in (below, {"": free.nodes[0].split.rule} | below)
    ]
    one, other = (cc.cross_validate(cc.pruning_path(tree), data).errors.tolist() for tree in trees)
    assert one == other


@pytest.mark.parametrize(
    ("settings", "risk"),
    [
        (cc.Settings(criterion="squared_error"), "impurity"),
        (cc.Settings(criterion="entropy", class_weight="balanced"), "impurity"),
        (cc.Settings(criterion="gini", missing="surrogate", class_weight="balanced"), "errors"),
    ],
)
def test_stopping_early_gives_the_exhaustive_errors_and_choice(settings, risk, monkeypatch):
    monkeypatch.setattr(validate, "FEW_ROWS", 20)
    monkeypatch.setattr(validate, "LEAST_LEAVES_TRIED", 20)
    data, curves = noisy(settings.criterion, 900, blanks=0.05, levels=4), []
    path = cc.pruning_path(cc.fit(data, settings), risk)
    every = cc.cross_validate(path, data, folds=3)
    early = cc.cross_validate(path, data, folds=3, stop_early=True, on_curve=curves.append)
    assert early.first > 0
    for each in (*curves, early):
        assert each.errors[each.first :] == pytest.approx(every.errors[each.first :])
        assert each.standard_errors[each.first :] == pytest.approx(every.standard_errors[each.first :])
        assert np.isnan(each.errors[: each.first]).all()
    assert (early.minimum, early.one_se) == (every.minimum, every.one_se)
    alone = cc.fit_and_validate(data, settings, risk, folds=3)
    assert alone.path.leaves[0] < path.leaves[0]
    assert alone.one_se.tree.to_dict() == every.one_se.tree.to_dict()


@pytest.mark.parametrize("settings", [cc.Settings(max_depth=3), cc.Settings(max_leaf_nodes=9)])
def test_an_error_that_does_not_turn_is_followed_to_the_end(settings, monkeypatch):
    monkeypatch.setattr(validate, "FEW_ROWS", 20)
    data = noisy("squared_error", 300)
    every = cc.cross_validate(cc.pruning_path(cc.fit(data, settings)), data, folds=3)
    assert cc.fit_and_validate(data, settings, folds=3).errors == pytest.approx(every.errors)


@pytest.mark.parametrize("criterion", ["gini", "absolute_error"])
def test_held_out_errors_are_those_of_each_tree(criterion):
    training, held = cc.hold_out(noisy(criterion, 80))
    path = cc.pruning_path(cc.fit(training, cc.Settings(criterion)))
    found = validate.held_out_errors(path, training, held)
    assert found == pytest.approx([losses(item.tree, held).mean() for item in path])


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("class_weight", [None, "balanced"])
def test_brier_scores_are_scikit_learns(classes, class_weight):
    x = np.random.default_rng(0).normal(size=(2, 90))
    data = dataset([f"c{each}" for each in np.digitize(x.sum(axis=0), [1, 2][: classes - 1])], x=x[0])
    settings = cc.Settings(max_depth=3, class_weight=class_weight)
    path = cc.pruning_path(cc.fit(data, settings))
    result, fold_of = cc.cross_validate(path, data, folds=3, loss="brier"), deal_folds(data, 3, 0)
    shares = np.empty((len(path), len(data), classes))
    for fold in range(3):
        grown = cc.fit(data.take(np.flatnonzero(fold_of != fold)), settings)
        own = data.frame[fold_of == fold]
        shares[:, fold_of == fold] = [cc.prune(grown, alpha).predict_proba(own) for alpha in result.alphas]
    weights = 1 / np.bincount(data.y)[data.y] if class_weight else None

    def brier(shares):
        """Each class's own score, added up. With two classes, one of them says it all."""
        scored = range(classes == 2, classes)
        return sum(brier_score_loss(data.y == at, shares[:, at], sample_weight=weights) for at in scored)

    assert result.errors == pytest.approx([brier(each) for each in shares])
    seen = [brier(item.tree.predict_proba(data.frame)) for item in path]
    assert result.training_errors == pytest.approx(seen)
    assert validate.held_out_errors(path, data, data, "brier") == pytest.approx(seen)


def test_the_brier_score_finds_a_rare_class_that_is_nowhere_the_majority():
    x = np.repeat([0, 1], 300)
    data = dataset(np.where((x == 1) & (np.arange(600) % 5 < 2), "rare", "usual").tolist(), x=x)
    counting, brier = (cc.fit_and_validate(data, loss=loss) for loss in ("errors", "brier"))
    assert (counting.one_se.leaves, counting.hides_rare_class) == (1, True)
    assert (brier.one_se.leaves, brier.hides_rare_class, brier.loss) == (2, False, "Brier score")
    with pytest.raises(cc.CartError, match="errors or brier"):
        cc.fit_and_validate(data, loss="log")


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
    data, shares = noisy("gini", 40), []
    path = cc.pruning_path(cc.fit(data))
    cc.cross_validate(path, data, folds=2, progress=shares.append)
    assert shares == sorted(shares)
    assert (shares[0], shares[-1]) == (0, 1)

    def stop(share):
        raise InterruptedError

    with pytest.raises(InterruptedError):
        cc.cross_validate(path, data, progress=stop)


def test_other_rows_than_the_trees_are_refused():
    with pytest.raises(cc.DataError, match="same rows"):
        cc.cross_validate(cc.pruning_path(cc.fit(noisy("gini", 20))), noisy("gini", 30))
