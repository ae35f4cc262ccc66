"""From a new file to its tree and its groups."""

import re

from playwright.sync_api import expect

from .data_page import DataPage, shows
from .player import PATIENCE_MS, Player

ROWS = (f"s{n},{n * 7 % 20},{n * 13 % 47},{'abc'[n % 3]},{n * 7 % 20 + n % 3 * 4}" for n in range(300))
SHOPS = "\n".join(["shop,ads,Sales,area,staff", *ROWS]).encode()


def test_a_new_file_asks_what_to_predict_and_then_grows_its_tree(page, server):
    data, player = DataPage(page, server), Player(page)
    data.upload("sales.csv", SHOPS)
    data.go("Grow")
    page.reload()
    expect(page.locator(".cs-likely b")).to_have_text(["Sales", "staff", "ads"], timeout=PATIENCE_MS)
    page.get_by_role("button", name="shop").click()
    shows(data.alert, "300 classes")

    page.keyboard.type("ARE")
    page.keyboard.press("Enter")
    page.wait_for_selector("[data-intro][data-step]", timeout=PATIENCE_MS)
    assert player.step < player.steps
    player.press("ArrowLeft")
    player.at(player.steps)
    expect(player.root.get_by_role("button", name="Next", exact=True)).to_be_disabled()
    shows(data.menu, "predict area")
    shows(page.locator(".st-key-settings-menu"), "leaf ≥ 3")
    assert page.url.endswith("/?data=own&min_samples_leaf=3")

    page.get_by_role("button", name="Undo").click()
    page.get_by_role("button", name="Sales above a cut").click()
    page.get_by_role("spinbutton").fill("39.5")
    data.click("Grow the tree")
    player.ready()
    data.click("See the groups")
    expect(page).to_have_url(re.compile(r"/predict\?.*part=rules"), timeout=PATIENCE_MS)
    page.wait_for_selector(".st-key-here-Predict", timeout=PATIENCE_MS)
    data.settled()
    page.reload()
    shows(data.menu, "predict Sales > 39.5")
