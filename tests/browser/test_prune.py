import re

from playwright.sync_api import expect

import cartcore as cc
from cartcore.prune import RISKS

from .player import PATIENCE_MS, Player


def shows(page, text):
    expect(page.locator(".st-key-toolbar")).to_contain_text(text, timeout=PATIENCE_MS)


def test_a_size_chosen_on_screen_is_the_tree_that_predict_uses(server, page):
    player = Player.open(page, f"{server}/prune?data=eight-points")
    player.press("Shift+ArrowDown")
    player.says("X1 ≤ 3.45 is the weakest link")
    player.press("ArrowRight")
    player.says("Collapse it into one leaf")
    page.get_by_role("button", name="On screen (2)").click()
    shows(page, "2 leaves, pruned from 3")
    expect(page).to_have_url(re.compile("leaves=2"))
    page.get_by_role("link", name="Predict").click()
    shows(page, "The tree has 2 leaves, pruned from 3")
    page.get_by_role("radio", name="Metrics").click()
    player.says("On the training rows it is 75.0%")


def test_a_click_just_after_some_keys_acts_on_the_step_that_they_led_to(server, page):
    player = Player.open(page, f"{server}/prune?data=eight-points&step=10").loaded()
    shows(page, "On screen (1)")
    box = page.get_by_role("button", name="On screen").bounding_box()
    player.press(*["ArrowLeft"] * 4)
    player.at(6)
    page.mouse.click(box["x"] + 20, box["y"] + 10)
    shows(page, "2 leaves, pruned from 3")


def test_a_link_to_a_step_offers_that_steps_size(server, page):
    Player.open(page, f"{server}/prune?data=eight-points&step=10").says("Only the root is left")
    shows(page, "On screen (1)")


def test_growing_fully_then_a_click_on_the_curve_and_the_one_se_tree(server, page):
    player = Player.open(page, f"{server}/prune?data=iris")
    page.get_by_role("button", name="Grow fully").click()
    player.says("The tree as grown has 9 leaves. Its error rate is 0.0% on the training rows and")
    root_alone = player.panel("errors").locator(".point").last.bounding_box()
    page.mouse.click(root_alone["x"] + 3, root_alone["y"] + 3)
    player.says("The tree now has 1 leaf")
    page.get_by_role("button", name="1-SE").click()
    player.says("within one standard error")
    shows(page, "pruned from 9")


def test_the_player_answers_while_a_slow_forest_grows_and_a_change_interrupts_it(server, page):
    player = Player.open(page, f"{server}/predict?data=titanic&max_depth=none&part=importance&trees=1000")
    shows(page, "Growing the forest")
    player.press("End")
    player.at(player.steps)
    page.get_by_role("button", name="Forest").click()
    page.get_by_label("Trees").fill("2")
    page.keyboard.press("Enter")
    expect(player.panel("table")).to_contain_text("Forest of 2", timeout=PATIENCE_MS)
    player.at(player.steps)


def test_the_one_se_rule_is_applied_again_and_its_button_stays_put(server, page):
    Player.open(page, f"{server}/prune?data=heart&max_depth=none").says("cross-validation")
    data = cc.load_example("heart")
    by_impurity, by_errors = (
        cc.cross_validate(cc.pruning_path(cc.fit(data), risk), data).one_se.leaves for risk in RISKS
    )
    assert by_impurity != by_errors
    button = page.get_by_role("button", name=f"1-SE ({by_impurity})")
    place = button.bounding_box()
    button.click()
    shows(page, f"{by_impurity} leaves, pruned")
    assert button.bounding_box() == place
    page.get_by_role("button", name="Risk: impurity").click()
    page.get_by_text("Errors", exact=True).click()
    shows(page, f"{by_errors} leaves, pruned")
    shows(page, f"✓ 1-SE ({by_errors})")


def test_the_held_out_error_is_told_and_drawn(server, page):
    training, held_out = cc.hold_out(cc.load_example("heart"), 0.3)
    error = 1 - cc.evaluate(cc.fit(training, cc.Settings(max_depth=3)), held_out).model.accuracy
    player = Player.open(page, f"{server}/prune?data=heart&max_depth=3&holdout=0.3")
    player.says(f"{error:.1%} on the held-out rows")
    expect(player.panel("errors")).to_contain_text("held out")
