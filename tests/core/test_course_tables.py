"""Tables of counts, ordered categories and misclassification error, with textbooks' values."""

import numpy as np
import pandas as pd
import pytest

import cartcore as cc
from cartcore.sampling import deal_folds

from .oracle import Oracle
from .samples import CRITERIA, dataset, noisy, root_candidates, task_of
from .test_search import check_candidates, exact_weights

SIZES = ["S", "M", "L", "XL"]
# Tan, Steinbach and Kumar: A, B and C, and the rows of each class.
COUNTED = {"TTT": (5, 0), "FTT": (0, 20), "TFT": (20, 0), "FFT": (0, 5), "FTF": (25, 0), "FFF": (0, 25)}
LINES = pd.DataFrame(
    [(*key, label, n) for key, both in COUNTED.items() for label, n in zip("+-", both, strict=True)],
    columns=["A", "B", "C", "Class", "Count"],
)


@pytest.mark.parametrize(
    ("criterion", "scores"), [("misclassification", [1 / 4, 2 / 5, 1 / 2]), ("gini", [1 / 3, 12 / 25, 1 / 2])]
)
def test_a_table_of_counts_gives_the_books_scores(criterion, scores):
    data = cc.Dataset.from_frame(LINES, counts="Count")
    assert (len(data), data.target, list(data.columns)) == (100, "Class", ["A", "B", "C"])
    assert [each.score for each in root_candidates(data, criterion=criterion)] == pytest.approx(scores)


def test_error_cannot_tell_the_two_splits_of_400_and_400_apart():
    lines = {"one": list("llrrl"), "two": list("lllrr"), "y": list("abbaa"), "n": [200, 100, 300, 100, 100]}
    data = cc.Dataset.from_frame(pd.DataFrame(lines), "y", counts="n")
    scores = {name: [each.score for each in root_candidates(data, criterion=name)] for name in CRITERIA[:3]}
    assert scores["misclassification"] == [1 / 4, 1 / 4]
    assert scores["gini"] == pytest.approx([3 / 8, 1 / 3])
    assert scores["entropy"] == pytest.approx([0.8113, 0.6887], abs=5e-5)


def test_hold_outs_and_folds_divide_the_people_and_rows_know_their_lines():
    data = cc.Dataset.from_frame(LINES, "Class", counts="Count")
    assert np.bincount(data.source_rows, minlength=len(LINES)).tolist() == LINES["Count"].tolist()
    training, held_out = cc.hold_out(data, 0.25)
    assert (len(training), len(held_out)) == (75, 25)
    assert set(training.source_rows) & set(held_out.source_rows)
    assert np.bincount(deal_folds(data, 10, 0)).tolist() == [10] * 10


def test_a_plain_column_of_counts_is_used_unless_the_caller_says_not():
    assert len(cc.Dataset.from_frame(LINES)) == 100
    plain = cc.Dataset.from_frame(LINES, "Class", counts="")
    assert (len(plain), list(plain.columns), plain.notes) == (12, ["A", "B", "C", "Count"], ())


def test_a_blank_target_is_counted_in_people():
    frame = pd.DataFrame({"x": [1, 2, 3], "y": ["a", None, "b"], "n": [2, 7, 1]})
    data = cc.Dataset.from_frame(frame, "y", ["x"], counts="n")
    assert (data.notes, data.source_rows.tolist()) == (('Left out 7 rows with a blank "y".',), [0, 0, 2])


@pytest.mark.parametrize(
    ("counts", "message"),
    [
        ([1, -2], "holds -2 in row 2"),
        ([1.5, 2], "holds 1.5 in row 1"),
        ([1, None], "is blank in row 2"),
        (["1", "many"], '"many", which is not a number'),
        ([0, 0], "Every count"),
        ([600_000, 600_000], "limit of 1,000,000 rows"),
        ([1e308, np.inf], "limit of 1,000,000 rows"),
    ],
)
def test_bad_counts_are_refused(counts, message):
    with pytest.raises(cc.CartError, match=message):
        cc.Dataset.from_frame(pd.DataFrame({"x": [1, 5], "y": ["a", "b"], "n": counts}), "y", counts="n")


@pytest.mark.parametrize("given", [{"target": "Count"}, {"features": ["A", "Count"]}])
def test_the_counts_have_no_other_use(given):
    with pytest.raises(cc.DataError, match="holds the counts"):
        cc.Dataset.from_frame(LINES, counts="Count", **given)


def sizes(values):
    return pd.Categorical(values, SIZES, ordered=True)


def test_an_ordered_category_has_only_its_cuts():
    data = dataset([0, 1, 0, 1], size=sizes(SIZES))
    assert [each.rule.levels for each in root_candidates(data)] == [("S",), ("S", "M"), ("S", "M", "L")]
    assert data.frame["size"].dtype.ordered


def test_a_level_that_the_node_lacks_follows_the_order():
    data = dataset([0, 1, 1], size=sizes(["S", "XL", "XL"]))
    tree = cc.fit(data)
    assert tree.predict(pd.DataFrame({"size": SIZES})).tolist() == [0, 0, 1, 1]
    forced = cc.fit(data, forced={"": cc.Subset("size", ("S", "M"))})
    assert forced.nodes[0].split == tree.nodes[0].split


@pytest.mark.parametrize("missing", ["learned", "surrogate"])
@pytest.mark.parametrize("criterion", CRITERIA)
def test_an_ordered_category_grows_as_its_positions_do(criterion, missing):
    data = noisy(criterion, 80, blanks=0.1, levels=7)
    frame, settings = data.frame, cc.Settings(criterion, missing=missing)
    ordered = frame.assign(kind=frame["kind"].cat.as_ordered())
    numbered = frame.assign(kind=data.columns["kind"].values)
    sets = [cc.Dataset.from_frame(each, "y", ["kind"], data.task) for each in (ordered, numbered)]
    one, other = ([node.summary for node in cc.fit(each, settings).nodes] for each in sets)
    assert one == other
    column, y = [None if pd.isna(level) else level for level in frame["kind"]], data.y.astype(int).tolist()
    oracle = Oracle({"kind": column}, y, criterion, exact_weights(y, None), missing == "learned")
    whole = dataset(y, task_of(criterion), kind=ordered["kind"].array)
    candidates = root_candidates(whole, criterion=criterion, missing=missing)
    check_candidates(oracle, frozenset(range(80)), candidates, 1)


def test_an_ordered_surrogate_is_a_cut():
    size = sizes(["XL", "XL", "L", "S", "S", "M", "M", "M"])
    data = dataset([0, 0, 0, 0, 1, 1, 1, 1], x=range(8), size=size)
    (surrogate,) = cc.fit(data, cc.Settings(missing="surrogate")).nodes[0].split.surrogates
    assert (surrogate.rule.levels, surrogate.flipped, surrogate.agreed) == (("S", "M"), True, 7)
