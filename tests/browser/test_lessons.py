import re

import pytest
from playwright.sync_api import expect

from cartapp.display.glossary import GLOSSARY
from cartapp.features.lessons.script import LESSONS, lesson_after, place_of

from .player import PATIENCE_MS, Player

# Whether the words fit their panel at full size, and whether any panel on show is empty.
FAULTS = """() => {
  const words = document.querySelector("[data-panel=lesson] .cs-body");
  const empty = (panel) => !panel.querySelector(".cs-body:not([hidden]) > *, .cs-figure:not([hidden]) svg");
  const shown = [...document.querySelectorAll(".cs-panel")].filter((panel) => panel.offsetWidth);
  return [
    words.style.getPropertyValue("--cs-fit") && "the words were shrunk",
    shown.length < 2 && "no picture",
    shown.some(empty) && "an empty panel",
  ].filter(Boolean);
}"""


def open_lesson(page, server, query):
    return Player.open(page, f"{server}/lessons?{query}").loaded()


def answer_in_every_way(player):
    verdicts = []
    for button in player.root.locator(".cs-answers button").all():
        button.press("Enter")
        expect(button).to_have_attribute("aria-pressed", "true")
        expect(button).to_be_focused()
        verdicts.append(player.root.locator(".cs-feedback > b").first.inner_text().strip())
    return verdicts


def test_a_student_goes_through_every_lesson_by_keyboard(page, server):
    player = open_lesson(page, server, "")
    for number, lesson in LESSONS.items():
        expect(player.panel("lesson").locator("h2")).to_have_text(
            f"{place_of(number)}. {lesson.title}", timeout=PATIENCE_MS
        )
        asked, steps = 0, player.steps
        for step in range(1, steps + 1):
            player.at(step)
            if verdicts := answer_in_every_way(player):
                asked += 1
                assert sorted(verdicts) == ["✓ Right.", *["✗ Not quite."] * (len(verdicts) - 1)]
            assert page.evaluate(FAULTS) == [], (number, step)
            if step < steps:
                player.press("PageDown")
        assert asked == sum(bool(step.answers) for step in lesson.steps)
        if number == 1:
            page.get_by_role("button", name="Next lesson").press("Enter")
        elif lesson_after(number):  # a clicker carries on as well
            player.press("PageDown")
    player.says("the number of trees has to be chosen")


def test_counts_are_adjusted_with_no_server(page, server):
    player = open_lesson(page, server, "lesson=1&step=4")
    page.context.set_offline(True)
    fewer = page.get_by_role("button", name="Take away a row with fruit = orange")
    fewer.focus()
    for gini in ("0.4938", "0.4688", "0.4082", "0.2778", "0"):
        player.press("Enter")
        expect(player.panel("right").locator(".cs-label")).to_have_text(f"Gini {gini}")
    expect(fewer).to_be_disabled()
    player.press(*["ArrowRight"] * 5)
    player.at(9)
    page.get_by_role("button", name="Move fruit = lemon to the yes side").click()
    player.says("Weighted Gini 0, gain 0.5")


@pytest.mark.parametrize(
    ("query", "at_the_end", "one_before"),
    [
        ("lesson=1&step=2", "grams ≤ 192.5 gets 6 of the 10", "grams ≤ 180 gets 7 of the 10"),
        ("lesson=8&step=2", "at depth 7, training error is 0%", "at depth 6,"),
    ],
)
def test_a_cut_or_a_depth_is_dragged_and_pressed_with_no_server(page, server, query, at_the_end, one_before):
    player = open_lesson(page, server, query)
    page.context.set_offline(True)
    panel = player.panel("left").bounding_box()
    player.panel("left").locator(".cs-grip").hover()
    page.mouse.down()
    page.mouse.move(panel["x"] + panel["width"], panel["y"] + 100, steps=5)
    page.mouse.up()
    player.says(at_the_end)
    expect(player.root.locator("[name=higher]")).to_be_disabled()
    player.root.locator("[name=lower]").press("Enter")
    player.says(one_before)
    player.at(2)


def test_on_a_phone_each_sum_is_under_its_own_cut(open_page, server):
    player = open_lesson(open_page(viewport={"width": 390, "height": 720}), server, "lesson=1&step=8")
    tops = [player.panel(name).bounding_box()["y"] for name in ("left", "left-low", "right", "right-low")]
    assert tops == sorted(set(tops))


@pytest.mark.parametrize(("reach", "width"), [("hover", 1280), ("focus", 390), ("tap", 390)])
def test_a_term_shows_its_whole_meaning(open_page, server, reach, width):
    page = open_page(viewport={"width": width, "height": 720}, has_touch=reach == "tap")
    term = open_lesson(page, server, "lesson=1").root.locator(".cs-term", has_text="class").first
    meaning = term.locator(".cs-meaning")
    expect(meaning).to_be_hidden()
    getattr(term, reach)()
    expect(meaning).to_have_text(GLOSSARY["class"])
    expect(meaning).to_be_in_viewport(ratio=1)


def test_the_address_carries_the_lesson_and_leaves_the_visitors_choices(page, server):
    player = open_lesson(page, server, "data=iris&max_depth=2&lesson=2&step=13")
    player.says("Why the tempting X2 ≤ 2.1 gains nothing.")
    with page.context.expect_page() as opened:
        page.get_by_role("link", name="Open this step on Grow").click()
    Player(opened.value).ready().says("X2 ≤ 2.1")
    opened.value.close()
    page.get_by_text("5. Regression").click()
    player.says("the best prediction is the mean")
    player.press("ArrowRight")
    expect(page).to_have_url(re.compile(r"\?data=iris&max_depth=2&lesson=4&step=2$"), timeout=PATIENCE_MS)
    page.reload()
    Player(page).ready().says("A cut gives each side a mean of its own.")


def test_a_bad_lesson_in_the_link_gives_the_first(page, server):
    open_lesson(page, server, "lesson=99").says("A decision tree sorts")
    expect(page.get_by_text("It must be one of 1, 2, 3")).to_be_visible()


def test_a_clicker_that_overshoots_comes_back_to_the_end_of_the_lesson_before(page, server):
    player = open_lesson(page, server, "lesson=2")
    player.press("PageUp")
    expect(player.panel("lesson")).to_contain_text("1. What Gini measures", timeout=PATIENCE_MS)
    assert player.settled().step == player.steps
