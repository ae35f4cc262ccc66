import numpy as np
import pytest
from sklearn.ensemble import RandomForestClassifier

import cartcore as cc
from cartcore.forest import add_trees, empty_forest

from .samples import dataset, noisy

SHALLOW = cc.Settings(max_depth=3)


def test_importance_is_the_sum_of_its_splits():
    result = cc.importance(cc.fit(cc.load_example("eight-points")))
    assert result.features == ("X1", "X2")
    assert result.splits == (((0, pytest.approx(0.375)), (2, pytest.approx(0.25))), ())
    assert result.decreases == pytest.approx([0.625, 0])
    assert result.shares.tolist() == [1, 0]


def test_without_a_split_nothing_is_important():
    data = dataset([1, 1, 1], "regression", x=[1, 2, 3])
    forest = cc.grow_forest(data, trees=2)
    assert cc.importance(cc.fit(data)).shares.tolist() == forest.shares.tolist() == [0]
    assert forest.root_wins.tolist() == [0]


def test_a_forest_agrees_with_scikit_learns_up_to_chance():
    data = noisy("gini", 300)
    theirs = RandomForestClassifier(100, max_depth=3, max_features=2, random_state=0)
    theirs.fit(data.frame[["a", "b", "c"]], data.y)
    decreases = np.mean([tree.tree_.compute_feature_importances(normalize=False) for tree in theirs], axis=0)
    assert cc.grow_forest(data, SHALLOW, 100, 2).decreases == pytest.approx(decreases, abs=0.02)


def test_the_root_is_won_among_the_features_drawn():
    x = np.arange(40)
    forest = cc.grow_forest(dataset(x < 20, a=x % 3, signal=x, b=x % 7, c=x % 2), trees=30)
    assert (forest.trees, forest.features_per_split) == (30, 2)
    assert (forest.root_wins.sum(), forest.root_draws.sum()) == (30, 60)
    assert 0 < forest.root_wins[1] == forest.root_draws[1] < 30


def test_the_seed_decides_and_progress_rises_to_one():
    data, shares = noisy("squared_error", 50), []
    first, again, other = (cc.grow_forest(data, SHALLOW, 3, seed=seed).decreases for seed in (1, 1, 2))
    assert first.tolist() == again.tolist() != other.tolist()
    cc.grow_forest(data, SHALLOW, 3, progress=shares.append)
    assert (shares, shares[-1]) == (sorted(shares), 1)


@pytest.mark.parametrize("arguments", [{"trees": 0}, {"features_per_split": 4}, {"features_per_split": 0}])
def test_bad_arguments_are_refused(arguments):
    with pytest.raises(cc.SettingsError, match=next(iter(arguments))):
        cc.grow_forest(noisy("gini", 20), **arguments)


@pytest.mark.parametrize("example", ["heart", "auto-mpg"])
def test_a_member_is_the_same_alone_in_any_group_and_stepped_through(example):
    data = cc.load_example(example)
    forest = cc.grow_forest(data, trees=4, seed=3)
    in_groups = add_trees(add_trees(empty_forest(data, seed=3), 1), 3)
    assert [tree.to_dict() for tree in in_groups.members] == [tree.to_dict() for tree in forest.members]
    trace = forest.trace(2)
    assert trace.tree.to_dict() == forest.members[2].to_dict()
    assert trace.data.source_rows.tolist() == data.source_rows[forest.rows(2)].tolist()
    for node, visit in trace.visits.items():
        if visit.searched:
            assert trace.drawn(node).sum() == forest.features_per_split
            assert not visit.searched.search.counts[~trace.drawn(node)].any()


@pytest.mark.parametrize("criterion", ["gini", "squared_error"])
def test_votes_and_out_of_bag_errors_can_be_recounted(criterion):
    data = noisy(criterion, 40)
    forest, frame = cc.grow_forest(data, trees=5), data.frame
    votes, truth = np.array([tree.predict(frame) for tree in forest.members]), frame[data.target].to_numpy()

    def verdict(cast):
        return max(data.classes, key=list(cast).count) if data.classes else cast.mean()

    assert forest.predict(frame).tolist() == pytest.approx([verdict(cast) for cast in votes.T])
    left_out = np.array([~np.isin(np.arange(40), forest.rows(tree)) for tree in range(5)])
    for size, error in enumerate(forest.errors, start=1):
        judged = np.flatnonzero(left_out[:size].any(axis=0))
        said = np.array([verdict(votes[:size, row][left_out[:size, row]]) for row in judged])
        wrong = (
            np.mean(said != truth[judged]) if data.classes else np.mean((said - truth[judged]) ** 2) ** 0.5
        )
        assert error == pytest.approx(wrong)
