from collections import defaultdict
from dataclasses import replace

import pytest

import cartcore as cc
from cartapp.session.links import from_query, to_query
from cartapp.session.workspace import Choices, OwnTable
from cartcore.generators import Recipe

HEART = Choices.of_example("heart")


def opened(pairs):
    query = defaultdict(list)
    for name, text in pairs:
        query[name].append(text)
    return from_query(query)


@pytest.mark.parametrize(
    "choices",
    [
        HEART,
        replace(HEART, features=("sex", "fbs", "exang"), settings=cc.Settings()),
        replace(
            HEART,
            settings=cc.Settings("entropy", 2, 4, 3, 5, 1e-05, "balanced", False, "observed", "surrogate"),
        ),
        replace(HEART, forced=(("", "cp in {typical, atypical}"), ("y", "")), holdout=0.25, holdout_seed=3),
        HEART.with_target("chol"),
        HEART.with_target("ca").with_task("regression"),
        replace(Choices.of_example("moons"), recipe=Recipe(50, 0.35, 7)),
    ],
)
def test_a_link_restores_the_choices(choices):
    assert opened(to_query(choices)) == (choices, [])


def test_a_link_holds_only_what_differs():
    assert to_query(replace(HEART, settings=cc.Settings())) == [("data", "heart"), ("max_depth", "none")]


@pytest.mark.parametrize(
    "bad",
    [
        ("max_depth", "-1"),
        ("max_depth", "1x"),
        ("min_samples_leaf", "0"),
        ("criterion", "squared_error"),
        ("task", "regression"),
        ("target", "nothing"),
        ("feature", "disease"),
        ("size", "50"),
        ("holdout", "nan"),
        ("force", ":age <= 1000"),
        ("force", "q:leaf"),
    ],
)
def test_a_bad_value_gets_its_default_and_a_notice(bad):
    choices, notices = opened([("data", "heart"), ("thresholds", "observed"), bad])
    assert choices == replace(HEART, settings=replace(HEART.settings, thresholds="observed"))
    assert len(notices) == 1
    assert f"{bad[0]}={bad[1]}" in notices[0]


@pytest.mark.parametrize("name", ["min_impurity_decrease", "max_depth", "holdout", "holdout_seed", "noise"])
def test_a_huge_number_gets_a_notice(name):
    choices, notices = opened([("data", "moons"), (name, "9" * 400)])
    assert (choices, len(notices)) == (Choices.of_example("moons"), 1)


def test_nothing_of_an_upload_goes_into_a_link():
    query = to_query(Choices.of_table(OwnTable.read("secret.csv", b"salary,left\n1,a\n2,b\n5,a\n")))
    assert query == [("data", "own")]
    assert "cannot carry" in opened(query)[1][0]


def test_a_link_restores_the_settings_of_the_servers_own_file():
    own = Choices.of_table(OwnTable.read("given.csv", b"salary,left\n1,a\n2,b\n5,a\n"))
    changed = replace(own, settings=cc.Settings(criterion="entropy"))
    assert from_query({name: [text] for name, text in to_query(changed)}, {"own": own}) == (changed, [])
