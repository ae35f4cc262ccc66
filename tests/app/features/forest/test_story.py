from base64 import b64decode
from io import BytesIO
from urllib.parse import parse_qs

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from PIL import Image
from sklearn.metrics import log_loss

import cartcore as cc
from cartapp.display.panel import Room, drawn_in
from cartapp.features.forest.ensembles import Boosting, Voting
from cartapp.features.forest.importance import Reliance
from cartapp.features.forest.plan import FOREST, Plan
from cartapp.features.forest.run import Run
from cartapp.features.forest.story import ForestStory
from cartapp.features.forest.view import FOREST_PAGE, plan_of
from cartapp.features.predict.view import PREDICT
from cartapp.player.frame_cache import FrameCache, Request
from cartapp.player.screen import Screen
from cartapp.session import links
from cartapp.session.view import View
from cartapp.session.workspace import Choices, OwnTable
from cartcore.stability import resampled_wins
from tests.app.frames import USUAL_ROOM, figure_of, fills_every_panel, frames_in, labels_of, sentence, text_of
from tests.app.tables import problems


def view_of(link, page=FOREST_PAGE):
    query = parse_qs(link)
    choices, notices = links.from_query(query)
    view = View.read(page, choices, {name: texts[-1] for name, texts in query.items()}, notices)
    assert not notices
    return view


def finished(link):
    story = view_of(link).story()
    story.run.grow_to(story.run.trees)
    return story


@pytest.mark.parametrize("name", ["heart", "auto-mpg"])
def test_the_page_reports_the_librarys_forest(name):
    story = finished(f"data={name}&method=forest&trees=6&holdout=0.3&forest_seed=2")
    training, held_out = cc.hold_out(cc.load_example(name), 0.3)
    forest, last = cc.grow_forest(training, trees=6, seed=2), story.run.rounds[-1].errors

    def error(predicted, truth):
        return np.mean(predicted != truth) if training.classes else np.mean((predicted - truth) ** 2) ** 0.5

    assert [made.errors.out_of_bag for made in story.run.rounds] == pytest.approx(forest.errors)
    assert [made.leaves for made in story.run.rounds] == [len(tree.leaves) for tree in forest.members]
    assert Reliance.of(story.run).shares == pytest.approx(forest.shares)
    frame = held_out.frame
    assert last.held_out == pytest.approx(error(forest.predict(frame), frame[training.target].to_numpy()))
    rows, predicted = map(np.concatenate, zip(*map(forest.out_of_bag, range(6)), strict=True))
    assert last.alone == pytest.approx(error(predicted, training.y[rows]))


def test_boosting_holds_out_a_quarter_and_is_seen_to_overfit():
    story = finished("data=heart&method=boosting&rate=0.5&trees=30&criterion=entropy")
    training, held_out = cc.hold_out(cc.load_example("heart"), 0.25)
    model = cc.boost(training, cc.Settings(max_depth=2), 30, 0.5)
    expected = log_loss(held_out.y, model.predict_proba(held_out.frame))
    assert story.run.rounds[-1].errors.held_out_log_loss == pytest.approx(expected)
    assert "The later trees overfit." in sentence(story, len(story) - 1)
    assert len(plan_of(view_of("data=heart&method=boosting&holdout=0.5")).run().data) == 151


def test_the_map_has_the_colour_of_the_vote_at_each_place():
    story = finished("data=moons&trees=5")
    (image,) = figure_of(story.frame(story.step_of(5))["panels"]["rows"])["layout"]["images"]
    pixels = np.asarray(Image.open(BytesIO(b64decode(image["source"].partition(",")[2]))))
    down, across = np.random.default_rng(0).integers(len(pixels), size=(2, 300))
    x = image["x"] + image["sizex"] * (across + 0.5) / len(pixels)
    y = image["y"] - image["sizey"] * (down + 0.5) / len(pixels)
    forest = cc.grow_forest(story.run.data, trees=5, features_per_split=2)
    is_orange = pixels[down, across, 0] > pixels[down, across, 2]
    assert is_orange.tolist() == (forest.predict(pd.DataFrame({"X1": x, "X2": y})) == "B").tolist()


@pytest.mark.parametrize(
    ("link", "limits"),
    [
        ("data=heart", {}),
        ("data=hitters", {}),
        ("data=heart&max_depth=5&min_samples_leaf=4", {"max_depth": 5, "min_samples_leaf": 4}),
        ("data=heart&limits=max_depth", {"max_depth": 3}),
        ("data=xor", {"require_gain": False}),
        ("data=heart&method=boosting&max_depth=1", {"max_depth": 1}),
    ],
)
def test_only_the_users_own_limits_apply(link, limits):
    assert plan_of(view_of(link)).settings == cc.Settings(**limits)


def test_a_large_table_grows_fully_and_too_many_trees_are_refused_at_once():
    rows = "\n".join(f"{at % 97},{at % 89},{'ab'[at % 2]}" for at in range(20_000))
    view = View(FOREST_PAGE, Choices.of_table(OwnTable.read("t.csv", f"u,v,y\n{rows}".encode())))
    assert plan_of(view).settings == cc.Settings()
    with pytest.raises(cc.LimitError, match="at most 500 trees"):
        View(FOREST_PAGE, view.choices, (("trees", "501"),)).story()


def test_predict_shows_the_same_forest_and_says_that_own_splits_play_no_part():
    link = "data=iris&trees=4&force=:sepal_width<=3"
    story, importance = finished(f"{link}&method=forest"), view_of(f"{link}&part=importance", PREDICT)
    assert Plan.of(importance, FOREST).run() is story.run is finished("data=iris&trees=4&method=forest").run
    assert "Your own splits play no part" in sentence(story, 0)
    table = text_of(importance.story().frame(0)["panels"]["table"]["body"])
    assert "Your own splits play no part" in table
    assert "your settings" not in table


def test_a_member_opens_on_its_draw_with_the_features_that_it_did_not_draw():
    forest = cc.grow_forest(cc.load_example("heart"), trees=3)
    story = view_of("data=heart&method=forest&member=3").story()
    assert story.tree.to_dict() == forest.members[2].to_dict()
    frame = story.on_screen(story.first_choice, story.first_detail, Screen())
    ranking = text_of(drawn_in(frame["panels"]["ranking"], USUAL_ROOM)["body"])
    undrawn = [name for name in forest.features if f"{name}not drawn" in ranking]
    assert undrawn == np.array(forest.features)[~story.trace.drawn(0)].tolist()
    assert len(undrawn) == 10
    assert not resampled_wins(story.trace.visits[0].searched.search)[~story.trace.drawn(0)].any()


def test_a_boosted_member_opens_on_its_residuals():
    story = view_of("data=sine&method=boosting&member=4&depth=1").story()
    assert story.trace.data.y == pytest.approx(
        finished("data=sine&method=boosting&depth=1").run.rounds[2].rows
    )
    assert fills_every_panel(story)


def test_another_method_is_drawn_only_on_the_same_rows_and_measure():
    def labels(link):
        story = finished(f"data=sine&trees=3&{link}")
        return [
            each["text"]
            for each in figure_of(story.frame(len(story) - 1)["panels"]["errors"])["layout"]["annotations"]
        ]

    assert labels("method=boosting&beside=bagging&holdout=0.25")[0].startswith("bagging")
    assert len(labels("method=boosting&beside=bagging")) == 2


def test_steps_that_have_not_grown_are_not_sent_ahead():
    story = ForestStory(Run(Voting(cc.load_example("iris"), None, cc.Settings(), None, 0), 20))
    story.run.grow_to(2)
    story.work_on = lambda *_: None
    frames = FrameCache(story)
    assert max(frames_in(frames.answer(Request(step=story.step_of(2))))) == story.step_of(2)
    last = len(story) - 1
    assert frames_in(frames.answer(Request(step=last)))[last]["awaited"]
    story.run.grow_to(20)
    assert "awaited" not in frames_in(frames.answer(Request(step=last)))[last]


def test_growth_that_was_stopped_carries_on_to_the_same_forest():
    data = cc.load_example("iris")
    run = Run(Voting(data, None, cc.Settings(), None, 0), 6)

    def leave(share):
        if share >= 0.5:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run.grow_to(6, leave)
    run.wait_for(6, 30)
    assert [made.errors.out_of_bag for made in run.rounds] == pytest.approx(
        cc.grow_forest(data, trees=6).errors
    )


@settings(max_examples=40)
@given(problems())
def test_any_small_table_has_every_step(problem):
    data, chosen = problem
    ensembles = [Voting(data, None, chosen, None, 0)]
    if not data.classes or len(data.classes) == len(set(data.y)) == 2:
        ensembles.append(Boosting(data, data.take(np.arange(1)), cc.Settings(max_depth=2), 1.0))
    for ensemble in ensembles:
        run = Run(ensemble, 2)
        run.grow_to(2)
        assert fills_every_panel(ForestStory(run))


@pytest.mark.parametrize(
    ("link", "tree"),
    [
        ("data=iris&method=forest&drawn=3", 7),
        ("data=iris&holdout=0.2", 7),
        ("data=iris&trees=4", 4),
        ("data=heart", None),
    ],
)
def test_a_new_setting_keeps_the_number_of_trees(link, tree):
    earlier, story = view_of("data=iris").story(), view_of(link).story()
    assert story.matching_step(earlier, earlier.step_of(7)) == (tree and story.step_of(tree))


def test_a_clicker_leaves_a_member_at_either_end():
    story = view_of("data=iris&member=2").story()
    first, last = (story.on_screen(step, 0, Screen()) for step in (0, len(story) - 1))
    assert first["backward"] == last["onward"] == "open 0"


def test_a_large_tree_shows_its_first_questions_upright_and_more_when_enlarged():
    story = finished("data=heart&method=forest&trees=1")
    panel, top = story.frame(story.step_of(1))["panels"]["tree"], story.run.rounds[0].top
    first = [str(top.nodes[at].split.rule) for at in (0, *top.nodes[0].children)]
    rules = {str(node.split.rule) for node in top.nodes if node.split}
    asked = [
        [text for text in labels_of(panel, room) if text in rules]
        for room in (Room(430, 390), Room(1240, 540, is_enlarged=True))
    ]
    assert len(asked[0]) == len(first) < len(asked[1])


@pytest.mark.parametrize("link", ["data=moons", "data=iris", "data=auto-mpg", "data=heart"])
def test_the_ending_lists_every_feature_and_keeps_each_label_on_the_chart(link):
    story = finished(f"{link}&trees=3&holdout=0.25")
    frame = story.frame(len(story) - 1)
    rooms = Screen().rooms(frame["columns"])
    assert not drawn_in(frame["panels"]["importance"], rooms["importance"])["aside"]
    layout = figure_of(frame["panels"]["errors"], rooms["errors"])["layout"]
    assert all(0 < each["y"] <= layout["yaxis"]["range"][1] for each in layout["annotations"])
    assert "out of bag" in layout["annotations"][-1]["text"]


def test_residuals_have_a_mean_of_0_and_a_close_rival_has_its_own_figure():
    story = view_of("data=auto-mpg&method=boosting&member=49").story()
    assert "(mean 0)" in text_of(story.on_screen(0, 0, Screen())["sentence"])
    assert "RSS: 1302.989," in sentence(story, story.first_choice)
    assert "at 1302.993." in sentence(story, story.first_choice)
