"""Where floating point could give a wrong tree: extreme values, large nodes, dates, printed thresholds."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import cartcore as cc

from .samples import dataset, noisy, root_choice, rules_of

pytestmark = pytest.mark.filterwarnings("error")


def check_two_rows_are_parted(x, read):
    tree = cc.fit(dataset([0, 1], x=x))
    printed = read(tree.nodes[0].split.rule.printed)
    assert x[0] <= printed < x[1]
    assert tree.predict(pd.DataFrame({"x": [*x, printed]})).tolist() == [0, 1, 0]


@given(st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=2, max_size=2, unique=True))
def test_any_two_numbers_are_parted_as_printed(pair):
    lower, upper = sorted(pair)
    check_two_rows_are_parted([lower, upper], float)
    check_two_rows_are_parted([lower, float(np.nextafter(lower, upper))], float)


@pytest.mark.parametrize(
    ("x", "printed"),
    [
        ([1 / 3, 2 / 3], "0.5"),
        ([0.1 + 0.7, 1], "0.9"),
        ([0, 2 / 3], "0.33333"),
        ([1_700_000_000, 1_700_000_060], "1700000030"),
        ([1.6e308, 1.7e308], "1.65e+308"),
        ([1, np.nextafter(1, 2)], "1"),
        ([-1, 1], "0"),
    ],
)
def test_printed_thresholds_are_short(x, printed):
    assert rules_of(cc.fit(dataset([0, 1], x=x))) == [f"x ≤ {printed}"]


@pytest.mark.parametrize(
    ("moments", "printed"),
    [
        (["2024-01-01", "2024-01-02"], "2024-01-01"),
        (["1900-01-01", "1900-01-11"], "1900-01-06"),
        (["2024-01-01 10:00", "2024-01-01 10:01"], "2024-01-01 10:00"),
        (["2024-01-01 10:00:01", "2024-01-01 10:00:05"], "2024-01-01 10:00:03"),
        (["2024-01-01 10:00:00.000001", "2024-01-01 10:00:00.000002"], "2024-01-01 10:00:00.000001"),
    ],
)
def test_dates_are_parted_and_printed_as_dates(moments, printed):
    x = pd.to_datetime(moments)
    assert rules_of(cc.fit(dataset([0, 1], x=x))) == [f"x ≤ {printed}"]
    check_two_rows_are_parted(x, pd.Timestamp)


def test_printed_splits_and_surrogates_divide_their_nodes_as_the_real_ones_do():
    x = np.random.default_rng(0).normal(1, 0.002, (3, 300)).cumsum(axis=0)
    blank = np.isnan(noisy("gini", 300, blanks=0.4).columns["a"].values)
    data = dataset(x[2] - x[0], "regression", a=x[0], b=x[1], c=np.where(blank, np.nan, x[2]))
    trace = cc.Trace(data, cc.Settings(missing="surrogate"))
    for node in (node for node in trace.tree.nodes if node.split):
        for rule in (each.rule for each in (node.split, *node.split.surrogates)):
            values = data.columns[rule.feature].values[trace.rows(node.id)]
            assert (values <= float(rule.printed)).tolist() == (values <= rule.threshold).tolist()


def test_zero_and_minus_zero_are_one_value():
    assert cc.fit(dataset([0, 1], x=[-0.0, 0.0])).nodes[0].stop == cc.Stop.IDENTICAL_ROWS


def test_one_odd_row_among_half_a_million_is_found():
    x = np.arange(500_000)
    assert rules_of(cc.fit(dataset(x == 249_000, x=x))) == ["x ≤ 249000.5", "x ≤ 248999.5"]


@pytest.mark.parametrize("criterion", ["gini", "entropy"])
def test_weighted_sums_over_many_rows_stay_within_the_tie_tolerance(criterion):
    rows = np.arange(200_000)
    data = dataset(np.random.default_rng(0).integers(5, size=len(rows)), x=rows)
    trace = cc.Trace(data, cc.Settings(criterion, max_depth=1, class_weight="balanced"))
    scan = trace.scan(0, 0)
    for index in (0, len(scan) // 2, len(scan) - 1):
        direct = sum(side.cost for side in trace.sides(scan.rule(index), rows))
        assert abs(scan.costs[index] - direct) < scan.tolerance / 4


def test_a_wild_outlier_leaves_the_rest_of_the_score_exact():
    assert root_choice(dataset([1, 2, 3, 1e9], "regression", x=range(4))).score == pytest.approx(2)


def test_equal_targets_are_pure_and_predicted_exactly():
    (root,) = cc.fit(dataset([0.1] * 7, "regression", x=range(7))).nodes
    assert (root.stop, root.summary.value, root.summary.impurity) == (cc.Stop.PURE, 0.1, 0)


@pytest.mark.parametrize(("y", "message"), [([0, 1e200], "Scale it down"), ([0, 1e-200], "Scale it up")])
def test_targets_that_cannot_be_squared_are_refused(y, message):
    with pytest.raises(cc.DataError, match=message):
        dataset(y, "regression", x=[1, 2])
