from pathlib import Path

from playwright.sync_api import expect

from .pad import Pad
from .player import PATIENCE_MS, Player


def test_points_are_drawn_moved_undone_kept_and_saved(server, open_page):
    page = open_page(has_touch=True)
    player = Player.open(page, f"{server}/?data=draw")
    pad = Pad(player).taken()
    for down in (0.2, 0.5, 0.8):  # faster than the server can answer
        page.mouse.click(*pad.at(0.2, down))
    player.says("nothing to separate")
    pad.choose("Add B")
    page.touchscreen.tap(*pad.at(0.4, 0.5))
    player.says("right for all 4 points")

    pad.taken().choose("Move")
    pad.drag(pad.at(0.4, 0.5), pad.at(0.9, 0.5))
    player.says("changed on 25% of the map")  # with the button still down
    expect(player.panel("tree")).to_contain_text("x1 ≤ 5.5")
    pad.release()
    player.press("Shift+ArrowLeft")
    expect(player.panel("tree")).to_contain_text("x1 ≤ 5.25", timeout=PATIENCE_MS)
    pad.taken()

    page.get_by_role("button", name="Undo").click()
    expect(player.panel("tree")).to_contain_text("x1 ≤ 5.5", timeout=PATIENCE_MS)
    expect(page.get_by_role("button", name="Redo")).to_be_visible()
    pad.choose("Grow a forest on these")
    player.says("100 trees together")
    page.reload()
    player.ready()
    with page.expect_download(timeout=PATIENCE_MS) as saved:
        pad.choose("Save CSV")
    lines = Path(saved.value.path()).read_text("utf-8-sig").splitlines()
    assert lines == ["x1,x2,class", "2,8,A", "2,5,A", "2,2,A", "9,5,B"]
    pad.choose("Done")
    expect(player.panel("importance")).to_be_visible(timeout=PATIENCE_MS)
