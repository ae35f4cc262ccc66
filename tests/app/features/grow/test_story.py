import re
from dataclasses import replace

import numpy as np
import plotly.graph_objects as go
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cartcore as cc
from cartapp.display.figures.base import plain
from cartapp.display.panel import Room, drawn_in
from cartapp.display.words import tables
from cartapp.display.words.vocabulary import short_rule
from cartapp.features.grow.moves import CANDIDATE, FEATURE, SPLIT
from cartapp.features.grow.story import GrowStory
from cartapp.features.lessons.controls import without_controls
from cartapp.player.frame_cache import FrameCache, Position, Request, fitted
from cartapp.player.screen import Screen
from cartcore.catalog import EXAMPLES
from tests.app import trees
from tests.app.frames import figure_of, fills_every_panel, frames_in, labels_of, text_of, walk, written
from tests.app.tables import dataset_from, problems


def story_of(name, **changes):
    return GrowStory(cc.Trace(cc.load_example(name), replace(EXAMPLES[name].settings, **changes)))


def story_from(columns, **chosen):
    return GrowStory(cc.Trace(dataset_from(columns), cc.Settings(**chosen)))


def on_screen(story, step, detail, **screen):
    return fitted(story.on_screen(step, detail, Screen(**screen)), story.columns, Screen(**screen))


def sentences(story):
    return [text_of(story.frame(step)["sentence"]) for step in range(len(story))]


def test_a_candidate_is_told_and_worked_in_exact_fractions():
    story = story_of("eight-points")
    assert (
        sentences(story)[1] == "Try X1 ≤ 1.65. Weighted Gini is 0.5714, a gain of 0.05357. It takes the lead."
    )
    assert "1−(3/7)^2−(2/7)^2−(2/7)^2=32/49≈0.6531" in written(story, 1, "arithmetic")
    assert "1/8·0+7/8·32/49=4/7≈0.5714" in written(story, 1, "arithmetic")
    assert "0.625−0.25=" in written(story, 4, "impurity")


def test_a_cut_on_a_long_name_is_labelled_with_its_whole_condition():
    story = story_from({"bill_length_mm": [1, 2, 3, None], "y": list("abba")})
    split = next(step for step, text in enumerate(sentences(story)) if text.startswith("Split on"))
    assert text_of(story.frame(split)["panels"]["rows"]["marks"][-1]["body"]) == "≤ 1.5 or blank"


def test_thousands_of_rows_are_written_alike_in_boxes_and_bars():
    story = story_of("titanic")
    assert story.growth.words.node_foot(story.tree.nodes[0].summary) == "2,207 rows · Gini 0.437"
    bars = figure_of(story.frame(walk(story, SPLIT)[1])["panels"]["rows"])["data"]
    assert "1,366<br>died" in bars[0]["text"]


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
    assert "2.7" not in written(story, 3, "ranking")
    assert "★ X1 ≤ 2.760.0%0.25" in written(story, 4, "ranking").replace("7 candidates on X1", "")


def test_surrogates_list_the_rows_they_place():
    columns = {"x": [1, 2, 3, 4, 5, 6, 7, 8, None], "z": [1, 2, 3, 6, 4, 7, 8, 9, 1], "y": list("aaaabbbba")}
    story = story_from(columns, missing="surrogate", max_depth=1)
    assert "1. z ≤ 3.5" + "7/8 = 88%" + "9" in written(story, story.trace.visits[0].closed, "arithmetic")


def test_only_marks_and_text_change_within_a_scene():
    story = story_of("heart")
    first, second = (on_screen(story, step, CANDIDATE)["panels"] for step in (3, 30))
    for one, other in (
        (first["tree"], second["tree"]),
        (first["rows"], second["rows"]),
        (first["rows"]["below"], second["rows"]["below"]),
    ):
        assert one["figure"].key == other["figure"].key
        assert one["marks"] != other["marks"]


def test_coarser_details_visit_each_features_best_and_each_outcome():
    story = story_of("heart")
    trace = story.trace
    chosen = trace[trace.visits[0].chosen]
    visited = {trace[step].rule for step in walk(story, FEATURE)[1:14]}
    assert visited == {chosen.rule, *(each.rule for each in chosen.runners_up)}
    assert walk(story, SPLIT)[1:] == sorted(visit.closed for visit in trace.visits.values())
    assert "candidates on age, the best is" in text_of(
        on_screen(story, walk(story, FEATURE)[1], FEATURE)["sentence"]
    )


@pytest.mark.parametrize("detail", [CANDIDATE, FEATURE, SPLIT])
@pytest.mark.parametrize("stride", ["", "-feature", "-node"])
def test_back_undoes_next(detail, stride):
    story = story_of("penguins", max_depth=2)
    steps = walk(story, detail, f"next{stride}")
    assert steps[-1] == len(story) - 1
    assert [story.moves(step, detail)[f"back{stride}"] for step in steps[1:]] == steps[:-1]


@pytest.mark.parametrize(
    ("name", "detail", "stops"), [("eight-points", CANDIDATE, 32), ("heart", FEATURE, 124)]
)
def test_it_opens_in_the_finest_view_that_plays_in_about_a_minute(name, detail, stops):
    story = story_of(name)
    assert (story.first_detail, len(story.stops(detail))) == (detail, stops)
    assert story_of("heart", max_depth=5).first_detail == SPLIT


def test_the_first_screen_says_what_is_predicted_and_what_to_press():
    story = GrowStory(story_of("heart").trace, EXAMPLES["heart"])
    for detail in (CANDIDATE, FEATURE, SPLIT):
        frame = on_screen(story, 0, detail)
        said = text_of(frame["sentence"])
        assert "303 patients to predict disease (healthy or ill)" in said
        assert "Press Next" in said
        assert "Start the lessons" in text_of(frame["panels"]["impurity"]["body"])
        assert "Start the lessons" not in text_of(without_controls(frame["panels"]["impurity"])["body"])


def test_a_columns_meaning_follows_its_name_once():
    story = GrowStory(story_of("heart").trace, EXAMPLES["heart"])
    for detail in (FEATURE, SPLIT):
        said = [text_of(on_screen(story, step, detail)["sentence"]) for step in walk(story, detail)]
        assert sum("(chest pain)" in each for each in said) == 1


def test_every_view_ends_on_the_whole_tree_with_its_impurity_and_accuracy():
    story = story_of("heart")
    story.ending.unseen(seconds=60)
    for detail in (CANDIDATE, FEATURE, SPLIT):
        frame = on_screen(story, len(story) - 1, detail)
        panels = frame["panels"]
        assert "7 questions sort the 303 rows into 8 leaves, and it is right for 260" in text_of(
            frame["sentence"]
        )
        assert {str(node.split.rule) for node in story.tree.nodes if node.split} <= set(
            labels_of(panels["tree"])
        )
        assert text_of(panels["decline"]["body"]).startswith("no split0.497thal = normal0.362")
        assert text_of(panels["accuracy"]["body"]).startswith(
            "Always guessing healthy54%On its training rows86%On unseen rows (10 folds)81%"
        )


def test_a_tree_that_needs_the_whole_screen_gives_those_figures_in_its_sentence():
    story = story_from(
        trees.many_levels().rename(columns={"Churn": "y"}),
        max_depth=6,
        max_leaf_nodes=24,
    )
    story.ending.unseen(seconds=60)
    frame = on_screen(story, len(story) - 1, SPLIT)
    assert frame["panels"].keys() == {"tree"}
    assert ": 52%. On unseen rows (10 folds): " in text_of(frame["sentence"])


def test_how_sure_a_choice_is_comes_once_someone_rests_on_it():
    story = story_of("heart")
    frames, step = FrameCache(story), story.trace.visits[0].chosen
    assert frames_in(frames.answer(Request(step, detail=FEATURE)), FEATURE)[step]["provisional"]
    story.work_on(step, seconds=60)
    request = Request(step, detail=FEATURE, held=((), (step, step + 1)), resting=True)
    assert not frames_in(frames.answer(request), FEATURE)[step]["provisional"]
    said = text_of(on_screen(story, step, FEATURE)["panels"]["ranking"]["body"])
    assert "It is a toss-up between thal and cp. In 100 resamples" in said


def how_sure(story, node):
    step = story.trace.visits[node].chosen
    story.work_on(step, seconds=60)
    return text_of(on_screen(story, step, FEATURE)["panels"]["ranking"]["body"])


def test_a_resample_with_nothing_to_split_is_named_and_is_no_loss():
    said = how_sure(story_from({"x": [1, 2], "y": ["a", "b"]}), 0)
    assert "Only x can split these rows. In 100 resamples of these rows, x wins " in said
    assert (
        sum(map(int, re.search(r"wins (\d+)\. The other (\d+) have nothing to split", said).groups())) == 100
    )


def test_a_split_of_the_same_rows_is_not_called_almost_alike():
    assert "petal_width divides the rows in exactly the same way." in how_sure(story_of("iris"), 0)


def test_the_map_is_of_the_two_features_that_matter_most_and_says_what_it_leaves_out():
    iris, heart = story_of("iris"), story_of("heart")
    axes = figure_of(on_screen(iris, 0, SPLIT)["panels"]["rows"])["layout"]
    assert [axes[name]["title"]["text"] for name in ("xaxis", "yaxis")] == ["petal_length", "petal_width"]
    rows = on_screen(heart, 0, SPLIT, options=(("across", "0"), ("up", "7")))["panels"]["rows"]
    assert figure_of(rows)["layout"]["yaxis"]["title"]["text"] == "thalach"
    assert "The tree also asks about thal, ca, cp and 2 more." in text_of(rows["body"])


def test_the_feature_view_lists_every_feature_of_heart_and_counts_the_rest_of_a_wide_table():
    heart = story_of("heart")
    listed = text_of(on_screen(heart, heart.trace.visits[0].chosen, FEATURE)["panels"]["ranking"]["body"])
    assert all(f"{name} " in listed for name in heart.trace.data.columns)
    random = np.random.default_rng(0)
    wide = story_from(
        {f"x{at}": random.normal(size=20) for at in range(40)} | {"y": list("ab") * 10}, max_depth=1
    )
    listed = text_of(on_screen(wide, walk(wide, FEATURE)[30], FEATURE)["panels"]["ranking"]["body"])
    assert "x29 ≤" in listed
    assert "and 26 more features, 10 still to try" in listed


@pytest.mark.parametrize("name", ["eight-points", "play-tennis", "price", "hitters", "sine", "ten-points"])
def test_figures_are_valid_plotly(name):
    story = story_of(name, min_samples_leaf=2)
    steps = 1, story.trace.visits[0].closed, len(story) - 1
    frames = [on_screen(story, step, detail) for step in steps for detail in (CANDIDATE, SPLIT)]
    panels = [panel for frame in frames for panel in frame["panels"].values() if "figure" in panel]
    panels += [panel[side] for panel in panels for side in ("below", "beside") if side in panel]
    assert len(panels) >= 12
    for panel in panels:
        assert go.Figure(figure_of(panel)).data


@pytest.mark.parametrize("name", EXAMPLES)
def test_every_example_plays_to_its_end(name):
    story = story_of(name)
    steps = walk(story, FEATURE)[:30] + walk(story, SPLIT)[-10:]
    frames = frames_in(FrameCache(story).recording(Position(step, FEATURE) for step in steps), FEATURE)
    assert "The tree is finished" in text_of(frames[len(story) - 1]["sentence"])


@settings(max_examples=40)
@given(problems(), st.sampled_from(["midpoint", "observed"]), st.sampled_from([None, 3]))
def test_any_small_table_has_a_frame_for_every_step(problem, thresholds, leaves):
    data, chosen = problem
    story = GrowStory(cc.Trace(data, replace(chosen, thresholds=thresholds, max_leaf_nodes=leaves)))
    assert fills_every_panel(story)
    for detail in (FEATURE, SPLIT):  # a link may lead to any step in any view
        assert all(on_screen(story, step, detail)["panels"] for step in range(0, len(story), 7))


def test_what_is_sent_does_not_grow_with_the_rows():
    def sent(rows):
        random = np.random.default_rng(0)
        columns = {name: random.normal(size=rows) for name in "abc"} | {"y": random.integers(2, size=rows)}
        return len(FrameCache(story_from(columns, max_depth=1)).recording(map(Position, range(20))))

    assert sent(100_000) < 1.2 * sent(5_000)


def test_an_answer_follows_queued_moves_and_skips_what_is_held():
    story = story_of("heart")
    end = story.moves(story.moves(5)["next-node"])["next-feature"]
    frames = frames_in(FrameCache(story).answer(Request(5, ("next-node", "next-feature"), held=((0, 10),))))
    assert end in frames
    assert not frames.keys() & set(range(10))


def test_the_scrubber_asks_for_a_stop_by_its_number():
    story = story_of("heart")
    frames = frames_in(FrameCache(story).answer(Request(0, ("100",), FEATURE)), FEATURE)
    assert frames[walk(story, FEATURE)[100]]["number"] == 100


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


def test_the_ranking_marks_a_features_best_split_that_was_taken_in_place_of_carts():
    def ranking(threshold):
        trace = cc.Trace(
            cc.load_example("heart"), cc.Settings(max_depth=1), {"": cc.Threshold("age", threshold)}
        )
        panel = GrowStory(trace).frame(trace.visits[0].chosen)["panels"]["ranking"]
        return text_of(drawn_in(panel, Room(800, 540))["body"])

    assert "age ≤ 54.5taken" in ranking(54.5)
    assert "taken" not in ranking(40.5)


def ending_of(columns, **chosen):
    story = story_from(columns, **chosen)
    story.ending.unseen(seconds=60)
    return text_of(on_screen(story, len(story) - 1, SPLIT)["sentence"])


def test_the_ending_says_when_unseen_rows_show_that_nothing_was_learnt():
    x, noise = np.random.default_rng(0).random((2, 200))
    assert "no better than always guessing False" in ending_of({"x": x, "y": noise > 0.8}, max_depth=4)
    assert "may still find a rare class" in ending_of({"x": x, "y": noise > 0.9}, max_depth=4)
    assert "no better than always guessing the mean" in ending_of({"x": x, "y": noise}, max_depth=4)
    assert "better than" not in ending_of({"x": x, "y": x + noise > 1}, max_depth=2)


def test_the_ending_says_when_the_target_gives_no_tree():
    assert "tells anything about y" in ending_of({"x": [1, 1, 2, 2], "y": list("abab")})


def test_the_ending_names_a_column_that_gives_the_answer_away():
    x, other = np.random.default_rng(0).random((2, 200))
    assert "total alone gives the answer away" in ending_of({"a": other, "total": 3 * x, "y": x}, max_depth=4)
    assert "away" not in ending_of({"a": other, "b": x, "y": x + other}, max_depth=4)
    assert "away" not in ending_of({"a": other[:12], "b": x[:12], "y": x[:12] > 0.5})


@pytest.mark.parametrize(
    ("name", "limits", "detail", "screen"),
    [
        ("titanic", {"max_depth": 4}, CANDIDATE, {}),
        ("titanic", {"max_depth": 4}, FEATURE, {}),
        ("penguins", {"max_depth": None}, FEATURE, {}),
        ("heart", {"max_depth": 6, "max_leaf_nodes": 24}, FEATURE, {}),
        ("heart", {"max_depth": None, "max_leaf_nodes": 11}, SPLIT, {"width": 352}),
    ],
)
def test_the_other_panels_give_way_until_the_tree_has_every_label(name, limits, detail, screen):
    story, screen = story_of(name, **limits), Screen(**screen)
    for step in walk(story, detail, "next-node")[-4:-1]:
        frame = story.on_screen(step, detail, screen)
        stage = story.growth.stage(frame["anchor"], step + 1, trying=False)
        scene, _ = stage.drawn(screen.rooms(frame["columns"])["tree"])
        assert scene.labels.keys() == scene.entries.keys()


def test_the_split_view_says_when_the_root_is_a_toss_up_or_a_tie():
    heart, iris = story_of("heart"), story_of("iris")
    step = heart.trace.visits[0].closed
    assert on_screen(heart, step, SPLIT)["provisional"]
    heart.work_on(step, seconds=60)
    assert text_of(on_screen(heart, step, SPLIT)["sentence"]).endswith("But it is a toss-up with cp.")
    assert "It ties with petal_width" in text_of(
        on_screen(iris, iris.trace.visits[0].closed, SPLIT)["sentence"]
    )


def test_a_split_on_two_levels_names_the_feature_once():
    story = story_from({"exang": ["no", "no", "yes"], "y": list("aab")})
    said = sentences(story)[story.trace.visits[0].closed]
    assert said.startswith("Split on exang: 2 rows to “no” and 1 to “yes”.")


def test_long_names_of_classes_are_whole_in_the_legends_and_their_counts_are_all_shown():
    names = [
        "Would not recommend",
        "Would recommend with reservations",
        "Would recommend without reservations",
    ]
    story = story_from({"x": list("abcabcabc"), "y": names * 3})
    panels = on_screen(story, story.trace.visits[0].closed, SPLIT)["panels"]
    assert set(names) <= set(labels_of(panels["tree"]))
    assert all(name in text_of(panels["rows"]["aside"]) for name in names)
    assert "9 rows:3 ●3 ■3 ◆" in text_of(panels["impurity"]["body"])
