import xml.etree.ElementTree as ET

import pytest
from playwright.sync_api import expect

from .player import Player


def choose(player, panel, item):
    player.panel(panel).get_by_title("Copy or save this panel").click()
    player.panel(panel).get_by_role("button", name=item).click()


def saved(player, panel, item):
    with player.page.expect_download() as download:
        choose(player, panel, item)
    return download.value.path().read_bytes()


@pytest.mark.parametrize(
    ("panel", "words"),
    [
        ("tree", ["X1 ≤ 2.7", "Class:", "4 rows"]),
        ("rows", ["X1 ≤ 2.7", "before: 0.625", "X2"]),
        ("impurity", ["Gini before and after", "0.375", "●", "Weighted"]),
    ],
)
def test_a_panel_is_saved_as_plain_svg_with_its_marks_and_legend(page, server, panel, words):
    picture = saved(Player.open(page, f"{server}/?step=5"), panel, "Save as SVG")
    texts = ["".join(text.itertext()) for text in ET.fromstring(picture).iterfind(".//{*}text")]
    assert set(words) <= set(texts)
    assert not [word for word in (b"foreignObject", b"var(", b"Boxes") if word in picture]


def test_the_finished_tree_is_saved_large_enough_for_a_slide(page, server):
    Player.open(page, f"{server}/?step=32")
    with page.expect_download() as download:
        page.get_by_role("button", name="Save picture").click()
    png = download.value.path().read_bytes()
    assert png.startswith(b"\x89PNG")
    assert int.from_bytes(png[16:20]) >= 1900


def test_a_picture_and_the_arithmetic_are_copied(open_page, server):
    page = open_page(permissions=["clipboard-read", "clipboard-write"])
    player = Player.open(page, f"{server}/?step=2")
    choose(player, "impurity", "Copy as LaTeX")
    expect(player.panel("impurity").get_by_role("status")).to_have_text("Copied")
    latex = page.evaluate("navigator.clipboard.readText()")
    assert r"\frac{1}{8} \cdot 0 + \frac{7}{8} \cdot \frac{32}{49} = \frac{4}{7} \approx 0.5714" in latex
    choose(player, "tree", "Copy picture")
    expect(player.panel("tree").get_by_role("status")).to_have_text("Copied")
    assert page.evaluate("async () => (await navigator.clipboard.read())[0].types") == ["image/png"]
