import csv
import io
import json
import re

import numpy as np
import pandas as pd
import pytest

import cartcore as cc
from cartcore import export
from cartcore.homework import parse_split


def test_rules_merge_the_conditions_on_a_feature():
    tree = cc.fit(cc.load_example("eight-points"))
    assert [rule.condition for rule in export.leaf_rules(tree)] == [
        "X1 ≤ 2.7",
        "2.7 < X1 ≤ 3.45",
        "X1 > 3.45",
    ]


def test_rules_say_where_blanks_go():
    frame = pd.DataFrame({"x": [1, 2, 3, 4, None, None], "y": list("aabbaa")})
    tree = cc.fit(cc.Dataset.from_frame(frame, "y"))
    assert [rule.condition for rule in export.leaf_rules(tree)] == ["(x ≤ 2.5 or blank)", "x > 2.5"]


def meets(condition, row):
    """Read a printed condition as a person would."""
    or_blank = condition.startswith("(")
    name, sign, rest = condition.strip("()").removesuffix(" or blank").split(" ", 2)
    if sign == "is" or row[name] in (None, "new"):
        return row[name] in (None, "new") and (or_blank or sign == "is")
    return row[name] in rest.strip("{}").split(", ")


@pytest.mark.parametrize("seed", range(10))
def test_every_row_meets_the_one_rule_that_predicts_as_the_tree_does(seed):
    random = np.random.default_rng(seed)
    cells = {name: random.choice([*"ABCDE", None][: 5 + seed % 2], 25) for name in "pq"}
    tree = cc.fit(cc.Dataset.from_frame(pd.DataFrame(cells).assign(y=random.choice(["u", "v"], 25)), "y"))
    lines = "".join(export.rules_text(tree)).splitlines()
    rules = [re.match(r"if (.*) then y = (\w)", line).groups() for line in lines if line.startswith("if")]
    assert lines[-1] == "A level that the training table does not have counts as a blank."
    values = [*"ABCDE", None, "new"]
    rows = [{"p": p, "q": q} for p in values for q in values]
    for row, predicted in zip(rows, tree.predict(pd.DataFrame(rows)), strict=True):
        known = {f.name: row[f.name] if row[f.name] in f.levels else None for f in tree.features}
        met = [label for rule, label in rules if all(meets(each, known) for each in rule.split(" and "))]
        assert met == [predicted]


def test_rules_list_the_surrogates():
    tree = cc.fit(cc.load_example("heart"), cc.Settings(max_depth=1, missing="surrogate"))
    last = "".join(export.rules_text(tree)).splitlines()[-1]
    assert last.startswith("- At the root, for thal = normal")
    assert last.count("yes if") == len(tree.nodes[0].split.surrogates) > 0


@pytest.mark.parametrize("write", [export.tree_text, export.rules_text, export.tree_dot])
def test_leaves_give_class_counts_and_shares(write):
    data = cc.Dataset.from_frame(pd.DataFrame({"x": [1, 1, 1, 2], "y": list("aaab")}), "y")
    assert "a: 3 = 75%, b: 1 = 25%" in "".join(write(cc.fit(data, cc.Settings(max_depth=0))))
    weighted = "".join(write(cc.fit(data, cc.Settings(max_depth=0, class_weight="balanced"))))
    assert "4 rows, Gini 0.5 by weight" in weighted
    assert "a: 3 = 75% (50% by weight), b: 1 = 25% (50% by weight)" in weighted


def test_json_is_the_trees_dictionary():
    tree = cc.fit(cc.load_example("heart"), cc.Settings(max_depth=3, missing="surrogate"))
    assert json.loads("".join(export.tree_json(tree))) == tree.to_dict()


def test_text_and_dot_keep_names_inert():
    frame = pd.DataFrame({'a"\\N&lt;\x1b[2J': [1, 1, 2, 2], "y": list("aabb")})
    tree = cc.fit(cc.Dataset.from_frame(frame, "y"))
    assert "\x1b" not in "".join(export.tree_text(tree))
    assert r'0 [label="a\"\\N&amp;lt;\\x1b[2J ≤ 1.5?\n4 rows' in "".join(export.tree_dot(tree))


def test_the_candidates_file_lists_every_step_that_scores_one():
    trace = cc.Trace(cc.load_example("loan-default"), cc.Settings(min_samples_leaf=2))
    rows = list(csv.DictReader(io.StringIO("".join(export.candidates_csv(trace)))))
    scored = [(at, event) for at, event in enumerate(trace, start=1) if isinstance(event, cc.CandidateScored)]
    assert [(int(row["step"]), row["split"], float(row["score"]), row["allowed"]) for row in rows] == [
        (at, str(event.rule), event.score, str(event.allowed)) for at, event in scored
    ]
    splits = [str(node.split.rule) for node in trace.tree.nodes if node.split]
    assert [row["split"] for row in rows if row["chosen"] == "True"] == splits


def test_a_spreadsheet_would_run_nothing():
    cells = ["=1+1", "@SUM(A1)", "+cmd|x", "-2+3", " =1", "+", "-", "-5", None]
    text = "".join(export.frame_csv(pd.DataFrame({"=name": cells, "n": -1.5})))
    rows = list(csv.reader(io.StringIO(text)))
    expected = ["'=name", "'=1+1", "'@SUM(A1)", "'+cmd|x", "'-2+3", "' =1", "+", "-", "-5", ""]
    assert [row[0] for row in rows] == expected
    assert rows[1][1] == "-1.5"
    trace = cc.Trace(cc.Dataset.from_frame(pd.DataFrame({"=x": [1, 1, 2], "y": list("aab")}), "y"))
    assert ",'=x,'=x ≤ 1.5," in "".join(export.candidates_csv(trace))


def test_a_second_file_is_read_with_the_training_kinds():
    training = cc.read_table(
        b"zip,y\n01,a\n01,a\n02,b\n02,b\n02,b\n", cc.ReadOptions(kinds={"zip": "category"})
    )
    tree = cc.fit(cc.Dataset.from_frame(training.frame, "y", ["zip"]))
    found = cc.predict_file(tree, b"name;zip\np;02\nq;01\nr;99\n", training)
    assert found.frame["predicted y"].tolist() == ["b", "a", "b"]
    assert any('"99"' in note for note in found.notes)


def test_a_predicted_file_keeps_its_cells_as_they_were_written():
    tree = cc.fit(cc.Dataset.from_frame(pd.DataFrame({"x": [1, 2, 3, 4], "y": list("aabb")}), "y"))
    lines = ["id,phone,mass,day,x", "007,+4420,5 kg,01/02/2024,-1", "010,+331,6 kg,03/02/2024,ask"]
    written = "".join(export.frame_csv(cc.predict_file(tree, "\n".join(lines).encode()).frame))
    assert [line.rpartition(",")[0] for line in written.splitlines()] == lines


def test_with_class_weights_the_real_share_comes_before_the_weighted_one():
    frame = pd.DataFrame(
        {"x": [0] * 88 + [1] * 212, "y": ["Yes"] * 29 + ["No"] * 59 + ["Yes"] * 20 + ["No"] * 192}
    )
    tree = cc.fit(cc.Dataset.from_frame(frame, "y"), cc.Settings(class_weight="balanced"))
    assert "[Yes: 29 = 33% (72% by weight), No: 59 = 67% (28% by weight)]" in str(tree)


def test_a_level_that_looks_like_a_comparison_is_quoted_and_can_be_typed_back():
    data = cc.Dataset.from_frame(pd.DataFrame({"T": ["<= 3", "> 3", "none"], "y": list("abb")}), "y")
    tree = cc.fit(data)
    assert 'T = "<= 3"?' in str(tree)
    rule = tree.nodes[0].split.rule
    assert rule.text(False) == 'T in {"> 3", none}'
    assert parse_split(data, str(rule)).rule.levels == ("<= 3",)
    assert parse_split(data, rule.text(False)).rule.levels == ("> 3", "none")


@pytest.mark.parametrize(
    ("levels", "classes", "stored"),
    [
        (["<1H OCEAN", "x", "y"], "abb", "T = <1H OCEAN"),
        (["a, b", "x", "y"], "abb", "T = a, b"),
        (["<= 3", "a, b", "x", "y"], "aabb", 'T in {<= 3, "a, b"}'),
    ],
)
def test_json_quotes_only_a_listed_level_with_a_comma(levels, classes, stored):
    tree = cc.fit(cc.Dataset.from_frame(pd.DataFrame({"T": levels, "y": list(classes)}), "y"))
    assert tree.to_dict()["nodes"][0]["rule"] == stored
