import re

import numpy as np
import pandas as pd
import pytest

import cartcore as cc
from cartapp.exports import FORMATS, Material
from cartapp.exports.worksheet import worksheet_html
from cartcore.catalog import EXAMPLES
from cartcore.text import number_text

from .handouts import body_of, example_trace, section, table_in, words_in


def solution(trace, tree=None, pruning="", risk="impurity"):
    material = Material(trace, tree or trace.tree, "Title", "Credit", pruning, risk)
    return body_of("".join(FORMATS["solution"].write(material)))


def test_the_solution_lists_every_candidate_of_a_small_node_as_the_core_scored_it():
    trace = example_trace("eight-points")
    root = section(solution(trace), "Node 1 ")
    scored = [step for step in trace if isinstance(step, cc.CandidateScored) and step.node == 0]
    lines = table_in(root)
    assert [(line[0].removeprefix("★ "), *line[-2:]) for line in lines] == [
        (str(each.rule), number_text(each.score), number_text(each.gain)) for each in scored
    ]
    assert [line for line in lines if "★" in line[0]] == [
        ["★ X1 ≤ 2.7", "4 A", "0", "2 B, 2 C", "0.5", "0.25", "0.375"]
    ]
    assert "Yes leads to node 2, and no to node 3." in words_in(root)
    assert len(root.findall(".//math")) == 4


def test_long_tables_are_cut_and_say_so():
    body = solution(example_trace("heart"))
    data, root = section(body, "The data"), section(body, "Node 1 ")
    assert (len(table_in(data)), len(table_in(root))) == (20, 13)
    assert "cut to the first 20 of the 303 rows" in words_in(data)
    assert "399 candidates are too many to list" in words_in(root)


def test_a_large_tree_is_worked_and_drawn_only_in_part_and_says_so():
    text = words_in(solution(example_trace("auto-mpg", max_depth=9)))
    for said in ("Only the 31 nodes nearest the root", "it is drawn to depth", "cut to the first 32"):
        assert said in text


@pytest.mark.parametrize("settings", [{"max_depth": 3}, {"max_leaf_nodes": 9}])
def test_a_pruned_solution_works_the_right_rows_at_each_node(settings):
    trace = example_trace("heart", **settings)
    tree = next(item for item in cc.pruning_path(trace.tree) if item.leaves <= 6).tree
    body = solution(trace, tree, "Pruned to a few leaves.")
    assert "Pruned to a few leaves." in words_in(section(body, "The pruned tree"))
    assert section(body, f"Node {len(trace.tree.nodes)} ") is not None
    assert len(table_in(section(body, "The leaves"))) == len(tree.leaves)
    candidates = [line for line in table_in(body) if len(line) == 7]
    starred = {(line[0], line[2], line[4]) for line in candidates if "★" in line[0]}
    for node in tree.nodes:
        sides = [number_text(tree.nodes[child].summary.impurity) for child in node.children]
        assert not node.split or (f"★ {node.split.rule}", *sides) in starred


def test_a_pruned_solution_prices_each_branch_as_by_hand():
    """Seven rows, a a a b b a b along x. The root's Gini is 24/49, and its no side (b b a b) has 3/8."""
    frame = pd.DataFrame({"x": [2, 4, 6, 8, 10, 12, 14], "y": list("aaabbab")})
    trace = cc.Trace(cc.Dataset.from_frame(frame, "y"))
    body = solution(trace, cc.prune(trace.tree, 0.2))
    assert table_in(section(body, "Round 1")) == [
        ["x ≤ 7 (node 1)", "0.4898", "0", "4", "0.1633"],  # 24/49 over 3
        ["✂ x ≤ 11 (node 3)", "0.2143", "0", "3", "0.1071"],  # 4/7 × 3/8 over 2
        ["x ≤ 13 (node 5)", "0.1429", "0", "2", "0.1429"],  # 2/7 × 1/2 over 1
    ]
    assert "Round 2" not in words_in(body)
    assert table_in(section(body, "The sizes")) == [
        ["4 leaves", "0", "0"],
        ["★ 2 leaves", "0.2143", "0.1071"],
        ["1 leaf", "0.4898", "0.2755"],
    ]
    by_errors = solution(trace, cc.prune(trace.tree, 0.2, "errors"), risk="errors")
    assert table_in(section(by_errors, "Round 1"))[1] == ["✂ x ≤ 11 (node 3)", "0.1429", "0", "3", "0.07143"]
    assert "weakest" not in words_in(solution(trace))


def test_a_large_tree_has_only_its_kept_nodes_and_last_rounds_worked():
    trace = example_trace("heart", max_depth=9)
    tree = next(item for item in cc.pruning_path(trace.tree) if item.leaves <= 6).tree
    text = words_in(solution(trace, tree))
    for said in ("Its branch was pruned", "Only the last 8 of the", f"now has {len(tree.leaves)} leaves"):
        assert said in text


@pytest.mark.parametrize("name", EXAMPLES)
def test_every_example_gives_both_handouts(name):
    trace = example_trace(name)
    assert len(table_in(section(solution(trace), "The leaves"))) == len(trace.tree.leaves)
    assert table_in(section(body_of(worksheet_html(trace, trace.tree, "Title")), "The root"))


@pytest.mark.parametrize(
    ("settings", "forced", "said"),
    [
        ({"max_depth": 0}, None, "The depth limit of 0 is reached"),
        ({"min_samples_leaf": 200}, None, "All its 399 candidates are barred"),
        ({"min_impurity_decrease": 0.3}, None, "below the minimum of 0.3"),
        ({"missing": "surrogate", "max_depth": 3}, None, "Goes to yes if"),
        ({"class_weight": {"ill": 2}, "max_depth": 1}, None, "ill counts 2"),
        ({"max_depth": 1}, {"": cc.Threshold("age", 50)}, "You chose age ≤ 50"),
    ],
)
def test_each_way_to_stop_or_choose_is_explained(settings, forced, said):
    trace = cc.Trace(cc.load_example("heart"), cc.Settings(**settings), forced)
    assert said in words_in(solution(trace))
    assert "The method" in worksheet_html(trace, trace.tree, "Title")


@pytest.mark.parametrize("rows", [10, 60])
def test_the_worksheet_is_the_same_whatever_the_answers_are(rows):
    """With 10 rows the root's candidates are listed, and with 60 each feature has one line."""
    place = np.arange(rows)
    frame = pd.DataFrame({"a": place / 2, "b": place * 7 % rows / 2})
    sheets, splits = set(), set()
    for y in (frame.a > rows / 8, (frame.b > rows / 4) & (frame.a > rows / 10)):
        trace = cc.Trace(cc.Dataset.from_frame(frame.assign(y=y), "y"))
        body = body_of(worksheet_html(trace, trace.tree, "Title"))
        body.remove(section(body, "The data"))
        sheets.add(words_in(body) + str(len(list(body.iter()))))
        splits.add((str(trace.tree.nodes[0].split.rule), len(trace.tree.nodes)))
    assert len({size for _, size in splits}) == len({rule for rule, _ in splits}) == 2
    assert len(sheets) == 1


def test_the_worksheet_of_a_long_table_can_be_done_from_its_counts():
    trace = example_trace("heart")
    body = body_of(worksheet_html(trace, trace.tree, "Title"))

    def cost(cell):
        counts = np.array([int(item.split(": ")[1]) for item in cell.split(", ")])
        return counts.sum() - (counts**2).sum() / counts.sum()

    forms = [table_in(each) for each in body.iter("table") if "cs-candidates" in each.get("class")]
    best = [min(lines, key=lambda line: round(cost(line[1]) + cost(line[3]), 9))[0] for lines in forms]
    by_depth = sorted(trace.tree.nodes, key=lambda node: node.depth)
    assert best == [str(node.split.rule) for node in by_depth if node.split]
    assert {len(lines) for lines in forms} == {6}
    assert {cell for lines in forms for line in lines for cell in line[4:]} == {""}


@pytest.mark.parametrize("name", sorted(set(FORMATS) - {"candidates"}))
def test_each_export_states_the_hold_out_and_the_weights(name):
    training, held_out = cc.hold_out(cc.load_example("heart"), 0.3, 0)
    trace = cc.Trace(training, cc.Settings(max_depth=1, class_weight={"ill": 2}))
    text = "".join(FORMATS[name].write(Material(trace, trace.tree, "Title", held_out=held_out)))
    words = " ".join(re.sub("</?(text|tspan)[^>]*>", " ", text).split())
    assert "91 held out" in words
    assert "ill counts 2" in words


def test_the_worksheet_has_a_form_for_every_search_and_a_line_for_every_leaf():
    trace = example_trace("play-tennis")
    body = body_of(worksheet_html(trace, trace.tree, "Title"))
    forms = [each for each in body.iter("table") if "cs-candidates" in each.get("class")]
    assert len(forms) >= sum(bool(visit.searched) for visit in trace.visits.values())
    assert len(table_in(section(body, "The leaves"))) >= len(trace.tree.leaves)


def test_the_worksheet_sets_the_pruning_as_a_task_without_the_grown_size():
    trace = example_trace("heart")
    tree = next(item for item in cc.pruning_path(trace.tree, "errors") if item.leaves <= 2).tree
    text = words_in(body_of(worksheet_html(trace, tree, "Title", risk="errors")))
    assert "with errors as the risk, to 2 leaves" in text
    assert "8 leaves" not in text
    assert "prune" not in worksheet_html(trace, trace.tree, "Title")
