from fractions import Fraction
from functools import cache
from hashlib import sha256

import pytest

from cartcore.errors import CartError
from cartcore.homework import ExerciseRecipe, deal_exercise, deal_set

from .oracle import Oracle

# The task, the number of splits, and a digest of the twelve tables of seed 7. Links and keys rely on these.
PINNED = {
    ("classification", 2): "4bcc0e8b0f0ab47d",
    ("classification", 3): "3def81f33d8d0524",
    ("classification", 4): "72788c3edd74027f",
    ("regression", 2): "aa9e7244c8de356d",
    ("regression", 3): "bbb1a54f2d5b4fe1",
    ("regression", 4): "668373501da5bb0d",
}


@cache
def twelve(task, splits):
    return deal_set(12, 7, task, splits)


def text_of(exercises):
    return "".join(each.frame.to_csv(index=False, lineterminator="\n") for each in exercises)


def oracle_of(exercise, task):
    *features, target = exercise.frame.columns
    y = exercise.frame[target].tolist()
    columns = {name: exercise.frame[name].tolist() for name in features}
    criterion = "gini" if task == "classification" else "squared_error"
    return Oracle(columns, y, criterion, dict.fromkeys(y, Fraction(1)), True)


def searches(oracle, rows):
    """Each impure node's rows and its candidates, best first, as the oracle alone grows the tree."""
    if oracle.cost(rows):
        candidates = [sides for name in oracle.columns for sides in oracle.partitions(name, rows)]
        candidates.sort(key=oracle.gain, reverse=True)
        yield rows, candidates
        for side in candidates[0]:
            yield from searches(oracle, side)


@pytest.mark.parametrize(("task", "splits"), PINNED)
def test_a_seed_gives_the_same_tables_in_every_release(task, splits):
    assert sha256(text_of(twelve(task, splits)).encode()).hexdigest()[:16] == PINNED[task, splits]


@pytest.mark.parametrize(("task", "splits"), PINNED)
def test_all_have_the_same_splits_and_work_and_a_clear_winner_at_each_node(task, splits):
    sizes, row_visits = set(), []
    for exercise in twelve(task, splits):
        oracle, trace = oracle_of(exercise, task), exercise.trace
        found = dict(searches(oracle, frozenset(range(len(exercise.frame)))))
        assert len(found) == splits
        for rows, (best, second, *_) in found.items():
            assert oracle.gain(second) <= oracle.gain(best) * Fraction(4, 5)
            assert oracle.gain(best) - oracle.gain(second) >= oracle.cost(rows) / 20
        asked = {frozenset(trace.rows(n.id).tolist()): n.split.rule for n in trace.tree.nodes if n.split}
        assert (trace.tree.task, asked.keys()) == (task, found.keys())
        assert all(set(oracle.sides(rule, rows)) == found[rows][0] for rows, rule in asked.items())
        assert {rule.feature for rule in asked.values()} == set(oracle.columns)
        sizes.add((len(exercise.frame), sum(map(len, found.values()))))
        row_visits.append(sum(len(rows) * len(candidates) for rows, candidates in found.items()))
    assert len(sizes) == 1
    assert max(row_visits) <= 1.25 * min(row_visits)


@pytest.mark.parametrize("splits", [2, 3, 4])
def test_the_means_of_a_regression_are_round(splits):
    for exercise in twelve("regression", splits):
        oracle = oracle_of(exercise, "regression")
        for rows, candidates in searches(oracle, frozenset(range(len(exercise.frame)))):
            assert oracle.prediction(rows).denominator == 1
            assert all(
                10 % oracle.prediction(side).denominator == 0 for sides in candidates for side in sides
            )


@pytest.mark.parametrize("task", ["classification", "regression"])
def test_no_two_of_a_large_class_have_the_same_questions(task):
    exercises = deal_set(120, 7, task)
    questions = {tuple(n.split and str(n.split.rule) for n in e.trace.tree.preorder()) for e in exercises}
    assert len(questions) == len(exercises) == 120
    assert text_of(exercises[:12]) == text_of(twelve(task, 2)) != text_of(deal_set(12, 8, task))
    assert deal_exercise(task, exercises[-1].recipe).frame.equals(exercises[-1].frame)


@pytest.mark.parametrize(
    ("request_", "said"),
    [
        ({"students": 0}, "number of students"),
        ({"students": 10**9}, "from 1 to 999"),
        ({"students": 2.5}, "whole number"),
        ({"seed": -1}, "seed"),
        ({"splits": 1}, "from 2 to 4"),
        ({"splits": 5}, "from 2 to 4"),
        ({"task": "ranking"}, "classification or regression"),
    ],
)
def test_an_impossible_request_is_refused(request_, said):
    with pytest.raises(CartError, match=said):
        deal_set(**{"students": 3, "seed": 1, **request_})


def test_a_recipe_out_of_range_is_refused():
    with pytest.raises(CartError, match="seed must be"):
        ExerciseRecipe(2, 10_000)
