"""What is plain is mended and can be undone; what is doubtful is kept and asked about."""

import pytest

import cartcore as cc
from cartcore.reading import NO_HEADER, ReadOptions, read_table
from cartcore.reading.levels import likely_order

from .reading_helpers import cells, noted, read, read_column

COUNTS = "A,B,Class,Count\nT,T,+,5\nF,T,-,20\nT,F,+,20\nF,F,-,5\n"
FIRST = "x,z,y\n1,5,a\n2,3,b\n4,4,a\n"
SECOND = "mass,colour,size,kind\n1.5,red,3,u\n2.5,blue,4,v\n3.5,red,5,u\n4.5,red,6,v\n"


def answered(text, remedy):
    return read_table(text.encode(), remedy.apply(ReadOptions()))


def test_spellings_of_one_word_merge_until_that_is_undone():
    text = "x,y\n1,yes\n2,Yes\n3,Yes\n4,YES.\n5,no\n6,No\n7,no\n"
    table = read(text)
    (remedy,) = table.mended
    assert (cells(table)["y"], table.remedies) == (["Yes"] * 4 + ["no"] * 3, ())
    assert noted(table, "merged", '"yes"')
    undone = read_table(text.encode(), remedy.decline(ReadOptions()))
    assert (len(undone.columns["y"].levels), undone.mended, undone.remedies) == (5, (), ())


@pytest.mark.parametrize("codes", [["AA", "Aa", "aa"], ["AABB", "aabb"], ["mW", "MW"], ["M", "m"]])
def test_codes_that_differ_in_case_are_kept_until_merged(codes):
    text = "x,y\n" + "".join(f"{number},{code}\n" for number, code in enumerate(codes))
    table = read(text)
    (remedy,) = table.remedies
    assert cells(table)["y"] == codes
    assert remedy.problem in table.notes
    assert len(answered(text, remedy).columns["y"].levels) == 1


@pytest.mark.parametrize("last", ["Total,10,14", ",10,14", "合计,10,", "Total,10,14\nSource: the census"])
def test_a_row_that_holds_the_totals_goes_until_that_is_undone(last):
    text = f"n,x,y\na,1,2\n,,\nb,2,3\nc,3,4\nd,4,5\n{last}\n"
    table = read(text)
    (remedy,) = table.mended
    assert table.frame["x"].dropna().tolist() == [1, 2, 3, 4]
    assert table.rows[:4].tolist() == [1, 3, 4, 5]
    assert noted(table, "Row 6 was left out")
    assert read_table(text.encode(), remedy.decline(ReadOptions())).frame["x"].max() == 10


def test_the_label_of_a_totals_row_leaves_no_trace_in_its_column():
    table = read("id,x,y\n1,5,a\n2,6,b\nTotal,11,\n")
    assert (cells(table)["id"], table.strays) == ([1, 2], {})


@pytest.mark.parametrize("last", ["Total,11,15", "e,10,14", "Source: the census"])
def test_a_doubtful_last_row_is_kept_until_dropped(last):
    text = f"n,x,y\na,1,2\n,,\nb,2,3\nc,3,4\nd,4,5\n{last}\n"
    table = read(text)
    (remedy,) = table.remedies
    mended = answered(text, remedy)
    assert (len(table.frame), cells(mended)["x"], mended.remedies) == (5, [1, 2, 3, 4], ())
    assert noted(mended, "1 row as asked: 6")


@pytest.mark.parametrize("mark", ["-999", "-200", "9999", "-1"])
def test_a_number_that_may_stand_for_a_blank_is_asked_about(mark):
    text = f"age,y\n23,a\n{mark},b\n45,a\n31,b\n"
    table = read(text)
    (remedy,) = table.remedies
    assert cells(table)["age"][1] == int(mark)
    assert cells(answered(text, remedy))["age"] == [23, None, 45, 31]
    assert read_table(text.encode(), remedy.decline(ReadOptions())).remedies == ()


@pytest.mark.parametrize("texts", ["-1 0 1 2", "-100 -50 20 90", "499 699 899 999", "20 30 40 99"])
def test_ordinary_ends_of_a_range_are_not_asked_about(texts):
    assert read_column(texts.split()).remedies == ()


@pytest.mark.parametrize("gap", ["\n", ",,,\n", "\nTable 2\n", "\nTable 2\n\n"])
def test_of_two_tables_the_longer_is_read_and_the_other_offered(gap):
    text = FIRST + gap + SECOND
    table = read(text)
    (other,) = table.alternatives
    assert cells(table) == cells(read(SECOND))
    assert noted(table, "holds 2 tables")
    assert cells(answered(text, other)) == cells(read(FIRST))
    assert cells(read(SECOND + gap + FIRST)) == cells(read(SECOND))


def test_one_table_with_a_gap_or_its_header_again_stays_whole():
    for more in ("5,1,b\n6,2,a\n7,1,b\n", FIRST):
        table = read(f"{FIRST}\n{more}")
        assert (len(table.frame), table.alternatives) == (6, ())


def test_a_small_table_of_text_with_no_header_keeps_its_first_row_or_asks():
    assert len(read("sunny,hot,no\nrainy,mild,yes\novercast,cool,yes\n").frame) == 3
    text = "red,round,apple\nyellow,long,banana\ngreen,round,lime\ngreen,long,pear\n"
    (remedy,) = read(text).alternatives
    assert answered(text, remedy).options.header_row == NO_HEADER
    assert read("colour,shape,fruit\n" + text).alternatives == ()


@pytest.mark.parametrize("classes", [("01", "010", "02"), ("1.1", "1.10", "1.2")])
def test_classes_that_look_like_numbers_stay_as_written(classes):
    table = read("x,y\n" + "".join(f"{row},{name}\n" for row, name in enumerate(classes * 2)))
    data = cc.Dataset.from_frame(table.frame)
    assert (data.task, data.classes) == ("classification", classes)


def test_a_feature_with_padded_or_repeated_numbers_stays_a_number():
    assert cells(read("month,dose,y\n01,2.5,a\n02,2.50,b\n12,3.1,a\n")) == {
        "month": [1, 2, 12],
        "dose": [2.5, 2.5, 3.1],
        "y": ["a", "b", "a"],
    }


@pytest.mark.parametrize("tail", ["", "Total,,,50\n"])
def test_a_table_of_counts_is_taken_as_one_until_that_is_undone(tail):
    table = read(COUNTS + tail)
    data = cc.Dataset.from_frame(table.frame)
    assert (len(data), data.target, list(data.columns)) == (50, "Class", ["A", "B"])
    undone = read_table((COUNTS + tail).encode(), table.mended[-1].decline(ReadOptions()))
    assert len(cc.Dataset.from_frame(undone.frame)) == 4


def test_counts_are_asked_about_if_rows_repeat_and_can_have_any_name():
    (remedy,) = read(COUNTS + "T,T,+,1\n").remedies
    assert len(cc.Dataset.from_frame(answered(COUNTS + "T,T,+,1\n", remedy).frame)) == 51
    named = read(COUNTS.replace("Count", "people seen"), counts="people seen")
    assert len(cc.Dataset.from_frame(named.frame)) == 50


def test_a_count_beside_measurements_is_an_ordinary_column():
    table = read("temp,day,count\n1.5,a,5\n2.5,b,20\n7.5,a,21\n")
    assert (table.mended, table.remedies, cc.Dataset.from_frame(table.frame).target) == ((), (), "count")


def test_levels_can_be_given_an_order():
    text = "size,y\nL,b\nS,a\nXL,b\nM,a\n"
    column = read(text, orders={"size": ("S", "M", "absent")}).frame["size"]
    assert (column.cat.ordered, list(column.cat.categories)) == (True, ["S", "M", "L", "XL"])
    assert likely_order(["High", "Low", "Medium"]) == ("Low", "Medium", "High")
    assert likely_order(["band 10", "band 2"]) == ("band 2", "band 10")
