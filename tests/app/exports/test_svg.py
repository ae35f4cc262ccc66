import xml.etree.ElementTree as ET

import numpy as np
import pandas as pd
import pytest

import cartcore as cc
from cartapp.exports import svg

from .handouts import CLASSES, FEATURE, example_trace, marked_up_trace, words_in

TEXT = "{http://www.w3.org/2000/svg}text"


def drawn(tree, *captions):
    return ET.fromstring(svg.tree_svg(tree, *captions).encode())


def test_it_has_every_question_and_prediction_and_the_legend():
    tree = example_trace("heart", max_depth=3).tree
    texts = ["".join(each.itertext()) for each in drawn(tree, "A caption").iter(TEXT)]
    assert {str(node.split.rule) for node in tree.nodes if node.split} <= set(texts)
    assert {"disease:", "A caption"} <= set(texts)
    assert all(share in "".join(texts) for share in ("healthy: 102 = 92%", "ill: 9 = 8%"))
    assert texts.count("healthy") + texts.count("ill") == len(tree.leaves) + 2


def test_it_uses_nothing_that_slide_programs_lack():
    picture = svg.tree_svg(example_trace("hitters").tree)
    assert not [word for word in ("var(", "rgba(", "<style", "foreignObject") if word in picture]


def test_markup_in_names_is_text():
    text = words_in(drawn(marked_up_trace().tree, "<a>&"))
    assert all(name in text for name in (FEATURE, *CLASSES, "<a>&"))


def test_characters_that_xml_forbids_are_replaced_and_long_rules_are_given_in_full():
    name = "a\x00very\x1blong name" + " of a feature" * 12 + "\uffff"
    tree = cc.fit(cc.Dataset.from_frame(pd.DataFrame({name: [1, 1, 2, 2], "y": list("aabb")}), "y"))
    words = "".join(drawn(tree, "\ud800").itertext())
    assert "[1] a\ufffdvery\ufffdlong name" + " of a feature" * 12 + "\ufffd ≤ 1.5" in words


def test_a_deep_tree_is_drawn_and_one_past_the_limit_is_refused(monkeypatch):
    frame = pd.DataFrame({"x": np.arange(1200) / 2, "y": np.arange(1200) % 2})
    tree = cc.fit(cc.Dataset.from_frame(frame, "y"))
    assert words_in(drawn(tree)).count(": 1 = 100%") == 1200
    monkeypatch.setattr(svg, "MOST_NODES", 2000)
    with pytest.raises(cc.LimitError, match="2,399 nodes"):
        svg.tree_svg(tree)
