from playwright.sync_api import expect

from .player import PATIENCE_MS, Player


def enter(page, label, text):
    field = page.locator(".st-key-row-form").get_by_label(label)
    field.click()
    field.fill(text)
    field.press("Enter")


def test_a_typed_row_with_an_unseen_level_a_bad_number_and_a_blank(server, page):
    player = Player.open(page, f"{server}/predict?data=heart")
    player.says("Row 1 starts at the root")
    enter(page, "thal", "unheard of")
    player.says("No training row here had thal = unheard of")
    enter(page, "oldpeak", "high")
    expect(page.get_by_role("alert")).to_contain_text("not a number", timeout=PATIENCE_MS)
    enter(page, "oldpeak", "")
    player.says("No training row here had thal = unheard of")
    assert "unheard" not in page.url
    page.reload()
    player.says("No training row here had thal = unheard of")
    page.get_by_role("button", name="Undo my changes").click()
    player.says("Row 1 starts at the root")


def test_a_hold_out_is_measured_and_its_rows_can_be_walked(server, page):
    player = Player.open(page, f"{server}/predict?data=heart&part=metrics&leaves=3")
    page.get_by_role("button", name="Hold out 25%").click()
    player.says("On the held-out rows it is")
    expect(player.panel("held-out")).to_contain_text("76 held-out rows")
    expect(page.locator(".st-key-toolbar")).to_contain_text("as grown")
    page.get_by_role("radio", name="Walk a row").click()
    page.get_by_role("button", name="Next held-out").click()
    expect(page.get_by_text("A held-out row.")).to_be_visible(timeout=PATIENCE_MS)


def test_a_clicker_steps_and_leaves_the_hold_out_alone_while_its_slider_has_the_focus(server, page):
    player = Player.open(page, f"{server}/predict?data=heart&part=metrics&holdout=0.25")
    page.get_by_role("button", name="25% held out").last.click()
    slider = page.get_by_role("slider", name="Share of the rows to hold out")
    slider.focus()
    player.press("PageDown")
    player.at(2)
    expect(slider).to_have_value("25")


def test_a_second_file_is_predicted_by_the_tree_in_use_and_downloaded(server, page):
    def upload(content):
        file = {"name": "new.csv", "mimeType": "text/csv", "buffer": content}
        page.locator(".st-key-page input[type=file]").set_input_files(file, timeout=PATIENCE_MS)

    page.goto(f"{server}/predict?data=eight-points&part=file&leaves=2")
    upload(b"name,X2\nfirst,1\n")
    expect(page.get_by_text('There is no column "X1"')).to_be_visible(timeout=PATIENCE_MS)
    upload(b"name;X1\n=1+1;1,5\nlast;4,5\n")
    with page.expect_download(timeout=PATIENCE_MS) as download:
        page.get_by_role("button", name="Download the predictions").click()
    assert download.value.suggested_filename == "new_predicted.csv"
    assert download.value.path().read_text("utf-8").splitlines() == [
        "\ufeffname;X1;predicted Class",
        "'=1+1;1,5;A",
        "last;4,5;B",
    ]
    page.get_by_text("Add the class shares").click()
    page.get_by_text("Add each row's group").click()
    expect(page.get_by_text("with the class shares and their groups")).to_be_visible(timeout=PATIENCE_MS)
    with page.expect_download(timeout=PATIENCE_MS) as download:
        page.get_by_role("button", name="Download the predictions").click()
    assert download.value.path().read_text("utf-8").splitlines()[1] == "'=1+1;1,5;A;1,0;0,0;0,0;2;0,0"
    upload(b"name;X1\nfar;1.200\n")
    page.get_by_role("button", name="It is 1200").click()
    expect(page.get_by_text('"1.200" was read as 1200')).to_be_visible(timeout=PATIENCE_MS)
    page.wait_for_selector("[data-test-script-state=notRunning]")
    page.reload()
    expect(page.get_by_text('"1.200" was read as 1200')).to_be_visible(timeout=PATIENCE_MS)
