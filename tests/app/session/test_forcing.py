from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import cartcore as cc
from cartapp.session import forcing, links
from cartapp.session.growth import Growth
from cartapp.session.workspace import Choices, OwnTable
from cartcore.rules import Threshold


def forced_on(choices, *edits):
    growth = Growth(choices)
    for path, rule in edits:
        node = forcing.node_at(growth.trace.tree, path)
        growth = Growth(replace(choices, forced=forcing.with_choice(growth, node, rule)))
    return growth


def awkward_choices(missing):
    random = np.random.default_rng(1)
    levels = ["a", "b", "a, b", "blank", "x or blank", "{c}", None]
    moments = pd.Timestamp("2024-01-01") + pd.to_timedelta(random.integers(0, 10**12, 21), unit="us")
    frame = pd.DataFrame(
        {
            "x <= 3": np.append(random.random(19) / 3, [np.nan] * 2),
            "is in": levels * 3,
            "when": moments,
            "y": random.choice(["p", "q", "r"], 21),
        }
    )
    own = OwnTable.read("awkward.csv", frame.to_csv(index=False).encode())
    settings = cc.Settings(max_depth=1, missing=missing)
    return Choices(own, "y", "classification", ("x <= 3", "is in", "when"), settings)


@pytest.mark.parametrize("missing", ["learned", "surrogate"])
def test_every_candidate_comes_back_from_its_text(missing):
    choices = awkward_choices(missing)
    growth = Growth(choices)
    assert [feature.kind for feature in growth.data.features] == ["number", "category", "date"]
    rules = [event.rule for event in growth.trace if isinstance(event, cc.CandidateScored)]
    assert len(rules) > 60
    for rule in rules:
        forced = forcing.with_choice(growth, 0, rule)
        back = Growth(replace(choices, forced=forced)).trace.tree.nodes[0].split.rule
        if isinstance(rule, Threshold):
            assert abs(back.threshold - rule.threshold) <= (1e-6 if rule.feature == "when" else 0)
            back = replace(back, threshold=rule.threshold)
        assert back == rule


def test_forcing_a_node_drops_the_choices_below_it_and_no_others():
    heart = Choices.of_example("heart")
    edits = [("yy", None), ("n", None), ("y", Threshold("age", 50))]
    assert forced_on(heart, *edits).choices.forced == (("n", ""), ("y", "age ≤ 50"))


def test_forcing_the_split_that_is_there_keeps_the_choices_below():
    heart = Choices.of_example("heart")
    root_rule = Growth(heart).trace.tree.nodes[0].split.rule
    assert [path for path, _ in forced_on(heart, ("y", None), ("", root_rule)).choices.forced] == ["y", ""]


def test_a_split_with_an_empty_side_is_refused():
    with pytest.raises(cc.RuleError, match="one side empty"):
        forced_on(Choices.of_example("eight-points"), ("n", Threshold("X1", 2)))


def test_choices_past_what_a_link_carries_are_refused(monkeypatch):
    monkeypatch.setattr(forcing, "MOST_FORCED", 1)
    with pytest.raises(cc.LimitError):
        forced_on(Choices.of_example("heart"), ("y", None), ("n", None))


def test_forced_splits_travel_in_a_link():
    edits = [
        ("", cc.Subset("thal", ("fixed", "normal"), (), True, True)),
        ("y", Threshold("ca", 1.5)),
        ("n", None),
    ]
    growth = forced_on(Choices.of_example("heart"), *edits)
    query = {}
    for name, text in links.to_query(growth.choices):
        query.setdefault(name, []).append(text)
    choices, notices = links.from_query(query)
    assert not notices
    assert Growth(choices).trace.tree.nodes == growth.trace.tree.nodes
    assert sum(node.forced for node in growth.trace.tree.nodes) == 3
