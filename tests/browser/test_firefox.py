"""A short run in Firefox: each page draws, keys step, a panel is saved, and the offline file plays."""

import pytest

from cartapp.exports.player import player_html
from tests.app.exports.handouts import example_trace

from .firefox import END, RIGHT_ARROW, wait_until

TREE = "[data-settled=true] [data-panel=tree] svg text"


@pytest.fixture(autouse=True)
def no_fault(firefox):
    firefox.faults.clear()
    yield
    assert not firefox.faults


def step_on(firefox):
    firefox.wait_for("[data-step='1'][data-settled=true]")
    firefox.press(RIGHT_ARROW)
    firefox.wait_for("[data-step='2'][data-settled=true]")


def go(firefox, title):
    firefox.wait_for("[data-test-script-state=notRunning]")
    firefox.click(f"document.querySelector('.st-key-link-{title} a')")
    firefox.wait_for(f"[data-test-script-state=notRunning] .st-key-here-{title}")


def test_each_page_draws_and_keys_step(firefox, server):
    firefox.open(server)
    step_on(firefox)
    firefox.wait_for(TREE)
    firefox.wait_for("[data-panel=rows] .point")
    # Each selector is for something that the page before does not have.
    pages = {
        "Prune": "[data-panel=errors] .cs-ring",
        "Predict": "[data-panel=prediction] td",
        "Lessons": "[data-panel=lesson] p",
    }
    for title, drawn in pages.items():
        go(firefox, title)
        firefox.wait_for(drawn)
        step_on(firefox)
    go(firefox, "Practice")
    firefox.wait_for("[data-panel=rows] .cs-grip")
    go(firefox, "Data")
    firefox.wait_for(".st-key-data-preview canvas")


def test_the_offline_file_plays_and_saves_its_tree(firefox, tmp_path):
    file = tmp_path / "player.html"
    file.write_text(player_html(example_trace("eight-points"), "Eight points"), "utf-8")
    firefox.open(file.as_uri())
    step_on(firefox)
    firefox.press(END)
    firefox.wait_for("[data-step='32'][data-settled=true]")
    assert "X1 ≤ 2.7" in firefox.evaluate(
        f"[...document.querySelectorAll({TREE!r})].map(each => each.textContent)"
    )

    firefox.click("document.querySelector('[data-panel=tree] summary')")
    buttons = "[...document.querySelectorAll('[data-panel=tree] button')]"
    firefox.click(f"{buttons}.find(each => each.textContent === 'Save as PNG')")
    saved = firefox.downloads / "the-tree.png"
    png = wait_until(lambda: saved.exists() and saved.read_bytes(), "the picture")
    assert png.startswith(b"\x89PNG")
    assert int.from_bytes(png[16:20]) >= 1900
