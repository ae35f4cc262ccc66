from dataclasses import replace
from itertools import pairwise

import numpy as np
import plotly.graph_objects as go
import pytest
from hypothesis import given, settings

import cartcore as cc
from cartapp.features.predict.view import PREDICT
from cartapp.features.prune.story import PruneStory
from cartapp.player.frame_cache import FrameCache, Position
from cartapp.session import pruning
from cartapp.session.view import View
from cartapp.session.workspace import Choices
from cartcore.catalog import EXAMPLES
from tests.app.frames import figure_of, fills_every_panel, sentence, text_of, walk, written
from tests.app.tables import dataset_from, problems


def story_from(data, chosen=None, risk="impurity", folds=5):
    path = cc.pruning_path(cc.fit(data, chosen), risk)
    return PruneStory(data, path, cc.cross_validate(path, data, folds) if folds else None)


def story_of(name, risk="impurity", folds=5, **changes):
    return story_from(cc.load_example(name), replace(EXAMPLES[name].settings, **changes), risk, folds)


def places(story, step):
    """How far across each node of the tree stands."""
    return sorted(figure_of(story.frame(step)["panels"]["tree"])["data"][-1]["x"])


def test_a_round_prices_marks_and_collapses_with_figures_that_check_by_hand():
    story = story_of("eight-points", "errors", folds=None)
    assert sentence(story, 0).startswith("The tree as grown has 3 leaves. Its error rate is 0.0%")
    assert written(story, 1, "arithmetic") == (
        "Risk as one leaf2/8=0.25With its 2 leaves0+0/8=0Cost per leaf0.25−0/2−1=0.25"
    )
    assert "0.5−0/3−1=0.25" in written(story, 2, "arithmetic")
    assert "It ties with X1 ≤ 3.45" in sentence(story, 2)
    assert "0+0.25·3=0.75" in written(story, 4, "arithmetic")
    assert "0.5+0.25·1=0.75" in written(story, 4, "arithmetic")
    assert "Only the root is left" in sentence(story, 5)


def test_pruning_on_errors_removes_a_split_whose_sides_agree_for_nothing():
    story = story_of("heart-three", "errors")
    weakest = story.moves(0)["next-weakest link"]
    assert "at 0 per leaf" in sentence(story, weakest)
    assert "at 0 per leaf" not in sentence(story_of("heart-three"), weakest)


def test_the_cheapest_branch_on_screen_is_the_one_collapsed():
    story = story_of("heart", max_depth=5)
    for item in story.path[1:]:
        panel = story.frame(story.step_of(item.position) - 2)["panels"]["branches"]
        assert f"{item.alpha:.4g}" in text_of(panel["body"][1][1])
        assert "✂" in text_of(panel["body"][1][1])


def test_costs_are_not_given_away_before_their_turn():
    story = story_of("hitters")
    assert [written(story, step, "branches").count("–") for step in range(3)] == [2, 1, 0]


def test_nodes_keep_their_places_through_every_collapse():
    story = story_of("heart")
    for item in story.path[1:]:
        step = story.step_of(item.position)
        before, after = places(story, step - 2), places(story, step - 1)
        assert len(after) == 2 * item.leaves - 1
        assert set(after) <= set(before)


def test_the_curve_is_the_cores_and_a_click_leads_to_that_size():
    story = story_of("heart", max_depth=4)
    validation, panel = story.errors.validation, story.frame(0)["panels"]["errors"]
    training, bars, validated = figure_of(panel)["data"]
    assert training["y"] == validation.training_errors.tolist()
    assert validated["y"] == validation.errors.tolist()
    assert bars["error_y"]["array"] == validation.standard_errors.tolist()
    assert [story.shown_at(step).leaves for step in validated["customdata"]] == story.path.leaves.tolist()
    rings = {mark["y"][0] for mark in panel["marks"] if "ring" in mark["kind"]}
    assert rings == {validation.errors[item.position] for item in (validation.minimum, validation.one_se)}
    assert "within one standard error" in sentence(story, story.step_of(validation.one_se.position))
    names_drawn = ["verdict" in mark["kind"] for mark in panel["marks"]]
    assert names_drawn[-1]
    assert names_drawn == sorted(names_drawn), "no line is drawn over a name"


@pytest.mark.parametrize("name", ["moons", "sine", "hitters", "heart", "auto-mpg"])
def test_what_the_tree_predicts_is_redrawn_at_each_size(name):
    story = story_of(name, folds=2)
    frames = [story.frame(step)["panels"] for step in story.navigation.sizes]
    assert len({frame["rows"]["figure"].key for frame in frames}) == len(story.path)
    assert all(go.Figure(figure_of(frames[0][panel])).data for panel in ("tree", "rows", "errors"))


@pytest.mark.parametrize(
    ("detail", "stride"), [(0, ""), (1, ""), (2, ""), (0, "-size"), (0, "-weakest link")]
)
def test_back_undoes_next(detail, stride):
    story = story_of("penguins", folds=None)
    steps = walk(story, detail, f"next{stride}")
    assert steps[-1] == len(story) - 1
    assert all(story.moves(after, detail)[f"back{stride}"] == before for before, after in pairwise(steps))


def test_a_frame_of_a_large_tree_stays_small():
    random = np.random.default_rng(0)
    data = dataset_from({name: random.normal(size=1500) for name in "abcy"})
    story = story_from(data, folds=None)
    assert len(story) > 100_000
    for step in (0, len(story) // 2):
        frame = FrameCache(story).encoded(Position(step))
        assert len(frame.json) < 20_000
        assert sum(len(part.json) for part in frame.parts) < 200_000


@settings(max_examples=50)
@given(problems())
def test_any_small_table_can_be_pruned_on_either_risk(problem):
    assert fills_every_panel(story_from(*problem))
    assert fills_every_panel(story_from(*problem, "errors", folds=None))


def test_the_tree_in_use_is_the_largest_that_is_small_enough():
    view = View(PREDICT, Choices.of_example("heart"))
    growth = view.growth()

    def tree_of(leaves):
        return pruning.chosen_tree(view.with_options({pruning.RISK: "errors", pruning.LEAVES: leaves}))

    assert tree_of(0) is growth.trace.tree
    sizes = cc.pruning_path(growth.trace.tree, "errors").leaves.tolist()
    for most in range(1, 10):
        assert len(tree_of(most).leaves) == max(n for n in sizes if n <= most)


def test_growing_fully_lifts_the_limits_and_nothing_else():
    limits = {"max_depth": 2, "max_leaf_nodes": 3, "min_samples_split": 9, "min_samples_leaf": 4}
    chosen = cc.Settings(criterion="entropy", min_impurity_decrease=0.1, **limits)
    assert pruning.without_limits(chosen) == cc.Settings(criterion="entropy")
    assert pruning.is_stopped_early(cc.fit(cc.load_example("iris"), chosen))
    assert not pruning.is_stopped_early(cc.fit(cc.load_example("iris")))
