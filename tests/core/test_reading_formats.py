"""The formats that courses hand out: Weka's, Orange's, old and open workbooks, and local encodings."""

import io
import re
import tracemalloc
import zipfile
from datetime import timedelta

import pytest

import cartcore as cc
from cartcore import limits
from cartcore.reading.peek import encoding_samples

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
        *("âge;métier\n23;étudiant\n", "cost;y\n£12;a\n", "Länge;Höhe\n1;2\n"),
        *("mm;°C\n1;2\n", "µg/m³;y\n1;2\n"),
    ],
    "cp1254": ["yaş;sınıf\n23;düşük\n"],
    "gbk": ["年龄;收入\n23;低\n45;高\n"],
}
NUMBERS = "12;345\n" * 300
OFFERED = {
    "cp1250": "wiek;płeć;dochód\n23;mężczyzna;średni\n" + NUMBERS,
    "cp1251": "возраст;доход\n23;низкий\n" + NUMBERS,
    "cp1253": "ηλικία;εισόδημα\n23;χαμηλό\n",  # among NUMBERS it comes sixth, and must be set
    "cp932": "年齢;収入\n23;低い\n" + NUMBERS,
    "big5": "年齡;類別\n23;低\n45;高\n" + NUMBERS,
    "cp949": "나이;소득\n23;낮음\n" + NUMBERS,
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


@pytest.mark.parametrize("encoding", OFFERED)
def test_another_encoding_is_noted_and_among_the_samples_offered(encoding):
    text = OFFERED[encoding]
    saved = text.encode(encoding)
    guessed = read(saved)
    assert noted(guessed, "set the encoding")
    words = [word for word in re.split("[;\n]", text) if not word.isascii()]
    assert encoding_samples(saved, guessed.options.encoding)[encoding] == ", ".join(words)
    assert cells(read(saved, encoding=encoding)) == cells(read(text))


def test_a_unicode_file_needs_no_samples():
    assert encoding_samples("płeć\n1\n".encode(), "utf-8") == {}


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
