import numpy as np
import pytest
from sklearn import metrics

import cartcore as cc

from .samples import dataset, noisy


def test_class_metrics_match_scikit_learn():
    train, held = cc.hold_out(noisy("gini", blanks=0.1, levels=5))
    tree = cc.fit(train, cc.Settings(max_depth=3))
    result, predicted = cc.evaluate(tree, held), tree.predict(held.frame)
    assert result.model.confusion.tolist() == metrics.confusion_matrix(held.y, predicted).tolist()
    assert result.model.accuracy == metrics.accuracy_score(held.y, predicted)
    assert result.model.recalls == pytest.approx(metrics.recall_score(held.y, predicted, average=None))
    assert result.model.balanced_accuracy == pytest.approx(metrics.balanced_accuracy_score(held.y, predicted))
    assert result.baseline.balanced_accuracy == pytest.approx(1 / 3)


def test_regression_metrics_match_scikit_learn():
    train, held = cc.hold_out(noisy("squared_error"))
    tree = cc.fit(train, cc.Settings(max_depth=3))
    result, mean = cc.evaluate(tree, held), np.full(len(held), train.y.mean())
    for ours, predicted in ((result.model, tree.predict(held.frame)), (result.baseline, mean)):
        assert ours.residuals == pytest.approx(held.y - predicted)
        assert ours.rmse == pytest.approx(metrics.root_mean_squared_error(held.y, predicted))
        assert ours.mae == pytest.approx(metrics.mean_absolute_error(held.y, predicted))
        assert ours.r2 == pytest.approx(metrics.r2_score(held.y, predicted))


def test_the_guess_comes_from_training_and_classes_are_matched_by_name():
    tree = cc.fit(dataset(["a", "b", "b", "b"], x=[1, 2, 3, 4]), cc.Settings(class_weight="balanced"))
    result = cc.evaluate(tree, dataset(["b", "c", "c"], x=[4, 4, 1]))
    assert (result.guess, result.model.classes) == ("b", ("a", "b", "c"))
    assert result.model.confusion.tolist() == [[0, 0, 0], [0, 1, 0], [1, 1, 0]]
    assert np.isnan(result.model.recalls[0])
    assert result.model.balanced_accuracy == 0.5


def test_r2_is_undefined_for_equal_targets():
    tree = cc.fit(dataset([1, 2], "regression", x=[1, 2]))
    assert np.isnan(cc.evaluate(tree, dataset([0.1] * 3, "regression", x=[1, 2, 3])).model.r2)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (dataset([0, 1], z=[1, 2]), 'no column "x"'),
        (dataset([0, 1], x=["p", "q"]), "was a number"),
        (dataset([0, 1], "regression", x=[1, 2]), "is for classification"),
    ],
)
def test_rows_of_another_shape_are_refused(rows, message):
    with pytest.raises(cc.DataError, match=message):
        cc.evaluate(cc.fit(dataset([0, 1], x=[1, 2])), rows)
