"""Every candidate, choice and leaf of small random trees, against the oracle."""

from collections import defaultdict
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cartcore as cc

from .oracle import Oracle
from .samples import CRITERIA, dataset, noisy, root_candidates, root_choice, task_of


@st.composite
def problems(draw, criterion):
    """Few distinct values, so that ties, repeats and blanks are common."""
    random = np.random.default_rng(draw(st.integers(0, 2**32)))
    size, spread = draw(st.integers(2, 22)), draw(st.sampled_from([2, 3, 4, 9]))
    y = [0, 1, *random.integers(spread, size=size - 2).tolist()]
    columns = {}
    for name in "abc"[: draw(st.integers(1, 3))]:
        pool = draw(st.sampled_from([[0, 1], [-1.5, 0, 0.1, 0.2, 3, 7], list("pqr"), list("pqrstuv")]))
        blanks = draw(st.sampled_from([0, 0, 0.2, 0.8]))
        columns[name] = [None if random.random() < blanks else pool[random.integers(len(pool))] for _ in y]
    weightings = [None, "balanced", {0: 0.3, 1: 7}] if task_of(criterion) == "classification" else [None]
    chosen = cc.Settings(
        criterion=criterion,
        class_weight=draw(st.sampled_from(weightings)),
        min_samples_leaf=draw(st.sampled_from([1, 1, 2, 4])),
        require_gain=draw(st.booleans()),
        missing=draw(st.sampled_from(["learned", "surrogate"])),
        thresholds=draw(st.sampled_from(["midpoint", "observed"])),
    )
    return columns, y, chosen


def exact_weights(y, class_weight):
    if class_weight == "balanced":
        return {label: Fraction(len(y), len(set(y)) * y.count(label)) for label in y}
    return {label: Fraction(str((class_weight or {}).get(label, 1))) for label in y}


def check_candidates(oracle, rows, candidates, least):
    impurity = oracle.quoted(oracle.cost(rows), rows)
    for candidate in candidates:
        left, right = sides = oracle.sides(candidate.rule, rows)
        gain = oracle.quoted(oracle.gain(sides), rows)
        assert (candidate.score, candidate.gain) == pytest.approx((impurity - gain, gain), abs=1e-9)
        assert (candidate.gain == 0) == oracle.equal(gain, 0)
        assert (candidate.left_rows, candidate.right_rows) == (len(left), len(right))
        assert candidate.allowed == (min(len(left), len(right)) >= least)


def check_coverage(oracle, rows, candidates):
    """Each partition is tried once. Above 5 levels a shortcut may skip some, but never the best."""
    for name, column in oracle.columns.items():
        tried = [frozenset(oracle.sides(each.rule, rows)) for each in candidates if each.rule.feature == name]
        assert len(tried) == len(set(tried))
        if len({column[row] for row in rows if isinstance(column[row], str)}) <= 5:
            assert set(tried) == oracle.partitions(name, rows)


def check_choice(oracle, rows, candidates, choice, node, chosen):
    partitions = [sides for name in oracle.columns for sides in oracle.partitions(name, rows)]
    gains = [oracle.gain(sides) for sides in partitions if min(map(len, sides)) >= chosen.min_samples_leaf]
    if not gains:
        assert node.stop == (cc.Stop.MIN_SAMPLES_LEAF if partitions else cc.Stop.IDENTICAL_ROWS)
        return
    best, allowed = max(gains), (each.rule for each in candidates if each.allowed)
    winners = [rule for rule in allowed if oracle.equal(oracle.gain(oracle.sides(rule, rows)), best)]
    assert (choice.rule, choice.tie_count) == (winners[0], len(winners) - 1)
    assert [tie.rule for tie in choice.ties] == winners[1:21]
    if chosen.require_gain and oracle.equal(best, 0):
        assert node.stop == cc.Stop.NO_GAIN
    else:
        assert node.split.rule == choice.rule


@pytest.mark.parametrize("criterion", CRITERIA)
@settings(max_examples=150)
@given(st.data())
def test_every_step_agrees_with_the_oracle(criterion, draws):
    columns, y, chosen = draws.draw(problems(criterion))
    oracle = Oracle(columns, y, criterion, exact_weights(y, chosen.class_weight), chosen.missing == "learned")
    data = dataset(y, task_of(criterion), **{name: pd.Series(values) for name, values in columns.items()})
    tree, candidates, choices = cc.fit(data, chosen), defaultdict(list), {}
    for event in cc.steps(data, chosen):
        if isinstance(event, cc.CandidateScored):
            candidates[event.node].append(event)
        elif isinstance(event, cc.SplitChosen):
            choices[event.node] = event
    for node, reached in tree.flow(data.columns, len(data)):
        rows = frozenset(reached.tolist())
        assert node.summary.rows == len(rows)
        assert tree.prediction(node.summary) == pytest.approx(oracle.prediction(rows), abs=1e-12)
        assert node.summary.impurity == pytest.approx(oracle.quoted(oracle.cost(rows), rows), abs=1e-10)
        assert (node.stop == cc.Stop.PURE) == (len({y[row] for row in rows}) == 1)
        if node.stop != cc.Stop.PURE:
            check_candidates(oracle, rows, candidates[node.id], chosen.min_samples_leaf)
            check_coverage(oracle, rows, candidates[node.id])
            check_choice(oracle, rows, candidates[node.id], choices.get(node.id), node, chosen)


def test_a_leaf_minimum_breaks_the_ordering_of_levels():
    data = dataset([0, 5, 5, 5, 5, 20], "regression", x=list("abbbbc"))
    assert root_choice(data, min_samples_leaf=2).rule.others == ("a", "c")


def test_absolute_deviation_breaks_the_ordering_of_levels():
    y = [0] * 9 + [4, 4, 4, 10, 10] + [0, 0, 6, 6, 6] + [10] * 9
    data = dataset(y, "regression", x=list("A" * 9 + "B" * 5 + "C" * 5 + "D" * 9))
    scores = {each.rule.levels: each.score for each in root_candidates(data, criterion="absolute_error")}
    assert min(scores[("A",)], scores[("A", "B")], scores[("D",)]) == 50
    choice = root_choice(data, criterion="absolute_error")
    assert (choice.rule.levels, choice.score) == (("A", "C"), 36)


@pytest.mark.parametrize(
    ("criterion", "classes", "least", "levels", "method", "candidates"),
    [
        ("gini", 2, 1, 5, "all", 15),
        ("gini", 2, 1, 6, "ordered", 5),
        ("squared_error", 0, 1, 30, "ordered", 29),
        ("squared_error", 0, 2, 6, "all", 31),
        ("entropy", 3, 1, 12, "all", 2047),
        ("entropy", 3, 1, 13, "heuristic", 12),
        ("absolute_error", 0, 1, 13, "heuristic", 12),
    ],
)
def test_which_subsets_are_tried(criterion, classes, least, levels, method, candidates):
    data = noisy(criterion, 300, classes=classes, levels=levels)
    scan = cc.Trace(data, cc.Settings(criterion=criterion, max_depth=1, min_samples_leaf=least)).scan(0, 3)
    assert (scan.method, len(scan)) == (method, candidates)


@pytest.mark.parametrize("missing", ["learned", "surrogate"])
@pytest.mark.parametrize("criterion", CRITERIA)
def test_cuts_of_many_levels_are_scored_as_their_rules_divide(criterion, missing):
    data = noisy(criterion, 120, blanks=0.1, levels=15)
    column = [None if pd.isna(level) else level for level in data.frame["kind"]]
    y = data.y.astype(int).tolist()
    oracle = Oracle({"kind": column}, y, criterion, exact_weights(y, None), missing == "learned")
    candidates = root_candidates(dataset(y, data.task, kind=column), criterion=criterion, missing=missing)
    assert len(candidates) == (29 if missing == "learned" else 14)
    check_candidates(oracle, frozenset(range(120)), candidates, 1)
