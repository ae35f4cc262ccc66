"""What `show` takes, and what a notebook gets."""

import pytest
from sklearn.tree import DecisionTreeClassifier

import cartapp
import cartcore as cc
from cartapp import notebook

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
        assert shown._repr_html_().startswith("<iframe")


@pytest.mark.parametrize("arguments", [(STUMP,), (STUMP, "Mine", 500), (IRIS,), (EIGHT, X, Y)])
def test_show_says_what_it_needs(arguments):
    with pytest.raises(cc.CartError, match="scikit-learn tree"):
        cartapp.show(*arguments)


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
    assert "has 9 leaves and depth 5. This is its top, cut at depth 1" in cartapp.show(model, X, Y).page


def test_a_large_dataset_is_shown_to_the_apps_starting_depth_and_says_so(monkeypatch):
    monkeypatch.setattr(notebook, "player_html", lambda trace, _, note: f"{trace.tree.depth}: {note}")
    assert cartapp.show(cc.load_example("heart")).page.startswith("4: Grown to depth 4.")
    assert cartapp.show(EIGHT).page == f"{cc.fit(EIGHT).depth}: "
