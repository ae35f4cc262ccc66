import math
from contextlib import suppress

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.tree import DecisionTreeClassifier

import cartcore as cc
from cartcore.homework import Slip, by_level, check_answer, in_other_tools, two_way

EIGHT, TENNIS, PRICE, NINE = map(cc.load_example, ("eight-points", "play-tennis", "price", "nine-points"))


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
        ("X1 <= two", "is not a number"),
        ("Class = A", "is the target"),
        ("__import__('os').getcwd()", "no comparison"),
        ("", "no split"),
        ("Gain(X3)", 'no column "X3" to split on.*only one value'),
        ("X1 2.7", "no comparison"),
        ("Class", "is the target"),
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


@pytest.mark.parametrize("typed", ["17/30", "0.567", ".57", "0,57", "56.7%"])
def test_rounded_answers_are_right(typed):
    assert check_answer(cc.score_split(EIGHT, "X2 <= 2"), typed).right


@pytest.mark.parametrize(
    ("typed", "doubt"),
    [("0.48", "one side"), ("0.4", "cut short"), ("0.488", "cut short"), ("0.49", "before")],
)
def test_a_truncation_or_a_number_that_a_slip_also_gives_gets_no_tick(typed, doubt):
    scored = cc.score_split(NINE, "a2 = T")
    verdict = check_answer(scored, typed)
    assert (verdict.right, verdict.slip) == (False, Slip.TOO_FEW_DIGITS)
    assert doubt in verdict.sentence
    assert check_answer(scored, "0.489").right


@pytest.mark.parametrize("text", ["a1", "A1 ", "a1 = True", "a1 = no", "a1 = 1"])
def test_a_yes_or_no_feature_however_it_is_written(text):
    assert cc.score_split(NINE, text).score == pytest.approx(31 / 90)


@pytest.mark.parametrize(
    ("text", "yes_rows"),
    [("size <= M", [0, 1]), ("size < m", [0]), ("size > M", [2, 3]), ("size >= M", [1, 2, 3])],
)
def test_an_ordered_category_is_cut_at_a_level(text, yes_rows):
    sizes = ["S", "M", "L", "XL"]
    frame = pd.DataFrame({"size": pd.Categorical(sizes, sizes, ordered=True), "y": list("aabb")})
    scored = cc.score_split(cc.Dataset.from_frame(frame, "y", ["size"]), text)
    assert scored.yes.rows.tolist() == yes_rows
    assert scored.same is not None


def test_a_split_takes_numbers_as_a_table_does():
    text = b'rate,pay,y\n5%,900,a\n12%,"1,100",a\n20%,"1,400.5",b\n80%,"2,000",b\n'
    data = cc.Dataset.from_frame(cc.read_table(text).frame, "y")
    assert cc.score_split(data, "rate <= 15%").rule.threshold == 15
    assert cc.score_split(data, "pay <= 1,250").rule.threshold == 1250
    wide = cc.Dataset.from_frame(pd.DataFrame({"x": [0.5, 2, 900, 2000], "y": list("aabb")}), "y")
    with pytest.raises(cc.RuleError, match=r"could be 1\.25 or 1250"):
        cc.score_split(wide, "x <= 1,250")


@pytest.mark.parametrize(
    ("feature", "gain", "ratio"),
    [
        ("Outlook", 0.2467, 0.1564),
        ("Humidity", 0.1518, 0.1518),
        ("Wind", 0.0481, 0.0488),
        ("Temperature", 0.0292, 0.0188),
    ],
)
def test_one_branch_for_each_level(feature, gain, ratio):
    levels = by_level(cc.score_split(TENNIS, feature))
    assert (levels.information_gain, levels.gain_ratio) == pytest.approx((gain, ratio), abs=5e-5)


def test_a_books_figure_for_outlook_is_explained():
    scored = cc.score_split(TENNIS, "Outlook")
    assert by_level(scored).measured["gini"].score == pytest.approx(12 / 35)
    assert scored.score == pytest.approx(5 / 14)
    sentence = check_answer(scored, "0.246").sentence
    assert "ID3's information gain is 0.2467" in sentence
    assert sentence.endswith("CART splits in two, which gives 0.226.")


@pytest.mark.parametrize(
    ("yes_side", "scores"), [((300, 100), (3 / 8, 0.8113, 1 / 4)), ((200, 400), (1 / 3, 0.6887, 1 / 4))]
)
def test_one_split_under_every_measure(yes_side, scores):
    x = [int(row >= count) for count in yes_side for row in range(400)]
    data = cc.Dataset.from_frame(pd.DataFrame({"x": x, "y": ["a"] * 400 + ["b"] * 400}), "y")
    found = two_way(cc.score_split(data, "x"))
    assert [found[name].score for name in ("gini", "entropy", "misclassification")] == pytest.approx(
        scores, abs=5e-5
    )


@pytest.mark.parametrize("missing", ["learned", "surrogate"])
@pytest.mark.parametrize("criterion", ["gini", "entropy", "misclassification"])
def test_the_trees_own_measure_is_the_builders_score(criterion, missing):
    settings = cc.Settings(criterion, missing=missing, class_weight="balanced")
    scored = cc.score_split(cc.load_example("heart"), "thal", settings=settings)
    assert two_way(scored)[criterion].score == pytest.approx(scored.score)
    assert len(in_other_tools(scored)) == 3


@pytest.mark.parametrize("missing", ["learned", "surrogate"])
@pytest.mark.parametrize(
    ("name", "target", "feature", "settings", "printed"),  # as rpart 4.1.27 prints them
    [
        ("heart", "disease", "thal", {}, 41.081696),
        ("heart", "disease", "thal", {"criterion": "entropy"}, 43.339023),
        ("heart", "disease", "thal", {"class_weight": {"ill": 2}}, 52.704069),
        ("heart", "oldpeak", "thal", {}, 0.11825172),
        ("penguins", "species", "flipper_length_mm", {}, 114.04630),
    ],
)
def test_rpart_leaves_blanks_out_of_its_score(name, target, feature, settings, printed, missing):
    data = cc.Dataset.from_frame(cc.load_example(name).frame, target, [feature])
    scored = cc.score_split(data, feature, settings=cc.Settings(missing=missing, **settings))
    assert in_other_tools(scored)[2].figures[0].value == pytest.approx(printed)


@pytest.mark.parametrize("missing", ["learned", "surrogate"])
def test_scikit_learn_sends_blanks_to_the_better_side(missing):
    frame = cc.load_example("heart").frame
    model = DecisionTreeClassifier(max_depth=1).fit(frame[["ca"]], frame.disease)
    scored = cc.score_split(cc.load_example("heart"), "ca", settings=cc.Settings(missing=missing))
    assert [each.value for each in in_other_tools(scored)[1].figures] == pytest.approx(model.tree_.impurity)


@pytest.mark.parametrize(
    ("data", "split", "criterion", "typed", "slip"),
    [
        (EIGHT, "X2 <= 2", "gini", "0.542", Slip.UNWEIGHTED),
        (EIGHT, "X2 <= 2", "gini", "0.625", Slip.PARENT),
        (EIGHT, "X2 <= 2", "gini", "0.64", Slip.ONE_SIDE),
        (EIGHT, "X2 <= 2", "gini", "0.433", Slip.WITHOUT_ONE_MINUS),
        (EIGHT, "X1 <= 2.7", "entropy", f"{0.5 * math.log(2):.3f}", Slip.NATURAL_LOG),
        (PRICE, "price <= 20", "squared_error", "198.09", Slip.MEAN_FOR_SUM),
        (EIGHT, "X2 <= 2", "gini", "0.518", Slip.SWAPPED_WEIGHTS),
        (TENNIS, "Humidity = High", "gini", "0.788", Slip.OTHER_MEASURE),
        (TENNIS, "Outlook = Overcast", "entropy", "0.247", Slip.BRANCH_FOR_EACH_LEVEL),
        (TENNIS, "Wind = Weak", "misclassification", "9/14", Slip.WITHOUT_ONE_MINUS),
        (EIGHT, "X1 <= 2.7", "gini", "0.4", Slip.TOO_FEW_DIGITS),
        (
            TENNIS,
            "Outlook = Overcast",
            "gini",
            "0.5",
            Slip.PARENT,
        ),  # one side's Gini is 0.5, but that is rarer
        (EIGHT, "X2 <= 2", "gini", "0.1", None),  # the gain is 0.058
        (EIGHT, "X2 <= 2", "gini", "0.9", None),
    ],
)
def test_the_likely_slip_is_named(data, split, criterion, typed, slip):
    verdict = check_answer(cc.score_split(data, split, settings=cc.Settings(criterion)), typed)
    assert (verdict.right, verdict.slip) == (False, slip)


SIX = cc.Dataset.from_frame(
    pd.DataFrame({"x": [0, 0, 1, 1, 1, 1], "c": 5, "y": list("aaaabb")}), "y", ["x", "c"]
)


@pytest.mark.parametrize(
    ("data", "split", "criterion", "typed", "said"),
    [
        (EIGHT, "X2 <= 2", "gini", "0.058", "Right: the gain is 0.05833."),
        (EIGHT, "X1 <= 2.7", "gini", "3/8", "Right: the gain is 0.375."),
        (TENNIS, "Wind", "entropy", "0.048", "Right: the information gain is 0.04813."),
        (
            TENNIS,
            "Wind",
            "gini",
            "0.048",
            "Right: the information gain is 0.04813. This tree is grown by Gini",
        ),
        (TENNIS, "Humidity", "gini", "0.151", "along the way: the information gain is 0.1518."),
        (TENNIS, "Humidity = High", "entropy", "0.151", "along the way: the information gain is 0.1518."),
        (TENNIS, "Gain(Outlook)", "gini", "0.246", "along the way: ID3's information gain is 0.2467."),
        (TENNIS, "gain(S, Temperature) =", "entropy", "0.029", "Right: ID3's information gain is 0.02922."),
        (TENNIS, "GainRatio(Outlook)", "entropy", "0.156", "Right: C4.5's gain ratio is 0.1564."),
        (SIX, "x", "entropy", "0.2513", "along the way: the information gain is 0.2516."),
    ],
)
def test_a_right_gain_is_ticked_as_a_gain(data, split, criterion, typed, said):
    verdict = check_answer(cc.score_split(data, split, settings=cc.Settings(criterion)), typed)
    assert verdict.right
    assert said in verdict.sentence


def test_a_gain_that_rounding_cannot_explain_gets_no_tick():
    verdict = check_answer(cc.score_split(SIX, "x", settings=cc.Settings("entropy")), "0.2526")
    assert (verdict.right, verdict.slip) == (False, Slip.ROUNDED_EARLY)


@pytest.mark.parametrize("text", ["c", "c = 5", "c <= 5", "Gain(c)"])
def test_a_constant_column_is_named_as_the_cause(text):
    with pytest.raises(cc.RuleError, match='have the same "c"'):
        cc.score_split(SIX, text)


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
