"""A tree is the same whether its nodes are searched one at a time, in batches, or beside other trees."""

from dataclasses import replace

import numpy as np
import pytest

import cartcore as cc
from cartcore import frontier, limits
from cartcore.builder import Builder
from cartcore.grow import grow
from cartcore.runs import Runs
from cartcore.search import Problem

from .samples import CRITERIA, noisy

CHOICES = [
    {},
    {"missing": "surrogate", "min_samples_leaf": 3},
    {"max_leaf_nodes": 12, "thresholds": "observed", "require_gain": False},
]


def untidy(criterion):
    data = noisy(criterion, 90, blanks=0.1, levels=14)
    in_order = replace(data.columns["kind"], name="size", ordered=True).take(np.arange(90)[::-1])
    return replace(data, features=(*data.features, in_order))


def grown(builder, kind):
    for _ in grow(builder, kind(builder)):
        pass
    return builder.trees()


@pytest.mark.parametrize("choices", CHOICES)
@pytest.mark.parametrize("criterion", CRITERIA)
def test_batches_give_the_nodes_that_steps_gives_to_the_last_bit(criterion, choices, monkeypatch):
    data = untidy(criterion)
    settings = cc.Settings(criterion, **choices, class_weight={0: 0.3} if data.classes and choices else None)
    (alone,) = grown(Builder(Problem(data, settings)), frontier.OneAtATime)
    assert cc.fit(data, settings).nodes == alone.nodes
    monkeypatch.setattr(frontier, "BATCH_ROWS", 25)
    assert cc.fit(data, settings).nodes == alone.nodes


@pytest.mark.parametrize("leaves", [2, 3, 7, 16, 90])
@pytest.mark.parametrize("criterion", ["gini", "squared_error"])
def test_work_done_ahead_of_its_turn_leaves_no_mark(criterion, leaves, monkeypatch):
    data, shares = untidy(criterion), []
    settings = cc.Settings(criterion, max_leaf_nodes=leaves, min_samples_leaf=2)
    monkeypatch.setattr(limits, "MAX_NODES", 2 * leaves - 1)
    trace = cc.Trace(data, settings, progress=shares.append)
    events = enumerate(cc.steps(data, settings))
    turns = [(step, event) for step, event in events if not isinstance(event, cc.CandidateScored)]
    assert [(step, trace[step]) for step, _ in turns] == turns
    assert (len(trace), max(shares)) == (turns[-1][0] + 1, 1)


def test_balanced_members_keep_their_order_though_they_grow_in_another():
    data, settings = untidy("gini"), cc.Settings(class_weight="balanced", max_depth=2)
    forest = cc.grow_forest(data, settings, trees=8)
    assert [tree.nodes for tree in forest.members] == [forest.trace(at).tree.nodes for at in range(8)]


@pytest.mark.parametrize("choices", [*CHOICES, {"class_weight": "balanced", "min_samples_leaf": 0.05}])
def test_a_member_of_a_bagged_forest_is_the_tree_of_its_rows(choices):
    data, settings = untidy("gini"), cc.Settings(**choices)
    forest = cc.grow_forest(data, settings, trees=3, features_per_split=len(data.features))
    for number, member in enumerate(forest.members):
        assert member.nodes == cc.fit(data.take(forest.rows(number)), settings).nodes


@pytest.mark.parametrize("sizes", [[1, 9, 2, 200, 1], [3000, 1, 1, 2, 3]])
def test_a_run_adds_up_as_if_it_were_alone(sizes):
    runs, random = Runs(np.array(sizes)), np.random.default_rng(0)
    cells = random.normal(size=(3, runs.cells)) * runs.spread(10.0 ** random.integers(-99, 99, len(sizes)))
    alone = np.split(cells, runs.ends[:-1], axis=1)
    assert runs.sums(cells).T.tolist() == [run.sum(axis=1).tolist() for run in alone]
    assert runs.running_sums(cells).tolist() == np.hstack([run.cumsum(axis=1) for run in alone]).tolist()


def test_a_value_at_a_midpoint_goes_as_the_printed_threshold_says():
    data = cc.load_example("iris")
    tree, frame = cc.fit(data, cc.Settings(criterion="entropy")), data.frame
    for node in (node for node in tree.nodes if node.split):
        rule = node.split.rule
        for value in np.nextafter(rule.threshold, [-np.inf, rule.threshold, np.inf]):
            columns = tree.read(frame.assign(**{rule.feature: value}))
            leaves = tree.apply(columns, len(frame))
            for leaf, rows in tree.flow(columns, len(frame)):
                assert leaf.children or (leaves[rows] == leaf.id).all()
