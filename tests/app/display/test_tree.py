import re
from itertools import combinations

import numpy as np
import pandas as pd
import pytest

import cartcore as cc
from cartapp.display.figures.drawing import Box
from cartapp.display.figures.lettering import cut, rule_within, text_width
from cartapp.display.figures.tree import BOXES, ZOOM, Motion, NodeLook, TreePicture
from cartapp.display.figures.tree.dots import dot
from cartapp.display.panel import Room, drawn_in
from tests.app import trees
from tests.app.frames import figure_of, labels_of

WIDE, NARROW = Room(1246, 546), Room(440, 340)


def fitted(frame, **settings):
    return cc.fit(cc.Dataset.from_frame(frame, frame.columns[-1]), cc.Settings(**settings))


def example(name, **settings):
    return cc.fit(cc.load_example(name), cc.Settings(**settings))


def scene_of(tree, room=WIDE, focus=0):
    return TreePicture(tree).stage(focus=focus).drawn(room)[0]


def boxes_of(scene):
    return [label.extent.moved(x, y) for label, x, y in scene.labels.values()]


def is_tidy(scene):
    boxes = boxes_of(scene)
    whole = Box(0, 0, scene.layout.width, scene.layout.height)
    inside = all(whole.joined(box) == whole for box in boxes)
    return inside and not any(one.meets(other) for one, other in combinations(boxes, 2))


UP_TO_24_LEAVES = {
    "heart": lambda: example("heart", max_leaf_nodes=24, max_depth=6),
    "titanic": lambda: example("titanic", max_leaf_nodes=24, max_depth=6),
    "auto-mpg": lambda: example("auto-mpg", max_leaf_nodes=24, max_depth=6),
    **{
        make.__name__: lambda make=make: fitted(make(), max_leaf_nodes=24, max_depth=6)
        for make in (
            trees.many_classes,
            trees.long_names,
            trees.chinese_names,
            trees.noise,
            trees.many_levels,
        )
    },
}


@pytest.mark.parametrize("name", UP_TO_24_LEAVES)
def test_a_tree_of_24_leaves_and_depth_6_shows_every_label(name):
    tree = UP_TO_24_LEAVES[name]()
    scene = scene_of(tree)
    assert scene.labels.keys() == {node.id for node in tree.nodes}
    assert is_tidy(scene)


@pytest.mark.parametrize("name", UP_TO_24_LEAVES)
@pytest.mark.parametrize("room", [WIDE, NARROW])
def test_a_cut_label_keeps_its_threshold_and_differs_from_other_rules(name, room):
    tree = UP_TO_24_LEAVES[name]()
    rules = {}
    for node, (label, _, _) in scene_of(tree, room).labels.items():
        if split := tree.nodes[node].split:
            assert rules.setdefault(label.lines + label.answers[-2:], str(split.rule)) == str(split.rule)
            if isinstance(split.rule, cc.Threshold):
                assert f"≤ {split.rule.parts().value}" in "".join(label.lines)


@pytest.mark.parametrize("room", [WIDE, NARROW, Room(356, 290)])
def test_of_300_nodes_the_root_and_the_active_node_keep_their_labels_and_all_their_ribbons(room):
    tree = fitted(trees.noise())
    assert len(tree.nodes) > 300
    for focus in range(0, len(tree.nodes), 37):
        scene = scene_of(tree, room, focus)
        assert {0, focus} <= scene.labels.keys()
        assert len(scene.entries) == len(tree.nodes)
        assert is_tidy(scene)


def test_the_active_path_keeps_all_its_labels():
    tree = fitted(trees.noise(), max_depth=12)
    for leaf in tree.leaves[::5]:
        path = {node.id for node, _, _ in tree.path(leaf.id)}
        assert path | {leaf.id} <= scene_of(tree, WIDE, leaf.id).labels.keys()


def test_zooming_shows_every_label():
    tree = fitted(trees.noise())
    scene = scene_of(tree, Room(1246, 546, {ZOOM: "on"}))
    assert len(scene.labels) == len(tree.nodes)
    assert is_tidy(scene)


def test_a_chain_is_a_staircase_with_every_question():
    tree = fitted(trees.chain(24))
    scene = scene_of(tree)
    assert {node.id for node in tree.nodes if node.split} <= scene.labels.keys()
    assert is_tidy(scene)


def test_ribbons_are_as_wide_as_their_rows_and_divide_without_a_gap():
    scene = scene_of(example("heart", max_depth=1))
    per_row, (yes, no) = scene.ribbons.per_row, (scene.stripes(1), scene.stripes(2))
    assert [stripe.rows for stripe in (yes[0], no[0], yes[1], no[1])] == [129, 35, 37, 102]
    starts = [stripe.start for stripe in (yes[0], no[0], yes[1], no[1])]
    assert np.diff(starts) == pytest.approx(np.array([129, 35, 37]) * per_row)


def test_a_feature_of_two_levels_puts_them_on_its_branches():
    tree = fitted(pd.DataFrame({"exang": ["no", "no", "yes"], "y": list("aab")}))
    ((label, _, _),) = (placed for node, placed in scene_of(tree).labels.items() if node == 0)
    assert (label.lines, label.answers) == (("exang?",), ("no", "yes"))


def test_textbook_boxes_give_the_counts_and_the_impurity():
    labels = labels_of(TreePicture(example("eight-points")).stage().panel(), Room(880, 540, {BOXES: "on"}))
    assert {"X1 ≤ 2.7", "[4, 2, 2]Gini 0.625", "[4, 0, 0]Gini 0"} <= set(labels)


def test_a_regression_tree_has_a_labelled_scale_and_its_leaves_show_their_values():
    labels = labels_of(TreePicture(example("price", max_depth=2)).stage().panel())
    assert {"12.2", "100", "12.17", "46.5", "82.2"} <= set(labels)


def test_every_row_flies_to_a_dot_of_its_own_and_back_up_in_pruning():
    tree = example("eight-points", max_depth=1)
    picture = TreePicture(tree, targets=lambda node: None)
    down = drawn_in(picture.stage(dots=True).panel(motion=Motion("split", (0,))), WIDE)["motion"]["flights"]
    assert len({tuple(points[-1]) for _, points in down}) == 8
    assert all(points[0][1] < points[-1][1] for _, points in down)
    pruned = picture.stage(lambda node: NodeLook(style="gone") if node.id else NodeLook(is_leaf=True))
    up = drawn_in(pruned.panel(motion=Motion("collapse", (0,))), WIDE)["motion"]["flights"]
    assert len(up) == 8
    assert all(points[0][1] > points[-1][1] for _, points in up)


def test_names_that_differ_only_in_the_middle_are_cut_to_differ():
    names = list(trees.long_names().columns[:-1])
    short = [cut(name, 12, 150, names) for name in names]
    assert ["teaching" in short[0], "marking" in short[1], "feedback" in short[2]] == [True] * 3
    assert max(text_width(each, 12) for each in short) <= 150


def test_in_any_room_a_leaf_says_how_many_of_its_rows_agree():
    tree, forms = example("heart", max_depth=3), set()
    first = tree.leaves[0]
    for width in range(330, 900, 10):
        forms.add(scene_of(tree, Room(width, 540)).labels[first.id][0].caption)
    assert forms == {("102 of 111",), ("102", "of 111"), ("92%",)}


def test_what_pointing_shows_is_wrapped_to_a_narrow_panel():
    hover = figure_of(TreePicture(example("titanic", max_depth=3)).stage().panel(), NARROW)["data"][-1]
    lines = [re.sub("</?b>", "", line) for text in hover["hovertext"] for line in text.split("<br>")]
    assert "victualling" in "".join(lines)
    assert max(text_width(line, 13) for line in lines) < NARROW.width / 2


@pytest.mark.parametrize("name", ["od280/od315_of_diluted_wines", "客户过去十二个月的平均消费金额"])
def test_a_rule_fitted_to_a_width_keeps_its_threshold(name):
    text = rule_within(cc.Threshold(name, 2.115), 14, 200)
    assert text.endswith(" ≤ 2.115")
    assert 150 < text_width(text, 14) <= 200


def test_twelve_classes_have_twelve_shapes():
    assert len({dot(10, 10, 9, position) for position in range(12)}) == 12


@pytest.mark.parametrize("room", [WIDE, NARROW, Room(356, 320)])
def test_the_branches_say_which_is_yes_and_no_legend_does(room):
    tree = example("heart", max_depth=3)
    stage = TreePicture(tree).stage()
    root, _, _ = stage.drawn(room)[0].labels[0]
    assert root.answers == ("yes", "no") or root.lines[0].endswith("? yes ↑")
    assert not [text for text in labels_of(stage.panel(), room) if "goes" in text]


def test_below_a_feature_of_two_levels_the_first_plain_question_is_marked():
    tree = example("titanic", max_leaf_nodes=24, max_depth=6)
    labels = scene_of(tree, Room(880, 546)).labels
    assert [labels[node][0].answers for node in (0, *tree.nodes[0].children)] == [
        ("female", "male"),
        ("yes", "no"),
        ("yes", "no"),
    ]
