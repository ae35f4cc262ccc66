"""Driving a player as a user does."""

from playwright.sync_api import expect

PATIENCE_MS = 30_000


class Player:
    def __init__(self, page):
        self.page, self.root = page, page.get_by_test_id("player")
        self.sentence = self.root.locator(".cs-sentence")

    @classmethod
    def open(cls, page, url):
        page.goto(url)
        return cls(page).ready()

    def ready(self):
        """Wait for the first frame, and skip the few seconds in which a new file's tree grows."""
        self.page.wait_for_selector("[data-testid=player][data-step]", timeout=PATIENCE_MS)
        if self.root.first.get_attribute("data-intro") is not None:
            self.press("Shift")
            self.at(self.steps)
        return self

    def loaded(self):
        """Wait until the browser holds every step."""
        expect(self.root).to_have_attribute("data-complete", "true", timeout=PATIENCE_MS)
        return self

    @property
    def step(self):
        return int(self.root.get_attribute("data-step"))

    @property
    def steps(self):
        return int(self.root.get_attribute("data-steps"))

    def at(self, step):
        expect(self.root).to_have_attribute("data-step", str(step), timeout=PATIENCE_MS)

    def leaves(self, step):
        expect(self.root).not_to_have_attribute("data-step", str(step), timeout=PATIENCE_MS)

    def settled(self):
        """Wait until every press has been made, and its frame is final and fits this screen."""
        self.page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
        expect(self.root).to_have_attribute("data-settled", "true", timeout=PATIENCE_MS)
        return self

    def says(self, text):
        expect(self.sentence).to_contain_text(text, timeout=PATIENCE_MS)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def panel(self, name):
        return self.root.locator(f"[data-panel={name}]")
