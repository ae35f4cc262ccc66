"""The app in another site's frame, where the browser gives it no cookies."""

import re
from http.client import HTTPConnection

from playwright.sync_api import expect

from cartapp.shell.uploads import PIECE_BYTES

from .data_page import shows
from .host import LISTENING, site_showing
from .player import PATIENCE_MS, Player

SHOPS = b"size,shop,class\n1,Leeds,no\n2,York,no\n3,Leeds,no\n8,York,yes\n9,York,yes\n"
IN_TWO_PIECES = SHOPS.replace(b"York,no", b"York" + b" " * PIECE_BYTES + b",no")


def frames_of(page, count):
    page.wait_for_function("count => frames.length === count", arg=count)
    return [each.content_frame() for each in page.query_selector_all("iframe")]


def menu_of(frame):
    return frame.locator(".st-key-data-menu").get_by_test_id("stPopoverButton").first


def upload_and_step(frame, content=SHOPS):
    """Returns the step that the player is left on."""
    Player(frame).ready()
    menu_of(frame).click()
    file = {"name": "shops.csv", "mimeType": "text/csv", "buffer": content}
    frame.locator("input[type=file]").set_input_files(file)
    shows(menu_of(frame), "shops.csv")
    player = Player(frame)
    player.says("The tree is finished")
    player.root.press("ArrowLeft")
    player.leaves(player.steps)
    step = player.step
    frame.wait_for_function("step => new URLSearchParams(location.search).get('step') == step", arg=step)
    assert frame.evaluate("document.cookie") == ""
    return step


def test_shares_snippet_embeds_the_step_and_each_frame_keeps_its_own_work(page, server):
    Player.open(page, f"{server}/?data=iris&step=7&embed=true&embed_options=dark_theme").at(7)
    page.get_by_role("button", name="Share").click()
    expect(page.get_by_label("Link to this page")).to_have_value(f"{server}/?data=iris&step=7")
    page.get_by_text("Embed this step").click()
    snippet = page.get_by_label("HTML to embed this step").input_value()
    assert "embed_options=dark_theme" in page.url

    with site_showing(snippet + snippet.replace("step=7", "step=9")) as course:
        page.goto(course)
        first, second = frames_of(page, 2)
        Player(first).ready().at(7)
        step = upload_and_step(first)
        Player(second).ready().at(9)
        second.get_by_role("link", name="Prune", exact=True).click()
        Player(second).says("The tree as grown")
        page.reload()
        first, second = frames_of(page, 2)
        shows(menu_of(first), "shops.csv")
        Player(first).ready().at(step)
        Player(second).says("The tree as grown")
        shows(menu_of(second), "Iris")
        assert second.evaluate("location.href") == f"{server}/prune?data=iris&embed=true"


def test_a_host_that_listens_learns_the_address_and_its_reload_keeps_the_table(page, server):
    with site_showing(LISTENING % server) as host:
        page.goto(f"{host}/?data=iris")
        step = upload_and_step(*frames_of(page, 1), IN_TWO_PIECES)
        expect(page).to_have_url(re.compile(rf"\?data=own.*&step={step}"), timeout=PATIENCE_MS)
        page.reload()
        (frame,) = frames_of(page, 1)
        shows(menu_of(frame), "shops.csv")
        Player(frame).ready().at(step)


def test_an_upload_without_the_xsrf_token_is_still_refused(server):
    connection = HTTPConnection(server.removeprefix("http://"))
    connection.request("PUT", "/_stcore/upload_file/session/file", b"")
    assert connection.getresponse().status == 403
    connection.close()
