import re

import pytest
from playwright.sync_api import expect
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from .player import PATIENCE_MS, Player

BOXES = """[...document.querySelectorAll('.cs-panel, .cs-controls > *')]
    .map(node => JSON.stringify(node.getBoundingClientRect()))"""
WATCH_REDRAWS = """document.querySelectorAll('.js-plotly-plot')
    .forEach(plot => plot.on('plotly_afterplot', () => window.redrawn = true))"""
WATCH_FLIGHTS = """window.flew = false;
const canvas = document.querySelector('[data-panel=tree] .cs-flights');
new MutationObserver(() => window.flew ||= !canvas.hidden).observe(canvas, {attributes: true})"""


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def swipe(page, start, stop):
    device = page.context.new_cdp_session(page)
    for share in range(11):
        x, y = (first + (last - first) * share / 10 for first, last in zip(start, stop, strict=True))
        kind = "touchMove" if share else "touchStart"
        device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
        page.wait_for_timeout(20)
    page.wait_for_timeout(200)  # so that the page is not flung
    device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_it_opens_on_eight_points_and_steps_to_the_last_leaf_without_anything_jumping(page, server):
    player = Player.open(page, server)
    boxes = page.evaluate(BOXES)
    box = player.root.bounding_box()
    assert box["y"] + box["height"] <= 720
    for step in range(2, player.steps):
        player.press("PageDown")
        player.at(step)
        assert page.evaluate(BOXES) == boxes
    player.press("PageDown")
    player.says("The tree is finished. Its 2 questions sort the 8 points into 3 leaves")
    expect(player.panel("tree")).to_contain_text("X1 ≤ 3.45")


def test_no_press_is_lost_even_before_the_frames_arrive(page, server):
    player = Player.open(page, f"{server}/?data=heart&max_depth=none&detail=1")
    player.press(*["Shift+ArrowDown"] * 6, *["Shift+ArrowUp"] * 6, *["ArrowRight"] * 23, *["ArrowLeft"] * 3)
    player.at(21)


def test_steps_within_a_scene_neither_call_the_server_nor_redraw(page, server):
    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", sent.append))
    player = Player.open(page, f"{server}/?data=price&step=2").loaded()
    page.evaluate(WATCH_REDRAWS)
    sent.clear()
    player.press(*["ArrowRight"] * 9)
    player.says("Try price ≤ 20. Total RSS is 3961.8")
    expect(page).to_have_url(re.compile("step=11"))
    assert (sent, page.evaluate("window.redrawn")) == ([], None)


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080)])
def test_marks_lie_where_plotly_draws_the_same_values(open_page, server, size):
    page = open_page(viewport={"width": size[0], "height": size[1]})
    player = Player.open(page, f"{server}/?thresholds=observed&step=5")
    rows, curve, _ = player.panel("rows").locator(".cs-figure").all()
    assert centre(curve.locator(".cs-dot")) == pytest.approx(centre(curve.locator(".point").nth(3)), abs=1.5)
    first_row = rows.locator(".point").first  # X1 = 2.5, which is the threshold
    assert centre(rows.locator(".cs-line"))[0] == pytest.approx(centre(first_row)[0], abs=1.5)


def test_one_cut_is_dragged_through_the_rows_and_the_curve(page, server):
    player = Player.open(page, f"{server}/?step=8")
    rows, curve, _ = player.panel("rows").locator(".cs-figure").all()
    page.mouse.move(*centre(rows.locator(".cs-grip")))
    page.mouse.down()
    page.mouse.move(*centre(curve.locator(".point").nth(1)), steps=4)
    page.mouse.up()
    player.says("Try X1 ≤ 2.")
    cuts = [centre(each)[0] for each in (rows.locator(".cs-cut"), curve.locator(".cs-dot"))]
    assert cuts[0] == pytest.approx(cuts[1], abs=1)


def test_a_click_on_a_question_opens_its_search_and_one_press_returns(page, server):
    player = Player.open(page, f"{server}/?data=heart&detail=3")
    player.press("End")
    player.says("finished")
    expect(player.panel("accuracy")).to_contain_text("On unseen rows (10 folds)81%", timeout=PATIENCE_MS)
    node = centre(player.panel("tree").locator("text", has_text="thal = normal"))
    page.mouse.move(*node)
    expect(player.panel("tree").locator(".hovertext")).to_contain_text("Gini 0.497")
    page.mouse.click(*node)
    player.says("thal = normal has the lowest weighted Gini")
    expect(player.panel("ranking")).to_contain_text("a toss-up between thal and cp", timeout=PATIENCE_MS)
    player.press("Escape")
    player.says("finished")
    expect(page.get_by_role("button", name="Split", exact=True)).to_have_attribute("aria-pressed", "true")
    page.get_by_role("button", name="Prune it").click()
    player.says("The tree as grown has 8 leaves")


def test_a_click_on_a_question_pauses_play_and_the_algorithm_says_that_it_is_open(page, server):
    player = Player.open(page, f"{server}/?data=heart&detail=3&step=600")
    player.press("-", "Space")
    page.mouse.click(*centre(player.panel("tree").locator("text", has_text="thal = normal")))
    player.says("thal = normal has the lowest weighted Gini")
    expect(page.get_by_role("button", name="Play", exact=True)).to_be_visible()
    page.get_by_role("button", name="Candidate", exact=True).click()
    page.get_by_role("button", name="The algorithm", expanded=False).click()
    expect(page.get_by_role("button", name="The algorithm", expanded=True)).to_be_visible()


def test_buttons_views_scrubber_play_and_help(page, server):
    player = Player.open(page, server)
    count = player.root.locator(".cs-count")
    page.get_by_label("Skip").click()
    page.get_by_label("Skip").click()
    player.at(9)
    page.get_by_role("button", name="Feature", exact=True).click()
    expect(player.panel("ranking")).to_be_visible()
    assert player.step == 9
    player.press("Home")
    page.get_by_label("Next", exact=True).click()
    player.says("Of 7 candidates on X1, the best is X1 ≤ 2.7")
    expect(count).to_have_text("Step 2 of 16")
    page.get_by_role("button", name="Split", exact=True).click()
    page.get_by_label("Step", exact=True).fill("4")
    player.says("Split on X1 ≤ 3.45")
    expect(count).to_have_text("Step 4 of 6")
    player.press("+", "+", "+", "Space")
    player.at(32)
    expect(page.get_by_label("Play", exact=True)).to_be_visible()
    player.press("?")
    expect(player.root.locator(".cs-help")).to_contain_text("Page Down")


@pytest.mark.parametrize(("motion", "flies"), [("no-preference", True), ("reduce", False)])
def test_rows_fly_at_a_split_unless_motion_is_reduced_and_no_press_waits(open_page, server, motion, flies):
    page = open_page(reduced_motion=motion)
    player = Player.open(page, f"{server}/?data=heart&detail=3").loaded()
    page.evaluate(WATCH_FLIGHTS)
    player.press("ArrowRight")
    player.says("Split on thal")
    player.settled().press(*["ArrowRight"] * 7)
    expect(player.root.locator(".cs-count")).to_have_text("Step 9 of 16")
    assert page.evaluate("window.flew") is flies


@pytest.mark.parametrize("detail", [1, 2, 3])
def test_a_link_opens_on_its_event_in_any_view(page, server, detail):
    player = Player.open(page, f"{server}/?data=heart&step=20&detail={detail}")
    assert (player.step, player.steps) == (20, 1823)
    player.says("Try age ≤ 52.5")


def test_a_change_of_setting_at_the_end_stays_at_the_end(page, server):
    player = Player.open(page, f"{server}/?data=heart")
    player.press("End")
    player.says("into 8 leaves")
    page.locator(".st-key-settings-menu button").first.click()
    depth = page.get_by_role("spinbutton", name="Maximum depth")
    depth.fill("2")
    depth.press("Enter")
    player.says("into 4 leaves")


def test_the_tables_follow_the_node(page, server):
    player = Player.open(page, server)
    expect(page.get_by_text("Its 14 candidates")).to_be_attached(timeout=PATIENCE_MS)
    player.press("Shift+ArrowDown", "Shift+ArrowDown")
    expect(page.get_by_text("Its 6 candidates")).to_be_attached(timeout=PATIENCE_MS)
    player.at(20)


def test_a_new_dataset_or_setting_replaces_the_picture_and_the_address(page, server):
    player = Player.open(page, f"{server}/?step=9")
    page.locator(".st-key-data-menu button").first.click()
    page.get_by_role("combobox", name="Dataset").fill("tennis")
    page.get_by_role("option").first.click()
    player.says("14 days")
    player.press("Escape")
    page.locator(".st-key-settings-menu button").first.click()
    depth = page.get_by_role("spinbutton", name="Maximum depth")
    depth.fill("1")
    depth.press("Enter")
    expect(player.root).to_have_attribute("data-steps", "15", timeout=PATIENCE_MS)
    player.sentence.click(position={"x": 5, "y": 5})
    player.press("End")
    player.says("The tree is finished")
    expect(page).to_have_url(f"{server}/?data=play-tennis&max_depth=1&step=15")


def test_a_clicker_steps_while_a_menu_is_open(page, server):
    player = Player.open(page, server)
    page.locator(".st-key-data-menu button").first.click()
    page.get_by_role("combobox", name="Dataset").fill("tennis")
    page.get_by_role("option").first.click()
    player.says("14 days")
    player.press("PageDown")
    player.at(2)


def test_a_bad_link_gives_notices_and_defaults(page, server):
    player = Player.open(page, f"{server}/?data=price&max_depth=deep&step=9999")
    expect(page.get_by_text("max_depth=deep was ignored")).to_be_visible()
    expect(page.get_by_text("step=9999 was ignored")).to_be_visible()
    assert (player.step, player.steps) == (1, 90)


def test_the_position_survives_a_visit_to_another_page(page, server):
    player = Player.open(page, f"{server}/grow?data=iris&detail=1")
    player.press(*["ArrowRight"] * 7)
    player.at(8)
    page.get_by_role("link", name="Data", exact=True).click()
    expect(player.panel("tree")).to_have_count(0, timeout=PATIENCE_MS)
    page.get_by_role("link", name="Grow", exact=True).click()
    player.at(8)


def test_presenting_fills_the_window_and_esc_first_puts_an_enlarged_panel_back(page, server):
    player = Player.open(page, f"{server}/?data=heart")
    player.press("ArrowRight", "f", "t", "1")
    expect(player.root).to_have_attribute("data-theme", "dark")
    expect(player.panel("ranking")).to_be_hidden()
    assert player.root.bounding_box() == {"x": 0, "y": 0, "width": 1280, "height": 720}
    assert player.panel("tree").bounding_box()["width"] > 1200
    player.press("Escape")
    expect(player.panel("ranking")).to_be_visible()
    expect(player.root).to_have_class(re.compile("cs-presenting"))


@pytest.mark.parametrize("address", ["?step=3", "practice"])
def test_on_a_phone_a_finger_on_the_chart_scrolls_and_only_the_grip_moves_the_cut(open_page, server, address):
    page = open_page(viewport={"width": 390, "height": 720}, has_touch=True, is_mobile=True)
    player = Player.open(page, f"{server}/{address}").settled()
    boxes = [panel.bounding_box() for panel in player.root.locator(".cs-panel").all()]
    assert {(box["x"], box["width"]) for box in boxes} == {(16, 358)}
    chart, start = player.panel("rows").locator(".cs-figure").first, player.step
    chart.scroll_into_view_if_needed()
    x, y = centre(chart)
    swipe(page, (x + 60, y), (x + 70, y - 120))
    assert centre(chart)[1] < y - 50
    assert player.settled().step == start
    x, y = centre(chart.locator(".cs-grip"))
    swipe(page, (x, y), (x + 110, y))
    player.leaves(start)


def test_on_a_phone_next_stays_in_reach(open_page, server):
    page = open_page(viewport={"width": 390, "height": 720}, color_scheme="dark")
    player = Player.open(page, f"{server}/?step=3")
    expect(player.root).to_have_attribute("data-theme", "dark")
    expect(player.panel("rows")).to_be_in_viewport(ratio=0.75)
    player.panel("impurity").scroll_into_view_if_needed()
    expect(page.get_by_label("Next", exact=True)).to_be_in_viewport(ratio=1)


def test_a_change_that_shares_a_message_with_the_players_request_still_redraws_the_page(page, server):
    """The browser merges updates that come together, and the result may name the player's fragment."""
    fragments = []

    def relay(route):
        upstream = route.connect_to_server()

        def forward(sent):
            message = BackMsg.FromString(sent)
            if message.HasField("rerun_script"):
                fragments.extend(filter(None, [message.rerun_script.fragment_id]))
                message.rerun_script.fragment_id = fragments[0] if fragments else ""
            upstream.send(message.SerializeToString())

        route.on_message(forward)

    page.route_web_socket(re.compile("/stream"), relay)
    player = Player.open(page, f"{server}/?data=heart").loaded()
    assert fragments
    page.locator(".st-key-settings-menu button").first.click()
    depth = page.get_by_role("spinbutton", name="Maximum depth")
    depth.fill("0")
    depth.press("Enter")
    expect(player.root).to_have_attribute("data-steps", "2", timeout=PATIENCE_MS)


@pytest.mark.parametrize("path", ["", "prune", "forest", "predict", "practice", "lessons"])
def test_a_page_stands_when_its_fragments_come_late(page, server, path):
    """As after a key and then a click on a link: Streamlit drops what a fragment is about to draw again."""

    def relay(route):
        def forward(sent):
            if not ForwardMsg.FromString(sent).delta.fragment_id:
                route.send(sent)

        route.connect_to_server().on_message(forward)

    page.route_web_socket(re.compile("/stream"), relay)
    page.goto(f"{server}/{path}")
    expect(page.get_by_role("button", name="Share")).to_be_visible(timeout=PATIENCE_MS)
