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


def test_precision_and_f1_are_scikit_learns():
    data = noisy("gini", classes=5)
    tree = cc.fit(data, cc.Settings(max_depth=1))
    found = cc.evaluate(tree, data).model
    precisions, _, f1s, _ = metrics.precision_recall_fscore_support(
        data.y, tree.predict(data.frame), zero_division=np.nan
    )
    assert np.isnan(precisions).any()
    assert found.precisions == pytest.approx(precisions, nan_ok=True)
    assert (found.f1s, found.macro_f1) == (pytest.approx(f1s), pytest.approx(f1s.mean()))


def test_class_shares_are_weighted_as_predictions_are():
    data = dataset(list("aaabb"), x=[1, 1, 1, 1, 2])
    assert cc.fit(data).predict_proba(data.frame)[[0, 4]].tolist() == [[0.75, 0.25], [0, 1]]
    weighted = cc.fit(data, cc.Settings(class_weight={"b": 9}))
    assert weighted.predict_proba(data.frame)[0].tolist() == [0.25, 0.75]
    with pytest.raises(cc.DataError, match="no class shares"):
        cc.fit(dataset([1.5, 2], "regression", x=[1, 2])).predict_proba(data.frame)
