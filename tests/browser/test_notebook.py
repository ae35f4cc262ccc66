"""The player in a notebook's page. No server runs here."""

import re

import pytest
from playwright.sync_api import expect

import cartapp
from tests.app.exports.handouts import FEATURE, TITLE, example_trace, marked_up_trace

from .player import Player


@pytest.fixture
def saved(tmp_path):
    def save(page):
        (tmp_path / "notebook.html").write_text(page, "utf-8")
        return (tmp_path / "notebook.html").as_uri()

    return save


def test_two_players_in_a_notebook_step_apart_and_leave_the_notebook_alone(page, saved):
    cells = [cartapp.show(example_trace("eight-points")), cartapp.show(marked_up_trace(), TITLE)]
    url = saved("<meta charset=utf-8><input autofocus>" + "".join(cell._repr_html_() for cell in cells))
    page.goto(url)
    first, second = map(Player, page.main_frame.child_frames)
    first.ready()
    page.locator("iframe").last.scroll_into_view_if_needed()
    second.ready()
    expect(page.locator("input")).to_be_focused()
    second.root.get_by_role("button", name="Next", exact=True).click()
    page.keyboard.press("ArrowRight")
    second.at(3)
    second.says(f"Try {FEATURE} ≤ 1.25")
    expect(second.page.locator("h1")).to_have_text(TITLE)
    assert (first.step, page.url, page.evaluate("window.Plotly")) == (1, url, None)

    second.panel("tree").get_by_label("Copy or save this panel").click()
    with page.expect_download() as download:
        second.panel("tree").get_by_role("button", name="Save as PNG").click()
    assert download.value.path().read_bytes().startswith(b"\x89PNG")


def test_where_scripts_do_not_run_or_the_frame_is_dropped_the_tree_is_a_picture(open_page, saved):
    page, cell = (
        open_page(java_script_enabled=False),
        cartapp.show(example_trace("eight-points"))._repr_html_(),
    )
    page.goto(saved(cell))
    picture = page.main_frame.child_frames[0].get_by_alt_text("A decision tree")
    expect(picture).to_be_in_viewport(ratio=1)
    assert picture.bounding_box()["height"] > 200
    page.goto(saved(re.sub("<iframe.*</iframe>", "", cell, flags=re.DOTALL)))
    assert page.get_by_alt_text("A decision tree").bounding_box()["height"] > 200
