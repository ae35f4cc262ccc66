import math
from contextlib import suppress

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import cartcore as cc
from cartcore.homework import Slip, check_answer, in_other_tools

EIGHT, TENNIS, PRICE = map(cc.load_example, ("eight-points", "play-tennis", "price"))


@pytest.mark.parametrize(
    "text",
    ["X2 <= 2.0", "x2≤2", "X2 < 2.1", "X2 >= 2.1", "X2 > 1,9", "2.0 >= X2", "is X2 at most 2?", '"X2" =< 2'],
)
def test_a_threshold_however_it_is_written(text):
    scored = cc.score_split(EIGHT, text)
    assert scored.score == pytest.approx(17 / 30)
    assert str(scored.same.rule) == "X2 ≤ 1.95"


@pytest.mark.parametrize(
    "text",
    ["Temperature = Hot", "temperature in {cool, mild}", "TEMPERATURE != hot", "temperature not in [Hot]"],
)
def test_levels_however_they_are_written(text):
    assert cc.score_split(TENNIS, text).score == pytest.approx(31 / 70)


def test_a_split_below_the_root_has_its_gain_and_rank():
    scored = cc.score_split(EIGHT, "X2 <= 2.1", where=["X1 > 2.7"])
    assert (scored.score, scored.gain, scored.rank, scored.candidates) == (0.5, 0, 6, 6)
    assert str(scored.choice.rule) == "X1 ≤ 3.45"


@pytest.mark.parametrize("missing", ["learned", "surrogate"])
def test_each_candidates_own_text_scores_the_same(missing):
    data = cc.Dataset.from_frame(cc.load_example("heart").frame, "disease", ["cp", "ca", "thal"])
    settings = cc.Settings(max_depth=1, missing=missing)
    candidates = [event for event in cc.steps(data, settings) if isinstance(event, cc.CandidateScored)]
    assert len(candidates) > 10
    for each in candidates:
        for text in (each.rule.text(True), each.rule.text(False)):
            assert cc.score_split(data, text, settings=settings).score == pytest.approx(each.score), text


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("X3 <= 2", "no column"),
        ("X1 <= 99", "one side empty"),
        ("X1 <= two", "is not one"),
        ("Class = A", "is the target"),
        ("__import__('os').getcwd()", "no comparison"),
        ("", "no split"),
    ],
)
def test_a_bad_split_names_its_cause(text, cause):
    with pytest.raises(cc.RuleError, match=cause):
        cc.score_split(EIGHT, text)


@given(
    st.lists(
        st.sampled_from([*"<=>{},'1.-e ", "X1", "Outlook", "Sunny", " in ", " or blank", "999"]), max_size=8
    )
)
def test_any_text_is_scored_or_refused(pieces):
    for data in (EIGHT, TENNIS):
        with suppress(cc.CartError):
            assert cc.score_split(data, "".join(pieces)).gain >= 0


@pytest.mark.parametrize("typed", ["17/30", "0.567", "0.566", ".57", "0,56", "56.7%"])
def test_rounded_and_truncated_answers_are_right(typed):
    assert check_answer(cc.score_split(EIGHT, "X2 <= 2"), typed).right


@pytest.mark.parametrize(
    ("data", "split", "criterion", "typed", "slip"),
    [
        (EIGHT, "X2 <= 2", "gini", "0.542", Slip.UNWEIGHTED),
        (EIGHT, "X2 <= 2", "gini", "0.625", Slip.PARENT),
        (EIGHT, "X2 <= 2", "gini", "0.058", Slip.GAIN),
        (EIGHT, "X2 <= 2", "gini", "0.64", Slip.ONE_SIDE),
        (EIGHT, "X2 <= 2", "gini", "0.433", Slip.WITHOUT_ONE_MINUS),
        (EIGHT, "X1 <= 2.7", "entropy", f"{0.5 * math.log(2):.3f}", Slip.NATURAL_LOG),
        (PRICE, "price <= 20", "squared_error", "198.09", Slip.MEAN_FOR_SUM),
        (EIGHT, "X2 <= 2", "gini", "0.9", None),
    ],
)
def test_the_likely_slip_is_named(data, split, criterion, typed, slip):
    verdict = check_answer(cc.score_split(data, split, settings=cc.Settings(criterion)), typed)
    assert (verdict.right, verdict.slip) == (False, slip)


def test_the_same_split_in_other_tools():
    def firsts(scored):
        return [view.figures[0].printed for view in in_other_tools(scored)]

    assert firsts(cc.score_split(EIGHT, "X1 <= 2.7")) == ["weighted Gini = 0.25", "gini = 0.625", "improve=3"]
    six = cc.Dataset.from_frame(pd.DataFrame({"x": range(1, 7), "y": [1, 2, 3, 10, 11, 15]}), "y")
    assert firsts(cc.score_split(six, "x <= 3.5")) == [
        "RSS after = 16",
        "squared_error = 27.667",
        "improve=0.9036",
    ]
