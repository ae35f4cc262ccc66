"""What `show` takes, and what a notebook gets."""

import sys

import pytest
from PIL import Image
from sklearn.tree import DecisionTreeClassifier

import cartapp
import cartcore as cc
from cartapp import notebook
from cartapp.exports import recording
from cartapp.notebook import outputs

EIGHT = cc.load_example("eight-points")
IRIS = cc.load_example("iris").frame
X, Y = IRIS.iloc[:, :-1].set_axis(["a", "b", "length", "width"], axis=1), IRIS.iloc[:, -1]
STUMP = DecisionTreeClassifier(max_depth=1, random_state=0).fit(X, Y)


def test_a_title_and_a_height_go_by_position_or_by_name():
    trace = cc.Trace(EIGHT, cc.Settings(max_depth=0))
    for shown in (
        cartapp.show(trace, "Mine", 500),
        cartapp.show(trace=trace, title="Mine", height=500),
        cartapp.show(EIGHT, "Mine", height=500),
        cartapp.show(STUMP, X, Y, "Mine", 500),
        cartapp.show(STUMP, X=X, y=Y, title="Mine", height=500),
    ):
        assert (shown.title, shown.height) == ("Mine", 500)
        assert "height:500px" in shown._repr_html_()


@pytest.mark.parametrize("arguments", [(STUMP,), (STUMP, "Mine", 500), (IRIS,), (EIGHT, X, Y)])
def test_show_says_what_it_needs(arguments):
    with pytest.raises(cc.CartError, match="scikit-learn tree"):
        cartapp.show(*arguments)


def test_our_own_forest_is_told_where_its_depth_is_set():
    with pytest.raises(cc.CartError, match=r"Settings\(max_depth"):
        cartapp.show(cc.grow_forest(EIGHT, trees=1), max_depth=2)


def test_a_tree_draws_itself_unless_it_is_large_and_show_draws_it_anyway(monkeypatch):
    tree = cc.fit(EIGHT)
    assert "2.7" in tree._repr_svg_()
    monkeypatch.setattr(notebook, "MOST_NODES_DRAWN_UNASKED", 3)
    assert tree._repr_svg_() is None
    assert "A &lt;title&gt;" in cartapp.show(tree, "A <title>")._repr_svg_()


def test_only_the_top_of_a_large_model_is_played_and_the_player_says_so(monkeypatch):
    monkeypatch.setattr(notebook, "MOST_MODEL_NODES", 16)
    monkeypatch.setattr(notebook, "MOST_TOP_NODES", 4)
    model = DecisionTreeClassifier(random_state=0).fit(X, Y)
    assert "has 9 leaves and depth 5. This is its top, cut at max_depth=1" in cartapp.show(model, X, Y).page
    assert [cartapp.show(model, X, Y, max_depth=depth).tree.depth for depth in (3, 9)] == [3, 5]


def test_a_large_dataset_is_shown_to_the_apps_starting_depth_and_says_so():
    heart, eight = cartapp.show(cc.load_example("heart")), cartapp.show(EIGHT)
    assert (heart.tree.depth, heart.notes) == (4, ["Grown to depth 4. For other settings, show a Trace."])
    assert (eight.tree.depth, eight.notes) == (cc.fit(EIGHT).depth, [])


def test_a_model_that_was_fitted_on_arrays_takes_its_names_as_in_plot_tree():
    x, y = X.to_numpy()[50:], Y.factorize()[0][50:]
    model = DecisionTreeClassifier(max_depth=1, class_weight={1: 2}).fit(x, y)
    shown = cartapp.show(model, x, y, feature_names=X.columns, class_names=["near", "far"], max_depth=4)
    assert shown.tree.nodes[0].split.rule.feature in ("length", "width")
    assert shown.tree.predict(x).tolist() == [["", "near", "far"][code] for code in model.predict(x)]


def test_it_is_saved_as_a_picture_or_as_a_page_that_may_hold_finer_steps(tmp_path, monkeypatch):
    monkeypatch.setattr(outputs, "SECONDS_IN_A_CELL", 0)
    player, picture = cartapp.show(STUMP, X, Y, "Größe"), cartapp.show(cc.fit(EIGHT), "Größe")
    for shown in (picture, player):
        for name in ("tree.svg", "tree.png", "tree.HTML"):
            shown.save(tmp_path / name)
        assert ">Größe</tspan>" in (tmp_path / "tree.svg").read_text("utf-8")
        assert Image.open(tmp_path / "tree.png").width == 1600
        assert "<title>Größe" in (tmp_path / "tree.HTML").read_text("utf-8")
    assert player._repr_png_() == (tmp_path / "tree.png").read_bytes()
    assert "steps by split" in player.page
    assert "steps by split" not in (tmp_path / "tree.HTML").read_text("utf-8")
    with pytest.raises(cc.CartError, match=r"\.svg, \.png or \.html"):
        player.save(tmp_path / "tree.pdf")


def test_a_member_of_our_own_forest_is_shown_like_one_of_scikit_learns():
    forest = cc.grow_forest(cc.load_example("iris"), trees=3)
    assert str(cartapp.show(forest, tree=2).tree) == str(forest.members[2])
    assert cartapp.show(forest).notes == ["The first of 3 trees. For another, pass tree=k, from 0 to 2."]


def test_the_output_takes_one_byte_for_each_character_as_marimo_counts_it():
    html = cartapp.show(EIGHT, "木")._repr_html_()
    assert sys.getsizeof(html) < len(html) + 100


def test_a_tree_too_large_for_the_player_is_shown_as_its_picture_with_the_reason(monkeypatch):
    monkeypatch.setattr(recording, "MOST_FRAMES", (2, 2, 2))
    html = cartapp.show(EIGHT)._repr_html_()
    assert ("Lower the maximum depth" in html, "<img" in html, "<iframe" in html) == (True, True, False)
