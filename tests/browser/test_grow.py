import re

import pytest
from playwright.sync_api import expect
from streamlit.proto.BackMsg_pb2 import BackMsg

from .player import PATIENCE_MS, Player

BOXES = """[...document.querySelectorAll('.cs-panel, .cs-controls > *')]
    .map(node => JSON.stringify(node.getBoundingClientRect()))"""
WATCH_REDRAWS = """document.querySelectorAll('.js-plotly-plot')
    .forEach(plot => plot.on('plotly_afterplot', () => window.redrawn = true))"""


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_it_opens_on_eight_points_and_steps_to_the_last_leaf_without_anything_jumping(page, server):
    player = Player.open(page, server)
    boxes = page.evaluate(BOXES)
    box = player.root.bounding_box()
    assert box["y"] + box["height"] <= 720
    for step in range(2, player.steps + 1):
        player.press("PageDown")
        player.at(step)
        assert page.evaluate(BOXES) == boxes
    player.says("The tree is finished, with 3 leaves")
    expect(player.panel("tree")).to_contain_text("X1 ≤ 3.45")


def test_no_press_is_lost_even_before_the_frames_arrive(page, server):
    player = Player.open(page, f"{server}/?data=heart&max_depth=none")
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
    curve, rows = player.panel("curve"), player.panel("rows")
    assert centre(curve.locator(".cs-dot")) == pytest.approx(centre(curve.locator(".point").nth(3)), abs=1.5)
    first_row = rows.locator(".point").first  # X1 = 2.5, which is the threshold
    assert centre(rows.locator(".cs-line"))[0] == pytest.approx(centre(first_row)[0], abs=1.5)


def test_clicks_on_the_curve_and_the_tree_go_there(page, server):
    player = Player.open(page, f"{server}/?step=8")
    page.mouse.click(*centre(player.panel("curve").locator(".point").nth(1)), delay=100)
    player.says("Try X1 ≤ 2.")
    player.press("End")
    player.at(32)
    node = centre(player.panel("tree").locator("text", has_text="X1 ≤ 3.45"))
    page.mouse.move(*node)
    expect(player.panel("tree").locator(".hovertext")).to_contain_text("X1 > 2.7")
    page.mouse.click(*node)
    player.says("Open the node where X1 > 2.7")


def test_buttons_detail_scrubber_play_and_help(page, server):
    player = Player.open(page, server)
    page.get_by_label("Next node").click()
    player.at(18)
    page.get_by_label("First step").click()
    page.get_by_label("What Next does").select_option(label="Best per feature")
    page.get_by_label("Next", exact=True).click()
    player.says("Of 7 candidates on X1, the best is X1 ≤ 2.7")
    page.get_by_label("Step", exact=True).fill("28")
    player.says("Split on X1 ≤ 3.45")
    player.press("+", "+", "+", "Space")
    player.at(32)
    expect(page.get_by_label("Play", exact=True)).to_be_visible()
    player.press("?")
    expect(player.root.locator(".cs-help")).to_contain_text("Page Down")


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
    player.says("all 14 rows")
    player.press("Escape")
    page.locator(".st-key-settings-menu button").first.click()
    depth = page.get_by_role("spinbutton", name="Maximum depth")
    depth.fill("1")
    depth.press("Enter")
    expect(player.root).to_have_attribute("data-steps", "15", timeout=PATIENCE_MS)
    player.sentence.click(position={"x": 5, "y": 5})
    player.press("End")
    player.says("The depth limit of 1 is reached")
    expect(page).to_have_url(f"{server}/?data=play-tennis&max_depth=1&step=15")


def test_a_clicker_steps_while_a_menu_is_open(page, server):
    player = Player.open(page, server)
    page.locator(".st-key-data-menu button").first.click()
    page.get_by_role("combobox", name="Dataset").fill("tennis")
    page.get_by_role("option").first.click()
    player.says("all 14 rows")
    player.press("PageDown")
    player.at(2)


def test_a_wide_split_shows_both_children_and_the_overview_covers_nothing(page, server):
    player = Player.open(page, f"{server}/?data=heart&max_depth=none&detail=3")
    player.press("ArrowRight")
    player.says("Split on thal = normal")
    tree = player.panel("tree")
    cards = tree.locator(".cs-stand-in:visible")
    expect(cards).to_contain_text(["166 rows", "137 rows"])
    panel, overview = tree.bounding_box(), tree.locator(".cs-overview").bounding_box()
    for box in (card.bounding_box() for card in cards.all()):
        assert panel["x"] <= box["x"] <= panel["x"] + panel["width"] - box["width"]
    assert overview["y"] + overview["height"] <= tree.locator(".nsewdrag").bounding_box()["y"]


def test_children_in_view_have_no_stand_ins(page, server):
    player = Player.open(page, f"{server}/?data=heart&detail=3")
    player.press("1", "ArrowRight")
    player.says("Split on thal = normal")
    expect(player.panel("tree").locator(".cs-stand-in")).to_have_count(2)
    expect(player.panel("tree").locator(".cs-stand-in:visible")).to_have_count(0)


def test_a_bad_link_gives_notices_and_defaults(page, server):
    player = Player.open(page, f"{server}/?data=price&max_depth=deep&step=9999")
    expect(page.get_by_text("max_depth=deep was ignored")).to_be_visible()
    expect(page.get_by_text("step=9999 was ignored")).to_be_visible()
    assert (player.step, player.steps) == (1, 90)


def test_the_position_survives_a_visit_to_another_page(page, server):
    player = Player.open(page, f"{server}/grow?data=iris")
    player.press(*["ArrowRight"] * 7)
    player.at(8)
    page.get_by_role("link", name="Data", exact=True).click()
    expect(player.panel("algorithm")).to_have_count(0, timeout=PATIENCE_MS)
    page.get_by_role("link", name="Grow", exact=True).click()
    player.at(8)


def test_presenting_fills_the_window_and_panels_can_be_enlarged_or_hidden(page, server):
    player = Player.open(page, f"{server}/?data=heart")
    player.press("End", "f", "t", "1")
    expect(player.root).to_have_attribute("data-theme", "dark")
    expect(player.panel("rows")).to_be_hidden()
    assert player.root.bounding_box() == {"x": 0, "y": 0, "width": 1280, "height": 720}
    assert player.panel("tree").bounding_box()["width"] > 1200
    player.press("1", "Shift+Digit2")
    expect(player.panel("algorithm")).to_be_hidden()
    expect(player.panel("rows")).to_be_visible()


def test_on_a_phone_the_panels_stack(open_page, server):
    player = Player.open(open_page(viewport={"width": 390, "height": 844}, color_scheme="dark"), server)
    boxes = [panel.bounding_box() for panel in player.root.locator(".cs-panel").all()]
    assert {(box["x"], box["width"]) for box in boxes} == {(16, 358)}
    expect(player.root).to_have_attribute("data-theme", "dark")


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
