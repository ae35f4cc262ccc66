import pytest

from cartapp.player.frame_cache import FrameCache, Request
from cartapp.player.story import Story
from cartapp.session.cursor import Cursor


class Steps(Story):
    columns, details = (), ("candidate", "feature", "split")

    def __init__(self, count, first_detail):
        self.count, self.first_detail = count, first_detail

    def __len__(self):
        return self.count

    def frame(self, step):
        return {"sentence": str(step), "panels": {}}


def frames(count, first_detail=0):
    return FrameCache(Steps(count, first_detail))


@pytest.mark.parametrize(
    ("length", "step", "subject", "expected"),
    [(5, 2, "old", 2), (5, 4, "old", 4), (5, 2, "new", 1), (5, 4, "new", 8), (1, 0, "new", 1)],
)
def test_where_a_player_stands_when_its_story_is_replaced(length, step, subject, expected):
    cursor = Cursor("player")
    cursor.follow(frames(length), "old")
    cursor.rest_at(step, 0)
    cursor.follow(frames(9), subject, start=1)
    assert (cursor.step, cursor.request.step) == (expected, expected)


def test_each_story_starts_at_its_own_detail_until_the_user_chooses_one():
    cursor = Cursor("player")
    for first in (1, 2):
        cursor.follow(frames(5, first), first)
        cursor.rest_at(1, first)
        assert cursor.request.detail == first
    cursor.ask(Request(detail=0))
    cursor.follow(frames(5, 2), "another")
    assert cursor.request.detail == 0
