import numpy as np
import pytest

import cartcore as cc
from cartcore.unseen import cross_validated_outcome, outcome_on

from .samples import dataset, noisy


@pytest.mark.parametrize("criterion", ["gini", "squared_error"])
@pytest.mark.parametrize("position", [2, -1])
def test_the_unseen_error_is_the_one_that_prune_shows(criterion, position):
    data = noisy(criterion, 80)
    path = cc.pruning_path(cc.fit(data, cc.Settings(criterion, max_depth=3)))
    model = cross_validated_outcome(path[position], data, cc.Groups(path[position].tree, data), 1).model
    error = 1 - model.accuracy if data.classes else model.rmse**2
    assert error == pytest.approx(cc.cross_validate(path, data).errors[position])


def test_groups_found_in_noise_do_not_hold_up():
    random = np.random.default_rng(0)
    data = dataset(random.choice(["a", "b"], 200).tolist(), x=random.normal(size=200))
    path = cc.pruning_path(cc.fit(data, cc.Settings(min_samples_leaf=5)))
    groups = cc.Groups(path.tree, data)
    seen, unseen = outcome_on(data, groups, 5), cross_validated_outcome(path[0], data, groups, 5)
    assert (seen.finds_the_class, unseen.finds_the_class) == (True, False)
    assert unseen.chosen.row_share == pytest.approx(seen.chosen.row_share, abs=0.06)
