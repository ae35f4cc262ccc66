"""A model that is refused gets advice. Each test does as the advice says, and then gets its tree."""

import re
from contextlib import nullcontext

import numpy as np
import pytest
from sklearn import ensemble
from sklearn.base import clone
from sklearn.feature_selection import SelectKBest
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler, TargetEncoder
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import cartapp
import cartcore as cc
from cartcore.estimators import CartClassifier

from .models import counts_blanks_rightly, penguins

IRIS = cc.load_example("iris").frame
X, Y, LENGTHS = IRIS.iloc[:, 1:-1], IRIS.iloc[:, -1], IRIS.iloc[:, 0]
FEW = {"n_estimators": 3, "random_state": 0}


def advice(model, x=X, y=Y, **options):
    with pytest.raises(cc.CartError) as refusal:
        cc.replay(model, x, y, **options)
    return str(refusal.value)


def splits(model, x=X, y=Y, **options):
    return len(cc.replay(model, x, y, **options).tree.leaves) > 1


@pytest.mark.parametrize(
    ("whole", "y"),
    [
        (ensemble.RandomForestClassifier(**FEW), Y),
        (ensemble.ExtraTreesClassifier(**FEW), Y),
        (ensemble.GradientBoostingClassifier(**FEW), Y),
        (ensemble.GradientBoostingRegressor(**FEW), LENGTHS),
    ],
)
def test_a_member_by_itself_points_to_its_whole_model(whole, y):
    member = np.ravel(whole.fit(X, y).estimators_)[1]
    assert "pass the whole model, and tree=0 or another" in advice(member, X, y)
    assert splits(whole, X, y, tree=1)


@pytest.mark.parametrize(
    ("model", "y"),
    [
        (ensemble.GradientBoostingRegressor(subsample=0.5, **FEW), LENGTHS),
        (ensemble.GradientBoostingClassifier(n_iter_no_change=1, **FEW), Y),
        (GridSearchCV(DecisionTreeClassifier(), {"max_depth": [1]}, cv=2, refit=False), Y),
        (DecisionTreeRegressor(monotonic_cst=[0, 1, 0]), LENGTHS),
        (DecisionTreeRegressor(criterion="poisson"), LENGTHS),
    ],
)
def test_the_settings_that_the_advice_names_mend_it(model, y):
    (settings,) = re.findall(r"Fit it with (.*)\.$", advice(model.fit(X, y), X, y))
    assert splits(model.set_params(**eval(f"dict({settings})")).fit(X, y), X, y)


@pytest.mark.parametrize(
    "model",
    [
        ensemble.AdaBoostClassifier(**FEW),
        ensemble.HistGradientBoostingClassifier(max_iter=1),
        ensemble.BaggingClassifier(LogisticRegression(solver="newton-cg"), **FEW),
        make_pipeline(StandardScaler(), LogisticRegression()),
    ],
)
def test_another_kind_of_model_is_pointed_to_one_that_is_replayed(model):
    kinds = {"DecisionTreeClassifier": DecisionTreeClassifier()}
    kinds["GradientBoostingClassifier"] = ensemble.GradientBoostingClassifier(**FEW)
    (named,) = re.findall("|".join(kinds), advice(model.fit(X, Y)).partition(". Fit")[2])
    assert splits(kinds[named].fit(X, Y))


@pytest.mark.parametrize(
    "model",
    [
        DecisionTreeClassifier(),
        DecisionTreeClassifier(class_weight="balanced"),
        ensemble.ExtraTreesClassifier(**FEW),
        ensemble.GradientBoostingClassifier(**FEW),
    ],
)
def test_row_weights_are_to_be_left_out(model):
    assert re.search("sample_weight.*it it without", advice(model.fit(X, Y, LENGTHS)))
    assert splits(model.fit(X, Y))


@pytest.mark.parametrize(
    "model",
    [
        make_pipeline(StandardScaler(), DecisionTreeClassifier()),
        GridSearchCV(DecisionTreeClassifier(), {}, cv=2),
        ensemble.RandomForestClassifier(**FEW),
        ensemble.GradientBoostingClassifier(**FEW),
    ],
)
def test_a_model_that_is_not_fitted_is_to_be_fitted(model):
    assert "Call model.fit(X, y) first" in advice(model)
    assert splits(model.fit(X, Y))


def test_our_own_estimator_is_shown_by_the_code_that_the_advice_gives():
    model = GridSearchCV(make_pipeline(CartClassifier()), {}, cv=2).fit(X, Y)
    (code,) = re.findall(r"cartapp\.show\(.*\)", advice(model))
    assert eval(code, {"cartapp": cartapp, "model": model}).tree is model.best_estimator_[-1].tree_


def test_a_target_encoder_is_to_give_way_to_one_hot_columns():
    model = make_pipeline(TargetEncoder(), DecisionTreeClassifier(max_depth=2))
    assert "with a OneHotEncoder in that place" in advice(model.fit(X.round(), Y), X.round())
    assert splits(model.set_params(targetencoder=OneHotEncoder()).fit(X.round(), Y), X.round())


def test_too_many_columns_are_to_be_selected_from():
    x, tree = np.random.default_rng(0).normal(size=(len(Y), 1001)), DecisionTreeClassifier(max_depth=1)
    assert "in a pipeline after SelectKBest(k=1000)" in advice(clone(tree).fit(x, Y), x)
    assert splits(make_pipeline(SelectKBest(k=1000), tree).fit(x, Y), x)


def test_a_model_that_miscounted_its_blanks_is_to_be_fitted_after_an_imputer():
    x, y = penguins()
    tree = DecisionTreeClassifier(random_state=0)
    with nullcontext() if counts_blanks_rightly() else pytest.raises(cc.DataError, match="SimpleImputer"):
        assert splits(tree.fit(x, y), x, y)
    assert splits(make_pipeline(SimpleImputer(), tree).fit(x, y), x, y)


@pytest.mark.parametrize(
    ("names", "message"),
    [
        ({"feature_names": ["a", "b"]}, "has 2 names, but the model has 3 features"),
        ({"feature_names": ["a", "b", "a"]}, 'holds "a"'),
        ({"feature_names": []}, "has 0 names"),
        ({"feature_names": "abc"}, "must be a list"),
        ({"class_names": ["a", "b"]}, "has 2 names, but the model has 3 classes"),
        ({"class_names": Y[::-1].unique()}, "Leave out class_names"),
        ({"tree": 1}, "Leave out tree="),
        ({"max_depth": -1}, "max_depth must be"),
    ],
)
def test_names_and_numbers_that_do_not_fit_the_model_are_refused(names, message):
    assert message in advice(DecisionTreeClassifier().fit(X, Y), **names)
