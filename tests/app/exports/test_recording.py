import subprocess
import sys

import pytest

import cartcore as cc
from cartapp.exports import FORMATS, Material, recording
from cartapp.exports.player import player_html
from cartapp.features.grow.story import GrowStory
from cartcore.catalog import EXAMPLES
from tests.app.frames import frames_in, recording_in, text_of

from .handouts import example_trace


def test_heart_at_depth_3_keeps_every_candidate_in_under_6_megabytes(monkeypatch):
    monkeypatch.setattr(recording, "MOST_SECONDS", 600)
    page = player_html(example_trace("heart", max_depth=3), "Heart")
    assert len(page.encode()) < 6_000_000
    assert "too many for one file" not in page


@pytest.mark.parametrize("settings", [{"max_depth": 2}, {"max_leaf_nodes": 4, "min_samples_leaf": 30}])
@pytest.mark.parametrize(("limits", "detail"), [((999, 99, 99), 0), ((9, 99, 99), 1), ((9, 9, 99), 2)])
def test_next_and_back_lead_only_to_recorded_steps(monkeypatch, settings, limits, detail):
    monkeypatch.setattr(recording, "MOST_FRAMES", limits)
    trace = example_trace("iris", **settings)
    made = recording.record(GrowStory(trace))
    assert (made.detail, made.frames) == (detail, len(frames_in(made.message, detail)))
    for view in range(detail, 3):
        frames = frames_in(made.message, view)
        assert {0, len(trace) - 1} <= frames.keys()
        assert {
            frame["moves"][move] for frame in frames.values() for move in ("next", "back")
        } <= frames.keys()


def test_frames_that_turn_out_too_large_drop_to_a_coarser_detail_and_the_file_says_so(monkeypatch):
    monkeypatch.setattr(recording, "MOST_UNPACKED_BYTES", 1_200_000)
    page = player_html(example_trace("iris"), "Iris")
    assert "All 347 steps would be too many for one file" in page
    assert "steps by feature" in page


@pytest.mark.parametrize(("limit", "value"), [("MOST_FRAMES", (5, 5, 5)), ("MOST_SECONDS", -1)])
def test_a_tree_too_large_even_for_splits_only_is_refused(monkeypatch, limit, value):
    monkeypatch.setattr(recording, limit, value)
    with pytest.raises(cc.LimitError, match=r"its shortest view has 10 steps.*Lower the maximum depth"):
        recording.record(GrowStory(example_trace("iris")))


def test_too_many_steps_are_refused_before_any_work(monkeypatch):
    monkeypatch.setattr(recording, "MOST_FRAMES", (5, 5, 5))
    monkeypatch.setattr(GrowStory, "work_on", lambda *_: pytest.fail("work began"))
    with pytest.raises(cc.LimitError):
        recording.record(GrowStory(example_trace("iris")))


def test_importing_the_package_is_light_and_showing_a_trace_needs_no_streamlit():
    code = """
import sys, cartapp
assert not {"numpy", "pandas", "cartcore"} & sys.modules.keys()
import cartcore as cc
assert "<iframe" in cartapp.show(cc.Trace(cc.load_example("xor")))._repr_html_()
assert "streamlit" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", code], check=True)


def test_only_the_example_that_is_passed_gives_its_words():
    example, trace = EXAMPLES["heart-three"], example_trace("heart-three", max_depth=1)

    def opening(**more):
        (page,) = FORMATS["player"].write(Material(trace, trace.tree, example.title, **more))
        return text_of(frames_in(recording_in(page))[0]["sentence"])

    assert "patients" in opening(example=example)
    assert "patients" not in opening()
