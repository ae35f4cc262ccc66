import numpy as np
import pandas as pd
import pytest

from cartapp.display.markup import text_in
from cartapp.features.forest.plan import FOREST, Plan
from cartapp.features.forest.view import FOREST_PAGE, plan_of
from cartapp.features.grow.view import GROW
from cartapp.features.lessons import lecture
from cartapp.features.lessons.sources import Sources, options_in, split_link
from cartapp.features.points.many import ManyTrees
from cartapp.features.points.models import OneTree, Rules
from cartapp.features.points.page import _on_gestures
from cartapp.features.predict.view import PREDICT
from cartapp.player.screen import Screen
from cartapp.session import state
from cartapp.session.arrival import arrive
from cartapp.session.drawing import finish, open_board, present_points, start_moving
from cartapp.session.intake.attempt import Attempt
from cartapp.session.intake.sheet import Sheet
from cartapp.session.points import Board, Gesture, Point, can_move
from cartapp.session.state import Session
from cartapp.session.view import View
from cartapp.session.workspace import Choices
from cartcore.settings import Settings


def moving(example="eight-points", content=None, **changes):
    session = Session(Choices.of_example(example))
    if content:
        session.open_table("mine.csv", content.encode())
    session.change(**changes)
    start_moving(session)
    return session


def drawing():
    session = Session(Choices.of_example("eight-points"))
    open_board(session, Board.empty())
    return session


def do(session, verb, *places, outcome=""):
    finish(session, Gesture(session.hand.done + 1, verb, places, outcome))


def rows(session):
    return session.choices.frame.to_numpy().tolist()


def hear(session, monkeypatch, finished=(), held=None, page=GROW):
    """Send what the script would, and return the sentence."""
    monkeypatch.setattr(state, "session", lambda: session)
    _on_gestures(page, {"serial": 1, "finished": finished, "held": held})
    return text_in(session.cursor("points").frames.story.frame(0)["sentence"])


def sent(number, verb, *places, outcome=""):
    return {"number": number, "verb": verb, "places": places, "outcome": outcome}


def test_a_move_is_rounded_is_one_undo_and_leaves_the_example_alone():
    session = moving()
    before, board = rows(session), session.board
    do(session, "move", tuple(before[0][:2]), (4.1234, 99))
    assert rows(session) == [[4.1, 3.4, before[0][2]], *before[1:]]
    assert session.board == board
    assert rows(Session(Choices.of_example("eight-points"))) == before
    assert [step.what for step in session.history.past] == ["moving the point"]
    session.undo()
    assert (session.choices.source, session.board) == ("eight-points", board)


def test_an_upload_stays_and_its_other_cells_are_carried_over():
    table = "name;price;size;class\nu;1,25 €;10;a\nv;2,5 €;;b\nw;3,75 €;30;b\nx;4 €;40;\n"
    session = moving(content=table, features=("price", "size"))
    do(session, "move", (1.25, 10), (2.0, 10))
    do(session, "add", (3.5, 20), outcome="a")
    do(session, "erase", (3.75, 30))
    expected = [["u", 2, 10, "a"], ["v", 2.5, "", "b"], ["x", 4, 40, ""], ["", 3.5, 20, "a"]]
    assert session.choices.frame.astype(object).fillna("").to_numpy().tolist() == expected
    assert session.choices.features == ("price", "size")
    session.adopt(Attempt.typed("Edited", Sheet.of(session.choices), session.attempt()))
    assert session.own.source.file.content == table.encode()


def test_points_wait_until_they_give_a_tree_and_outlive_a_reload():
    session = drawing()
    do(session, "add", (1, 1), (2, 2), outcome="B")
    assert session.query() == [("data", "draw")]
    stored, files = session.packer.pack(session.snapshot(), session.history)
    session = Session(Choices.of_example("eight-points"))
    arrive(session, {"query": "data=draw", "stored": stored, "files": files})
    do(session, "add", (5, 5), outcome="C")
    assert rows(session) == [[1, 1, "B"], [2, 2, "B"], [5, 5, "C"]]
    assert session.growth().trace.tree.leaf_count == 2
    do(session, "erase", (5, 5))
    assert session.is_drawing
    assert present_points(session) == (Point(1, 1, "B"), Point(2, 2, "B"))


def test_a_repeated_message_adds_nothing_and_a_drag_changes_no_table(monkeypatch):
    session = moving()
    click = sent(1, "add", (2, 2), outcome="A")
    hear(session, monkeypatch, [click])
    table = session.choices
    said = hear(session, monkeypatch, [click], sent(2, "add", (3, 3), (4, 3), outcome="B"))
    assert said.startswith("You added 2 points")
    assert session.choices is table
    assert len(table.frame) == 9


def test_the_share_of_the_map_that_changed_is_exact(monkeypatch):
    session = drawing()
    do(session, "add", (2, 5), outcome="A")
    assert "nothing to separate" in hear(session, monkeypatch)
    do(session, "add", (4, 5), outcome="B")
    # The cut goes from 3 to 5.5, on a map that runs from 0 to 10.
    assert "changed on 25% of the map" in hear(session, monkeypatch, [sent(9, "move", (4, 5), (9, 5))])
    assert "on 25% of the map for one tree" in hear(session, monkeypatch, page=FOREST_PAGE)
    before = OneTree(session.board, session.hand.last.before, Rules(Settings())).surface.boundary()
    assert (before["x"], before["y"]) == ([3, 3, None], [0, 10, None])


@pytest.mark.parametrize(("example", "holdout"), [("moons", 0), ("moons", 0.3), ("sine", 0)])
def test_the_trees_of_a_drag_are_those_of_the_table(example, holdout):
    session = moving(example, holdout=holdout)
    session.options["trees"] = "5"
    settings = plan_of(session.view(FOREST_PAGE)).settings
    first, last = present_points(session)[0], present_points(session)[-1]
    gesture = Gesture(1, "move", ((first.x, first.y), (last.x + 0.123, last.y)))
    board, points = session.board.after(gesture, present_points(session))
    finish(session, gesture)
    live = OneTree(board, points, Rules(session.choices.settings, holdout=holdout))
    assert [node.split for node in live.tree.nodes] == [
        node.split for node in session.growth().trace.tree.nodes
    ]
    plan = plan_of(session.view(FOREST_PAGE))
    assert plan.settings == settings
    surface, ensemble = ManyTrees(board, points, plan).surface, plan.run().ensemble
    places = np.meshgrid(*((edges[1:] + edges[:-1]) / 2 for edges in (surface.across, surface.up)))
    cells = pd.DataFrame({name: each.ravel() for name, each in zip(board.features, places, strict=False)})
    votes = ensemble.count(len(cells))
    for tree in ensemble.first_trees(5):
        votes.add(tree.answers(tree.read(cells), len(cells)))
    assert surface.answers.ravel() == pytest.approx(votes.predictions)


def test_a_double_click_hides_no_point_under_its_twin():
    session = drawing()
    for outcome in "AAB":
        do(session, "add", (1, 1), (1.01, 1), outcome=outcome)
    assert present_points(session) == (Point(1, 1, "A"), Point(1, 1, "B"))


def test_a_map_holds_500_points_and_only_its_own_classes():
    session = drawing()
    do(session, "add", (1, 1), outcome="=cmd")
    places = [(x / 10, y / 10) for x in range(30) for y in range(20)]
    do(session, "add", *places, outcome="A")
    assert present_points(session) == tuple(Point(*place, "A") for place in places[:500])


@pytest.mark.parametrize("example", ["iris", "play-tennis", "titanic"])
def test_a_table_that_no_map_shows_whole_has_no_board(example):
    assert not can_move(Choices.of_example(example))


def test_other_data_closes_the_board_but_another_setting_does_not():
    session = moving()
    session.change(settings=Settings(max_depth=1))
    assert session.board
    session.choose(Choices.of_example("moons"))
    assert session.board is None


@pytest.mark.parametrize(("page", "part"), [(FOREST_PAGE, "row"), (PREDICT, "importance")])
def test_a_lecture_plays_the_forest_that_the_points_had(page, part):
    session = drawing()
    do(session, "add", (1, 1), outcome="A")
    do(session, "add", (5, 5), outcome="B")
    session.options |= {"trees": "2", "part": part}
    view = session.view(page)
    lecture.add_step(session, view, 1, 1, Screen())
    kept = lecture.lecture_of(session)
    page, query = split_link(kept.steps[0].link)
    replayed = View.read(page, Sources(kept, {}).choices(query), options_in(query), [])
    assert replayed.choices.settings == view.choices.settings != Settings()
    assert Plan.of(replayed, FOREST).settings == Plan.of(view, FOREST).settings == Settings()
