"""Encodings, separators, titles, headers, and rows or columns that hold nothing."""

import pytest

from cartcore import ReadError, SettingsError
from cartcore.reading import NO_HEADER, ReadOptions, read_table

from .reading_helpers import as_csv, cells, noted, read

CLEAN = "age,city,class\n23,Zürich,yes\n45,São Paulo,no\n31,Zürich,no\n"
EXPECTED = {"age": [23, 45, 31], "city": ["Zürich", "São Paulo", "Zürich"], "class": ["yes", "no", "no"]}
HEADER, BODY = CLEAN.split("\n", 1)
LONG = "x,y\n" + "1,a\n2,b\n" * 200

SAME_TABLE = {
    **{name: CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")},
    **{f"separator {mark!r}": CLEAN.replace(",", mark) for mark in (";", "\t", "|", ", ", " ; ")},
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.strip(),
    "decomposed accents": CLEAN.replace("ü", "u\u0308", 1),
    "padding": CLEAN.replace("city", " city\u00a0").replace("Zürich", " Zürich\0 ", 1),
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "code fence": f"```csv\n{CLEAN}```\n",
    "title": "Survey\n\n" + CLEAN,
    "padded title": "Survey,,\n,,\n" + CLEAN,
    "export details": "Source,me\nDate,2020-01-01\n" + CLEAN,
    "comment": "# one, two, three\n" + CLEAN,
    "group names": "Person,Person,Result\n" + CLEAN,
    "units": f"{HEADER}\nyears,,\n{BODY}",
    "empty rows": f"{HEADER}\n,,\n  \n{BODY},,\n\n",
    "repeated header": CLEAN.replace("45", f"{HEADER}\n45"),
    "trailing separators": CLEAN.replace("\n", ",,\n"),
    "trailing separator on the header": f"{HEADER},\n{BODY}",
    "trailing separator on the rows": f"{HEADER}\n" + BODY.replace("\n", ",\n"),
    "single quotes": "".join("'" + line.replace(",", "','") + "'\n" for line in CLEAN.splitlines()),
    "aligned": 'age  city         class\n 23  Zürich\tyes\n 45  "São Paulo"  no\n 31  Zürich\tno\n',
    "markdown": "".join(f"| {line} |\n" for line in f"{HEADER}\n--,--,--\n{BODY}".splitlines()).replace(
        ",", " | "
    ),
}


@pytest.mark.parametrize("quirk", SAME_TABLE)
def test_each_way_of_saving_gives_the_same_table(quirk):
    table = read(SAME_TABLE[quirk])
    assert cells(table) == EXPECTED
    assert cells(read(SAME_TABLE[quirk], **vars(table.options))) == EXPECTED


def test_a_clean_file_needs_no_notes(tmp_path):
    path = tmp_path / "clean.csv"
    path.write_text(CLEAN, "utf-8")
    table = read_table(path)
    assert (cells(table), table.notes, table.remedies, table.sheets) == (EXPECTED, [], (), ())
    assert table.options == ReadOptions("utf-8", ",", None, 1, False, ".", None, frozenset())


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_an_only_accent_on_the_last_line_is_found(encoding):
    assert read(("x,y\n" + "1,abcdefgh\n" * 120_000 + "2,é\n").encode(encoding)).frame["y"].iloc[-1] == "é"


def test_the_encoding_can_be_set():
    saved = "x,город\n1,Омск\n".encode("cp1251")
    assert noted(read(saved), "set the encoding")
    assert cells(read(saved, encoding="windows-1251")) == {"x": [1], "город": ["Омск"]}


def test_the_separator_and_header_can_be_set():
    assert cells(read("a:b\n1:2\n", separator=":")) == {"a": [1], "b": [2]}
    assert cells(read("1,2\n3,4\n", header_row=1)) == {"1": [3], "2": [4]}
    assert cells(read("a,b\n\nc,d\ne,f\n", header_row=3)) == {"c": ["e"], "d": ["f"]}
    assert cells(read("a,b\nc,d\n", header_row=NO_HEADER)) == {"column 1": ["a", "c"], "column 2": ["b", "d"]}
    assert len(read("x,y\nkg,\n1,a\n2,b\n", units_row=False).frame) == 3


@pytest.mark.parametrize(
    "text",
    [
        "1,a\n2,b\n",
        "1,2,3\n4,5,6\n7,8,9\n",
        "hot,yes\ncold,no\nhot,no\ncold,yes\n",
        "1.5,,,\n2,3,4,5\n6,7,8,9\n",
    ],
)
def test_a_first_row_like_the_others_is_data(text):
    table = read(text)
    assert (len(table.frame), table.options.header_row) == (text.count("\n"), NO_HEADER)
    assert noted(table, "no row of names")


@pytest.mark.parametrize(
    "text",
    [
        "a1,a2,Class\nT,T,+\nT,F,-\nF,F,+\n",
        "A,B,C\nA,B,A\nB,A,B\nA,A,A\n",
        "x,y\n,-\n2,+\n3,-\n",
        "x,y\n?,a\n2,b\n3,c\n",
        "x,y\nabc,a\n2,b\n3,a\n4,b\n",
        "x,y\n1,a\n",
        "x\n1\n2\n",
        "name,2019,2020\na,1,2\nb,3,4\n",
        "0,1,2\n.5,.2,1\n.1,.3,0\n",
        "# x,y\n1,a\n2,b\n",
    ],
)
def test_small_tables_keep_their_header_and_every_row(text):
    frame = read(text).frame
    assert (list(frame), len(frame)) == (text.split("\n")[0].split(","), text.count("\n") - 1)


@pytest.mark.parametrize(
    "text", ['"x","y"\n"1",5,"a"\n"2",7,"b"\n', ",x,y\n1,5,a\n2,7,b\n", " x y\n1 5 a\n2 7 b\n"]
)
def test_row_names_get_a_column_of_their_own(text):
    assert cells(read(text)) == {"row name": [1, 2], "x": [5, 7], "y": ["a", "b"]}


def test_names_are_made_unique():
    table = read("x,x,x (2),,y\n1,2,3,4,a\n5,6,7,8,b\n")
    assert list(table.frame) == ["x", "x (3)", "x (2)", "column 4", "y"]
    assert noted(table, "Renamed column 2")


def test_whatever_is_left_out_is_noted():
    table = read("Survey,,\nx,y,\nkg,,\n1,a,\n,,\n2,b,\n")
    for words in ('"Survey"', '"kg"', "1 row with no values: 2", "1 empty column"):
        assert noted(table, words)


def test_stray_quotes_that_swallow_rows_are_pointed_out():
    assert noted(read('x\ty\n1\t"a\n2\tb\n3\tc"\n4\td\n'), "row 1 runs over several lines")
    assert cells(read('x,y\n1,"two\nlines"\n2,5" nail\n'))["y"] == ["two\nlines", '5" nail']


def test_a_repeated_header_is_known_among_nothing_but_text():
    rows = "sun,calm,walk\nsun,gale,stay\nrain,calm,stay\nrain,gale,stay\nfog,calm,walk\nfog,gale,stay\n"
    table = read(f"sky,wind,go\n{rows}sky,wind,go\nsun,calm,walk\n")
    assert (list(table.frame), len(table.frame), table.alternatives) == (["sky", "wind", "go"], 7, ())
    assert len(read("a,x\nb,y\nc,z\n" * 3).frame) == 9


def test_a_late_trailing_separator_does_no_harm():
    assert read(LONG + "3,c,,\n").frame.shape == (401, 2)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("", "empty"),
        (" \n,,\n", "empty"),
        ("x,y\n", "no rows of data"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "a picture"),
        (bytes(range(256)) * 4, "not text"),
        ('[{"x": 1, "y": 2}]', "JSON"),
        ("x,y\n1,a,z\n2,b\n3,c\n", "Line 2 has 3 cells"),
        (LONG + "3,c,d\n", "Line 402 has 3 cells"),
        (LONG.replace("a\n", "a,\n") + "3,c,d\n", "Line 402 has 3 cells"),
        (LONG.replace(",", " ") + "3\n", "Line 402 has 1 cell"),
        ('x,y\n1,a\n2,"b\n3,c\n', "line 3 is never closed"),
    ],
    ids=lambda value: repr(value)[-24:],
)
def test_refusals_name_the_cause(source, message):
    with pytest.raises(ReadError, match=message):
        read(source)


def test_bad_paths_and_options_are_refused(tmp_path):
    for path in (tmp_path, tmp_path / "absent.csv"):
        with pytest.raises(ReadError, match="Cannot open"):
            read_table(path)
    for options in ({"encoding": "ascii"}, {"encoding": "klingon"}, {"encoding": "hex"}, {"header_row": 9}):
        with pytest.raises(ReadError):
            read(CLEAN, **options)
    for options in ({"separator": "ab"}, {"decimal": ";"}, {"header_row": -1}, {"kinds": {"x": "colour"}}):
        with pytest.raises(SettingsError):
            ReadOptions(**options)


@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_long_cells_of_several_lines_do_not_hide_the_separator(separator):
    reviews = [f'Visit {i}: good, cheap; fast\nWould go again, "yes"\n' * (i % 7) + "Bye" for i in range(200)]
    saved = as_csv(
        [("stars", "review"), *((i % 5, text) for i, text in enumerate(reviews))], delimiter=separator
    )
    assert cells(read(saved))["review"] == reviews


def test_words_with_spaces_do_not_outvote_the_commas():
    lines = [
        f'0.{row}25,"<i>level</i> number {row} of many, yes",class <b>{row % 3}</b> at last'
        for row in range(40)
    ]
    table = read_table("\n".join(["the cost,the kind of thing,class", *lines]).encode())
    assert list(table.frame) == ["the cost", "the kind of thing", "class"]


@pytest.mark.parametrize(
    "text",
    [
        "wind speed   x    y\nvery weak    1    a\nstrong       20   b\ncalm         3    a\n",
        "wind speed\tx\ty\nvery weak\t1\ta\nstrong\t\t20\tb\ncalm\t\t3\ta\n",
        '"wind speed,x,y"\n"""very weak"",1,a"\n"strong,20,b"\n"calm,3,a"\n',
        '# "wind speed" x y\n"very weak" 1 a\nstrong 20 b\ncalm 3 a\n',
    ],
)
def test_columns_lined_up_by_hand_wrapped_in_quotes_or_named_in_a_comment(text):
    expected = {"wind speed": ["very weak", "strong", "calm"], "x": [1, 20, 3], "y": ["a", "b", "a"]}
    table = read(text)
    assert cells(table) == expected
    assert cells(read(text, separator=table.options.separator)) == expected


def test_two_tabs_in_an_even_file_are_a_blank():
    assert cells(read("x\tz\ty\n1\t\ta\n2\t5\tb\n"))["z"] == [None, 5]
