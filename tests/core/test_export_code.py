import csv
import io
import itertools
import sqlite3
import unicodedata
from contextlib import closing

import duckdb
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


def by_duckdb(tree, frame):
    with closing(duckdb.connect(config={"autoinstall_known_extensions": False, "threads": 1})) as connection:
        connection.register("t", frame)
        found = connection.execute(f"SELECT {''.join(export.sql_case(tree))} FROM t").fetchall()
    return [value for (value,) in found]


def assert_alike(tree, frame):
    expected = tree.predict(frame).tolist()
    assert by_python(tree, frame) == expected
    assert by_sql(tree, frame) == (expected if tree.classes else pytest.approx(expected, rel=1e-14))
    assert by_duckdb(tree, frame) == expected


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
    rows = random_table(random, 100, AWKWARD[:5])
    assert_alike(tree, rows[rows[AWKWARD[2]].isin([*training[AWKWARD[2]], np.nan])])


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


def trained_on(text, **options):
    """The tree, its predictions for the training file, and that file as a database imports it: as text."""
    table = cc.read_table(text.encode(), cc.ReadOptions(**options))
    names = list(table.frame)
    tree = cc.fit(cc.Dataset.from_frame(table.frame, names[-1], names[:-1], "classification"))
    rows = list(csv.reader(io.StringIO(text), delimiter=table.options.separator))
    return tree, tree.predict(table.frame).tolist(), pd.DataFrame(rows[1:], columns=rows[0])


def column_file(cells, separator=";"):
    return f"x{separator}y\n" + "".join(
        f"{cell}{separator}{'abcd'[at % 4]}\n" for at, cell in enumerate(cells)
    )


def python_or_none(tree, frame):
    found = []
    for at in range(len(frame)):
        try:
            found += by_python(tree, frame.iloc[[at]])
        except ValueError:
            found.append(None)
    return found


@pytest.mark.parametrize(
    "cells",
    [
        ["-5", "NA", "7", "12", "?", "30"],
        ["1e-07", " 2.5 ", "+3", "4E2"],
        ["2023-02-28", "2023-03-01 10:00", "NA", "2024-02-29T10:00:00Z", "2000-02-29 23:59:59.5"],
        ["café", "thé", "crème", "eau"],
        ["x", "other", "x", "third", "x", "other", "x", "third"],
    ],
    ids=" ".join,
)
def test_exported_code_reads_plain_cells_as_text(cells):
    tree, expected, as_text = trained_on(column_file(cells))
    assert len(set(expected)) > 2
    assert export.plain_cells_note(tree) == ""
    for predicted in (by_python, by_sql, by_duckdb):
        assert predicted(tree, as_text) == expected


@pytest.mark.parametrize(
    ("cells", "named"),
    [
        (["900", "45,000", "1,200.5", "61,000"], "45,000"),
        (["0,5", "1,25", "7", "12,5"], "decimal comma"),
        (["0,5", "1.200", "45.000", "61.000"], "typed numbers"),
        (["2.966,89 €", "12,00 €", "7,10 €", "14.500 €"], "2.966,89 €"),
        (["(3)", "$12", "$1,200", "-"], "(3)"),
        (["1", "2", "NULL", "3", "4"], "NULL"),
        (["28/2/2023", "1/3/23", "15 Jan 2024", "02/12/2022"], "28/2/2023"),
        (["2023-01-01T23:00-05:00", "2023-01-02T01:00+00:00", "2023-01-03T00:00Z"], "23:00-05:00"),
        (["red", "n/a", "green", "blue"], "n/a"),
    ],
    ids=str,
)
def test_cells_in_another_form_are_refused_and_the_note_says_so(cells, named):
    tree, expected, as_text = trained_on(column_file(cells))
    assert len(set(expected)) > 2
    assert named in export.plain_cells_note(tree)
    assert None in by_sql(tree, as_text)
    for predicted in (python_or_none, by_sql, by_duckdb):
        for found, right in zip(predicted(tree, as_text), expected, strict=True):
            assert found in (right, None)


def test_a_column_with_a_decimal_comma_takes_only_typed_numbers():
    tree, *_ = trained_on(column_file(["0,5", "1.200", "45.000", "61.000"]))
    for predicted in (python_or_none, by_sql, by_duckdb):
        assert predicted(tree, pd.DataFrame({"x": [1.234, 45000.0]})) == list("ac")
        assert predicted(tree, pd.DataFrame({"x": ["14.500", "14"]})) == [None, None]


def test_a_date_that_does_not_exist_is_refused():
    tree, *_ = trained_on(column_file(["2023-01-15", "2023-06-15"]))
    days = ["2023-02-29", "1900-02-29", "2023-04-31", "2023-13-01", "2023-00-10", "2023-01-00", "2023-1-5"]
    times = ["24:00", "10", "10:60", "10:00:61", "10:00:001", "10:00:00.1.2", "10:00 pm", "10:00:00 UTC+1"]
    cells = pd.DataFrame(
        {"x": [*days, *(f"2023-01-01 {time}" for time in times), "abcd-ef-gh", "2023-W05-3"]}
    )
    for predicted in (python_or_none, by_sql, by_duckdb):
        assert predicted(tree, cells) == [None] * len(cells)


def test_a_level_that_is_not_exact_is_refused():
    tree, *_ = trained_on(column_file(["Red", "None", "crème", "Red"]))
    cells = pd.DataFrame({"x": ["Red.", "none", unicodedata.normalize("NFD", "crème"), "Green"]})
    for predicted in (python_or_none, by_sql, by_duckdb):
        assert predicted(tree, cells) == [None] * 4


@pytest.mark.parametrize("cells", ["1 2", "2023-01-15 2023-06-15", "red green"])
def test_a_tree_of_one_split_is_short_enough_to_read(cells):
    tree, *_ = trained_on(column_file(cells.split()).replace("x", "first seen"))
    assert len(tree.leaves) == 2
    assert "".join(export.python_module(tree)).count("\n") < 60
    assert len("".join(export.sql_case(tree))) < 1200


def test_a_number_that_stands_for_a_blank_is_one_in_exported_code():
    text = "x,y\n-999,b\n20,a\n30,a\n50,b\n60,b\n"
    tree, expected, as_text = trained_on(text, blank_numbers={"x": (-999,)})
    assert expected == list("baabb")
    for predicted in (by_python, by_sql, by_duckdb):
        assert predicted(tree, as_text) == predicted(tree, as_text.astype({"x": float})) == expected


def test_merged_spellings_are_their_level_and_others_are_refused():
    tree, expected, as_text = trained_on(
        column_file(["Yes", "No", "Not sure", "No", "yep"]), merges={"x": {"yep": "Yes"}}
    )
    assert by_python(tree, as_text) == by_sql(tree, as_text) == expected
    shouted = pd.DataFrame({"x": ["YES"]})
    assert python_or_none(tree, shouted) == by_sql(tree, shouted) == by_duckdb(tree, shouted) == [None]


@pytest.mark.parametrize("cells", ["1 2 3 4", "p q r s", "p z r s"])
def test_a_column_under_another_name_is_never_read_as_a_string(cells):
    lines = [f"0,{cell},{label}" for cell, label in zip(cells.split(), "abcd", strict=True)]
    tree, _, as_text = trained_on("\n".join(["x, z,y", *lines]))
    with pytest.raises(KeyError, match="'z'"):
        by_python(tree, as_text)
    assert by_sql(tree, as_text) == [None] * 4
    with pytest.raises(duckdb.BinderException):
        by_duckdb(tree, as_text)


def test_the_python_module_refuses_a_file_that_is_out_of_line():
    tree = cc.fit(cc.load_example("eight-points"))
    for text, cause in (("1,2,A\n3,4,B", "no key"), ("X1,X2\n1,3,4", "more cells")):
        module = {}
        exec("".join(export.python_module(tree)), module)
        with pytest.raises((KeyError, ValueError), match=cause):
            module["predict"](next(csv.DictReader(io.StringIO(text))))
    assert (
        module["predict"]({}) == module["predict"]({"id": 7, "X2": None}) == module["predict"]({"X1": None})
    )


def test_sql_reads_yes_and_no_that_were_imported_as_booleans():
    tree = cc.fit(cc.Dataset.from_frame(pd.DataFrame({"x": ["Yes", "No", "No"], "y": list("abb")}), "y"))
    stored = pd.DataFrame({"x": [True, False]})
    assert by_sql(tree, stored) == by_duckdb(tree, stored) == ["a", "b"]


def test_sql_takes_only_well_formed_numbers():
    tree = cc.fit(cc.Dataset.from_frame(pd.DataFrame({"x": [0, 1, 1, 9], "y": list("abbc")}), "y", ["x"]))
    texts = ["".join(each) for size in range(1, 6) for each in itertools.product("1.-e,", repeat=size)]
    found = dict(zip(texts, by_sql(tree, pd.DataFrame({"x": texts})), strict=True))
    read = [text for text in texts if found[text]]
    assert {"1", "-1.1", ".1", "1e-1"} <= set(read)
    assert [found[text] for text in read] == tree.predict(pd.DataFrame({"x": map(float, read)})).tolist()
