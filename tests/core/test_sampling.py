import numpy as np
import pytest

import cartcore as cc
from cartcore.sampling import deal_folds

from .samples import dataset

UNEVEN = dataset(["a"] * 80 + ["b"] * 19 + ["c"], x=range(100))


def test_a_hold_out_parts_the_rows_in_proportion():
    train, held = cc.hold_out(UNEVEN, 0.25, seed=1)
    assert sorted([*train.source_rows, *held.source_rows]) == list(range(100))
    assert np.bincount(held.y, minlength=3).tolist() == [20, 5, 0]
    assert held.columns["x"].values.tolist() == held.source_rows.tolist()


@pytest.mark.parametrize(("share", "size"), [(0.001, 1), (0.999, 97)])
def test_neither_side_is_empty_and_every_class_stays_in_training(share, size):
    train, held = cc.hold_out(UNEVEN, share)
    assert (len(held), set(train.y)) == (size, {0, 1, 2})


def test_the_seed_decides():
    data = dataset(range(50), "regression", x=range(50))
    for draw in (lambda seed: cc.hold_out(data, 0.2, seed)[1].y, lambda seed: deal_folds(data, 5, seed)):
        assert draw(1).tolist() == draw(1).tolist() != draw(2).tolist()


def test_folds_are_even_overall_and_in_each_class():
    fold = deal_folds(UNEVEN, 7, seed=0)
    for rows in (fold, fold[UNEVEN.y == 0], fold[UNEVEN.y == 1]):
        assert np.ptp(np.bincount(rows, minlength=7)) <= 1


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: cc.hold_out(UNEVEN, 25), "below 1"),
        (lambda: cc.hold_out(UNEVEN, seed=-1), "seed"),
        (lambda: cc.hold_out(dataset(["a", "b"], x=[1, 2])), "too few rows"),
        (lambda: deal_folds(UNEVEN, 1, 0), "folds"),
        (lambda: deal_folds(dataset([1], "regression", x=[1]), 5, 0), "at least 2 rows"),
    ],
)
def test_bad_input_is_refused(call, message):
    with pytest.raises(cc.CartError, match=message):
        call()
