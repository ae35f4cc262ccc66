import numpy as np
import pandas as pd
import pytest

import cartcore as cc
from cartcore.stability import level_bias, resampled_wins, twins


def root_search(data, **settings):
    return cc.Trace(data, cc.Settings(max_depth=1, **settings)).visits[0].searched.search


def wins_by_name(data, **settings):
    return dict(zip(data.columns, resampled_wins(root_search(data, **settings)), strict=True))


def test_hearts_root_is_a_toss_up_between_thal_and_cp():
    wins = wins_by_name(cc.load_example("heart"))
    assert set(sorted(wins, key=wins.get)[-2:]) == {"thal", "cp"}
    assert min(wins["thal"], wins["cp"]) > 30
    assert sum(wins.values()) == pytest.approx(100)


def test_wins_are_those_of_fitting_each_resample():
    data, random = cc.load_example("penguins"), np.random.default_rng(0)
    samples = (data.take(np.sort(random.choice(len(data), len(data)))) for _ in range(100))
    roots = [cc.fit(sample, cc.Settings(max_depth=1)).nodes[0].split.rule.feature for sample in samples]
    assert wins_by_name(data) == pytest.approx({name: roots.count(name) for name in data.columns}, abs=1)


def test_features_that_tie_share_their_wins_and_are_twins():
    data = cc.load_example("iris")
    wins = wins_by_name(data)
    assert wins["petal_length"] == pytest.approx(wins["petal_width"], abs=12)
    (twin,) = twins(root_search(data))
    assert (data.features[twin.column].name, twin.agreement) == ("petal_width", 1)


def test_a_close_second_that_divides_the_rows_otherwise_is_no_twin():
    assert twins(root_search(cc.load_example("heart"))) == []


@pytest.mark.parametrize(("effect", "is_biased"), [(0, True), (5, False)])
def test_a_feature_that_wins_only_through_its_many_levels_is_found_out(effect, is_biased):
    random = np.random.default_rng(0)
    artist, year = random.integers(150, size=600), random.normal(size=600)
    y = 0.4 * year + effect * (artist % 2) + random.normal(size=600)
    frame = pd.DataFrame({"artist": [f"band {each}" for each in artist], "year": year, "y": y})
    search = root_search(cc.Dataset.from_frame(frame, "y", ["artist", "year"]))
    assert search.winner() == 0
    assert (level_bias(search) is not None) == is_biased
