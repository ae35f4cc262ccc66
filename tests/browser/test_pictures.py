import io
import xml.etree.ElementTree as ET

import pytest
from PIL import Image, ImageChops, ImageFilter
from playwright.sync_api import expect

import cartcore as cc

from .player import Player

CONTROLS = (
    ".cs-switches, .cs-quiet, .cs-live, .cs-invitation, .cs-next-steps, .cs-disclosure, .cs-grip, select"
)
ALIKE = 85  # the smoothing of letters gives up to 60, and a bracket of the wrong height 125


def choose(player, panel, item):
    player.panel(panel).get_by_title("Copy or save this panel").click()
    player.panel(panel).get_by_role("button", name=item).click()


def saved(player, panel, item):
    with player.page.expect_download() as download:
        choose(player, panel, item)
    return download.value.path().read_bytes()


def picture_of(player, panel):
    return Image.open(io.BytesIO(saved(player, panel, "Save as PNG"))).convert("RGB")


def difference(picture, screenshot):
    """From 0 to 255: the most by which a pixel of one lies outside the pixels round it in the other."""
    height = round(picture.height * screenshot.width / picture.width)
    shrunk = picture.resize((screenshot.width, height), Image.LANCZOS).crop((0, 0, *screenshot.size))
    inside = (8, 8, screenshot.width - 8, screenshot.height - 8)  # a legend may stand where the border was
    both = [each.crop(inside).filter(ImageFilter.GaussianBlur(1)) for each in (shrunk, screenshot)]
    outside = [
        beyond
        for one, other in (both, both[::-1])
        for beyond in (
            ImageChops.subtract(one.filter(ImageFilter.MinFilter(3)), other),
            ImageChops.subtract(other, one.filter(ImageFilter.MaxFilter(3))),
        )
    ]
    return max(most for each in outside for _, most in each.getextrema())


def without_controls(player, panel):
    player.page.mouse.move(0, 0)
    shot = player.panel(panel).screenshot(style=f"{CONTROLS} {{ visibility: hidden }}")
    return Image.open(io.BytesIO(shot)).convert("RGB")


@pytest.mark.parametrize(
    ("address", "theme"),
    [
        ("?data=iris&step=14", "light"),  # a tree with a trial, points with a curve, and fractions
        ("?data=heart&detail=2&step=40", "dark"),  # a table with small charts in it
        ("predict?data=iris&part=metrics", "light"),  # a heat map, and a table
    ],
)
def test_a_saved_picture_is_its_panel(open_page, server, address, theme):
    player = Player.open(open_page(color_scheme=theme), f"{server}/{address}").settled()
    for panel in player.root.locator("[data-panel]").evaluate_all(
        "all => all.map(each => each.dataset.panel)"
    ):
        on_screen = without_controls(player, panel)
        assert difference(picture_of(player, panel), on_screen) < ALIKE, panel


def test_an_svg_has_its_charts_as_shapes_and_an_image_of_the_rest_for_slide_programs(page, server):
    player = Player.open(page, f"{server}/?step=5")
    svg = ET.fromstring(saved(player, "tree", "Save as SVG"))
    assert "Class:" in ["".join(text.itertext()) for text in svg.iterfind("./{*}svg//{*}text")]
    words, image = ET.fromstring(saved(player, "impurity", "Save as SVG")).find("{*}switch")
    assert "●A" in "".join(words.find(".//*[@class='cs-legend']").itertext())
    assert image.get("{http://www.w3.org/1999/xlink}href").startswith("data:image/png")


def test_a_crowded_tree_is_saved_whole_whether_or_not_it_is_zoomed(page, server):
    player = Player.open(page, f"{server}/?data=heart&max_depth=none&detail=3")
    player.press("End")
    player.at(player.steps)
    zoom = player.panel("tree").get_by_role("button", name="Zoom in")
    for is_zoomed in ("false", "true"):
        svg = ET.fromstring(saved(player, "tree", "Save as SVG"))
        chart, texts = (
            svg.find("./{*}svg[@class]"),
            ["".join(each.itertext()) for each in svg.iterfind(".//{*}text")],
        )
        assert sum(" of " in text for text in texts) == len(cc.fit(cc.load_example("heart")).leaves)
        assert float(chart.get("y")) + float(chart.get("height")) <= float(svg.get("height"))
        expect(zoom).to_have_attribute("aria-pressed", is_zoomed)
        zoom.click()
        expect(zoom).not_to_have_attribute("aria-pressed", is_zoomed)


def test_the_finished_tree_is_saved_large_enough_for_a_slide(page, server):
    player = Player.open(page, f"{server}/?step=32")
    with page.expect_download() as download:
        choose(player, "tree", "Save as PNG")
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
    assert r"\text{Gain} && 0.625 - 0.5714 \approx 0.05357" in latex.splitlines()[-2]
    choose(player, "tree", "Copy picture")
    expect(player.panel("tree").get_by_role("status")).to_have_text("Copied")
    assert page.evaluate("async () => (await navigator.clipboard.read())[0].types") == ["image/png"]
