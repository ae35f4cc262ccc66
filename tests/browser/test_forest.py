from playwright.sync_api import expect

from .player import PATIENCE_MS, Player


def test_a_member_is_opened_and_each_way_back_returns_to_its_tree(server, page):
    player = Player.open(page, f"{server}/forest?data=heart&method=forest&trees=8")
    player.says("its own draw of 303 patients")
    player.press(*["ArrowRight"] * 7)
    player.says("Tree 6 grows")
    player.panel("members").get_by_text("5", exact=True).click()
    player.says("Tree 5 grows")
    for go_back in (page.go_back, page.get_by_role("button", name="Back to tree 5").click):
        page.get_by_role("button", name="Why these splits?").click()
        expect(player.panel("ranking")).to_contain_text("not drawn", timeout=PATIENCE_MS)
        go_back()
        player.says("Tree 5 grows")
    player.press("End")
    expect(player.panel("importance")).to_contain_text("Rise on shuffling", timeout=PATIENCE_MS)
    page.get_by_role("button", name="Bagging").click()
    expect(player.panel("errors")).to_contain_text("forest: ", timeout=PATIENCE_MS)


def test_grow_leads_to_a_forest_whose_menu_shows_its_own_limits(server, page):
    player = Player.open(page, f"{server}/?data=iris&trees=5")
    player.press("End")
    page.get_by_role("button", name="Grow a forest").click()
    page.get_by_role("button", name="5 trees, fully grown").click(timeout=PATIENCE_MS)
    page.get_by_role("spinbutton", name="Maximum depth").fill("3")  # which the example also starts with
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="5 trees, depth ≤ 3")).to_be_visible(timeout=PATIENCE_MS)
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Boosting").click()
    expect(page.get_by_text("has 3 classes")).to_be_visible(timeout=PATIENCE_MS)
    page.get_by_role("button", name="Grow a random forest instead").click()
    player.says("A random forest grows many trees")


def test_on_a_large_screen_the_header_grows_and_the_player_still_ends_in_the_window(server, open_page):
    page = open_page(viewport={"width": 1920, "height": 1080})
    player = Player.open(page, f"{server}/forest?data=iris&trees=2").settled()
    header, box = page.locator(".st-key-header").bounding_box(), player.root.bounding_box()
    assert header["height"] > 60
    assert 1060 < box["y"] + box["height"] <= 1080
