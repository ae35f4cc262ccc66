import json
import math
import re
from fractions import Fraction

import pytest

import cartcore as cc
from cartcore.text import number_text

from .test_lessons import frames_of, text_of


def gini(*counts):
    return 1 - sum(Fraction(count, sum(counts)) ** 2 for count in counts)


def test_every_setting_of_the_counts_is_worked_out_rightly():
    node, split = [frame["variants"] for frame in frames_of(1) if "4-0" in frame.get("variants", {})]
    assert len(node) == 11 * 11 - 1
    for key, frame in node.items():
        assert text_of(frame["sentence"]).endswith(
            f" Gini {number_text(float(gini(*map(int, key.split('-')))))}"
        )
    assert len(split) == 6 * 6 - 2
    for key, frame in split.items():
        yes = [int(count) for count in key.split("-")]
        score = sum(sum(side) * gini(*side) for side in (yes, [5 - count for count in yes])) / 10
        told = f"Gini {number_text(float(score))}, gain {number_text(float(Fraction(1, 2) - score))}"
        assert text_of(frame["sentence"]).endswith(told)
        assert frame["panels"]["left"]["aside"].endswith(told)  # in sight beside the buttons


def test_every_mix_is_worked_out_rightly_under_every_measure():
    for key, frame in frames_of(9)[0]["variants"].items():
        counts = [int(count) for count in key.split("-")]
        p = counts[1] / sum(counts)
        entropy = -sum(share * math.log2(share) for share in (p, 1 - p) if share)
        wanted = [2 * p * (1 - p), entropy, min(p, 1 - p)]
        told = re.search(r"Gini (\S+), Entropy (\S+), Error (\S+)$", text_of(frame["sentence"]))
        assert [float(each) for each in told.groups()] == pytest.approx(wanted, abs=6e-5)
        dots = [mark for mark in frame["panels"]["right"]["marks"] if mark["kind"].startswith("dot")]
        assert [dot["y"][0] for dot in dots] == pytest.approx(wanted)
        assert [dot["x"][0] for dot in dots] == pytest.approx([p] * 3)


def test_the_three_curves_are_the_textbook_formulas():
    chart = json.loads(frames_of(9)[-1]["panels"]["left"]["figure"].json)
    gini_curve, entropy, error = (dict(zip(line["x"], line["y"], strict=True)) for line in chart["data"])
    assert gini_curve == pytest.approx({p: 2 * p * (1 - p) for p in gini_curve})
    assert error == pytest.approx({p: min(p, 1 - p) for p in error})
    assert [entropy[p] for p in (0, 0.25, 0.5, 1)] == pytest.approx([0, 0.8113, 1, 0], abs=5e-5)


def test_two_splits_are_compared_under_every_measure():
    panels = frames_of(9)[2]["panels"]
    link, sender = (
        [[text_of(cell) for cell in row[1:]] for row in panels[side]["body"][1][2:]]
        for side in ("left-low", "right-low")
    )
    assert [row[4] for row in link] == ["0.375", "0.8113", "0.25"]
    assert sender == [
        ["Gini", "0.5", "0", "0.4444", "0.3333", "0.1667"],
        ["Entropy", "1", "0", "0.9183", "0.6887", "0.3113"],
        ["Error", "0.5", "0", "0.3333", "0.25", "0.25"],
    ]


def test_a_tree_grown_on_error_stops_where_the_lesson_says():
    tree = cc.fit(cc.load_example("spam"), cc.Settings(criterion="misclassification"))
    no_link = tree.nodes[tree.nodes[0].children[0]]
    assert (no_link.summary.counts, no_link.children) == ((300, 100), ())
