"""The header, and the small controls round the pages."""

from playwright.sync_api import expect

from .data_page import DataPage, shows
from .player import PATIENCE_MS, Player


def upload_in(menu, name, content):
    menu.locator("input[type=file]").set_input_files(
        {"name": name, "mimeType": "text/csv", "buffer": content}
    )


def test_the_header_stays_on_one_line_and_its_menus_cover_nothing(page, server):
    data = DataPage(page, server, "?data=heart")
    shows(data.menu, "Heart disease: predict disease")
    data.menu.click()
    menu = page.get_by_test_id("stPopoverBody")
    upload_in(
        menu, "Student survey, final version of 2026.csv", b"x,a very long name of a target\n1,a\n5,b\n2,a\n"
    )
    shows(data.title, "Student survey")
    expect(menu).to_have_count(0)
    data.pick("kind-0", "Category")
    expect(page.get_by_role("button", name="↶ Undo")).to_be_visible(timeout=PATIENCE_MS)
    data.go("Grow")
    data.predict("a very long name")
    Player(page).ready()
    assert page.locator(".st-key-header").bounding_box()["height"] < 50
    expect(page.get_by_role("button", name="Share")).to_be_in_viewport(ratio=1)

    data.menu.click()
    upload_in(menu, "a.csv", b"a,b\n")
    page.get_by_role("link", name="Change how it is read").click()
    shows(page.locator(".st-key-data-alert"), "no rows")
    expect(menu).to_have_count(0)

    data.go("Lessons")
    Player(page).ready().root.hover()
    page.mouse.wheel(0, 200)
    expect(page.get_by_test_id("stMainMenuButton")).not_to_be_in_viewport()


def test_names_pasted_into_the_first_cell_become_the_header(open_page, server):
    page = open_page(permissions=["clipboard-read", "clipboard-write"])
    data = DataPage(page, server)
    for text, name in (("1\t2\tyes\n3\t4\tno", "x1"), ("dose\tok\n1\tyes\n3\tno", "dose")):
        data.click("Type a table")
        data.cell(1, 1).click()
        page.evaluate("(text) => navigator.clipboard.writeText(text)", text)
        page.keyboard.press("ControlOrMeta+v")
        expect(data.cell(2, 1)).to_have_value("3")
        expect(data.cell(0, 1)).to_have_value(name)
        data.click("Use this table")
        shows(data.title, "2 rows")
    shows(data.menu, "predict ok")


def test_an_emptied_category_box_on_walk_is_a_blank(page, server):
    player = Player.open(page, f"{server}/predict?data=heart")
    box = page.locator("[class*='st-key-cell-category-thal--']").get_by_role("combobox")
    box.click()
    box.fill("")
    box.press("Enter")
    player.says("thal is blank")
