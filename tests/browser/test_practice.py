import re
from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect

from cartapp.session.growth import Growth
from cartapp.session.links import from_query

from .player import PATIENCE_MS, Player


def press(player, name):
    player.root.get_by_role("button", name=name, exact=True).click()


def enter(page, label, text):
    box = page.get_by_role("textbox", name=label)
    box.fill(text)
    box.press("Enter")


def holds(locator, text):
    expect(locator).to_contain_text(text, timeout=PATIENCE_MS)


def drag(player, start, stop):
    """Between two shares of the width of the rows' figure."""
    box, mouse = player.panel("rows").locator(".cs-marks").first.bounding_box(), player.page.mouse
    mouse.move(box["x"] + start * box["width"], box["y"] + box["height"] / 2)
    mouse.down()
    mouse.move(box["x"] + stop * box["width"], box["y"] + box["height"] / 2, steps=5)


def test_guess_by_dragging_to_the_last_node(page, server):
    sent = []

    def note(frame):
        sent.append(frame)

    page.on("websocket", lambda socket: socket.on("framesent", note))
    player = Player.open(page, f"{server}/practice").loaded()
    expect(player.root).not_to_contain_text("Gini")
    sent.clear()
    drag(player, 0.1, 0.33)
    player.says("X1 ≤ 2.35 sends 3 rows to yes")
    holds(player.panel("sides"), "1 A, 2 B, 2 C")
    page.mouse.up()
    assert not sent
    press(player, "Reveal")
    player.says("rank 4 of 14 candidates. CART takes X1 ≤ 2.7")
    press(player, "Next node")
    player.says("X1 ≤ 3 sends 1 row")
    player.press("ArrowRight")
    press(player, "Reveal")
    player.says("You found it. X1 ≤ 3.45")
    holds(player.panel("act"), "Right at 1 of 2 nodes")


def test_reveal_takes_the_position_of_presses_that_are_still_on_their_way(page, server):
    player = Player.open(page, f"{server}/practice?data=sine&size=400&mode=guess")
    page.evaluate(
        """() => {
            const key = { key: "ArrowRight", bubbles: true };
            for (let n = 0; n < 120; n++) document.body.dispatchEvent(new KeyboardEvent("keydown", key));
            document.querySelector("[data-go=reveal]").click();
        }"""
    )
    choices, _ = from_query({"data": ["sine"], "size": ["400"]})
    player.says(f"{Growth(choices).trace.scan(0, 0).rule(120)} has total RSS")


def test_a_double_click_on_reveal_does_not_skip_the_answer(page, server):
    player = Player.open(page, f"{server}/practice?data=price")
    # Looked at as the button arrives, since a busy machine would make a real second click late.
    player.root.evaluate(
        """(root) => new MutationObserver((_, watcher) => {
            const next = [...root.querySelectorAll("button")].find((each) => each.innerText === "Next node");
            if (!next) return;
            window.newcomer = getComputedStyle(next).pointerEvents;
            watcher.disconnect();
        }).observe(root, { childList: true, subtree: true })"""
    )
    press(player, "Reveal")
    player.says("CART takes price ≤ 20")
    assert page.evaluate("window.newcomer") == "none"
    press(player, "Next node")
    player.says("sends 1 row to yes and 9 to no")


def test_a_phone_shows_the_verdict_where_reveal_was_pressed(open_page, server):
    page = open_page(viewport={"width": 390, "height": 844})
    player = Player.open(page, f"{server}/practice?data=price")
    player.panel("act").evaluate("(panel) => panel.scrollIntoView({ block: 'center' })")
    press(player, "Reveal")
    player.says("CART takes price ≤ 20")
    expect(player.sentence).to_be_in_viewport(ratio=0.9)


def test_a_phone_shows_the_cut_together_with_reveal(open_page, server):
    player = Player.open(open_page(viewport={"width": 390, "height": 720}), f"{server}/practice").settled()
    expect(player.panel("act")).to_be_in_viewport(ratio=1)
    expect(player.panel("rows")).to_be_in_viewport(ratio=0.7)
    holds(player.panel("by-hand"), "4.2")


def test_the_box_for_a_split_suggests_one_of_this_table_and_nothing_covers_it(page, server):
    Player.open(page, f"{server}/practice?data=price&mode=build")
    box = page.get_by_placeholder("Any split, as in price <= 10.5")
    box.fill("price < 15")
    expect(page.get_by_text("Press Enter to submit")).to_be_hidden()


def test_guess_by_ticking_levels(page, server):
    player = Player.open(page, f"{server}/practice?data=play-tennis")
    expect(player.root.get_by_role("button", name="Reveal")).to_be_disabled()
    player.root.get_by_role("button", name="Temperature").click()
    player.root.get_by_role("checkbox", name="Cool").click()
    player.says("sends 4 rows to yes")
    player.panel("rows").locator(".cs-band > div").last.click()
    player.says("sends 10 rows to yes")
    press(player, "Reveal")
    player.says(re.compile("0.4429.*CART takes Outlook = Overcast"))


def test_build_force_a_tie_make_a_leaf_undo_and_share(page, open_page, server):
    player = Player.open(page, f"{server}/practice?data=iris&mode=build")
    press(player, "Use petal_width ≤ 0.8")
    player.says("you chose petal_width ≤ 0.8")
    player.panel("tree").locator(".cs-canvas").get_by_text("100 rows").click(force=True)
    player.says("where petal_width > 0.8")
    press(player, "Make it a leaf")
    holds(player.panel("scoreboard"), "50 (33.3%)")

    enter(page, "Your split", "petal width <= 0.1")
    player.says("leaves one side empty")
    holds(player.panel("scoreboard"), "50 (33.3%)")
    expect(page.get_by_role("textbox", name="Your split")).to_have_value("petal width <= 0.1")
    enter(page, "Your split", "SEPAL LENGTH <= 6")
    player.says("you chose sepal_length ≤ 6")
    page.get_by_role("combobox", name="Node").click()
    page.get_by_role("option", name=re.compile("150 rows")).click()
    player.says("you chose petal_width ≤ 0.8")
    press(player, "Let CART finish below")
    page.wait_for_url(lambda url: "sepal" not in url and "force=%3Apetal_width" in url)
    page.get_by_role("button", name="Undo").click()
    page.wait_for_url(re.compile("force=n.*sepal"))
    page.get_by_role("combobox", name="Node").click()
    page.get_by_role("option", name=re.compile("100 rows")).click()
    player.says("you chose sepal_length ≤ 6")
    press(player, "Use CART's choice here")
    player.says("CART takes petal_width ≤ 1.75")
    page.get_by_role("button", name="Undo").click()
    player.says("you chose sepal_length ≤ 6")

    page.wait_for_url(re.compile("force=n.*sepal"))
    shared = Player.open(open_page(), page.url)
    shared.says("you chose sepal_length ≤ 6")
    press(shared, "Use CART's choice here")
    shared.says("CART takes petal_width ≤ 1.75")
    page.get_by_role("link", name="Grow").click()
    player.says("150 flowers")
    player.press("End")
    holds(player.panel("tree"), "✎ petal_width ≤ 0.8")


def test_check_my_work_at_a_chosen_node(page, server):
    player = Player.open(page, f"{server}/practice")
    page.get_by_role("radio", name="Check my work").click()
    enter(page, "Your split", "x2 <= 2.0")
    player.says("weighted Gini 0.5667")
    enter(page, "Your score", "0.625")
    player.says("before the split")
    enter(page, "Your score", "0.567")
    player.says("Right")
    page.wait_for_url(re.compile("mode=check.*answer=0.567"))
    page.get_by_role("combobox", name="Node").click()
    page.get_by_role("option", name="X1 > 2.7 (4 rows)").click()
    holds(player.panel("measures"), "of 6 candidates")
    expect(page.get_by_role("textbox", name="Your score")).to_have_value("")


def test_a_second_score_typed_straight_after_a_second_split_is_marked(page, server):
    player = Player.open(page, f"{server}/practice?data=nine-points&mode=check&split=a1&answer=31/90")
    player.says("Right")
    page.get_by_role("textbox", name="Your split").fill("a2")
    page.keyboard.press("Tab")
    page.keyboard.type("22/")
    player.says("a2 has two levels")  # the last split's score is not marked against this one
    page.keyboard.type("45\n")
    player.says("Right: the score is 0.4889")


def test_other_libraries_at_a_node_found_by_typing_in_a_large_tree(page, server):
    player = Player.open(page, f"{server}/practice?mode=library")
    holds(player.panel("scikit-learn"), "gini = 0.625")
    holds(player.panel("rpart"), "improve=3")
    player = Player.open(page, f"{server}/practice?data=auto-mpg&max_depth=none&mode=library")
    page.get_by_role("combobox", name="Node").fill("351. ")
    page.get_by_role("option", name=re.compile(r"^351\. ")).click()
    page.wait_for_url(re.compile("node=[yn]{4}"))
    holds(player.panel("tree").locator(".cs-aside"), "›")


def test_a_new_exercise_is_dealt_and_its_address_brings_it_back(page, server):
    player = Player.open(page, f"{server}/practice?data=price").loaded()
    page.get_by_role("button", name="New exercise").click()
    expect(page).to_have_url(re.compile("data=exercise-regression&seed="), timeout=PATIENCE_MS)
    choices, _ = from_query(parse_qs(urlsplit(page.url).query))
    first = f"{Growth(choices).trace.scan(0, 0).rule(0)} sends"
    player.says(first)
    Player.open(page.context.new_page(), page.url).loaded().says(first)
