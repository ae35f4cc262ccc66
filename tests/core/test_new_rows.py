"""A second file is read as the first was, and comes back whole."""

import io

import pandas as pd
import pytest

import cartcore as cc
from cartcore.export import frame_csv
from cartcore.export.tables import for_download
from cartcore.new_rows import typed_row
from cartcore.reading.alike import DoubtError
from cartcore.reading.typed import as_typed

from .reading_helpers import noted, read, workbook

INCOMES = "income;rate;label\n1.200;0,5;low\n3.100;0,7;low\n45.000;0,5;high\n61.000;0,7;high\n"
DOSES = "dose,y\n1,low\n2,low\n11,high\n12,high\n"
RATES = "rate,y\n5%,low\n10%,low\n70%,high\n80%,high\n"
MASSES = "mass,y\n1 kg,low\n2 kg,low\n13 kg,high\n14 kg,high\n"
DAYS = "day,y\n15/01/2024,low\n20/02/2024,low\n15/10/2024,high\n20/11/2024,high\n"
SHARES = "share,y\n0.05,low\n0.1,low\n0.7,high\n0.8,high\n"


def tree_of(first, **options):
    table = read(first, **options)
    return cc.fit(cc.Dataset.from_frame(table.frame)), table


def predict(first, second, **options):
    tree, table = tree_of(first)
    content = second.encode() if isinstance(second, str) else second
    return cc.predict_file(tree, content, table, cc.ReadOptions(**options))


def classes(found):
    return " ".join(found.frame.iloc[:, -1])


def lines(found):
    return "".join(frame_csv(found.frame, found.style)).splitlines()


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        (INCOMES, "name;income\na;48.000\n", "high"),
        (INCOMES, "INCOME\n48000\n1200.5\n", "high low"),
        (RATES, "rate\n75 %\n6\n", "high low"),
        (MASSES, "mass\n12kg\n3\n", "high low"),
        (DOSES, "dose\n1,5\n11,5\n", "low high"),
        (DOSES, "Export\n\nid,dose\n1,$11\n", "high"),
        (DAYS, "day\n01/12/2024\n2024-01-12\n", "high low"),
        (DAYS, "day\n12/31/2024\n", "high"),
        ("ok,y\nTrue,high\nFalse,low\nFalse,low\n", "ok\nTRUE\nfalse\n", "high low"),
        ("shop,y\nLeeds,high\nleeds,high\nYork,low\nYork,low\nYork,low\n", "shop\nleeds\n", "high"),
        ("1,low\n2,low\n11,high\n12,high\n", "11\n1\n", "high low"),
        (DOSES, "id,dose\nfirst,unknown\n2,11\n3,1\n4,2\n", "high high low low"),
        ("x,y\nkg,\n1,low\n9,high\n", "x,z\nkg,\n9,a\n1,b\n", "high low"),
        (DOSES, "| id | dose |\n|---|---|\n| a | 11 |\n", "high"),
        (DOSES, "@relation r\n@attribute dose numeric\n@data\n11\n% remark\n", "high"),
    ],
)
def test_each_column_is_read_as_in_the_training_file(first, second, expected):
    assert classes(predict(first, second)) == expected


def test_the_tree_alone_knows_how_its_file_was_written():
    assert classes(cc.predict_file(tree_of(INCOMES)[0], b"name;income\na;48.000\n")) == "high"


@pytest.mark.parametrize(
    ("first", "second", "cause"),
    [
        (MASSES, "mass\n500 g\n", '"500 g", but in the training file it is in "kg"'),
        (DOSES, "dose\n5 mg\n", "has no unit"),
        (SHARES, "share\n75%\n", "has no unit"),
        (RATES, "rate\n0.75\n20%\n", "could be 75% or 0.75%"),
        (DOSES, "dose\nsome\nmany\nfew\n", "not a number"),
        (DOSES, "id,dose\na,1,9\n", "Line 2 has 3 cells"),
        (DOSES, "mass\n1\n", 'no column "dose"'),
        ("low,1,5\nlow,2,6\nhigh,11,5\nhigh,12,8\n", "1\n2\n", "same columns"),
    ],
)
def test_a_contradiction_is_refused_with_its_cause(first, second, cause):
    with pytest.raises(cc.CartError, match=cause):
        predict(first, second)


@pytest.mark.parametrize(
    ("first", "second", "cause", "outcomes"),
    [
        (INCOMES, "rate,income\n0.5,48.000\n", "this one has a decimal point", ["low", "high"]),
        ("day,y\n01/15/2024,low\n11/20/2024,high\n", "day\n01.12.2024\n", "are day first", ["high", "low"]),
        (DOSES, "id;dose\na;1.200\n", "neither file", ["low", "high"]),
        (DAYS, "day\n12/01/2024\n01/13/2024\n", "this one's are month first", ["high low"]),
        ("day,y\n2024-01-15,low\n2024-11-20,high\n", "day\n01/12/2024\n", "neither file", ["high", "low"]),
    ],
)
def test_a_cell_that_reads_both_ways_is_asked_about(first, second, cause, outcomes):
    with pytest.raises(DoubtError, match=cause) as doubt:
        predict(first, second)
    assert [classes(predict(first, second, **answer.settings)) for answer in doubt.value.answers] == outcomes


@pytest.mark.parametrize(
    "rows",
    [
        ["dose", "", "11", "?", "", "1"],
        ["id,dose", ",", "a,11", "?,?", "b,1", ","],
        ["a;b;c;d;e;dose", "1001;250.00;12E3;N/A;00123;-1,5", ";1,50;?;?;NA;11"],
        ["x\tx\t\tdose", " padded \t007\tv\t1", 'a,b\t"say ""a"""\t\t2'],
    ],
)
def test_every_row_and_cell_comes_back_as_written(rows):
    written = lines(predict(DOSES, "\n".join(rows) + "\n\n"))
    assert [
        line.removesuffix("predicted y").removesuffix("high").removesuffix("low")[:-1] for line in written
    ] == rows


def test_rows_with_nothing_to_go_on_are_pointed_out():
    assert noted(predict(DOSES, "id,dose\n1,11\n2,\n3,?\n"), "blank: 2 and 3")


def test_an_empty_line_keeps_its_place_and_gets_no_prediction():
    found = predict("x,y\n1,0\n2,0\n11,1\n12,1\n", "id,x\na,11\n\n,\nb,1\n")
    assert lines(found) == ["id,x,predicted y", "a,11,1", ",,", ",,", "b,1,0"]
    assert noted(found, "nothing is written: 2 and 3")


@pytest.mark.parametrize("second", ["a,11,low\nb,1,low\n", "a,11\nb,1\n"])
def test_a_file_with_no_names_takes_those_of_the_training_file(second):
    found = predict("kind,dose,y\na,1,low\nb,2,low\na,11,high\nb,12,high\n", second)
    assert (classes(found), lines(found)[0]) == ("high low", second.split()[0] + ",high")
    assert noted(found, 'in order as "kind"')


def test_a_first_line_of_levels_is_no_header_and_any_other_gets_a_remedy():
    first = "sky,wind,y\nsun,calm,high\nsun,gale,high\nrain,calm,low\nrain,gale,low\n"
    assert classes(predict(first, "sun,calm\nrain,gale\n")) == "high low"
    with pytest.raises(cc.DataError, match="set the header row to none"):
        predict(first, "fog,breeze\nrain,gale\n")
    assert classes(predict(first, "fog,breeze\nrain,gale\n", header_row=0)).endswith("low")


def test_a_tree_from_a_file_with_no_names_knows_its_columns_by_number():
    tree, _ = tree_of("7,5,low\n7,4,low\n7,9,high\n7,8,high\n")
    assert classes(cc.predict_file(tree, b"1,9\n2,4\n")) == "high low"


def test_without_the_training_file_the_order_of_nameless_columns_must_be_confirmed():
    tree, second = cc.fit(cc.load_example("eight-points")), b"1,1\n4.5,3\n"
    with pytest.raises(cc.ReadError, match='"X1" and "X2" in that order, set its header row'):
        cc.predict_file(tree, second)
    found = cc.predict_file(tree, second, options=cc.ReadOptions(header_row=0))
    assert classes(found) == classes(cc.predict_file(tree, b"X1,X2\n" + second))


@pytest.mark.parametrize(
    ("cells", "guards"),
    [
        (["-4,4 °C", "-1,5 °C", "12,5 °C", "20 °C"], 0),
        (["-$12.50", "-$3.00", "$8.00", "$9.25"], 0),
        (["-ve", "-ve", "+ve", "=1+1"], 8),
    ],
)
def test_the_saved_predictions_can_be_read_again(cells, guards):
    first = "x;z;y\n" + "".join(f"{cell};{cell};{y}\n" for cell, y in zip(cells, "aabb", strict=True))
    found = predict(first, first)
    saved = for_download(frame_csv(found.frame, found.style))
    assert saved.count(b"'") == guards
    assert noted(found, f"{guards} cells", "apostrophe") == bool(guards)
    assert classes(predict(first, saved)) == "a a b b"
    assert read(saved).frame[["x", "z", "y"]].equals(read(first).frame)


def test_a_number_made_blank_in_training_is_blank_in_new_rows():
    tree, table = tree_of("age,y\n20,a\n30,a\n60,b\n70,b\n-999,b\n", blank_numbers={"age": (-999,)})
    assert classes(cc.predict_file(tree, b"age\n-999.0\n25\n", table)) == "b a"


def test_a_predicted_number_takes_the_files_decimal_mark():
    assert lines(predict("x;y\n1;0,5\n2;2,5\n3;3,5\n", "id;x\na;1\n")) == ["id;x;predicted y", "a;1;0,5"]


def test_a_sheet_can_be_chosen_and_its_numbers_come_back_unchanged():
    saved = workbook(Long=[["dose"], [1], [2], [3]], Short=[["dose"], [11.125]])
    assert lines(predict(DOSES, saved, sheet="Short")) == ["dose,predicted y", "11.125,high"]


@pytest.mark.parametrize(
    ("first", "typed", "plain"),
    [
        (MASSES, "80 kg", "80"),
        (MASSES, "?", ""),
        (DAYS, "31/12/2024", "2024-12-31"),
        (DAYS, "01/12/2024", "2024-12-01"),
        (INCOMES, "48.000", "48000"),
        (DOSES, "1,250", "1250"),
        (DOSES, "15%", "15"),
        ("x,y\n1,a\n2,a\n3,b\n4,b\nunknown,b\n", "unknown", ""),
    ],
)
def test_a_typed_cell_may_be_written_as_in_the_training_file(first, typed, plain):
    tree, _ = tree_of(first)
    assert typed_row(tree, {tree.features[0].name: typed}) == {tree.features[0].name: plain}


@pytest.mark.parametrize("typed", ["500 g", "5 million", "heavy"])
def test_a_typed_slip_is_refused(typed):
    with pytest.raises(cc.CartError, match=typed):
        typed_row(tree_of(MASSES)[0], {"mass": typed})


@pytest.mark.parametrize("first", [INCOMES, RATES, MASSES, "cost,y\n$1,a\n$2,b\n"])
@pytest.mark.parametrize("value", [1.234, -0.5, 45000])
def test_a_value_that_fills_a_field_reads_back_the_same(first, value):
    tree, _ = tree_of(first)
    feature = tree.features[0]
    assert float(typed_row(tree, {feature.name: as_typed(feature, value)})[feature.name]) == value


def test_class_shares_are_added_on_request_and_need_classes():
    tree = cc.fit(cc.load_example("eight-points"), cc.Settings(max_depth=1))
    assert cc.predict_file(tree, b"X1\n4.5\n", shares=True).frame.iloc[0].to_dict() == {
        "X1": "4.5",
        "predicted Class": "B",
        "share of A": 0,
        "share of B": 0.5,
        "share of C": 0.5,
    }
    balanced = cc.fit(cc.load_example("eight-points"), cc.Settings(max_depth=0, class_weight="balanced"))
    row = cc.predict_file(balanced, b"X1\n4.5\n", shares=True).frame.iloc[0]
    assert [row["share of A"], row["share of A by weight"]] == pytest.approx([1 / 2, 1 / 3])
    stump = cc.fit(cc.load_example("price"), cc.Settings(max_depth=0))
    with pytest.raises(cc.DataError, match="no class shares"):
        cc.predict_file(stump, b"X1\n4.5\n", shares=True)


@pytest.mark.parametrize("cells", [("TRUE", "FALSE", "FALSE"), ("01", "02", "02"), ("Yes", "no", "No")])
def test_a_frame_from_pandas_is_predicted_as_the_file_is(cells):
    saved = "x,y\n" + "{},a\n{},b\n{},b\n".format(*cells) * 3 + f"{cells[0].lower()},a\n"
    ours = cc.read_table(saved.encode(), cc.ReadOptions(kinds={"x": "category"})).frame
    tree = cc.fit(cc.Dataset.from_frame(ours))
    assert list(tree.predict(pd.read_csv(io.StringIO(saved)))) == [*"abb" * 3, "a"]


def test_another_dataset_is_measured_whatever_the_case_of_its_booleans():
    saved = "x,y\n" + "TRUE,a\nFALSE,b\n" * 3
    theirs = cc.Dataset.from_frame(pd.read_csv(io.StringIO(saved)))
    assert cc.evaluate(tree_of(saved)[0], theirs).model.accuracy == 1


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda tree, _: cc.predict_file(tree, DOSES.encode(), cc.ReadOptions()), "third argument"),
        (lambda _, table: cc.hold_out(table.frame), "needs a Dataset"),
        (lambda *_: cc.ReadOptions(blank_words="NA"), "as a list"),
        (lambda *_: cc.ReadOptions(blank_numbers={"dose": -999}), "as a list"),
        (lambda *_: cc.ReadOptions(header_row="1"), "line number"),
    ],
)
def test_an_argument_of_the_wrong_type_is_explained(call, message):
    with pytest.raises(cc.CartError, match=message):
        call(*tree_of(DOSES))


def test_lists_serve_for_the_sets_of_options():
    table = read("x,y\nNA,a\nb,b\nc,a\n", blank_words=["NA"], drop_rows=[3], declined=[])
    assert table.frame["x"].isna().tolist() == [True, False]


def test_what_was_done_to_the_training_file_too_is_not_told_again():
    assert predict(MASSES, "mass\n3 kg\n12 kg\n").notes == []


@pytest.mark.parametrize("name", ["plan", "plan type"])
def test_a_file_of_one_column_is_not_divided_at_its_spaces(name):
    found = predict(f"{name},y\nOne year,a\nTwo year,b\n", f"{name}\nOne year\nTwo year\n")
    assert found.frame.to_dict("list") == {name: ["One year", "Two year"], "predicted y": ["a", "b"]}
