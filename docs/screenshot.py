"""Make the README's picture from the running app: `python -m docs.screenshot`."""

from pathlib import Path

from tests.browser.player import Player
from tests.browser.support import guarded_page, running_browser, running_server

with running_server() as server, running_browser() as browser, guarded_page(browser) as page:
    Player.open(page, f"{server.url}/?data=eight-points&step=25").loaded()
    page.screenshot(path=Path(__file__).with_name("grow.png"))
