import csv
import io
import json
import sqlite3

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cartcore as cc
from cartcore import export

AWKWARD = ['a"b', "it's", "x; DROP TABLE t --", "back\\slash", "'''\n\"\"\"", "=1+1", "naïve ☃"]


def by_python(tree, frame):
    module = {}
    exec("".join(export.python_module(tree)), module)
    return [module["predict"](row) for row in frame.to_dict("records")]


def by_sql(tree, frame):
    connection = sqlite3.connect(":memory:")
    try:
        frame.to_sql("t", connection, index=False)
        return [value for (value,) in connection.execute(f"SELECT {''.join(export.sql_case(tree))} FROM t")]
    finally:
        connection.close()


def assert_alike(tree, frame):
    expected = tree.predict(frame).tolist()
    assert by_python(tree, frame) == expected
    assert by_sql(tree, frame) == (expected if tree.classes else pytest.approx(expected, rel=1e-14))


def random_table(random, rows, levels):
    frame = pd.DataFrame(
        {
            AWKWARD[0]: random.integers(-20, 20, rows) / 10,
            AWKWARD[2]: random.choice(levels, rows),
            AWKWARD[4]: pd.Timestamp("2024-01-01") + pd.to_timedelta(random.integers(40, size=rows) * 7, "h"),
            "code": pd.Categorical(random.integers(3, size=rows)),
        }
    )
    return frame.mask(random.random(frame.shape) < 0.2).assign(flag=random.random(rows) < 0.5)


@settings(max_examples=40)
@given(
    st.integers(0, 10**6),
    st.sampled_from(["learned", "surrogate"]),
    st.sampled_from(["midpoint", "observed"]),
    st.sampled_from([AWKWARD, [0, 1], [True, False], [0.5, 1.25, -3.1, 7.7]]),
)
def test_python_and_sql_predict_as_the_tree_does(seed, missing, thresholds, targets):
    random = np.random.default_rng(seed)
    training = random_table(random, 40, AWKWARD[:5])
    data = cc.Dataset.from_frame(training.assign(y=np.resize(targets, 40)), "y", list(training))
    tree = cc.fit(data, cc.Settings(missing=missing, thresholds=thresholds))
    assert_alike(tree, training)
    assert_alike(tree, random_table(random, 100, AWKWARD))


@pytest.mark.parametrize("depth", [0, None])
def test_a_single_leaf_and_a_long_chain_export(depth):
    frame = pd.DataFrame({"x": np.arange(2001) / 2, "y": np.arange(2001) % 2})
    tree = cc.fit(cc.Dataset.from_frame(frame, "y"), cc.Settings(max_depth=depth))
    assert tree.depth == (0 if depth == 0 else 2000)
    assert_alike(tree, frame.iloc[::97])
    assert max(map(len, export.tree_text(tree))) < 200


def test_sql_compares_numbers_and_dates_that_are_stored_as_text():
    days = pd.to_datetime([f"2024-01-01 {hour:02}:00" for hour in range(1, 7)])
    for values in ([2, 9, 10, 30, 100, 101], days):
        tree = cc.fit(cc.Dataset.from_frame(pd.DataFrame({"x": values, "y": list("aabbcc")}), "y"))
        as_text = pd.DataFrame({"x": [str(value).replace(" ", "T") for value in values]})
        assert by_sql(tree, as_text) == list("aabbcc")


@pytest.mark.parametrize("blanks_class", "abc")
def test_sql_reads_empty_text_as_a_blank(blanks_class):
    y = [*"aabb", blanks_class, blanks_class]
    tree = cc.fit(cc.Dataset.from_frame(pd.DataFrame({"x": [1, 2, 8, 9, None, None], "y": y}), "y"))
    assert by_sql(tree, pd.DataFrame({"x": ["1", "2", "8", "9", "", None]})) == y


def test_the_python_module_refuses_a_key_in_the_wrong_case():
    with pytest.raises(KeyError, match="X1"):
        by_python(cc.fit(cc.load_example("eight-points")), pd.DataFrame({"x1": [1]}))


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


def test_the_python_module_takes_rows_as_the_csv_module_reads_them():
    text = 'x,y\n5,a\n900,a\n"1,367",b\n"2,000.5",b\nNA,a\n?,a\n'
    tree = cc.fit(cc.Dataset.from_frame(cc.read_table(text.encode()).frame, "y"))
    assert by_python(tree, pd.DataFrame(csv.DictReader(io.StringIO(text)))) == list("aabbaa")
    with pytest.raises(ValueError, match="'x' holds '1,5'"):
        by_python(tree, pd.DataFrame({"x": ["1,5"]}))


def test_a_predicted_file_keeps_its_cells_as_they_were_written():
    tree = cc.fit(cc.Dataset.from_frame(pd.DataFrame({"x": [1, 2, 3, 4], "y": list("aabb")}), "y"))
    lines = ["id,phone,mass,day,x", "007,+4420,5 kg,01/02/2024,-1", "010,+331,6 kg,03/02/2024,ask"]
    written = "".join(export.frame_csv(cc.predict_file(tree, "\n".join(lines).encode()).frame))
    assert [line.rpartition(",")[0] for line in written.splitlines()] == lines
