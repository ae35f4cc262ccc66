"""The first screen's pictures lead on, and the header keeps to one line."""

from playwright.sync_api import expect

from .data_page import shows
from .player import PATIENCE_MS, Player
from .test_lecture import add_step


def test_the_pictures_lead_on_and_the_fullest_header_is_one_line(page, server):
    player = Player.open(page, f"{server}/?criterion=entropy")
    page.get_by_role("button", name="See a real tree grow").click()
    expect(player.root).to_have_attribute("data-intro", "", timeout=PATIENCE_MS)
    player.ready().says("finished")
    shows(page.locator(".st-key-settings-menu"), "Gini")
    assert "penguins" in page.url
    assert "intro" not in page.url

    page.evaluate("history.back()")
    page.get_by_role("button", name="Open your file").click()
    file = {"name": "a rather long name for a table.csv", "mimeType": "text/csv", "buffer": b"x,y\n1,a\n2,b"}
    page.locator(".st-key-data-upload input").set_input_files(file, timeout=PATIENCE_MS)
    shows(page.locator(".st-key-data-title"), "rather long")
    page.get_by_role("link", name="Grow", exact=True).click()
    player.ready()
    add_step(page, 1)
    add_step(page, 2)
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_role("button", name="Redo")).to_be_visible(timeout=PATIENCE_MS)
    for width, height in ((1280, 720), (1200, 720), (1024, 768), (840, 640)):
        page.set_viewport_size({"width": width, "height": height})
        share = page.get_by_role("button", name="Share").bounding_box()
        assert share["y"] + share["height"] < 46
        assert share["x"] + share["width"] < width - 36  # Streamlit's own menu is in the corner
