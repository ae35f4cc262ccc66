import xml.etree.ElementTree as ET
from dataclasses import replace
from urllib.parse import parse_qs, urlencode

import numpy as np
import pytest

from cartapp.display.markup import as_html
from cartapp.features.practice.exercise import new_exercise
from cartapp.features.practice.panels import rows_by_hand
from cartapp.session.growth import Growth
from cartapp.session.links import from_query, to_query
from cartapp.session.plain import from_plain, to_plain
from cartapp.session.workspace import Choices
from cartcore.catalog import AnyRecipe
from cartcore.homework import ExerciseRecipe, deal_exercise

from ...exports.handouts import table_in


@pytest.mark.parametrize(("example", "task"), [("heart", "classification"), ("price", "regression")])
def test_a_new_exercise_keeps_the_task_and_the_splits_and_its_link_brings_it_back(example, task):
    first = replace(new_exercise(Choices.of_example(example)), recipe=ExerciseRecipe(3, 5))
    second = new_exercise(first)
    assert (second.task, len(Growth(second).trace.tree.leaves)) == (task, 4)
    assert second.recipe.seed != 5
    assert from_query(parse_qs(urlencode(to_query(second)))) == (second, [])
    assert from_plain(AnyRecipe, to_plain(second.recipe, str), {}) == second.recipe


@pytest.mark.parametrize(
    ("link", "task", "recipe"),
    [
        ("data=exercise", "classification", ExerciseRecipe(2, 0)),
        ("data=exercise-regression&splits=3&seed=41", "regression", ExerciseRecipe(3, 41)),
    ],
)
def test_what_a_stored_link_means(link, task, recipe):
    assert from_query(parse_qs(link))[0].frame.equals(deal_exercise(task, recipe).frame)


@pytest.mark.parametrize("link", ["data=exercise&size=9", "data=exercise&splits=9", "data=moons&splits=3"])
def test_a_value_that_does_not_apply_gives_a_notice(link):
    choices, notices = from_query(parse_qs(link))
    assert (choices, len(notices)) == (Choices.of_example(choices.source), 1)


def test_a_guess_lists_the_rows_of_an_exercise_but_not_of_a_long_table():
    choices = Choices.of_example("exercise-regression")
    data, heart = choices.dataset(), Choices.of_example("heart").dataset()
    listed = table_in(ET.fromstring(as_html(rows_by_hand(data, np.array([4, 1])))))
    rows = [[str(at + 1), *map(str, choices.frame.iloc[at])] for at in (1, 4)]
    assert listed == [["Row", "sun", "water", "height"], *rows]
    assert rows_by_hand(heart, np.arange(len(heart))) == ""
