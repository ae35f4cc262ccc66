"""Moving points on the map as a user does."""

from playwright.sync_api import expect

from .player import PATIENCE_MS


class Pad:
    def __init__(self, player):
        self.player, self.page, self.node = player, player.page, player.root.locator(".cs-pad")

    @classmethod
    def opened_from(cls, player):
        player.press("End")
        player.root.get_by_role("button", name="Move points").first.click(timeout=PATIENCE_MS)
        return cls(player).taken()

    def taken(self):
        """Wait until the server has taken every gesture, and its map is drawn."""
        expect(self.node).to_have_attribute("data-waiting", "false", timeout=PATIENCE_MS)
        return self

    @property
    def box(self):
        return self.node.bounding_box()

    @property
    def points(self):
        return self.player.panel("rows").locator(".point")

    def at(self, across, down):
        box = self.box
        return box["x"] + across * box["width"], box["y"] + down * box["height"]

    def point(self, number):
        box = self.points.nth(number).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def choose(self, tool):
        self.player.root.get_by_role("button", name=tool).click()

    def drag(self, start, end):
        """The button stays down."""
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=8)

    def release(self):
        self.page.mouse.up()
        self.taken()
