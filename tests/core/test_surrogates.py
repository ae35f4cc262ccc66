import numpy as np
import pandas as pd
import pytest

import cartcore as cc
from cartcore.rules import BY_DEFAULT, BY_RULE

from .samples import dataset, noisy, root_choice

STUMP = cc.Settings(max_depth=1, missing="surrogate")
_ = None
ROWS = dataset(
    list("aaaaabbbb" + "bba"),
    x=[1, 2, 3, 4, 5, 6, 7, 8, 9, _, _, _],
    mirror=[90, 80, 70, 60, 50, 40, 30, 20, 55, 44, _, _],
    colour=[*"ppppqqqqp", "p", "q", _],
    noise=[1, 2, 1, 2, 1, 2, 1, 1, _, 1, 1, 1],
)


def test_surrogates_are_ranked_and_must_beat_the_larger_side():
    split = cc.fit(ROWS, STUMP).nodes[0].split
    found = [(str(each.rule), each.flipped, each.agreed, each.asked) for each in split.surrogates]
    assert str(split.rule) == "x ≤ 5.5"
    # Row 9 is blank in x, yet as in rpart its 44 bounds the cut: 42, not the 45 between 40 and 50.
    assert found == [("mirror ≤ 42", True, 8, 9), ("colour = p", False, 7, 9)]
    assert [each.adjusted_agreement for each in split.surrogates] == [3 / 4, 2 / 4]


def test_a_blank_takes_the_first_surrogate_it_can_answer_then_the_larger_side():
    left, decided_by = cc.fit(ROWS, STUMP).nodes[0].split.route(ROWS.columns, np.arange(8, 12))
    assert decided_by.tolist() == [BY_RULE, 1, 2, BY_DEFAULT]
    assert left.tolist() == [False, True, False, True]


def test_a_split_earns_only_what_it_gains_on_rows_with_a_value():
    assert root_choice(ROWS, missing="surrogate").gain == pytest.approx(40 / 81 * 9 / 12)


def test_prediction_does_without_a_surrogates_column():
    assert cc.fit(ROWS, STUMP).predict(pd.DataFrame({"x": [_, _], "colour": ["q", _]})).tolist() == ["b", "a"]


def test_at_most_five_are_kept_in_column_order():
    split = cc.fit(dataset([0, 0, 1, 1], **{name: [1, 2, 3, 4] for name in "abcdefgh"}), STUMP).nodes[0].split
    assert [each.rule.feature for each in split.surrogates] == list("bcdef")


def test_every_threshold_surrogate_is_the_best_there_is():
    data = noisy("squared_error", 80, blanks=0.2)
    trace, checked = cc.Trace(data, cc.Settings(missing="surrogate", max_depth=4)), 0
    for node in (node for node in trace.tree.nodes if node.split):
        rule = node.split.rule
        table = data.frame.iloc[trace.rows(node.id)].dropna(subset=rule.feature)
        yes, expected = table[rule.feature] <= rule.threshold, {}
        for name in set(data.columns) - {rule.feature}:
            x = table[name].dropna()
            cuts = [x <= value for value in x if 2 <= (x <= value).sum() <= len(x) - 2]
            agreed = max(((side == yes[x.index]).sum() for cut in cuts for side in (cut, ~cut)), default=0)
            if agreed > max(yes.sum(), (~yes).sum()):
                expected[name] = agreed
        assert {each.rule.feature: each.agreed for each in node.split.surrogates} == expected
        checked += len(expected)
    assert checked > 3
