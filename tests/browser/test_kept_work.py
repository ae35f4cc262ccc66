"""A user's work outlives a reload, a break in the connection, and the server itself."""

import random
import re

from playwright.sync_api import expect

from .data_page import DataPage, shows
from .player import PATIENCE_MS, Player
from .proxy import proxy_to
from .support import CRASH_MARK, running_server
from .test_lecture import add_step

SHOPS = b"size,code,shop,outcome\n1,1,Leeds,no\n2,2,York,no\n3,1,Leeds,no\n8,3,York,yes\n9,2,York,yes\n"
STORAGE = "JSON.stringify([sessionStorage, localStorage])"
ASKS_BEFORE_LEAVING = "!dispatchEvent(new Event('beforeunload', { cancelable: true }))"


def connection(page, is_up):
    selector = "[data-test-connection-state=CONNECTED]"
    expect(page.locator(selector)).to_have_count(int(is_up), timeout=PATIENCE_MS)


def address(page, pattern):
    expect(page).to_have_url(re.compile(pattern), timeout=PATIENCE_MS)


def type_rows(data, rows):
    data.cell(rows[0], 1).click()
    for row in rows:
        for text, key in ((row, "Tab"), (row % 3, "Tab"), ("ab"[row > 4], "Enter")):
            data.page.keyboard.type(str(text))
            data.page.keyboard.press(key)


def test_a_reload_keeps_the_table_its_corrections_and_the_step_until_it_is_forgotten(page, server):
    data = DataPage(page, server, "?data=heart")
    data.upload("shops.csv", SHOPS)
    data.pick("kind-1", "Category")
    shows(data.entries, "3 levels: 1, 2, 3")
    data.pick("page-target", "shop")
    shows(data.menu, "shops.csv: predict shop")
    data.go("Grow")
    player = Player(page).ready()
    player.press("Home", "ArrowRight")
    address(page, r"step=([2-9]|\d\d)")
    step, steps = int(re.search(r"step=(\d+)", page.url)[1]), player.steps
    page.reload()
    player.ready().at(step)
    assert player.steps == steps
    assert not page.evaluate(ASKS_BEFORE_LEAVING)
    data.go("Data")
    shows(data.entries, "3 levels: 1, 2, 3")
    data.click("↶ Undo")
    shows(data.menu, "shops.csv: predict outcome")

    shows(DataPage(page.context.new_page(), server, "?data=own").title, "Eight points")
    assert "shops.csv" in page.evaluate(STORAGE)
    data.menu.click()
    page.get_by_role("button", name="Forget my table").click()
    data.click("Forget it")
    shows(data.title, "Eight points")
    page.wait_for_function(f"!{STORAGE}.includes('shops.csv')")
    assert page.evaluate("sessionStorage['cart-stepper-files']") == "{}"
    expect(page.get_by_role("button", name="↶ Undo")).to_have_count(0)


def test_text_that_the_server_never_had_outlives_a_reload_and_a_cut(page, server):
    with proxy_to(server) as proxy:
        data = DataPage(page, proxy.url)
        data.click("Paste")
        page.locator("textarea").press_sequentially("x, y")
        page.reload()
        data.click("Paste")
        expect(page.locator("textarea")).to_have_value("x, y", timeout=PATIENCE_MS)
        data.go("Grow")
        Player(page).ready()
        add = page.locator(".st-key-add-step button")
        for count in (1, 2, 3):
            add_step(page, count)
        proxy.cut()
        connection(page, is_up=False)
        add.click()
        shows(add, "not added")
        proxy.mend()
        connection(page, is_up=True)
        data.go("Lessons")
        page.get_by_text("Your lecture", exact=True).click()
        page.get_by_label("Caption of step 1").press_sequentially("The root")
        proxy.cut()
        connection(page, is_up=False)
        proxy.mend()
        Player(page).says("The root")
        data.settled()
        page.locator(".st-key-lecture-remove-1 button:visible").click()
        expect(Player(page).root).to_have_attribute("data-steps", "2", timeout=PATIENCE_MS)
        data.settled()
        page.locator(".st-key-lecture-remove-1 button:visible").dispatch_event("click", {"detail": 2})
        data.click("↶ Undo")
        expect(Player(page).root).to_have_attribute("data-steps", "3", timeout=PATIENCE_MS)


def test_a_browser_that_refuses_storage_is_named_and_asks_before_a_lecture_is_lost(page, server):
    page.add_init_script("""const set = Storage.prototype.setItem;
        Storage.prototype.setItem = function (...both) {
            if (this === sessionStorage && both[0].startsWith("cart")) throw new Error("refused");
            set.apply(this, both);
        }""")
    Player.open(page, server)
    assert not page.evaluate(ASKS_BEFORE_LEAVING)
    add_step(page, 1)
    shows(page.get_by_test_id("stToastContainer"), "does not let the tab keep your work")
    page.wait_for_function(ASKS_BEFORE_LEAVING)
    page.locator(".st-key-data-menu button").first.click()
    shows(page.get_by_test_id("stPopoverBody"), "does not let the tab keep your work")


def test_rows_typed_during_a_cut_are_kept_and_each_loss_has_an_undo(page, server):
    with proxy_to(server) as proxy:
        data = DataPage(page, proxy.url)
        data.click("Type a table")
        type_rows(data, range(1, 7))
        proxy.cut()
        connection(page, is_up=False)
        type_rows(data, range(7, 11))
        proxy.mend()
        connection(page, is_up=True)
        data.go("Grow")
        data.go("Data")
        expect(data.cell(10, 1)).to_have_value("10")
        data.cell(11, 1).fill("11")
        page.reload()
        expect(data.cell(11, 1)).to_have_value("11", timeout=PATIENCE_MS)
        data.cell(12, 1).fill("12")
        data.click("↶ Undo")  # at once, so that the server hears of both together
        expect(data.cell(12, 1)).to_have_value("", timeout=PATIENCE_MS)
        data.click("↷ Redo")
        expect(data.cell(12, 1)).to_have_value("12", timeout=PATIENCE_MS)
        data.click("↶ Undo")
        expect(data.cell(12, 1)).to_have_value("", timeout=PATIENCE_MS)
        for button in ("Remove row 11", "Cancel"):
            data.cell(11, 1).click()
            data.click(button)
            expect(page.get_by_role("button", name="↷ Redo")).to_have_count(0, timeout=PATIENCE_MS)
            data.click("↶ Undo")
            expect(page.get_by_role("button", name="↷ Redo")).to_be_visible(timeout=PATIENCE_MS)
            expect(data.cell(11, 1)).to_have_value("11")
        data.click("Use this table")
        shows(data.title, "11 rows")
        data.upload("shops.csv", SHOPS)
        data.click("↶ Undo")
        shows(data.title, "11 rows")


def test_an_expired_session_and_a_restart_bring_everything_back(page, server):
    expires = {"STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL": "0"}
    with running_server(env=expires) as first, proxy_to(first.url) as proxy:
        data = DataPage(page, proxy.url, "?data=iris")
        data.upload("shops.csv", SHOPS)
        data.go("Practice")
        page.get_by_role("radio", name="Build your own").click()
        page.get_by_role("textbox", name="Your split").fill("size <= 1.5")
        data.click("Force")
        player = Player(page)
        player.says("you chose size ≤ 1.5")
        proxy.cut()
        connection(page, is_up=False)
        proxy.mend()
        connection(page, is_up=True)
        data.go("Grow")
        player.ready().press("End")
        shows(player.panel("tree"), "size ≤ 1.5")
        last = player.step
        player.press("ArrowLeft")
        expect(player.root).not_to_have_attribute("data-step", str(last))
        address(page, f"step={player.settled().step}$")
        before = page.url, player.step

        proxy.cut()
        connection(page, is_up=False)
        proxy.lead_to(server)  # a server that has never seen this visitor
        proxy.mend()
        connection(page, is_up=True)
        page.get_by_role("button", name="Share").click()
        data.settled()
        page.get_by_text("More files").click()
        with page.expect_download() as download:
            page.locator(".st-key-export-python button").click()
        assert "1.5" in download.value.path().read_text("utf-8")
        assert (page.url, player.step) == before
        page.keyboard.press("Escape")
        data.click("↶ Undo")
        expect(page.locator(".st-key-header")).not_to_contain_text("your splits", timeout=PATIENCE_MS)
        shows(data.menu, "shops.csv")
        assert CRASH_MARK not in first.output()


def test_each_entry_of_the_history_stays_as_it_was_left(page, server):
    link = f"{server}/?data=heart&max_depth=2&step=448"
    player = Player.open(page, link)
    entries = page.evaluate("history.length")
    page.get_by_role("link", name="Grow", exact=True).click()
    player.root.focus()
    player.press("ArrowRight")
    address(page, "step=449$")
    assert (page.url, page.evaluate("history.length")) == (link.replace("448", "449"), entries)
    page.get_by_role("link", name="Prune", exact=True).click()
    address(page, r"/prune\?data=heart&max_depth=2$")
    page.reload()
    player.ready()
    page.locator(".st-key-data-menu button").first.click()
    page.get_by_role("combobox", name="Dataset").fill("iris")
    page.get_by_role("option", name="(iris)").click()
    address(page, r"/prune\?data=iris$")
    page.go_back()
    shows(page.locator(".st-key-data-menu"), "Heart disease")
    address(page, r"/prune\?data=heart&max_depth=2$")
    page.go_back()
    player.at(449)
    assert page.url == link.replace("448", "449")
    shows(page.locator(".st-key-data-menu"), "Heart disease: predict disease")
    page.go_forward()
    page.go_forward()
    shows(page.locator(".st-key-data-menu"), "Iris")
    address(page, r"/prune\?data=iris$")


def test_undo_works_straight_after_a_step_and_stays_under_the_pointer(page, server):
    """The click then travels with the player's report, which alone would not redraw the page."""
    player = Player.open(page, f"{server}/?data=heart")
    page.locator(".st-key-settings-menu button").first.click()
    page.get_by_role("spinbutton", name="Maximum depth").fill("2")
    player.press("Enter")
    address(page, "max_depth=2")
    player.press("Escape")
    player.settled().root.press("ArrowRight")
    player.leaves(1)
    undo = page.get_by_role("button", name="↶ Undo")
    place = undo.bounding_box()
    undo.click()
    expect(page).not_to_have_url(re.compile("max_depth"), timeout=PATIENCE_MS)
    expect(undo).to_be_disabled()
    assert undo.bounding_box() == place


def test_the_theme_and_each_lessons_step_are_kept(page, server):
    player = Player.open(page, server)
    page.get_by_test_id("stMainMenuButton").click()
    page.get_by_role("menuitemradio", name="Dark").click()
    page.keyboard.press("Escape")
    page.get_by_role("link", name="Lessons").click()
    page.wait_for_selector(".st-key-here-Lessons")
    page.reload()
    expect(player.root).to_have_attribute("data-theme", "dark", timeout=PATIENCE_MS)
    player.ready().press("PageDown", "PageDown")
    player.at(3)
    lessons = page.get_by_role("radio")
    lessons.nth(1).click()
    player.at(1)
    for step in (2, 3, 4):
        lessons.nth(1).click()  # the lesson on screen, so that the focus stays on its tab
        player.press("PageDown")
        player.at(step)
    lessons.nth(0).click()
    player.at(3)
    address(page, r"/lessons\?data=eight-points&step=3$")


def test_a_table_too_large_to_keep_says_so_and_asks_before_leaving(page, server):
    noise = random.Random(0)
    rows = "".join(f"{n % 7},{noise.randbytes(2000).hex()},{n % 2}\n" for n in range(1800))
    data = DataPage(page, server)
    data.upload("large.csv", f"x,note,y\n{rows}".encode())
    expect(page.get_by_text("too large for this tab to keep. A reload")).to_be_visible(timeout=PATIENCE_MS)
    page.wait_for_function(ASKS_BEFORE_LEAVING)


def test_the_player_says_so_and_tries_again_if_plotly_does_not_arrive(page, server):
    page.route("**/plotly.min.js", lambda route: route.abort(), times=1)
    page.goto(server)
    expect(page.get_by_text("did not arrive. Trying again")).to_be_visible(timeout=PATIENCE_MS)
    Player(page).ready()
    expect(page.get_by_text("did not arrive")).to_have_count(0)
