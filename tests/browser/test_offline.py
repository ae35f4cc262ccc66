"""The offline player. No server runs here."""

import re

import pytest
from playwright.sync_api import expect

from cartapp.exports import recording
from cartapp.exports.player import player_html
from tests.app.exports.handouts import example_trace

from .player import PATIENCE_MS, Player


@pytest.fixture
def saved(tmp_path):
    def save(page):
        (tmp_path / "page.html").write_text(page, "utf-8")
        return (tmp_path / "page.html").as_uri()

    return save


def test_the_file_steps_keeps_its_place_in_the_address_and_follows_the_theme(open_page, saved):
    page, asked = open_page(offline=True, color_scheme="dark"), []
    page.on("request", lambda request: asked.append(request.url))
    url = saved(player_html(example_trace("eight-points"), "Eight points", "Its credit"))
    player = Player.open(page, f"{url}#step=4")
    player.at(4)
    player.press("ArrowRight")
    player.says("Try X1 ≤ 2.7")
    expect(page).to_have_url(re.compile("#step=5$"), timeout=PATIENCE_MS)
    expect(player.panel("rows").locator(".cs-figure").first.locator(".point")).to_have_count(8)
    expect(page.locator(".cs-heading")).to_contain_text("Eight pointsIts credit")
    assert page.evaluate("document.documentElement.scrollHeight") <= 720

    expect(player.root).to_have_attribute("data-theme", "dark")
    page.get_by_role("button", name="Light").click()
    expect(player.root).to_have_attribute("data-theme", "light")

    for fragment, step in (("step=999", player.steps), ("step=x&detail=9", 1)):
        page.evaluate("fragment => location.hash = fragment", fragment)
        player.at(step)
    assert {each.partition("#")[0] for each in asked} == {url}


def test_a_coarse_file_says_so_and_offers_no_finer_detail(page, saved, monkeypatch):
    monkeypatch.setattr(recording, "MOST_FRAMES", (10, 100, 100))
    player = Player.open(page, saved(player_html(example_trace("eight-points"), "Eight points")))
    expect(page.get_by_text("All 32 steps would be too many for one file")).to_be_visible()
    player.press("d", "d", "ArrowRight")
    player.says("Of 7 candidates on X1, the best is X1 ≤ 2.7")
    expect(page.get_by_role("button", name="Candidate", exact=True)).to_be_disabled()
    assert page.evaluate("document.documentElement.scrollHeight") <= 720
