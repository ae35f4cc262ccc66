import xml.etree.ElementTree as ET

import numpy as np
import pandas as pd
import pytest

import cartcore as cc
from cartapp.display.figures.tree_layout import lay_out
from cartapp.exports import svg

from .handouts import CLASSES, FEATURE, example_trace, marked_up_trace, words_in

TEXT = "{http://www.w3.org/2000/svg}text"


def drawn(tree, *captions):
    return ET.fromstring(svg.tree_svg(tree, *captions).encode())


def test_each_node_stands_where_the_page_puts_it():
    tree = example_trace("hitters", max_depth=4).tree
    layout, texts = lay_out(tree), list(drawn(tree).iter(TEXT))
    for node in tree.nodes:
        x, y = layout.x[node.id], layout.y[node.id]
        inside = [
            each.text
            for each in texts
            if abs(float(each.get("x")) - x) < 1 and abs(float(each.get("y")) - y) < 33
        ]
        assert inside[0].startswith(str(node.split.rule) if node.split else "Predict")


def test_it_uses_nothing_that_slide_programs_lack():
    picture = svg.tree_svg(example_trace("hitters").tree)
    assert not [word for word in ("var(", "rgba(", "<style", "foreignObject") if word in picture]


def test_markup_in_names_is_text():
    text = words_in(drawn(marked_up_trace().tree, "<a>&"))
    assert all(name in text for name in (FEATURE, *CLASSES, "<a>&"))


def test_characters_that_xml_forbids_are_replaced_and_long_rules_are_given_in_full():
    name = "a\x00very\x1blong name of a feature\uffff"
    tree = cc.fit(cc.Dataset.from_frame(pd.DataFrame({name: [1, 1, 2, 2], "y": list("aabb")}), "y"))
    assert "1: a\ufffdvery\ufffdlong name of a feature\ufffd ≤ 1.5" in words_in(drawn(tree, "\ud800"))


def test_a_deep_tree_is_drawn_and_one_past_the_limit_is_refused(monkeypatch):
    frame = pd.DataFrame({"x": np.arange(1200) / 2, "y": np.arange(1200) % 2})
    tree = cc.fit(cc.Dataset.from_frame(frame, "y"))
    assert words_in(drawn(tree)).count("Predict") == 1200
    monkeypatch.setattr(svg, "MOST_NODES", 2000)
    with pytest.raises(cc.LimitError, match="2,399 nodes"):
        svg.tree_svg(tree)
