"""Driving the Data page as a user does."""

from playwright.sync_api import expect

from .player import PATIENCE_MS


def shows(locator, text):
    expect(locator).to_contain_text(text, timeout=PATIENCE_MS)


class DataPage:
    def __init__(self, page, server, query=""):
        self.page = page
        self.title, self.notes = page.locator(".st-key-data-title"), page.locator(".st-key-data-notes")
        self.entries, self.alert = page.locator(".st-key-data-entries"), page.get_by_test_id("stAlert")
        self.menu = page.locator(".st-key-data-menu").get_by_test_id("stPopoverButton").first
        page.goto(f"{server}/data{query}")
        shows(self.title, "rows")

    def settled(self):
        self.page.wait_for_selector("[data-test-script-state=notRunning]", timeout=PATIENCE_MS)

    def upload(self, name, content):
        self.settled()
        file = {"name": name, "mimeType": "text/csv", "buffer": content}
        self.page.locator(".st-key-data-upload input").set_input_files(file)
        shows(self.title, name)
        self.settled()

    def click(self, name):
        self.page.get_by_role("button", name=name, exact=True).first.click()

    def pick(self, key, option):
        self.settled()
        self.page.locator(f"[class*='st-key-{key}--']").get_by_role("combobox").click()
        self.page.get_by_role("option", name=option, exact=True).click()

    def go(self, title):
        self.settled()
        self.page.get_by_role("link", name=title, exact=True).click()
        self.page.wait_for_selector(f".st-key-here-{title}", timeout=PATIENCE_MS)
        self.settled()

    def predict(self, column):
        """Answer the question that a new file asks."""
        self.page.locator(".cs-choose", has_text=column).click(timeout=PATIENCE_MS)

    def cell(self, row, column):
        name = f"Row {row}, column {column}" if row else f"Name of column {column}"
        return self.page.get_by_label(name, exact=True)
