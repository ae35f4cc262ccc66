import numpy as np
import pytest

import cartcore as cc
from cartcore.homework import score_split
from cartcore.homework.leaders import leaders, search_rows


def root_leaders(data, settings):
    return leaders(search_rows(data, np.arange(len(data)), settings))


def test_the_choice_comes_first_and_its_tie_next():
    first, second, third = root_leaders(cc.load_example("iris"), cc.Settings())[:3]
    assert (first.candidate.rule.threshold, second.candidate.rule.threshold) == (2.45, 0.8)
    assert (first.rank, second.rank, third.rank) == (1, 1, 3)


@pytest.mark.parametrize("settings", [cc.Settings(), cc.Settings(min_samples_leaf=140, max_depth=0)])
def test_ranks_agree_with_scoring_each_split_alone(settings):
    data = cc.load_example("heart")
    found = root_leaders(data, settings)
    assert len({leader.candidate.rule for leader in found}) == len(found) > 3
    for leader in found:
        scored = score_split(data, leader.candidate.rule, settings=settings)
        assert scored.allowed
        assert leader.rank == scored.rank
    assert found[0].candidate == scored.choice


def test_one_row_has_no_leaders():
    assert leaders(search_rows(cc.load_example("iris"), np.array([3]), cc.Settings())) == []
