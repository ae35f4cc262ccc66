"""Numbers, dates, blanks, levels and the remedies."""

from math import inf

import pandas as pd
import pytest

from cartcore.reading import ColumnFacts, Stray, read_table

from .reading_helpers import cells, noted, read, read_column


@pytest.mark.parametrize(
    ("texts", "values"),
    [
        (["1,5", "2,125", "3"], [1.5, 2.125, 3]),
        (["1,234.5", "2,125", "1,23,456"], [1234.5, 2125, 123456]),
        (["1.234,5", "7.800"], [1234.5, 7800]),
        (["1\u00a0234,5", "2 000", "3'000"], [1234.5, 2000, 3000]),
        (["0,125", "1,234"], [0.125, 1.234]),
        (["1,5", "2.5"], [1.5, 2.5]),
        (["$2.39 ", "-$3", "($1,000.5)", "$(2)", "4"], [2.39, -3, -1000.5, -2, 4]),
        (["1,5 €", "2€"], [1.5, 2]),
        (["15%", "2.5 %", "0"], [15, 2.5, 0]),
        (["1 year", "2 years"], [1, 2]),
        (["−2", "3-", "(4)", "１２", "+1e3", "5."], [-2, -3, -4, 12, 1000, 5]),
        (["1", "?", "n/a", "NaN", "#DIV/0!", " ", "-", "NA"], [1, *[None] * 7]),
        (["inf", "-Infinity", "1"], [inf, -inf, 1]),
        (["9007199254740993", "1"], [9007199254740993, 1]),
        (["$9,007,199,254,740,993", "$1"], [9007199254740993, 1]),
    ],
)
def test_numbers_as_people_write_them(texts, values):
    table = read_column(texts)
    assert (cells(table)["x"], table.kinds["x"]) == (values, "number")


@pytest.mark.parametrize(
    "texts",
    [
        ["10-14", "15-19"],
        ["0", "1", "2", "1", "3+"],
        ["2", "3", "4", "2", "3", "4", "more", "more"],
        ["$1", "€2", "£3"],
        ["1st", "2nd"],
        ["25M", "30F", "41M", "50M"],
        ["1.2.3", "1.10.2"],
        ["True", "False"],
        ["+", "-"],
        ["99999999999999999999991", "99999999999999999999992"],
        ["=1+1", "<b>$x$</b>", "%{y} *z*"],
    ],
)
def test_text_stays_as_typed(texts):
    assert cells(read_column(texts))["x"] == texts


def test_the_decimal_mark_is_judged_per_column_then_by_the_file():
    assert cells(read("a;b\n1,5;1.5\n2,125;2.125\n")) == {"a": [1.5, 2.125], "b": [1.5, 2.125]}
    assert cells(read("a;b\n1,5;1.234\n2;2.125\n"))["b"] == [1234, 2125]


def test_a_doubtful_mark_is_noted_until_it_is_set():
    guessed, told = read_column(["1,234", "7"]), read_column(["1,234", "7"], decimal=",")
    assert (cells(guessed)["x"], cells(told)["x"]) == ([1234, 7], [1.234, 7])
    assert noted(guessed, "set the decimal mark")
    assert not noted(told, "set the decimal mark")


@pytest.mark.parametrize("row", [3, 400])
def test_stray_cells_are_listed_wherever_they_are(row):
    texts = [str(i) for i in range(400)]
    texts[row - 1] = "about 5"
    table = read_column(texts)
    assert table.columns["x"] == ColumnFacts("number", 1, (), 1, (Stray(row, "about 5"),))
    assert table.frame["x"].sum() == sum(range(400)) - (row - 1)
    assert noted(table, f'"about 5" in row {row}')


def test_a_column_with_many_odd_cells_is_a_category_and_says_why():
    table = read_column([*map(str, range(30)), *(f"A{i}" for i in range(10))])
    assert table.kinds["x"] == "category"
    assert noted(table, '"A0"', "not numbers")


@pytest.mark.parametrize(
    ("texts", "moments"),
    [
        (["2024-01-31", "2024/2/1", "2024-03"], ["2024-01-31", "2024-02-01", "2024-03-01"]),
        (["31/01/2024", "01.02.2024", "3-2-99"], ["2024-01-31", "2024-02-01", "1999-02-03"]),
        (["1/31/24 12:05 AM", "2/1/24 1:05:09 pm"], ["2024-01-31 00:05", "2024-02-01 13:05:09"]),
        (["31 Jan 2024", "May 3rd, 2021", "4-SEP-05"], ["2024-01-31", "2021-05-03", "2005-09-04"]),
        (
            ["2024-01-01T10:00:00+02:00", "2024-01-01 10:00:00.25"],
            ["2024-01-01 08:00", "2024-01-01 10:00:00.25"],
        ),
    ],
)
def test_dates(texts, moments):
    table = read_column(texts)
    assert cells(table)["x"] == [pd.Timestamp(moment) for moment in moments]
    assert not noted(table, "ambiguous")


def test_ambiguous_dates_are_noted_and_the_order_can_be_chosen():
    guessed, told = read_column(["01/02/2024"]), read_column(["01/02/2024"], day_first=False)
    assert (guessed.frame["x"][0].month, guessed.options.day_first, told.frame["x"][0].month) == (2, True, 1)
    assert noted(guessed, "ambiguous")
    assert not noted(told, "ambiguous")
    assert read("a,b\n01/02/2024,01/13/2024\n").frame["a"][0].month == 1


def test_an_impossible_date_is_a_stray():
    table = read_column(["2024-02-30", "2024-01-01", "2024-01-02", "2024-01-03"])
    assert table.columns["x"].strays == (Stray(1, "2024-02-30"),)


def test_na_is_a_level_unless_the_numbers_use_it():
    kept, blank = read("x,y\n1,NA\n2,EU\n3,None\n"), read("x,y\n1,NA\nNA,EU\n3,None\n")
    assert (cells(kept)["y"], cells(blank)["y"]) == (["NA", "EU", "None"], [None, "EU", "None"])
    assert noted(kept, '"NA" was kept as a level')
    assert noted(blank, '"NA" was read as a blank')
    assert cells(read("x,y\n1,NA\n2,EU\n", blank_words=frozenset({"NA"})))["y"] == [None, "EU"]
    assert read("x,y\n1,NA\n" + "2,EU\n" * 400 + "NA,EU\n").columns["y"].levels == ("EU",)


def test_kinds_can_be_set():
    table = read("a,b,c\n01,1,x\n2.0,x,y\n", kinds={"a": "category", "b": "number", "absent": "date"})
    assert cells(table) == {"a": ["01", "2.0"], "b": [1, None], "c": ["x", "y"]}
    assert table.frame["a"].dtype == "category"
    assert noted(table, '"x" in row 2')


def test_a_second_file_is_read_as_the_first_was():
    first = read("x,code,zone,day\n1,a,NA,01/13/2024\n2,07,EU,01/14/2024\n3,b,None,01/15/2024\n")
    second = read_table(b"code;x;zone;day\n07;NA;NA;01/02/2024\n", first.options_for_new_rows())
    assert cells(second) == {"code": ["07"], "x": [None], "zone": ["NA"], "day": [pd.Timestamp("2024-01-02")]}


def test_ordinary_last_rows_are_not_totals():
    for text in ("x,y\n0,0\n1,0\n0,1\n0,0\n1,1\n", "x,y\n1,average\n2,good\n3,average\n"):
        assert read(text).remedies == read(text).mended == ()


def test_counts_of_days_become_dates_when_asked():
    text = b"OrderDate,salary\n45322,45322\n45323.5,50000\n"
    table = read_table(text)
    (remedy,) = table.remedies
    mended = read_table(text, remedy.apply(table.options))
    assert cells(mended)["OrderDate"] == [pd.Timestamp("2024-01-31"), pd.Timestamp("2024-02-01 12:00")]
    assert cells(read_column(["20240131"], kinds={"x": "date"}))["x"] == [pd.Timestamp("2024-01-31")]


@pytest.mark.parametrize(
    ("texts", "values"),
    [
        (["12,-", "13,50", "1.200,–", "7,25-"], [12, 13.5, 1200, -7.25]),
        (["CHF 12.-", "CHF 13.50"], [12, 13.5]),
        (["$1,200.00", "$ -", "$(300.00)", "$-"], [1200, 0, -300, 0]),
    ],
)
def test_a_dash_in_an_amount_may_mean_nothing_rather_than_minus(texts, values):
    assert cells(read_column(texts))["x"] == values


def test_a_share_among_percentages_is_pointed_out():
    assert noted(read_column(["5%", "0.07", "12%"]), '"0.07" was read as a percentage')


def test_a_date_may_follow_its_weekday():
    table = read_column(["Monday, January 1, 2024", "Fri 1 Mar 2024"])
    assert cells(table)["x"] == [pd.Timestamp("2024-01-01"), pd.Timestamp("2024-03-01")]
