import re

from playwright.sync_api import expect

from .player import PATIENCE_MS, Player


def saved(page, button, path):
    with page.expect_download(timeout=PATIENCE_MS) as download:
        page.get_by_role("button", name=button).filter(visible=True).first.click()
    download.value.save_as(path)
    return path.as_uri()


def test_the_line_and_the_class_go_into_the_link_the_report_and_the_offline_player(server, page, tmp_path):
    player = Player.open(page, f"{server}/predict?data=heart&part=rules&max_depth=3").settled()
    expect(page.get_by_role("button", name="Next")).to_be_hidden()
    page.get_by_role("button", name="Looking for").click()
    page.get_by_role("dialog").get_by_text("healthy").click()
    player.says("disease = healthy")
    expect(page.get_by_role("dialog")).to_be_hidden()
    fourth = player.panel("groups").locator("[data-lights]").nth(3)
    fourth.hover()
    expect(player.panel("tree").locator(".cs-lighted").first).to_contain_text("group 4")

    player.panel("groups").get_by_role("button", name="Drag the line").hover()
    box = fourth.bounding_box()
    page.mouse.down()
    page.mouse.move(box["x"] + 50, box["y"] + box["height"], steps=4)
    page.mouse.up()
    player.says("Groups 1 to 4 hold")
    report = saved(page, "One-page report", tmp_path / "report.html")
    expect(page).to_have_url(re.compile("of=healthy.*step=4"))
    page.get_by_role("button", name="Share").click()
    offline = saved(page, "Offline player", tmp_path / "player.html")

    Player.open(page, offline).says("Groups 1 to 4 hold")
    player.press("ArrowUp")
    player.says("Groups 1 to 3 hold")
    page.goto(report)
    expect(page.locator(".cs-headline")).to_contain_text(re.compile("Groups 1 to 4 hold .* = healthy"))
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1
