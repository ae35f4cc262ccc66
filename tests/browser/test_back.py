"""Leaving the app and coming back. The browser keeps the page that was left alive, as users' browsers do."""

from playwright.sync_api import expect

from .data_page import DataPage, shows
from .host import site_showing
from .player import PATIENCE_MS
from .test_kept_work import SHOPS, STORAGE, address

COUNT_REVIVALS = """addEventListener("pageshow", (event) => {
    if (event.persisted) localStorage.revived = Number(localStorage.revived ?? 0) + 1;
})"""
MINUTES_LATER = "const now = Date.now; Date.now = () => now() + %d * 60_000"
NEVER_KEPT_ALIVE = "void Object.defineProperty(PageTransitionEvent.prototype, 'persisted', { value: false })"
AS_WHEN_CLOSED = "(dispatchEvent(new PageTransitionEvent('pagehide')), JSON.stringify(sessionStorage))"


def go_back(page):
    """Playwright's own `go_back` would wait for a page to load."""
    with page.expect_event("framenavigated"):
        page.evaluate("history.back()")


def test_back_brings_neither_old_work_over_new_nor_a_forgotten_table(open_page, server):
    """Chromium sometimes drops a kept page. Every try must go right, and one must find both pages alive."""
    assert any(revivals_in_a_right_journey(open_page(), server) == "2" for _ in range(5))


def revivals_in_a_right_journey(page, server):
    page.add_init_script(COUNT_REVIVALS)
    data = DataPage(page, server)
    data.upload("shops.csv", SHOPS)
    address(page, "data=own")
    data = DataPage(page, server, "?data=own&max_depth=3")
    data.click("Edit")
    data.cell(1, 3).fill("Hull")
    data.click("Use this table")
    shows(data.entries, "Hull")
    data.settled()
    go_back(page)
    shows(data.entries, "Hull")

    data = DataPage(page, server, "?data=heart")
    data.menu.click()
    page.get_by_role("button", name="Forget my table").click()
    data.click("Forget it")
    page.wait_for_function(f"!{STORAGE}.includes('shops.csv')")
    go_back(page)
    shows(data.title, "Eight points")
    expect(page.get_by_text("This tab does not hold that table")).to_be_visible(timeout=PATIENCE_MS)
    assert "shops.csv" not in page.evaluate(STORAGE) + page.content()
    return page.evaluate("localStorage.revived")


def test_only_a_closed_tab_loses_its_work_after_five_minutes(page, open_page, server):
    data = DataPage(page, server)
    data.upload("shops.csv", SHOPS)
    address(page, "data=own")
    with site_showing("Another site") as elsewhere:
        page.evaluate(NEVER_KEPT_ALIVE)
        page.goto(elsewhere)
    page.add_init_script(MINUTES_LATER % 6)
    shows(DataPage(page, server, "?data=own").title, "shops.csv")

    reopened = open_page()
    reopened.add_init_script(f"Object.assign(sessionStorage, {page.evaluate(AS_WHEN_CLOSED)})")
    reopened.add_init_script(MINUTES_LATER % 12)
    shows(DataPage(reopened, server, "?data=own").title, "Eight points")
    expect(reopened.get_by_text("This tab was closed for over 5 minutes")).to_be_visible(timeout=PATIENCE_MS)
    assert "shops.csv" not in reopened.evaluate(STORAGE)
