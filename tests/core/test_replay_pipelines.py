"""A pipeline's tree is told in the columns that its author knows, and still predicts as the pipeline does."""

import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn.compose import ColumnTransformer, make_column_selector, make_column_transformer
from sklearn.decomposition import PCA
from sklearn.ensemble import GradientBoostingRegressor, RandomForestClassifier
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.feature_selection import SelectKBest
from sklearn.impute import SimpleImputer
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import (
    FunctionTransformer,
    MinMaxScaler,
    OneHotEncoder,
    OrdinalEncoder,
    RobustScaler,
    StandardScaler,
)
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import cartcore as cc
from cartcore.replay import Reason

from .models import counts_blanks_rightly

NUMBERS, TEXTS = ["tenure", "charge", "since"], ["Contract", "region", "paperless"]


def customers(seed=0, rows=120, blanks=False):
    random = np.random.default_rng(seed)
    x = pd.DataFrame(
        {
            "Contract": random.choice(["Monthly", "One year", "Two years"], rows),
            "tenure": random.integers(0, 60, rows),
            "region": random.choice(list("abcdefgh"), rows, p=[0.2, 0.2, 0.2, 0.2, 0.1, 0.04, 0.03, 0.03]),
            "charge": random.uniform(20, 120, rows).round(2),
            "paperless": random.choice(["No", "Yes"], rows),
            "since": 1.7e9 + random.integers(0, 900, rows),
        }
    )
    risk = 3 * x["Contract"].eq("Monthly") + x["region"].isin(["a", "c"]) - x["tenure"] / 30
    y = pd.Series(np.where(risk + random.normal(0, 0.7, rows) > 0.7, "left", "stayed"), name="churn")
    return (x.mask(random.random(x.shape) < 0.1) if blanks else x), y


def pipeline(numbers, texts, *later, **options):
    parts = ColumnTransformer([("num", numbers, [1, 3, 5]), ("cat", texts, [0, 2, 4])])
    return make_pipeline(parts, *later, DecisionTreeClassifier(**{"random_state": 0} | options))


def rules(trace):
    return [str(node.split.rule) for node in trace.tree.preorder() if node.split]


def names(trace):
    return [feature.name for feature in trace.data.features]


def random_pipeline(seed):
    random = np.random.default_rng(seed)

    def pick(*choices):
        return choices[random.integers(len(choices))]

    x, y = customers(seed, pick(40, 120), blanks=pick(False, True))
    scaler = pick(StandardScaler(), MinMaxScaler(), RobustScaler(), "passthrough")
    filler = SimpleImputer(strategy=pick("mean", "median", "constant"))
    encoder = pick(
        OneHotEncoder(
            sparse_output=False, drop=pick(None, "first", "if_binary"), min_frequency=pick(None, 6)
        ),
        OrdinalEncoder(),
    )
    numbers = [make_pipeline(filler, scaler), make_pipeline(scaler, filler)]
    texts = [make_pipeline(SimpleImputer(strategy=pick("most_frequent", "constant")), encoder)]
    if counts_blanks_rightly():
        numbers, texts = [*numbers, scaler], [*texts, encoder]
    model = pipeline(
        pick(*numbers),
        pick(*texts),
        pick("passthrough", StandardScaler()),
        max_features=pick(None, None, 3),
        min_samples_leaf=pick(1, 1, 4),
        max_leaf_nodes=pick(None, None, 6),
        ccp_alpha=pick(0, 0, 0.01),
        class_weight=pick(None, "balanced"),
    )
    return model.set_output(transform=pick("default", "pandas")).fit(x, y), x, y


def test_any_pipeline_of_scalers_encoders_and_imputers_is_undone_and_predicts_as_before():
    for seed in range(40):
        model, x, y = random_pipeline(seed)
        trace = cc.replay(model, x, y)
        assert names(trace) == NUMBERS + TEXTS, seed
        # Each column is shuffled by itself, and the numbers moved off the thresholds, so these rows are new.
        new = x.apply(lambda column: np.random.default_rng(len(column.name)).permutation(column))
        new = pd.concat([x, new.assign(tenure=new["tenure"] + 0.1, charge=new["charge"] + 0.001)])
        new["since"] += np.repeat([0, 0.1], len(x))
        assert np.allclose(trace.tree.predict_proba(new), model.predict_proba(new)), seed


@pytest.mark.parametrize("frame", [lambda x: x, pl.from_pandas], ids=["pandas", "polars"])
def test_a_scaled_column_has_its_own_units_and_yes_means_yes(frame):
    x, y = customers()
    x["since"] -= 1.7e9  # so that float32 holds it without a scaler
    unscaled = rules(cc.replay(pipeline("passthrough", OneHotEncoder(), max_depth=2).fit(x, y), x, y))
    x, y = frame(x), frame(y)
    search = GridSearchCV(
        pipeline(StandardScaler(), OneHotEncoder()), {"decisiontreeclassifier__max_depth": [2]}, cv=2
    )
    trace = cc.replay(search.fit(x, y), x, y)
    root = trace.tree.nodes[0]
    assert (str(root.split.rule), trace.tree.target) == ("Contract = Monthly", "churn")
    assert trace.tree.nodes[root.children[0]].summary.rows == (x["Contract"] == "Monthly").sum()
    assert rules(trace) == unscaled
    assert any(" ≤ " in rule for rule in rules(trace))
    assert trace.data.notes == ("The search's best model: max_depth=2.",)


def test_a_subset_that_one_hot_columns_cannot_ask_about_is_named_but_the_other_side_of_ours_is_not():
    x = pd.DataFrame({"grade": list("aaabbccdd")})
    model = make_pipeline(OneHotEncoder(), DecisionTreeClassifier(random_state=0)).fit(
        x, y := [1] * 5 + [0] * 4
    )
    trace = cc.replay(model, x, y)
    assert rules(trace) == ["grade = a", "grade = b"]
    assert {node: (str(each.ours.rule), each.reasons) for node, each in trace.differences.items()} == {
        0: ("grade in {a, b}", (Reason.ONE_HOT,))
    }
    x, y = x[:5], [1, 1, 1, 0, 0]
    traces = [
        cc.replay(model.set_params(decisiontreeclassifier__random_state=seed).fit(x, y), x, y)
        for seed in range(4)
    ]
    assert {(*rules(trace), *trace.differences) for trace in traces} == {("grade = a",), ("grade = b",)}


def test_filled_blanks_are_shown_as_filled_and_the_notes_say_so():
    x, y = customers(blanks=True)
    model = pipeline(make_pipeline(SimpleImputer(strategy="median"), StandardScaler()), OneHotEncoder())
    data = cc.replay(model.fit(x, y), x, y).data
    assert data.frame["tenure"].tolist() == x["tenure"].fillna(x["tenure"].median()).tolist()
    assert data.frame["Contract"].tolist() == x["Contract"].fillna("blank").tolist()
    assert data.notes == ("The pipeline filled the blanks of tenure, charge, since.",)


@pytest.mark.parametrize(
    ("parts", "expected"),
    [
        ([(PCA(1), ["tenure", "charge"]), (OneHotEncoder(), [0])], ["pca__pca0", "Contract"]),
        ([(FunctionTransformer(np.log1p), ["tenure"])], ["functiontransformer__tenure"]),
        ([(FunctionTransformer(np.negative), ["tenure"])], ["functiontransformer__tenure"]),
        ([(MinMaxScaler(), ["tenure"]), (RobustScaler(), slice(1, 2))], ["tenure", "robustscaler__tenure"]),
        ([(MinMaxScaler(), make_column_selector(dtype_include="number"))], NUMBERS),
        ([(CountVectorizer(max_features=1, stop_words=["yes"]), "paperless")], ["countvectorizer__no"]),
    ],
)
def test_a_column_that_cannot_be_undone_has_the_pipelines_name(parts, expected):
    x, y = customers()
    model = make_pipeline(make_column_transformer(*parts), DecisionTreeClassifier(max_depth=2)).fit(x, y)
    trace = cc.replay(model, x, y)
    assert names(trace) == expected
    assert trace.tree.predict(trace.data.frame).tolist() == model.predict(x).tolist()
    made = [name for name in expected if "__" in name]
    assert trace.data.notes == tuple(f"These columns are as the pipeline made them: {name}." for name in made)


@pytest.mark.filterwarnings("error")
def test_selected_columns_keep_their_names_and_the_rest_of_a_transformer_passes_through():
    x, y = customers()
    parts = make_column_transformer((OneHotEncoder(), TEXTS), remainder="passthrough")
    model = make_pipeline(parts, SelectKBest(k=4), DecisionTreeClassifier(max_depth=3)).fit(x, y)
    trace = cc.replay(model, x[x.columns[::-1]].assign(extra=1), y)
    assert names(trace) == ["Contract", "tenure"]
    assert trace.tree.predict(x).tolist() == model.predict(x).tolist()


def test_a_step_that_writes_into_its_input_leaves_x_as_it_was():
    x, y = customers()
    x = x[NUMBERS[:2]].to_numpy(float)
    model = make_pipeline(StandardScaler(copy=False), DecisionTreeClassifier(max_depth=1)).fit(x.copy(), y)
    given = x.copy()
    assert cc.replay(model, given, y).data.frame[["x0", "x1"]].to_numpy().tolist() == x.tolist()
    assert given.tolist() == x.tolist()


def test_an_ensemble_at_the_end_of_a_pipeline_is_undone_too():
    x, y = customers()
    parts = ColumnTransformer([("num", StandardScaler(), NUMBERS), ("cat", OneHotEncoder(), TEXTS)])
    for ensemble, target in (
        (RandomForestClassifier(3, random_state=0), y),
        (GradientBoostingRegressor(n_estimators=3), y.eq("left") * 1.0),
    ):
        model = make_pipeline(parts, ensemble).fit(x, target)
        trace = cc.replay(model, x, target, tree=2)
        member = np.ravel(ensemble.estimators_)[2]
        got = trace.tree.predict_proba(x) if trace.tree.classes else trace.tree.predict(x)
        wanted = (member.predict_proba if trace.tree.classes else member.predict)(parts.transform(x))
        assert names(trace) == NUMBERS + TEXTS
        assert np.allclose(got[trace.data.source_rows], wanted[trace.data.source_rows])


def test_feature_names_may_be_those_of_x_or_of_the_pipelines_output():
    x, y = customers()
    x, y = x[NUMBERS[:2]].to_numpy(), y.eq("left") * 1.0
    scaled = make_pipeline(StandardScaler(), DecisionTreeRegressor(max_depth=1)).fit(x, y)
    assert rules(cc.replay(scaled, x, y, feature_names=["months", "cost"])) == rules(
        cc.replay(DecisionTreeRegressor(max_depth=1).fit(x, y), x, y, feature_names=["months", "cost"])
    )
    reduced = make_pipeline(PCA(1), DecisionTreeRegressor(max_depth=1)).fit(x, y)
    assert names(cc.replay(reduced, x, y, feature_names=["size"])) == ["size"]
    swapped = make_pipeline(make_column_transformer(("passthrough", [1, 0])), DecisionTreeRegressor()).fit(
        x, y
    )
    with pytest.raises(cc.SettingsError, match="either order"):
        cc.replay(swapped, x, y, feature_names=["months", "cost"])
