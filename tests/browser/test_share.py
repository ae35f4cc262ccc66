import re
import runpy
import xml.etree.ElementTree as ET

import pytest
from playwright.sync_api import expect

from cartapp.exports import FORMATS
from cartapp.features.lessons.script import LESSONS
from cartapp.widgets.saving import file_name
from tests.app.exports.handouts import CATEGORY, CLASSES, FEATURE, TARGET, TITLE, marked_up_frame, words_in

from .player import PATIENCE_MS, Player
from .support import running_server

NO_CLIPBOARD = "delete Navigator.prototype.clipboard"


def open_menu(page):
    page.locator(".st-key-share-menu").get_by_role("button").click()
    expect(button(page, "player")).to_be_visible(timeout=PATIENCE_MS)


def button(page, name):
    return page.locator(f".st-key-export-{name}").get_by_role("button")


def download(page, name, folder):
    if not button(page, name).is_visible():
        page.get_by_text("More files").click()
    with page.expect_download(timeout=PATIENCE_MS) as awaited:
        button(page, name).click()
    path = folder / awaited.value.suggested_filename
    awaited.value.save_as(path)
    return path


@pytest.mark.parametrize("has_clipboard", [True, False])
def test_the_copied_link_opens_what_was_on_screen(open_page, server, has_clipboard):
    page = open_page(permissions=["clipboard-write"] * has_clipboard)
    if not has_clipboard:
        page.add_init_script(NO_CLIPBOARD)
    player = Player.open(page, f"{server}/?data=iris&criterion=entropy&step=6")
    player.press("ArrowRight")
    player.at(7)
    said = player.sentence.inner_text()
    open_menu(page)
    expect(page.get_by_label("Link to this page")).to_have_value(re.compile("step=7"), timeout=PATIENCE_MS)
    page.get_by_role("button", name="Copy link").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    page.goto("data:text/html,<input>")
    page.locator("input").press("ControlOrMeta+v")
    again = Player.open(page, page.locator("input").input_value())
    again.at(7)
    again.says(said)


def test_files_come_once_for_each_click_and_use_the_pruned_tree(page, server, tmp_path):
    downloads = []
    page.on("download", lambda each: downloads.append(each.suggested_filename))
    Player.open(page, f"{server}/?data=iris&leaves=2")
    open_menu(page)
    for _ in range(2):
        picture = words_in(ET.parse(download(page, "svg", tmp_path)).getroot())
    assert re.findall(r"(?:setosa|versicolor|virginica): \d+ = \d+%", picture) == [
        "setosa: 50 = 100%",
        "versicolor: 50 = 50%",
        "virginica: 50 = 50%",
    ]
    assert "2 leaves, pruned from 5" in picture
    assert "2 leaves, pruned from 5" in download(page, "solution", tmp_path).read_text("utf-8")
    assert downloads == ["iris_tree.svg", "iris_tree.svg", "iris_solution.html"]


def test_a_refusal_says_why(page, server):
    Player.open(page, f"{server}/?data=sine&size=1000&max_depth=none")
    open_menu(page)
    button(page, "player").click()
    expect(page.get_by_text("The offline player cannot hold this tree")).to_be_visible(timeout=PATIENCE_MS)


def test_an_upload_gives_every_file_and_its_names_stay_text_with_the_server_gone(open_page, tmp_path):
    table = marked_up_frame().to_csv(index=False).encode()
    page, title = open_page(), TITLE.replace("/", "")
    with running_server() as server:
        player = Player.open(page, server.url)
        page.locator(".st-key-data-menu").get_by_role("button").click()
        page.locator("input[type=file]").set_input_files(
            {"name": title, "mimeType": "text/csv", "buffer": table}
        )
        page.locator(".cs-choose", has_text=TARGET).click(timeout=PATIENCE_MS)
        player.ready().says("sort the 12 rows")
        page.keyboard.press("Escape")
        open_menu(page)
        expect(page.get_by_text("A link cannot carry your table")).to_be_visible()
        expect(page.get_by_role("button", name="Copy link")).to_have_count(0)
        files = {name: download(page, name, tmp_path) for name in FORMATS}
    assert len(set(files.values())) == len(FORMATS)
    assert all(path.stat().st_size for path in files.values())
    row = marked_up_frame().iloc[4].to_dict()
    assert runpy.run_path(files["python"])["predict"](row) == row[TARGET]

    page = open_page(offline=True)
    for name in ("solution", "worksheet", "svg", "player"):
        page.goto(files[name].as_uri())
        if name == "player":
            Player(page).ready().press("End")
            Player(page).says("The tree is finished")
        text = page.evaluate("(document.querySelector('main') ?? document.documentElement).textContent")
        assert all(each in text for each in (FEATURE, CATEGORY, *CLASSES)), name
        expect(page.locator("img, u")).to_have_count(0)
    assert page.title() == f"{title} · CART Stepper"


@pytest.mark.parametrize(
    ("address", "name", "folded"),
    [("prune?data=eight-points", "eight_points_pruning.html", 1), ("lessons?lesson=3", None, 0)],
)
def test_the_offline_player_is_of_what_is_on_screen(page, server, tmp_path, address, name, folded):
    player = Player.open(page, f"{server}/{address}").loaded()
    player.press("End")
    player.at(steps := player.steps)
    said = player.sentence.inner_text()
    open_menu(page)
    expect(page.locator("[class*=st-key-export-] button:visible")).to_have_count(2)
    expect(page.get_by_text("More files")).to_have_count(folded)
    file = download(page, "player", tmp_path)
    assert file.name == (name or file_name(LESSONS[3].title) + ".html")
    offline = Player.open(page, f"{file.as_uri()}#step={steps}")
    offline.at(steps)
    assert (offline.steps, offline.sentence.inner_text()) == (steps, said)
    expect(page.get_by_role("button", name="Next lesson")).to_be_hidden()
