"""The estimators, by scikit-learn's own checks and in its tools."""

import numpy as np
import pandas as pd
import pytest
from sklearn.impute import SimpleImputer
from sklearn.model_selection import GridSearchCV, KFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import check_dataframe_column_names_consistency, check_estimator

import cartcore as cc
from cartcore.estimators import CartClassifier, CartRegressor

HEART = cc.load_example("heart")
X = HEART.frame.drop(columns="disease").astype({"thal": "str", "cp": object})
Y = HEART.frame["disease"]


@pytest.mark.parametrize("estimator", [CartClassifier(), CartRegressor()], ids=repr)
def test_scikit_learns_checks_pass(estimator, monkeypatch):
    monkeypatch.setenv("SCIPY_ARRAY_API", "1")  # without it, one check is skipped
    assert {result["status"] for result in check_estimator(estimator)} == {"passed"}
    check_dataframe_column_names_consistency(type(estimator).__name__, estimator)


def test_a_table_with_text_and_blanks_gives_the_librarys_own_tree():
    model = CartClassifier(criterion="entropy", min_samples_leaf=3, ccp_alpha=0.02).fit(X, Y)
    tree = cc.prune(cc.fit(HEART, cc.Settings("entropy", min_samples_leaf=3)), 0.02)
    assert str(model.tree_) == str(tree)
    assert model.predict(X).tolist() == tree.predict(X).tolist()
    assert model.predict_proba(X).tolist() == tree.predict_proba(X).tolist()
    assert model.feature_importances_.tolist() == cc.importance(tree).shares.tolist()


def test_no_column_is_left_out_or_taken_for_counts_and_labels_come_back_as_given():
    x = pd.DataFrame({"id": [1, 2, 3, 4], "Count": [5, 5, 9, 9], "y": list("pqpq")})
    model = CartClassifier().fit(x, ["a", "a ", "a", "a "])
    assert [feature.name for feature in model.tree_.features] == ["id", "Count", "y"]
    assert (model.tree_.nodes[0].summary.rows, model.predict(x).tolist()) == (4, ["a", "a ", "a", "a "])


def test_numbers_beside_words_in_a_list_stay_numbers():
    model = CartRegressor().fit([[1, "a"], [2, "b"], [10, "a"], [20, "b"]], [0, 0, 1, 1])
    assert model.predict([[5, "new"], [7, "a"]]).tolist() == [0, 1]


def test_they_work_in_a_pipeline_a_search_and_cross_validation():
    pipeline = make_pipeline(SimpleImputer(strategy="most_frequent"), CartClassifier())
    search = GridSearchCV(pipeline, {"cartclassifier__max_depth": np.array([1, 3])}, error_score="raise")
    assert search.fit(X, Y).best_params_ == {"cartclassifier__max_depth": 3}
    assert search.best_estimator_[-1].tree_.features[0].kind == "number"

    x, age = X.drop(columns="age"), X["age"]
    scores = cross_val_score(CartRegressor(max_depth=2), x, age, cv=3, scoring="neg_mean_absolute_error")
    grown, tested = next(KFold(3).split(x))
    tree = cc.fit(cc.Dataset.from_frame(X.iloc[grown], "age"), cc.Settings(max_depth=2))
    assert -scores[0] == pytest.approx(np.abs(tree.predict(x.iloc[tested]) - age.iloc[tested]).mean())


@pytest.mark.parametrize("options", [{"max_depth": -1}, {"ccp_alpha": -1}, {"criterion": "squared_error"}])
def test_a_bad_parameter_is_named(options):
    with pytest.raises(cc.SettingsError, match=r"max_depth|alpha|squared_error"):
        CartClassifier(**options).fit(X, Y)
