"""The formats that courses hand out: Weka's, Orange's, old and open workbooks, and local encodings."""

import gzip
import io
import tracemalloc
import zipfile
from datetime import timedelta

import pytest

import cartcore as cc
from cartcore import limits

from .reading_helpers import cells, noted, read, read_column, saved_by_libreoffice, workbook

ARFF = """% A made-up table
@RELATION 'pets'
@attribute name string
@attribute 'leg count' {2, 4}
@attribute mass REAL
@attribute coat{'short, smooth', "it's long"}
@attribute score numeric

@DATA
% the first pet
'Rex\\'s pup', 4, 3.5, 'short, smooth', 0 % young
Tom,2,?,"it's long",1
Ann,4,2,'short, smooth',1
"""
ORANGE = "name\tkind\tlegs\tmass\nstring\tcat dog\td\tc\nmeta\tclass\n"
ORANGE += "Rex\tdog\t4\t9\nTom\tcat\t4\t?\nAl\tcat\t3\t2\n"
GUESSED = {
    "cp1252": [
        "âge;métier\n23;étudiant\n",
        "cost;y\n£12;a\n",
        "cost;y\n¥12;a\n",
        "Länge;Höhe\n1;2\n",
        "mm;°C\n1;2\n",
        "µg/m³;y\n1;a\n",
        "cost (£);y\n1;a\n",
        "cost;band\n£2;£1 to £5\n£30;over £5\n",
    ],
    "cp1250": ["cena;y\n12 zł;a\n", "wiek;płeć;dochód\n23;mężczyzna;średni\n"],
    "cp1251": ["возраст;доход\n23;низкий\n45;высокий\n"],
    "cp1253": ["ηλικία;εισόδημα\n23;χαμηλό\n"],
    "cp1254": ["yaş;sınıf\n23;düşük\n"],
    "cp1255": ["גיל;הכנסה\n23;נמוכה\n"],
    "cp1256": ["العمر;الدخل\n23;منخفض\n"],
    "cp874": ["อายุ;รายได้\n23;ต่ำ\n"],
    "cp932": ["年齢;性別;収入\n23;男性;低い\n45;女性;高い\n"],
    "gbk": ["年龄;收入\n23;低\n45;高\n"],
    "big5": ["年齡;類別\n23;低\n45;高\n"],
    "cp949": ["나이;소득\n23;낮음\n"],
}


def test_weka_declares_the_kinds_and_the_target():
    table = read(ARFF)
    assert cells(table) == {
        "name": ["Rex's pup", "Tom", "Ann"],
        "leg count": ["4", "2", "4"],
        "mass": [3.5, None, 2],
        "coat": ["short, smooth", "it's long", "short, smooth"],
        "score": [0, 1, 1],
    }
    data = cc.Dataset.from_frame(table.frame)
    assert (data.target, data.task, list(data.columns)) == (
        "score",
        "regression",
        ["leg count", "mass", "coat"],
    )
    assert cells(read(ARFF, **vars(table.options))) == cells(table)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (("@DATA", ""), "a line @data"),
        (("mass REAL", "mass relational"), "relational"),
        (("mass REAL", "name real"), "same name"),
        (("Ann,4,2,", "{0 Ann, 1 4}"), "sparse"),
        (("Tom,2", "Tom,2,2"), "Line 12 has 6 cells"),
    ],
)
def test_a_weka_file_that_cannot_be_read_says_why(change, message):
    with pytest.raises(cc.ReadError, match=message):
        read(ARFF.replace(*change))


def test_wekas_class_date_format_and_levels_are_obeyed():
    text = '@relation r\n@attribute Class {a, b}\n@attribute day date "MM/dd/yyyy"\n'
    text += "@attribute vote {y, '?', n/a}\n@data\na,01/02/2020,'?'\nb,03/04/2020,?\nb,05/06/2020,n/a\n"
    table = read(text)
    assert table.frame["day"].dt.month.tolist() == [1, 3, 5]
    assert cells(table)["vote"] == ["'?'", None, "'n/a'"]
    tree = cc.fit(cc.Dataset.from_frame(table.frame))
    assert cc.predict_file(tree, text.encode()).frame["predicted Class"].tolist() == ["a", "b", "b"]


@pytest.mark.parametrize("separator", ",\t")
def test_orange_may_declare_all_in_one_line(separator):
    text = "cD#kind,D#legs,C#mass,mS#name,C#\n1,4,9,Rex,a\n2,4,~,Tom,b\n2,3,2,Al,~\n".replace(",", separator)
    table = read(text)
    data = cc.Dataset.from_frame(table.frame)
    assert (data.target, data.classes, list(data.columns)) == ("kind", ("1", "2"), ["legs", "mass", "C#"])
    assert (cells(table)["mass"], cells(table)["C#"]) == ([9, None, 2], ["a", "b", None])
    assert cells(read(text, **vars(table.options))) == cells(table)


def test_orange_declares_the_kinds_and_the_target():
    table = read(ORANGE)
    data = cc.Dataset.from_frame(table.frame)
    assert (len(data), data.target, list(data.columns)) == (3, "kind", ["legs", "mass"])
    assert (table.kinds["legs"], table.kinds["mass"]) == ("category", "number")


@pytest.mark.parametrize("separator", ",\t")
def test_rows_of_letters_are_no_orange_header(separator):
    assert len(read("x,y\nc,d\nc,c\nd,d\n".replace(",", separator)).frame) == 3


@pytest.mark.parametrize("rows", [0, 300])
@pytest.mark.parametrize(("encoding", "text"), [(name, text) for name in GUESSED for text in GUESSED[name]])
def test_excels_local_encodings_are_found_among_any_number_of_numbers(encoding, text, rows):
    text += "12;345\n" * rows
    assert cells(read(text.encode(encoding))) == cells(read(text))


@pytest.mark.parametrize(
    ("start", "what"),
    [
        (b"$FL2@(#) IBM SPSS STATISTICS\t\n", "SPSS"),
        (b"<stata_dta><header><release>118", "Stata"),
        (b"\x72\x02\x01\x00\x02\x00", "Stata"),
        (b"RDX3\nX\n\0\0\0\3", "R's data"),
        (b"PAR1\x15\x04", "Parquet"),
        (gzip.compress(b"x,y\n1,a\n"), "compressed"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_another_programs_file_is_named(start, what):
    with pytest.raises(cc.ReadError, match=f"{what}.*Save the table as CSV"):
        read(start)


def test_utf_16_without_its_mark_is_refused_where_it_would_be_garbled():
    saved = "płeć,y\n1,a\n".encode("utf-16-le")
    with pytest.raises(cc.ReadError, match="UTF-16"):
        read(saved)
    assert list(read(saved, encoding="utf-16").frame) == ["płeć", "y"]


def test_a_table_may_start_as_such_a_file_does():
    assert list(read("PAR1,BZh\n1,2\n").frame) == ["PAR1", "BZh"]


@pytest.mark.parametrize(
    ("texts", "values"),
    [
        (["125K", "1.2M", "900"], [125_000, 1_200_000, 900]),
        (["$45k", "$1.5m"], [45_000, 1_500_000]),
        (["25yrs", "1yr", "30 years"], [25, 1, 30]),
        (["1:30:00", "25:00:30"], [90, 1500.5]),
    ],
)
def test_sizes_and_durations_are_numbers(texts, values):
    assert cells(read_column(texts))["x"] == values


def test_a_few_times_of_day_stay_levels():
    assert read_column(["08:00:00", "12:00:00"] * 3).kinds["x"] == "category"


def test_a_very_long_cell_is_read():
    assert len(read_column(["a" * 200_000, "b"]).frame["x"][0]) == 200_000


@pytest.fixture(scope="module", params=["xlsx", "xls", "ods"])
def books(request, tmp_path_factory):
    rows = [[0.75, timedelta(minutes=90), 1.234, 7], [0.075, timedelta(hours=31), 2, 10]]
    made = {
        "shown": workbook(
            {"A": "0%", "B": "[h]:mm", "D": "000"}, Data=[["rate", "took", "x", "class"], *rows]
        ),
        "repeated": workbook(Data=[["x" * 5_000]] * 100),
        "wide": workbook(Data=[["x"], *[[]] * 200, {"GR": 1}]),
    }
    return saved_by_libreoffice(tmp_path_factory.mktemp("books"), made, request.param)


def test_a_workbooks_cells_are_read_as_they_are_shown(books):
    table = read(books["shown"])
    assert cells(table) == {"rate": [75, 7.5], "took": [90, 1860], "x": [1.234, 2], "class": ["007", "010"]}
    assert noted(table, '"%" was taken off')


def test_the_limits_hold_for_each_kind_of_workbook(books, monkeypatch):
    monkeypatch.setattr(limits, "MAX_BYTES", 400_000)
    monkeypatch.setattr(limits, "MAX_CELLS", 40_000)
    with pytest.raises(cc.LimitError, match="of text"):
        read(books["repeated"])
    with pytest.raises(cc.LimitError, match="far from the table"):
        read(books["wide"])


def test_one_long_text_down_many_rows_is_refused_before_it_is_copied():
    rows = "".join(f'<row r="{row}"><c r="A{row}" t="s"><v>0</v></c></row>' for row in range(1, 100_001))
    parts = {
        "xl/sharedStrings.xml": f"<sst><si><t>{'x' * 32_000}</t></si></sst>",
        "xl/worksheets/sheet1.xml": f"<worksheet><sheetData>{rows}</sheetData></worksheet>",
    }
    saved = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(workbook(Data=[["x"]]))) as plain, zipfile.ZipFile(saved, "w") as book:
        for name, content in ({name: plain.read(name) for name in plain.namelist()} | parts).items():
            book.writestr(name, content)
    tracemalloc.start()
    try:
        with pytest.raises(cc.LimitError, match="100 MB of text"):
            read(saved.getvalue())
        assert tracemalloc.get_traced_memory()[1] < 50 * limits.MEGABYTE
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("answers", [("31", "45", "52"), ("Never", "Often", "Often")])
def test_the_two_lines_that_qualtrics_adds_are_not_rows(answers):
    text = 'Q1,Q2\nHow many?,Agreed?\n"{""ImportId"":""QID1""}","{""ImportId"":""QID2""}"\n'
    text += "{},Yes\n{},No\n{},No\n".format(*answers)
    table = read(text)
    assert cells(table)["Q2"] == ["Yes", "No", "No"]
    assert cells(cc.read_table(text.encode(), table.options)) == cells(table)
    tree = cc.fit(cc.Dataset.from_frame(table.frame))
    assert cc.predict_file(tree, text.encode(), table).frame["predicted Q2"].tolist() == ["Yes", "No", "No"]


def test_the_dates_of_stata_and_sas_are_dates():
    assert cells(read_column(["01jan2024", "15MAR1999"])) == cells(read_column(["2024-01-01", "1999-03-15"]))


def test_a_quiz_score_is_a_number_but_a_blood_pressure_is_not():
    assert cells(read_column(["7.00 / 10", "10.00 / 10"]))["x"] == [7, 10]
    assert read_column(["120 / 80", "130 / 80"]).kinds["x"] == "category"


def test_a_bank_statement_is_one_table_and_its_balance_is_asked_about():
    details = "Account:;DE00 1234;\nFrom:;01.01.2024;\nTo:;31.03.2024;\nBalance:;1.234,56 EUR;\n\n"
    rows = "".join(f"1{day}.01.24;shop {day % 2};-{day},50;\n" for day in range(8))
    table = read(f"{details}Day;Payee;Amount;\n{rows}\nClosing balance;;1.234,56;\n")
    assert (list(table.frame), table.alternatives) == (["Day", "Payee", "Amount"], ())
    assert [remedy.drop_rows for remedy in table.remedies] == [{9}]


def test_long_names_that_begin_alike_can_be_told_apart_in_the_notes():
    question = "Thinking about the whole of the last twelve months, how much did you spend on"
    table = read(f'"{question} food?","{question} rent?"\n$1,$2\n$3,$4\n')
    assert noted(table, "food?")
    assert noted(table, "rent?")
