"""A lecturer collects steps, changes them, presents them and saves them."""

import re

from playwright.sync_api import expect

from cartapp.features.lessons.script import LESSONS, lesson_after

from .player import PATIENCE_MS, Player


def add_step(page, number):
    if number == 1:
        page.get_by_role("button", name="Share").click()
    page.get_by_role("button", name="Add this step").click()
    expect(page.get_by_text(f"Steps in your lecture: {number}")).to_be_attached(timeout=PATIENCE_MS)
    expect(page.get_by_test_id("stPopoverBody")).to_be_hidden()


def has_steps(player, count):
    # Until its run ends, Streamlit may show a replaced player beside the new one.
    expect(player.root.and_(player.page.locator(f"[data-steps='{count}']"))).to_be_attached(
        timeout=PATIENCE_MS
    )
    expect(player.root).to_have_count(1, timeout=PATIENCE_MS)


def test_a_lecture_is_collected_changed_kept_saved_and_opened_again(open_page, server, tmp_path):
    page = open_page()
    player = Player.open(page, f"{server}/?data=eight-points&step=4")
    player.press("ArrowRight", "2")
    player.at(5)
    add_step(page, 1)
    page.get_by_role("link", name="Prune", exact=True).click()
    player.says("The tree as grown")
    add_step(page, 2)
    page.get_by_role("link", name="Lessons", exact=True).click()
    page.get_by_text("Your lecture", exact=True).click()
    player.says("Try X1 ≤ 2.7")
    expect(player.root.locator(".cs-panel.cs-enlarged:visible")).to_have_attribute("data-panel", "rows")

    page.get_by_label("Caption of step 2").fill("Now <b>prune</b> {it}")
    page.keyboard.press("Enter")
    player.says("Now <b>prune</b> {it}")
    expect(player.root).to_be_focused()
    page.locator(".st-key-lecture-up-1 button:visible").click()
    # Until its run ends, Streamlit may show a replaced field beside the new one.
    caption = page.locator("[data-stale=false]").get_by_label("Caption of step 1")
    expect(caption).to_have_value("Now <b>prune</b> {it}", timeout=PATIENCE_MS)
    page.locator(".st-key-lecture-remove-0 button:visible").click()
    has_steps(player, 1)
    page.get_by_role("button", name="Undo").click()
    has_steps(player, 2)
    with page.expect_download(timeout=PATIENCE_MS) as awaited:
        page.get_by_role("button", name="Save", exact=True).click()
    awaited.value.save_as(file := tmp_path / awaited.value.suggested_filename)
    page.reload()
    has_steps(player, 2)

    page = open_page()
    page.goto(f"{server}/lessons?lesson=own")
    page.locator("input[type=file]").set_input_files(file, timeout=PATIENCE_MS)
    player = Player(page).ready()
    player.says("Now <b>prune</b> {it}")
    player.press("PageDown")
    player.says("Try X1 ≤ 2.7")


def test_a_zoomed_tree_keeps_its_place_in_a_lecture(page, server):
    player = Player.open(page, f"{server}/?data=heart&max_depth=none")
    player.press("End")
    player.says("finished")
    page.get_by_role("button", name="Zoom in").click()
    tree = player.panel("tree").locator(".cs-zoomed")
    tree.evaluate("tree => tree.scrollTo(tree.scrollWidth, tree.scrollHeight)")
    add_step(page, 1)
    page.get_by_role("link", name="Lessons", exact=True).click()
    page.get_by_text("Your lecture", exact=True).click()
    has_steps(player, 1)
    player.settled()
    assert tree.evaluate("tree => (tree.scrollTop + tree.clientHeight) / tree.scrollHeight") > 0.9


def test_presenting_goes_on_to_the_next_page_and_ends_on_one_with_no_player(page, server):
    page.goto(f"{server}/data?data=iris")
    page.get_by_role("link", name="Grow", exact=True).click()
    player = Player(page).ready()
    player.press("f", "End")
    page.get_by_role("button", name="Prune it").click()
    player.says("The tree as grown")
    expect(player.root).to_have_class(re.compile("cs-presenting"))
    page.evaluate("history.go(-2)")
    page.wait_for_function("!document.fullscreenElement")


def test_a_clicker_carries_on_into_the_next_lesson_and_stays_presenting(page, server):
    player = Player.open(page, f"{server}/lessons?lesson=3").loaded()
    following = lesson_after(LESSONS[3].number)
    player.press("f", "End")
    player.at(player.steps)
    player.press("PageDown")
    expect(player.panel("lesson").locator("h2")).to_contain_text(following.title, timeout=PATIENCE_MS)
    player.at(1)
    expect(player.root).to_have_class(re.compile("cs-presenting"))
    expect(page).to_have_url(re.compile(f"lesson={following.number}$"), timeout=PATIENCE_MS)
