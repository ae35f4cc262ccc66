import re

from playwright.sync_api import expect

from .player import PATIENCE_MS, Player
from .support import running_server

COUNT_DIALOGS = """window.dialogs = 0;
new MutationObserver((changes) => {
    const added = changes.flatMap((change) => [...change.addedNodes]);
    window.dialogs += added.some((node) => node.dataset?.testid === 'stDialog');
}).observe(document.body, { childList: true })"""
NOTE_SHOWS = """(selector) => {
    const note = getComputedStyle(document.querySelector(selector), '::after');
    return note.content.includes('server is not answering') && note.visibility === 'visible';
}"""
PRESS_UNTIL_MOVED = """(from) => {
    document.dispatchEvent(new KeyboardEvent('keydown', { key: 'ArrowRight' }));
    return Number(document.querySelector('[data-testid=player]').dataset.step) > from;
}"""


def test_what_is_loaded_keeps_playing_on_the_page_and_while_presenting(open_page):
    with running_server() as server:
        on_page = Player.open(open_page(), server.url).loaded()
        presenting = Player.open(open_page(), f"{server.url}/?data=titanic&max_depth=none&step=30")
        presenting.press("ArrowLeft", "f")
        presenting.at(29)
        for player in (on_page, presenting):
            player.page.evaluate(COUNT_DIALOGS)
        assert not on_page.page.evaluate(NOTE_SHOWS, "[data-testid=stMain]")
    for player, noted in ((on_page, "[data-testid=stMain]"), (presenting, ".cs-presenting")):
        page, start = player.page, player.step
        page.wait_for_function("window.dialogs > 0", timeout=PATIENCE_MS)
        page.wait_for_function(NOTE_SHOWS, arg=noted, timeout=PATIENCE_MS)
        player.press("ArrowRight")
        player.at(start + 1)
        player.root.get_by_role("button", name="Back", exact=True).click()
        player.at(start)
        expect(page.get_by_role("dialog")).to_have_count(0)
    assert presenting.page.evaluate("Boolean(document.fullscreenElement)")

    on_page.press("+", "+", "+", "+", "Space")
    on_page.at(on_page.steps)

    presenting.press("End")
    expect(presenting.root).to_have_class(re.compile("cs-slow"), timeout=PATIENCE_MS)
    # The last step never came. After a moment the keys give it up, and lead on from the step on screen.
    presenting.page.wait_for_function(
        PRESS_UNTIL_MOVED, arg=presenting.step, polling=200, timeout=PATIENCE_MS
    )
