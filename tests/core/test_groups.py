"""Groups, against pandas' own grouping and SciPy's intervals."""

import numpy as np
import pytest
from scipy import stats

import cartcore as cc

from .samples import dataset, noisy

# 29 of the 88 rows at x = 0 say Yes, 1 of the 100 at x = 1, and 6 of the 8 at x = 2.
CHURN = dataset(
    ["Yes"] * 29 + ["No"] * 59 + ["Yes"] + ["No"] * 99 + ["Yes"] * 6 + ["No"] * 2,
    x=[0] * 88 + [1] * 100 + [2] * 8,
)


@pytest.mark.parametrize("class_weight", [None, "balanced"])
def test_groups_go_by_the_real_rate_of_the_rarest_class(class_weight):
    table = cc.groups(cc.fit(CHURN, cc.Settings(class_weight=class_weight)), CHURN)
    assert list(table) == ["group", "rule", "rows", "rate", "low", "high", "lift", "share"]
    assert table.iloc[:, :3].to_numpy().tolist() == [
        [1, "x > 1.5", 8],
        [2, "x ≤ 0.5", 88],
        [3, "0.5 < x ≤ 1.5", 100],
    ]
    assert table["rate"].tolist() == pytest.approx([6 / 8, 29 / 88, 1 / 100])
    assert table["lift"].tolist() == pytest.approx((table["rate"] * 196 / 36).tolist())
    assert table["share"].tolist() == pytest.approx([6 / 36, 29 / 36, 1 / 36])
    wilson = [stats.binomtest(*each).proportion_ci(method="wilson") for each in ((6, 8), (29, 88), (1, 100))]
    assert table[["low", "high"]].to_numpy() == pytest.approx(np.array(wilson))


@pytest.mark.parametrize("criterion", ["squared_error", "absolute_error"])
def test_a_number_goes_by_its_mean_with_students_interval(criterion):
    data = noisy(criterion, 90, blanks=0.1, levels=4)
    tree = cc.fit(data, cc.Settings(criterion, max_depth=5))
    by_leaf = data.frame["y"].groupby(cc.evaluate(tree, data).leaves).agg(["size", "mean", "sem"])
    by_leaf = by_leaf.sort_values(["mean", "size"], ascending=False)
    table, reach = cc.groups(tree, data), stats.t.ppf(0.975, by_leaf["size"] - 1) * by_leaf["sem"].to_numpy()
    assert {1, 2, 6} <= set(table["rows"].clip(upper=6))
    assert table[["rows", "mean"]].to_numpy() == pytest.approx(by_leaf[["size", "mean"]].to_numpy())
    assert (table["high"] - table["mean"]).to_numpy() == pytest.approx(reach, rel=2e-4, nan_ok=True)


def test_values_below_zero_have_no_lift_or_share():
    data = dataset([-3.5, -2.5, 4.5, 5.5], "regression", x=[1, 1, 2, 2])
    table = cc.groups(cc.fit(data), data)
    assert table["mean"].tolist() == [5, -3]
    assert table[["lift", "share"]].isna().all(axis=None)


def test_other_rows_are_counted_in_the_same_groups():
    groups = cc.Groups(cc.fit(CHURN), CHURN, of="No")
    other = dataset(["No", "Yes", "Yes", "No"], x=[1, 1, 2, 2])
    assert groups.tally_of(other).rows.tolist() == [2, 0, 2]
    assert groups.tally_of(other).top(2) == (2, 0.5, 0.5, 1, 0.5)
    assert cc.groups(groups.tree, other)["rows"].tolist() == [2, 2, 0]


def test_a_class_may_be_named_as_text_and_a_wrong_one_is_refused():
    data = dataset([False, False, True], x=[1, 2, 3])
    assert cc.groups(cc.fit(data), data, of="False")["rows"].tolist() == [2, 1]
    with pytest.raises(cc.DataError, match=r'no class "yes"\. It has "No", "Yes"'):
        cc.groups(cc.fit(CHURN), CHURN, of="yes")


def test_predictions_carry_their_group():
    groups = cc.Groups(cc.fit(CHURN), CHURN)
    frame = cc.predict_file(groups.tree, b"id,x\na,1\nb,2\nc,0\n", groups=groups).frame
    assert frame["group"].tolist() == [3, 1, 2]
    assert frame["group's rate of Yes"].tolist() == pytest.approx([1 / 100, 6 / 8, 29 / 88])
    with pytest.raises(cc.CartError, match="the same tree"):
        cc.predict_file(cc.fit(CHURN), b"x\n1\n", groups=groups)
