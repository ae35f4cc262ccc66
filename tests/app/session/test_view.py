import gc
from dataclasses import replace
from urllib.parse import parse_qs

import pytest

from cartapp.features.played import PLAYED
from cartapp.features.predict.view import PREDICT
from cartapp.session import links
from cartapp.session.growth import SHARED
from cartapp.session.state import Session
from cartapp.session.view import View
from cartapp.session.workspace import Choices, OwnTable

OPTIONS = {"risk": "errors", "folds": "3", "leaves": "2", "row": "4", "trees": "7", "lesson": "2"}


def visitor(name="eight-points", **options):
    return Session(Choices.of_example(name), options)


def test_a_view_has_only_the_options_that_its_story_depends_on():
    session = visitor(**OPTIONS)
    named = {slug: dict(session.view(PLAYED[slug]).options).keys() for slug in ("grow", "prune", "predict")}
    assert named == {"grow": set(), "prune": {"risk", "folds"}, "predict": {"risk", "folds", "leaves", "row"}}


@pytest.mark.parametrize("page", PLAYED.values(), ids=PLAYED)
def test_an_address_gives_the_same_view_and_visitors_share_its_frames(page):
    view = visitor("iris", **OPTIONS).view(page)
    query = parse_qs(view.address(0).partition("?")[2])
    again = View.read(page, links.from_query(query)[0], {name: each[0] for name, each in query.items()}, [])
    assert again == view
    assert again.frames() is view.frames()


def test_frames_that_are_dropped_and_made_again_move_nobody():
    view = visitor("heart").view(PLAYED["grow"])
    cursor = visitor().cursor("grow")
    cursor.follow(view.frames(), view)
    cursor.rest_at(39, 0)
    earlier = cursor.frames
    SHARED.clear()
    gc.collect()
    cursor.follow(view.frames(), view)
    assert cursor.frames is not earlier
    assert cursor.step == 39


def test_nothing_that_a_user_brings_is_shared():
    typing = visitor()
    typing.enter(row=1, cells={"X1": "9.75"})
    visitor().view(PREDICT).frames()
    before = SHARED.bytes_kept
    assert typing.view(PREDICT).frames() is not typing.view(PREDICT).frames()
    Session(Choices.of_table(OwnTable.read("t.csv", b"x,class\n1,a\n2,b\n"))).view(PREDICT).frames()
    assert SHARED.bytes_kept == before


def test_one_row_in_a_leaf_is_not_taken_for_the_share_of_all_rows():
    choices = Choices.of_example("eight-points")
    whole = replace(choices, settings=replace(choices.settings, min_samples_leaf=1.0))
    assert [len(View(PREDICT, each).growth().trace.tree.leaves) for each in (choices, whole)] == [3, 1]
