import random
from itertools import islice

import numpy as np
import pytest

import cartcore as cc
from cartcore.builder import Builder
from cartcore.search import batch

from .samples import CRITERIA, noisy


@pytest.mark.parametrize(
    ("settings", "forced"),
    [
        *((cc.Settings(criterion=criterion, max_depth=3), None) for criterion in CRITERIA),
        (cc.Settings(criterion="entropy", class_weight="balanced", min_samples_leaf=5), None),
        (cc.Settings(criterion="squared_error", max_leaf_nodes=6, missing="surrogate"), None),
        (cc.Settings(criterion="gini", max_depth=3), {"": cc.Threshold("c", 30), "y": None}),
    ],
)
def test_any_step_in_any_order_equals_the_generators_to_the_last_bit(settings, forced):
    data = noisy(settings.criterion, 50, blanks=0.1, levels=6)
    events, trace = list(cc.steps(data, settings, forced)), cc.Trace(data, settings, forced)
    assert len(trace) == len(events)
    for step in random.Random(0).sample(range(len(events)), len(events)):
        assert trace[step] == events[step]
        assert trace.node_at(step) == events[step].node
    assert trace.tree.nodes == cc.fit(data, settings, forced).nodes


@pytest.mark.parametrize("missing", ["learned", "surrogate"])
@pytest.mark.parametrize("criterion", CRITERIA)
def test_a_rescan_finds_the_first_scans_best_to_the_last_bit(criterion, missing):
    data = noisy(criterion, 400, blanks=0.1, levels=14)
    weights = "balanced" if data.classes else None
    trace = cc.Trace(data, cc.Settings(criterion, max_depth=3, missing=missing, class_weight=weights))
    for search in (visit.searched.search for visit in trace.visits.values() if visit.searched):
        for column in search.ranking():
            scan = trace.scan(search.node, column)
            assert (len(scan), scan.costs[scan.best()]) == (search.counts[column], search.costs[column])
            assert scan[scan.best()] == search.best_of(column)


def test_the_size_of_a_block_of_features_changes_nothing(monkeypatch):
    data = noisy("squared_error", blanks=0.1)
    whole = cc.fit(data).nodes
    monkeypatch.setattr(batch, "BLOCK_CELLS", 100)
    assert cc.fit(data).nodes == whole


def test_a_trace_is_a_sequence():
    trace = cc.Trace(cc.load_example("eight-points"))
    events = list(trace)
    assert (trace[-1], trace[np.int64(3)], trace[2:9:3]) == (events[-1], events[3], events[2:9:3])
    with pytest.raises(IndexError):
        trace[len(trace)]


def test_steps_searches_a_node_only_when_it_is_read(monkeypatch):
    searched, batch_of = [], Builder.batch
    monkeypatch.setattr(Builder, "batch", lambda self, nodes: searched.extend(nodes) or batch_of(self, nodes))
    events = cc.steps(noisy("gini"))
    assert isinstance(next(events), cc.NodeOpened)
    assert searched == []
    assert all(isinstance(event, cc.CandidateScored) for event in islice(events, 100))
    assert searched == [0]


def test_fit_makes_no_candidate_events(monkeypatch):
    monkeypatch.delattr("cartcore.unfold.CandidateScored")
    assert len(cc.fit(cc.load_example("eight-points")).leaves) == 3


def test_the_whole_trees_impurity_falls_with_each_split():
    made, after = cc.Trace(cc.load_example("eight-points")).impurity_after_each_split()
    assert (made, after.tolist()) == ([0, 2], [0.625, 0.25, 0])
    _, after = cc.Trace(cc.load_example("price"), cc.Settings(max_depth=1)).impurity_after_each_split()
    assert after == pytest.approx([25217, 3961.8])
