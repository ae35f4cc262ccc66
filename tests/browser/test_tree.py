"""Walks trees from start to end, and looks at every label as the browser has set it."""

import pytest

from tests.app import trees

from .data_page import DataPage
from .player import Player

FAULTS = """() => {
  const panel = document.querySelector('[data-panel=tree]');
  const room = panel.querySelector('.cs-figure').getBoundingClientRect();
  const labels = [...panel.querySelectorAll('.textpoint text, .cs-marks text')].map((text) => {
    const box = text.getBoundingClientRect(), size = parseFloat(getComputedStyle(text).fontSize);
    // A text's box has a little space above and below its letters.
    const [top, bottom] = [box.top + 1, box.bottom - 1];
    const { left, right } = box;
    return { words: text.textContent, size: size * text.getScreenCTM().a, left, right, top, bottom };
  });
  const faults = labels.length ? [] : ['no labels'];
  labels.forEach((one, at) => {
    if (one.size < 11.95) faults.push(`${one.words}: ${one.size} pixels`);
    if (one.left < room.left || one.right > room.right || one.top < room.top || one.bottom > room.bottom)
      faults.push(`${one.words}: clipped`);
    for (const other of labels.slice(at + 1)) {
      const across = one.left < other.right && other.left < one.right;
      if (across && one.top < other.bottom && other.top < one.bottom)
        faults.push(`${one.words}: overlaps ${other.words}`);
    }
  });
  return { faults, words: labels.map((label) => label.words) };
}"""
LIMITS = "max_depth=6&max_leaf_nodes=24"


def labels(player):
    found = player.settled().page.evaluate(FAULTS)
    assert found["faults"] == [], f"at step {player.step}"
    return found["words"]


def walk(player, *keys):
    """The labels after each round of these keys, to the end."""
    while player.step < player.steps:
        before = player.step
        player.press(*keys)
        player.leaves(before)
        yield labels(player)


@pytest.mark.parametrize(
    ("query", "root", "keys"),
    [
        ("heart&detail=3", "thal", ["ArrowRight"]),
        ("titanic&detail=3", "gender?", ["ArrowRight"]),
        ("auto-mpg&detail=3", "displacement", ["ArrowRight"] * 2),
        (f"heart&{LIMITS}&detail=3", "thal", ["ArrowRight"] * 3),
        ("auto-mpg&max_depth=8&detail=3", "displacement", ["ArrowRight"] * 30),
        ("titanic&max_depth=4&detail=2", "gender?", ["Shift+ArrowDown", "Shift+ArrowDown", "ArrowRight"]),
        ("heart&max_depth=5&detail=1", "thal", [*["Shift+ArrowDown"] * 4, "ArrowRight"]),
    ],
)
def test_bundled_trees_are_legible_and_keep_their_root_in_view(page, server, query, root, keys):
    for words in walk(Player.open(page, f"{server}/?data={query}"), *keys):
        assert any(each.startswith(root) for each in words)


@pytest.mark.parametrize(
    "make", [trees.many_classes, trees.long_names, trees.chinese_names, trees.many_levels, trees.chain]
)
def test_awkward_tables_open_on_a_whole_tree_and_are_legible_as_it_grows(page, server, make):
    data, table = DataPage(page, server), make()
    data.upload(
        "table.csv", table.set_axis([*table.columns[:-1], "label"], axis=1).to_csv(index=False).encode()
    )
    player = Player.open(page, f"{server}/?data=own&{'max_depth=none' if make is trees.chain else LIMITS}")
    player.says("The tree is finished")
    questions = int(player.sentence.inner_text().split("Its ")[1].split()[0])
    asked = [words for words in labels(player) if set(words) & set("≤=?{")]
    assert len(asked) == questions
    page.get_by_role("button", name="Split", exact=True).click()
    player.press("Home")
    player.at(1)
    assert all(walk(player, *["ArrowRight"] * 5))


@pytest.mark.parametrize(
    "address", ["prune?data=heart&step=3", "predict?data=titanic&step=2", "practice?data=heart"]
)
def test_the_other_pages_have_the_same_drawing(page, server, address):
    assert any(
        "fate:" in words or "disease:" in words for words in labels(Player.open(page, f"{server}/{address}"))
    )


def test_a_large_tree_can_be_zoomed_and_drawn_in_boxes(page, server):
    player = Player.open(page, f"{server}/?data=heart&max_depth=none")
    player.press("End")
    player.says("finished")
    few = len(labels(player))
    page.get_by_role("button", name="Zoom in").click()
    player.panel("tree").locator(".cs-zoomed").wait_for()
    assert len(player.settled().page.evaluate(FAULTS)["words"]) > 2 * few
    page.get_by_role("button", name="Zoom in").click()
    page.get_by_role("button", name="Boxes").click()
    player.panel("tree").get_by_text("[164, 139]").wait_for()
    page.reload()
    player.ready().panel("tree").get_by_text("[164, 139]").wait_for()
    labels(player)


def test_a_figure_that_was_drawn_beforehand_is_the_one_that_a_link_gives(open_page, server):
    def shapes(player):
        drawn = player.settled().panel("rows").locator(".main-svg :is(text, .point)")
        return drawn.evaluate_all("all => all.map(each => JSON.stringify(each.getBoundingClientRect()))")

    address = f"{server}/?data=iris&max_depth=1"
    player = Player.open(open_page(), f"{address}&step=2").loaded()
    for _ in range(3):
        before = player.step
        player.page.wait_for_timeout(200)
        shown = player.panel("rows").locator(".js-plotly-plot").first.element_handle()
        player.press("ArrowDown")
        player.leaves(before)
    assert not shown.evaluate("canvas => canvas.isConnected")
    assert shapes(player) == shapes(Player.open(open_page(), f"{address}&step={player.step}"))


def test_a_phone_names_every_leaf_of_a_small_tree(open_page, server):
    player = Player.open(open_page(viewport={"width": 390, "height": 720}), f"{server}/predict?data=heart")
    named = [words for words in labels(player) if words in ("healthy", "ill")]
    assert len(named) == 8 + 2  # and the legend's two


def test_on_a_phone_a_tree_has_every_label_and_can_be_enlarged_and_reached_by_tab(open_page, server):
    page = open_page(viewport={"width": 390, "height": 720})
    player = Player.open(page, f"{server}/?data=heart&max_depth=none&max_leaf_nodes=11&detail=3")
    player.press("End")
    player.at(player.steps)
    assert sum(word in ("healthy", "ill") for word in labels(player)) == 11 + 2  # the legend has two
    page.get_by_role("button", name="Enlarge: The tree").click()
    assert player.settled().panel("tree").locator(".cs-zoomed > .cs-sheet").bounding_box()["width"] > 800
    player.panel("tree").locator(".cs-zoomed").focus()
    player.press("Tab", "Tab", "Enter")
    player.says("ca ≤ 0.5 or blank has the lowest")
