from hypothesis import given, settings

import cartcore as cc
from cartapp.exports.report import report_html
from tests.app.tables import dataset_from, problems

from .handouts import body_of, words_in


def report(data, chosen=None, **more):
    trace = cc.Trace(data, chosen or cc.Settings())
    return words_in(body_of(report_html(trace, trace.tree, "Title", **more)))


def test_the_report_gives_the_answer_and_tests_it_on_the_held_out_rows():
    training = dataset_from({"x": [0] * 40 + [1] * 60, "y": ["left"] * 30 + ["stayed"] * 70})
    held_out = dataset_from({"x": [0] * 10 + [1] * 30, "y": ["left"] * 6 + ["stayed"] * 32 + ["left"] * 2})
    text = report(training, held_out=held_out).replace(" ", "")
    assert "Group 1 holds 40% of the rows and 100% of those with y = left".replace(" ", "") in text
    assert "Unseen rows 25% 60% 3.0× 75% 85.0% 80.0%".replace(" ", "") in text


def test_a_long_list_is_summed_up_on_both_sides_of_the_line():
    text = report(cc.load_example("heart"), count=20)
    assert "to 20:" in text
    assert "Groups 21 to" in text
    assert "No rows were held out" in text


@settings(max_examples=25)
@given(problems())
def test_any_small_table_has_a_report_with_no_missing_figure(problem):
    assert "nan" not in report(*problem).lower().split()


def test_a_leak_and_a_failure_on_unseen_rows_are_told_above_the_groups():
    def top(text):
        return text[: text.index("The groups, highest")]

    leaking = dataset_from({"x": [0, 1] * 20, "z": range(40), "y": list("ab") * 20})
    assert "x alone gives the answer away" in top(report(leaking))
    training = dataset_from({"x": [0] * 40 + [1] * 60, "y": ["left"] * 30 + ["stayed"] * 70})
    held_out = dataset_from({"x": [0, 0, 1, 1] * 10, "y": ["left", "stayed"] * 20})
    assert "not clearly better than chance" in top(report(training, held_out=held_out))


def test_the_groups_to_act_on_are_listed_before_the_tree_gets_its_room():
    name = "The number of whole months since the policy was first sold to this customer " * 2
    data = dataset_from({name: list(range(8)) * 2, "y": [n + 0.5 for n in range(8)] * 2})
    assert "to 6:" not in report(data, count=6)
    assert "Group 6:" not in report(data, count=6)
