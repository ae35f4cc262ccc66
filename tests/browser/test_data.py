from playwright.sync_api import expect

import cartcore as cc
from cartcore.catalog import EXAMPLES

from .data_page import DataPage, shows
from .player import Player

SHOPS = b"size,code,shop,sold\n1,1,Leeds,no\n2,2,leeds,no\n3,1,Leeds,no\n8,3,York,yes\n9,2,York,yes\n"
PICTURE = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)) * 4
BAD_FILES = {
    "The file is empty": b"",
    "no rows of data": b"a,b,c\n",
    "is a picture": PICTURE,
    "only one class": b"x,y\n1,a\n2,a\n",
    "blank in every row": b"x,y\n1,\n2,\n",
    "no usable feature": b"x,y\n1,a\n1,b\n",
    '"x" is infinite': b"x,y\ninf,a\n1,b\n",
    "the limit is 100": b"x,y\n" + b"".join(b"%d,k%d\n" % (n % 7, n % 101) for n in range(404)),
    "limit of 1,000 columns": b"\n".join([b",".join([b"1"] * 1001)] * 3),
    "limit of 1,000,000 rows": b"x,y\n" + b"1,2\n" * 1_000_001,
}


def test_a_student_types_nine_points_at_full_speed_and_loses_nothing_on_the_way(page, server):
    data, frame = DataPage(page, server), EXAMPLES["nine-points"].frame()
    data.click("Type a table")
    data.click("Add a column")
    data.click("Use this table")
    shows(data.alert, "no rows yet")
    data.cell(0, 1).click()
    for row in [frame.columns, *frame.to_numpy()]:
        for column, cell in enumerate(row):
            page.keyboard.type(str(cell))
            page.keyboard.press("Tab" if column < 3 else "Enter")
    data.go("Grow")
    data.go("Data")
    expect(data.cell(0, 1)).to_have_value("a1")
    expect(data.cell(9, 4)).to_have_value("-")
    data.click("Use this table")
    shows(data.title, "9 rows and 4 columns")
    page.get_by_role("link", name="Grow the tree").click()
    assert Player(page).ready().steps == len(cc.Trace(cc.load_example("nine-points"), cc.Settings()))


def test_an_example_is_edited_with_cells_from_a_spreadsheet(open_page, server):
    page = open_page(permissions=["clipboard-read", "clipboard-write"])
    data = DataPage(page, server)
    data.click("Edit")
    data.cell(9, 1).click()
    page.evaluate("navigator.clipboard.writeText('7\\t1\\tD\\r\\n8\\t2\\tD\\r\\n9\\t3\\tD\\r\\n')")
    page.keyboard.press("ControlOrMeta+v")
    data.cell(1, 1).click()
    data.click("Remove row 1")
    page.once("dialog", lambda dialog: dialog.accept())
    data.click("Remove column 2")
    data.cell(10, 1).fill("99")
    data.click("Use this table")
    shows(data.title, "10 rows and 2 columns")
    shows(data.entries, "1.5 to 99")


def test_pasted_rows_and_every_change_to_them_survive_a_visit_to_another_page(page, server):
    data = DataPage(page, server)
    page.get_by_role("button", name="Paste").click()
    page.locator("textarea").fill(SHOPS.decode().replace(",", "\t"))
    data.click("Use these rows")
    data.click("Merge them")
    shows(data.entries, "2 levels: Leeds, York")
    page.locator("[class*='st-key-use-0--'] label").click()
    shows(data.entries, "Left out by choice")
    data.pick("kind-1", "Category")
    shows(data.entries, "3 levels: 1, 2, 3")
    data.go("Grow")
    player = Player(page).ready()
    player.press("End")
    shows(player.panel("tree"), "shop")
    data.go("Data")
    shows(data.entries, "Left out by choice")
    page.locator(".st-key-undo-1 button").click()
    shows(data.entries, "3 levels: Leeds, York, leeds")


def test_bad_files_say_what_is_wrong_and_leave_the_data_in_use(page, server):
    data = DataPage(page, server, "?data=heart")
    for number, (message, content) in enumerate(BAD_FILES.items()):
        data.upload(f"bad{number}.csv", content)
        shows(data.alert, message)
        shows(data.menu, "Heart disease")
    data.click("Go back to it")
    shows(data.title, "303 rows")


def test_a_target_with_one_class_or_none_says_so(page, server):
    data = DataPage(page, server)
    data.upload("flat.csv", b"x,same,none,y\n1,a,,u\n2,a,,v\n")
    for target, message in (("same", "only one class"), ("none", "blank in every row")):
        data.pick("page-target", target)
        shows(data.alert, message)


def test_a_file_over_the_size_limit_is_refused_before_it_is_sent(page, server, tmp_path):
    data, huge = DataPage(page, server), tmp_path / "huge.csv"
    with huge.open("wb") as file:
        file.truncate(101 * 2**20)
    page.locator(".st-key-data-upload input").set_input_files(huge)
    refusal = page.locator(".st-key-data-upload").get_by_role("alert")
    shows(refusal, "100.0MB or smaller")
    assert refusal.bounding_box()["width"] > 100
    shows(data.menu, "Eight points")


def test_a_file_that_fails_on_guesses_is_mended_from_any_page(page, server):
    data = DataPage(page, server)
    data.go("Grow")
    data.menu.click()
    content = "вес:b:y\n1:inf:да\n2:3:нет\n3:4:да\n".encode("cp1251")
    page.get_by_test_id("stPopoverBody").locator("input[type=file]").set_input_files(
        {"name": "ru.txt", "mimeType": "text/csv", "buffer": content}
    )
    page.get_by_role("link", name="Change how it is read").click()
    shows(data.title, "ru.txt")
    page.keyboard.press("Escape")
    data.pick("guess-encoding", "Cyrillic (cp1251)")
    shows(data.entries, "вес")
    data.pick("guess-separator", "The sign :")
    shows(data.alert, '"b" is infinite')
    shows(data.menu, "Eight points")
    page.locator("[class*='st-key-use-1--'] label").click()
    shows(data.menu, "ru.txt")
    expect(data.alert).to_have_count(0)


def test_long_notes_do_not_push_the_preview_over_its_caption(page, server):
    data = DataPage(page, server)
    rows = b"".join(b"%d;$%d;%d kg;%d%%;k;%d\n" % (n, n % 7, n % 5, n % 3, n % 2) for n in range(600))
    data.upload("noted.csv", b"id;cost;mass;share;same;y\n" + rows)
    shows(page.locator(".st-key-data-preview"), "The first 500 rows")
    page.wait_for_function(
        """() => {
          const box = (tag) => document.querySelector(`.st-key-data-preview ${tag}`)?.getBoundingClientRect();
          return box("canvas")?.height > 100 && box("canvas").bottom <= box("p").top + 2;
        }"""
    )
