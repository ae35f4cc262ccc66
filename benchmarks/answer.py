"""From choosing the target of an uploaded table to its groups, as a user in a hurry goes."""

import statistics
import tempfile
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Page

from tests.browser.player import Player
from tests.browser.support import guarded_page, running_browser, running_server

from . import tables
from .timing import Result, seconds, shown, within

# Each file, with its target, its rows and the goal in seconds.
TABLES = (("telco_churn.csv", "Churn", 7043, 2), ("diamonds.csv", "price", 53_940, 4))
TARGET = "wanted"  # under their own names, the targets would be taken with no question
ROUNDS = 3
GROUPS_DRAWN = "[data-testid=player][data-settled=true] [data-panel=groups]"


def _waits(page: Page, url: str, file: Path) -> tuple[float, float]:
    """Time the way to the groups, with the growing skipped by a key, and then the report."""
    Player.open(page, url)
    page.locator(".st-key-data-menu button").first.click()
    page.locator("input[type=file]").set_input_files(file)
    card = page.locator(f".cs-card[data-name='{TARGET}'] > .cs-choose").first
    card.hover()
    page.wait_for_selector("[data-test-script-state=notRunning]")

    def to_groups() -> None:
        card.click()
        Player(page).ready().root.locator("[data-go$='part=rules']").first.click()
        page.wait_for_selector(GROUPS_DRAWN)

    def to_report() -> None:
        with page.expect_download():
            page.get_by_role("button", name="One-page report").filter(visible=True).click()

    return seconds(to_groups), seconds(to_report)


def answer(large: Path | None) -> Iterator[Result]:
    with tempfile.TemporaryDirectory() as folder, running_browser() as browser, running_server() as server:
        for name, target, rows, goal in TABLES:
            title, frame = tables.real(large, name, target, rows)
            file, waits = Path(folder, name), []
            frame.rename(columns={"y": TARGET}).to_csv(file, index=False)
            for _ in range(ROUNDS):  # an uploaded table is one visitor's alone, so no round helps the next
                with guarded_page(browser) as page:
                    waits.append(_waits(page, server.url, file))
            groups, report = map(statistics.median, zip(*waits, strict=True))
            yield within(f"{title}: from choosing the target to the groups", groups, goal)
            yield Result(f"{title}: the one-page report", shown(report))
