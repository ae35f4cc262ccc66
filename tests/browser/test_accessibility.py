import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from .player import Player

PLAYERS = [
    ("?data=heart&step=402", "light"),
    ("?data=price&step=11", "dark"),
    ("?data=heart&step=402&detail=2", "dark"),
    ("?data=iris&step=347", "light"),
    ("prune?data=iris&step=3", "light"),
    ("predict?data=iris&step=2", "dark"),
    ("predict?data=heart&part=rules&holdout=0.25", "light"),
    ("practice?data=play-tennis", "light"),
    ("lessons?lesson=2&step=5", "dark"),
]


@pytest.mark.parametrize(("address", "scheme"), PLAYERS)
def test_axe_finds_nothing_serious_in_the_player(open_page, server, address, scheme):
    page = open_page(color_scheme=scheme)
    Player.open(page, f"{server}/{address}").press("?")
    found = Axe().run(page, context="[data-testid=player]").response
    assert found["passes"]
    serious = [each for each in found["violations"] if each["impact"] in ("serious", "critical")]
    assert [
        (each["id"], each["nodes"][0]["html"], each["nodes"][0]["failureSummary"]) for each in serious
    ] == []


def test_the_keyboard_reaches_the_controls_and_each_sentence_is_announced(open_page, server):
    page = open_page(reduced_motion="reduce")
    player = Player.open(page, server)
    player.press("Tab", "Tab")
    expect(page.get_by_label("Next", exact=True)).to_be_focused()
    player.press("Enter", "Space")
    player.at(3)
    expect(player.root.locator("[aria-live=polite]")).to_contain_text("Try X1 ≤ 2.")
    assert player.root.evaluate("root => root.getAnimations({subtree: true}).length") == 0
