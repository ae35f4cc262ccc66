"""What the player says of a replayed scikit-learn tree."""

import numpy as np
import pandas as pd
import pytest
from sklearn.ensemble import GradientBoostingClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import cartcore as cc
from cartapp.features.grow.story import GrowStory
from cartcore.export import candidates_csv
from tests.app.frames import fills_every_panel, labels_of, sentence
from tests.core.models import random_case

IRIS = cc.load_example("iris").frame
X, Y = IRIS.iloc[:, :-1].set_axis(["a", "b", "length", "width"], axis=1), IRIS.iloc[:, -1]
STUMP = DecisionTreeClassifier(max_depth=1, random_state=0).fit(X, Y)
STEPS = np.arange(8.0)[:, None]
HALVES = [0, 0, 0, 0, 1, 1, 1, 1]


@pytest.mark.parametrize(
    ("model", "x", "y", "said"),
    [
        (STUMP, X, Y, "width ≤ 0.8: 50 rows to yes and 100 to no. It ties with length ≤ 2.45, at 0.3333."),
        (DecisionTreeClassifier(), STEPS, HALVES, "The model took the best candidate, with a gain of 0.5."),
        (DecisionTreeClassifier(), STEPS + 1.7e9, HALVES, "too close for the model, which works in float32"),
        (DecisionTreeRegressor(splitter="random"), STEPS, STEPS[:, 0] ** 4, "one random threshold"),
        (
            DecisionTreeClassifier(max_features=1, max_depth=1),
            X[["length", "b"]],
            Y,
            "but the model draws 1 of the 2 features",
        ),
        (
            DecisionTreeClassifier(ccp_alpha=0.6),
            STEPS,
            HALVES,
            "x0 ≤ 3.5 would gain 0.5, but the model pruned this branch (ccp_alpha=0.6), so this is a leaf.",
        ),
    ],
)
def test_the_player_says_why_the_model_did_what_it_did(model, x, y, said):
    trace = cc.replay(model.set_params(random_state=0).fit(x, y), x, y)
    assert said in sentence(GrowStory(trace), trace.visits[0].closed)


@pytest.mark.parametrize("seed", range(12))
def test_every_step_of_a_replay_is_shown_and_nothing_is_called_the_users_choice(seed):
    trace = cc.replay(*random_case(seed), max_depth=2)
    story = GrowStory(trace)
    for visit in trace.visits.values():
        for step in filter(None, (visit.chosen, visit.closed)):
            assert "you" not in sentence(story, step).lower()
    assert "✎" not in "".join(labels_of(story.frame(len(trace) - 1)["panels"]["tree"]))
    assert story.ending.unseen() is None
    assert len(trace) > 200 or fills_every_panel(story)


def test_a_replay_of_the_top_does_not_blame_a_limit_of_the_model():
    model = DecisionTreeClassifier(random_state=0).fit(X, Y)
    trace = cc.replay(model, X, Y, max_depth=1)
    assert sentence(GrowStory(trace), len(trace) - 1).startswith("The replay ends at depth 1")


def test_the_table_of_candidates_marks_the_models_split():
    lines = "".join(candidates_csv(cc.replay(STUMP, X, Y))).splitlines()
    assert [line.split(",")[4] for line in lines if line.endswith("True")] == ["width ≤ 0.8"]


def test_the_player_says_what_one_hot_columns_cannot_ask_and_knows_our_split_from_its_other_side():
    x, y = pd.DataFrame({"grade": list("aaabbccdd")}), [1] * 5 + [0] * 4
    model = make_pipeline(OneHotEncoder(), DecisionTreeClassifier(random_state=0))
    trace = cc.replay(model.fit(x, y), x, y)
    assert "none of the model's one-hot columns asks that" in sentence(
        GrowStory(trace), trace.visits[0].chosen
    )
    x, y, said = x[:5], [1, 1, 1, 0, 0], set()
    for seed in range(4):
        trace = cc.replay(model.set_params(decisiontreeclassifier__random_state=seed).fit(x, y), x, y)
        said.add(sentence(GrowStory(trace), trace.visits[0].chosen).rpartition(". ")[2])
    assert said == {"The model agrees.", "It is our best split in other words."}


def test_a_boosted_classifiers_leaf_gives_the_mean_residual_and_then_the_models_step():
    trace = cc.replay(GradientBoostingClassifier(n_estimators=1).fit(STEPS, HALVES), STEPS, HALVES)
    last = sentence(GrowStory(trace), trace.visits[2].closed)
    assert last.endswith("It predicts 0.5. The model replaces that with a step of 2.")  # 0.5 / (0.5 × 0.5)
