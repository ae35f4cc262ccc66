from dataclasses import replace
from itertools import combinations

import numpy as np
import plotly.graph_objects as go
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cartcore as cc
from cartapp.display.figures.base import plain
from cartapp.display.figures.tree_layout import NODE_WIDTH, lay_out
from cartapp.display.figures.tree_shapes import title_size
from cartapp.display.words import tables
from cartapp.display.words.vocabulary import short_rule
from cartapp.features.grow.story import GrowStory
from cartapp.player.frame_cache import FrameCache, Request
from cartcore.catalog import EXAMPLES
from tests.app.frames import figure_of, text_of, unpacked
from tests.app.tables import dataset_from, problems


def story_of(name, **changes):
    return GrowStory(cc.Trace(cc.load_example(name), replace(EXAMPLES[name].settings, **changes)))


def story_from(columns, **chosen):
    return GrowStory(cc.Trace(dataset_from(columns), cc.Settings(**chosen)))


def walk(story, move):
    steps = [0]
    while (step := story.moves(steps[-1])[move]) != steps[-1]:
        steps.append(step)
    return steps


def sentences(story):
    return [text_of(story.frame(step)["sentence"]) for step in range(len(story))]


def body(story, step, panel):
    return text_of(story.frame(step)["panels"][panel]["body"])


def test_a_candidate_is_told_and_worked_in_exact_fractions():
    story = story_of("eight-points")
    assert (
        sentences(story)[1] == "Try X1 ≤ 1.65. Weighted Gini is 0.5714, a gain of 0.05357. It takes the lead."
    )
    assert "1−(3/7)^2−(2/7)^2−(2/7)^2=32/49≈0.6531" in body(story, 1, "arithmetic")
    assert "1/8·0+7/8·32/49=4/7≈0.5714" in body(story, 1, "arithmetic")
    assert "0.625 − 0.25" in body(story, 4, "impurity")


def test_long_class_names_can_be_told_apart_in_their_leaves():
    story = story_from({"x": [1, 2], "y": ["Iris-versicolor", "Iris-virginica"]})
    titles = [story.picture.finished_look(node).title for node in story.tree.nodes[1:]]
    assert titles == [("Iris-versicolor",), ("Iris-virginica",)]


def test_a_title_of_wide_letters_is_set_smaller():
    assert title_size("Predict healthy") == 13
    assert title_size("Predict WOMEN_ONLY") < 11


def test_a_cut_on_a_long_name_is_labelled_with_its_whole_condition():
    story = story_from({"bill_length_mm": [1, 2, 3, None], "y": list("abba")})
    split = next(step for step, text in enumerate(sentences(story)) if text.startswith("Split on"))
    assert text_of(story.frame(split)["panels"]["rows"]["marks"][-1]["body"]) == "≤ 1.5 or blank"


def test_thousands_of_rows_are_written_alike_in_boxes_and_bars():
    story = story_of("titanic")
    assert story.words.node_foot(story.tree.nodes[0].summary) == "2,207 rows · Gini 0.437"
    bars = figure_of(story.frame(walk(story, "next-2")[1])["panels"]["rows"])["data"]
    assert "1,366 died" in bars[0]["text"]


def test_ties_barred_candidates_and_blanks_are_put_in_words():
    assert any("ties with annual_income_k ≤ 97.5" in each for each in sentences(story_of("loan-default")))
    assert "so it is barred" in sentences(story_of("eight-points", min_samples_leaf=2))[1]
    blanks = story_from({"x": [1, 2, 3, 4, None, None], "y": list("aaaabb")})
    assert any(
        each.startswith("Split on x is blank: 2 rows to yes and 4 to no") for each in sentences(blanks)
    )


def test_a_split_that_changes_no_prediction_is_explained():
    story = story_from({"x": range(1, 7), "y": [0, 0, 0, 1, 0, 0]}, max_depth=1)
    assert any("Both sides predict 0, yet Gini falls" in each for each in sentences(story))


def test_the_ranking_shows_only_what_has_been_tried():
    story = story_of("eight-points")
    assert "2.7" not in body(story, 3, "ranking")
    assert body(story, 4, "ranking").startswith("★ X1 ≤ 2.7")


def test_surrogates_list_the_rows_they_place():
    columns = {"x": [1, 2, 3, 4, 5, 6, 7, 8, None], "z": [1, 2, 3, 6, 4, 7, 8, 9, 1], "y": list("aaaabbbba")}
    story = story_from(columns, missing="surrogate", max_depth=1)
    assert "1. z ≤ 3.5" + "7/8 = 88%" + "9" in body(story, story.trace.visits[0].closed, "arithmetic")


def test_only_marks_and_text_change_within_a_scene():
    story = story_of("heart")
    first, second = (story.frame(step)["panels"] for step in (3, 30))
    for name in ("tree", "rows", "curve"):
        assert first[name]["figure"].key == second[name]["figure"].key
        assert first[name]["marks"] != second[name]["marks"]


def test_coarser_details_visit_each_features_best_and_each_outcome():
    story = story_of("heart")
    trace = story.trace
    chosen = trace[trace.visits[0].chosen]
    visited = {trace[step].rule for step in walk(story, "next-1")[1:14]}
    assert visited == {chosen.rule, *(each.rule for each in chosen.runners_up)}
    assert walk(story, "next-2")[1:] == sorted(visit.closed for visit in trace.visits.values())
    assert "candidates on age, the best is" in text_of(
        story.frame(walk(story, "next-1")[1])["skim"]["sentence"]
    )


@pytest.mark.parametrize("move", ["0", "1", "2", "feature", "node"])
def test_back_undoes_next(move):
    story = story_of("penguins", max_depth=2)
    steps = walk(story, f"next-{move}")
    assert steps[-1] == len(story) - 1
    assert [story.moves(step)[f"back-{move}"] for step in steps[1:]] == steps[:-1]


@pytest.mark.parametrize("name", ["eight-points", "play-tennis", "price", "hitters", "sine", "ten-points"])
def test_figures_are_valid_plotly(name):
    story = story_of(name, min_samples_leaf=2)
    steps = 1, story.trace.visits[0].closed, len(story) - 1
    panels = [panel for step in steps for panel in story.frame(step)["panels"].values() if "figure" in panel]
    assert len(panels) >= 8
    for panel in panels:
        assert go.Figure(figure_of(panel)).data


@pytest.mark.parametrize("name", EXAMPLES)
def test_every_example_plays_to_its_end(name):
    story = story_of(name)
    steps = walk(story, "next-1")[:30] + walk(story, "next-2")[-10:]
    frames = unpacked(FrameCache(story).recording(steps))["frames"]
    assert "The tree is finished" in text_of(frames[str(len(story) - 1)]["sentence"])


@settings(max_examples=60)
@given(problems(), st.sampled_from(["midpoint", "observed"]), st.sampled_from([None, 3]))
def test_any_small_table_has_a_frame_for_every_step(problem, thresholds, leaves):
    data, chosen = problem
    story = GrowStory(cc.Trace(data, replace(chosen, thresholds=thresholds, max_leaf_nodes=leaves)))
    frames = unpacked(FrameCache(story).recording(range(len(story))))["frames"].values()
    slots = {slot.name for column in story.columns for slot in column.slots}
    assert all(frame["panels"].keys() == slots for frame in frames)


def test_nodes_never_overlap():
    layout = lay_out(cc.fit(cc.load_example("heart")))
    pairs = combinations(zip(layout.x, layout.y, strict=True), 2)
    assert min(abs(a[0] - b[0]) for a, b in pairs if a[1] == b[1]) > NODE_WIDTH


def test_what_is_sent_does_not_grow_with_the_rows():
    def sent(rows):
        random = np.random.default_rng(0)
        columns = {name: random.normal(size=rows) for name in "abc"} | {"y": random.integers(2, size=rows)}
        return len(FrameCache(story_from(columns, max_depth=1)).recording(range(20)))

    assert sent(100_000) < 1.2 * sent(5_000)


def test_a_reel_follows_queued_moves_and_skips_what_is_held():
    story = story_of("heart")
    end = story.moves(story.moves(5)["next-node"])["next-feature"]
    frames = unpacked(FrameCache(story).answer(Request(5, ("next-node", "next-feature"), held=(0, 10))))[
        "frames"
    ]
    assert str(end) in frames
    assert not frames.keys() & {str(step) for step in range(10)}


def test_plotly_cannot_act_on_users_text():
    assert not set(plain('<a href="x">%{y}</a> $x$ var(--cs-text)')) & set("<>%$(")


def test_a_long_subset_shows_its_first_levels_and_counts_the_rest():
    rule = cc.Subset("town", tuple(f"town {number}" for number in range(300)))
    assert short_rule(rule, 34) == "town in {town 0, town 1 +298}"


@pytest.mark.parametrize("most", [5, 20_000])
def test_the_table_of_candidates_holds_the_best_in_the_order_tried(monkeypatch, most):
    monkeypatch.setattr(tables, "MOST_CANDIDATES", most)
    trace = story_of("heart").trace
    scores = {at + 1: trace[at].score for at in range(1, trace.visits[0].chosen)}
    table = tables.candidate_table(trace, 0)
    assert table["Step"].tolist() == sorted(sorted(scores, key=scores.get)[:most])
    assert table.query("Note == 'chosen'")["Split"].tolist() == ["thal = normal"]
