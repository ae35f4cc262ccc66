from playwright.sync_api import expect

import cartcore as cc
from cartcore.catalog import EXAMPLES

from .data_page import DataPage, shows
from .player import PATIENCE_MS, Player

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
    page.locator("[class*='st-key-undo-0-'] button").click()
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
    content = "вес:b:y\n5:inf:да\n2:3:нет\n3:4:да\n".encode("cp1251")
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


def test_what_is_in_doubt_is_asked_on_the_page_in_view(page, server):
    data, bar = DataPage(page, server), page.locator(".st-key-questions-bar")
    data.go("Grow")
    data.menu.click()
    text = "wiek;dochód;płeć\n23;średni;mężczyzna\n-999;niski;kobieta\n"
    text += "45;niski;kobieta\n31;średni;kobieta\n"
    page.get_by_test_id("stPopoverBody").locator("input[type=file]").set_input_files(
        {"name": "pl.csv", "mimeType": "text/csv", "buffer": text.encode("cp1250")}
    )
    shows(bar, "-999")
    page.keyboard.press("Escape")
    shows(page.locator(".cs-likely"), "płeć")
    data.click("Make it a blank")
    data.predict("dochód")
    shows(data.menu, "dochód")
    expect(bar).to_be_hidden()
    data.go("Data")
    shows(data.entries, "23 to 45")


def test_counts_and_the_order_of_levels_are_kinds_of_column(page, server):
    data = DataPage(page, server)
    data.upload("sizes.csv", b"size,seen,fits\nL,4,no\nS,7,no\n,,\nM,5,yes\nXL,1,no\n")
    data.pick("kind-1", "Counts")
    shows(data.entries, "each row stands for this many")
    data.pick("kind-0", "Ordered")
    shows(data.entries, "S < M < L < XL")
    data.settled()
    page.locator("[class*='st-key-order-0--']").get_by_role("button", name="Remove S").click()
    shows(data.entries, "M < L < XL < S")
    data.settled()  # the tab is given the work at the end of the run
    page.reload()
    shows(data.entries, "M < L < XL < S")
    data.go("Grow")
    data.predict("fits")
    Player(page).ready().says("17 rows")


def test_none_leaves_out_only_the_columns_that_the_search_finds(page, server):
    data, search = DataPage(page, server), page.get_by_placeholder("Find a column")
    rows = [
        [f"{'ab'[n % 2]}{n}" for n in range(30)],
        *([str(n * row % 7) for n in range(30)] for row in (1, 2)),
    ]
    content = "\n".join(",".join(row) for row in rows).encode()
    data.upload("wide.csv", content)
    search.fill("a")
    expect(data.entries).not_to_contain_text("b1")
    data.click("None")
    shows(page.locator(".st-key-data-columns-head"), "Features: 12 of 29")
    data.upload("other.csv", content.replace(b"a", b"c"))
    expect(search).to_have_value("")


def test_long_names_can_be_told_apart_and_a_double_click_stops_at_its_own_question(server, page):
    names = [f"How would you rate our {what} over the last twelve months?" for what in ("tea", "jam", "pie")]
    rows = [f"{-999 if row % 9 == 0 else 20 + row},{'ab'[row % 2]},{row % 7 or 9999}" for row in range(40)]
    page.goto(f"{server}/predict?part=file")
    page.locator(".st-key-data-menu button").first.click(timeout=PATIENCE_MS)
    file = {
        "name": "survey.csv",
        "mimeType": "text/csv",
        "buffer": "\n".join([",".join(names), *rows]).encode(),
    }
    page.locator("[class*='st-key-menu-upload'] input").set_input_files(file)
    bar = page.locator(".st-key-questions-bar")
    bar.get_by_role("button", name="Make it a blank").click(timeout=PATIENCE_MS)
    page.wait_for_function(
        """() => {
            const bar = document.querySelector(".st-key-questions-bar"), next = bar.querySelector("button");
            return bar.innerText.includes("9999") && next && getComputedStyle(next).pointerEvents === "none";
        }""",
        timeout=PATIENCE_MS,
    )
    expect(page.get_by_test_id("stToast")).to_have_count(0)
    page.get_by_role("button", name="jam").click()
    expect(page.locator(".st-key-settings-menu")).to_be_visible(timeout=PATIENCE_MS)
    page.locator(".st-key-data-menu button").first.click()
    target = page.locator("[class*='st-key-menu-target--']").get_by_role("combobox")
    expect(target).to_have_value(names[1], timeout=PATIENCE_MS)
    target.click()
    assert page.get_by_role("listbox").bounding_box()["width"] > target.bounding_box()["width"] + 100
