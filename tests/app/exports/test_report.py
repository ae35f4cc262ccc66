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
