"""A site, from disk and from a static host, and its slides. The app's server does not run here."""

import re
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from cartapp.cli import main
from cartapp.features.lessons.script import LESSONS
from tests.app.exports import small_site

from .player import PATIENCE_MS, Player
from .support import LOOPBACK

FIRST, SECOND, *_ = LESSONS.values()
# Runs after the page's own listener, so it sees what the printer gets.
WATCH_PRINTING = """() => addEventListener("beforeprint", () => {
  window.printed = [...document.querySelectorAll(".cs-slide")].map((slide) => ({
    sentence: slide.querySelector(".cs-sentence").textContent,
    isDrawn: Boolean(slide.querySelector(".cs-figure .scatterlayer .trace")),
    isWide: slide.querySelector(".cs-panels").scrollHeight < 720,
  }));
})"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    home = tmp_path_factory.mktemp("course")
    (home / "mine.toml").write_text(small_site.LECTURE)
    with pytest.MonkeyPatch.context() as monkeypatch:
        small_site.shrink(monkeypatch)
        assert main(["site", "-o", str(home / "site"), str(home / "mine.toml")]) == 0
    return home / "site"


@pytest.fixture
def hosted(folder):
    """Below the host's root, as a course's pages usually are."""
    handler = partial(SimpleHTTPRequestHandler, directory=folder.parent)
    with ThreadingHTTPServer((LOOPBACK, 0), handler) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        yield f"http://{LOOPBACK}:{host.server_port}/site/"
        host.shutdown()


@pytest.mark.parametrize(("where", "width"), [("disk", 1280), ("host", 390)])
def test_a_student_answers_a_question_and_carries_on(open_page, folder, hosted, where, width):
    page = open_page(viewport={"width": width, "height": 720})
    page.goto(hosted if where == "host" else (folder / "index.html").as_uri())
    page.get_by_role("link", name=FIRST.title).click()
    player = Player(page).ready()
    answers = player.root.locator(".cs-answers button")
    while not answers.count():
        step = player.step
        player.root.get_by_role("button", name="Next", exact=True).click()
        player.at(step + 1)
    answers.first.click()
    expect(player.root.locator(".cs-feedback")).to_be_visible()
    expect(page.get_by_role("link", name="Open this step")).to_be_hidden()
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    player.press("End")
    player.at(player.steps)
    player.press("PageDown")
    expect(page.locator("h1")).to_have_text(f"2. {SECOND.title}", timeout=PATIENCE_MS)
    Player(page).ready().press("PageUp")
    expect(page.locator("h1")).to_have_text(f"1. {FIRST.title}", timeout=PATIENCE_MS)
    player.ready().at(player.steps)
    page.get_by_role("link", name="Contents").click()
    page.get_by_role("link", name=re.compile(": pruning$")).click()
    player.says("The tree as grown")


@pytest.mark.parametrize("width", [1280, 390])
def test_a_lecture_prints_as_one_slide_to_a_page(open_page, folder, width):
    page = open_page(viewport={"width": width, "height": 720})
    page.goto((folder / "index.html").as_uri())
    page.get_by_role("link", name=small_site.TITLE).click()
    player = Player(page).ready()
    page.evaluate(WATCH_PRINTING)
    assert len(re.findall(rb"/Type /Page\b", page.pdf(prefer_css_page_size=True))) == 2
    first, second = page.evaluate("window.printed")
    assert first == {"sentence": "Every cut </script> is tried", "isDrawn": True, "isWide": True}
    assert second["isDrawn"]
    expect(page.locator(".cs-slide")).to_have_count(0)
    player.press("ArrowRight")
    player.says("The tree as grown")
