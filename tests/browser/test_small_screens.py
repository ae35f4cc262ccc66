"""What must stay in sight on a phone, and on a laptop when a question takes some of its height."""

from playwright.sync_api import expect

from .data_page import DataPage
from .player import PATIENCE_MS, Player

PHONE = {"width": 390, "height": 720}


def test_on_a_phone_the_tree_starts_in_sight_and_the_bars_can_be_read(open_page, server):
    page = open_page(viewport=PHONE)
    for path in ("prune", "predict"):
        player = Player.open(page, f"{server}/{path}").settled()
        expect(player.panel("tree")).to_be_in_viewport(ratio=0.6)
        expect(page.get_by_role("link", name="Data")).to_be_in_viewport(ratio=1)
    page.get_by_text("Importance", exact=True).click()
    bar = page.locator(".cs-importance .cs-bar").first
    expect(bar).to_be_visible(timeout=PATIENCE_MS)
    assert bar.bounding_box()["width"] > 50


def test_on_a_phone_the_words_of_the_next_step_are_in_sight(open_page, server):
    page = open_page(viewport=PHONE)
    for path, words in (("lessons?lesson=9&step=2", ".cs-lesson p"), ("?data=iris&step=14", ".cs-sentence")):
        player = Player.open(page, f"{server}/{path}").settled()
        player.root.locator(".cs-panel").last.scroll_into_view_if_needed()
        step = player.step
        player.root.get_by_role("button", name="Next", exact=True).click()
        player.leaves(step)
        expect(player.sentence).to_be_in_viewport(ratio=0.9)
        expect(player.root.locator(words).first).to_be_in_viewport(ratio=0.9)


def test_two_notices_cover_no_panel_and_give_their_room_back(page, server):
    player = Player.open(page, f"{server}/?data=hitters&target=Salary&cut=500")
    notices = page.get_by_test_id("stToast")
    expect(notices).to_have_count(2, timeout=PATIENCE_MS)

    def foot():
        box = player.settled().root.bounding_box()
        return box["y"] + box["height"]

    assert foot() <= min(each.bounding_box()["y"] for each in notices.all())
    for left in (1, 0):
        notices.first.get_by_role("button").last.click()
        expect(notices).to_have_count(left)
    assert foot() > 700


def test_an_open_question_leaves_the_whole_player_in_the_window(page, server):
    data = DataPage(page, server)
    rows = [f"{-999 if row % 9 == 0 else 20 + row},{'ab'[row > 20]}" for row in range(40)]
    data.upload("ages.csv", "\n".join(["age,label", *rows]).encode())
    for title in ("Grow", "Prune"):
        data.go(title)
        expect(page.get_by_role("button", name="Make it a blank")).to_be_visible()
        expect(Player(page).ready().root).to_be_in_viewport(ratio=1)
