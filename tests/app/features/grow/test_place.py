import pytest

import cartcore as cc
from cartapp.features.grow.place import matching_step
from cartapp.features.grow.story import GrowStory
from cartapp.player.frame_cache import FrameCache
from cartapp.session.cursor import Cursor

HEART = cc.load_example("heart")
BEFORE = cc.Trace(HEART, cc.Settings(max_depth=3))


def trace_with(**settings):
    return cc.Trace(HEART, cc.Settings(**settings))


@pytest.mark.parametrize("settings", [{"max_depth": 5}, {"max_depth": 2}, {"criterion": "entropy"}])
def test_the_same_candidate_of_the_same_rows_is_found(settings):
    after, node = trace_with(**settings), BEFORE.tree.nodes[0].children[1]
    step = BEFORE.visits[node].opened + 30
    found = matching_step(BEFORE, step, after)
    assert (after[found].rule, after[found].left_rows) == (BEFORE[step].rule, BEFORE[step].left_rows)


def test_a_node_that_is_gone_gives_way_to_the_last_on_its_path():
    after, leaf = trace_with(max_depth=1), BEFORE.tree.leaves[-1]
    found = matching_step(BEFORE, BEFORE.visits[leaf.id].closed, after)
    assert isinstance(after[found], cc.NodeOpened)
    assert after.tree.path_code(after[found].node) == BEFORE.tree.path_code(leaf.id)[0]


def test_a_setting_keeps_the_view_and_another_table_starts_afresh():
    cursor = Cursor("grow")
    cursor.follow(FrameCache(GrowStory(trace_with(max_depth=1))), "shallow")
    detail = cursor.request.detail
    cursor.rest_at(40, detail)
    deep = FrameCache(GrowStory(trace_with()))
    cursor.follow(deep, "deep")
    assert (cursor.step, cursor.request.detail) == (40, detail) != (40, deep.story.first_detail)
    cursor.follow(FrameCache(GrowStory(cc.Trace(cc.load_example("eight-points")))), "eight")
    assert (cursor.step, cursor.request.detail) == (0, 0)
