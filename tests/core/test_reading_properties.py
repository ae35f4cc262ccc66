"""Any bytes give a table or a CartError, and a table that is written out reads back the same."""

import io
import zipfile
from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from cartcore import CartError
from cartcore.reading import KINDS, SEPARATORS, ReadOptions, read_table

from .reading_helpers import as_csv, cells, read, workbook

quick = settings(derandomize=True, deadline=None, database=None, max_examples=120)
PIECES = [
    *",;\t| \n\r\"'\\\0-.%$(#é\ufeff\u00a0",
    *("x", "y", "1", "1,234", "2.5", "1e999", "9" * 30, "NA", "?", "True", "Total", "sep=;\n", "```"),
    *("2024-01-31", "01/02/03", "3 May 0000", " 25:61", " 1:05 PM", "+99:00"),
]
pieces = st.lists(st.sampled_from(PIECES), max_size=30).map("".join)
short_pieces = st.lists(st.sampled_from(PIECES), max_size=2).map("".join)
grids = st.integers(1, 4).flatmap(
    lambda width: st.lists(st.lists(short_pieces, min_size=width, max_size=width), max_size=6)
)
any_options = st.builds(
    ReadOptions,
    separator=st.sampled_from([None, *SEPARATORS]),
    header_row=st.sampled_from([None, 0, 1, 2]),
    units_row=st.sampled_from([None, True, False]),
    decimal=st.sampled_from([None, ".", ","]),
    kinds=st.dictionaries(st.sampled_from(["x", "column 1", "column 2"]), st.sampled_from(KINDS)),
    drop_rows=st.frozensets(st.integers(0, 4), max_size=2),
)
WORKBOOK = workbook(Data=[["x", "y"], [1.5, "a"], [2, "b"]])


def check_table_or_refusal(data, options=None):
    with suppress(CartError):
        table = read_table(data, options)
        assert len(table.frame) > 0
        assert list(table.frame) == list(table.columns)
        for name, facts in table.columns.items():
            assert table.frame[name].dtype.kind in {"number": "if", "date": "M", "category": "O"}[facts.kind]


@quick
@given(st.binary(max_size=200) | st.text(max_size=50).map(str.encode) | pieces.map(str.encode))
def test_any_bytes(data):
    check_table_or_refusal(data)


@quick
@given(pieces | grids.map(as_csv), any_options)
def test_any_text_with_any_options(text, options):
    check_table_or_refusal(text.encode(), options)


@quick
@given(
    st.sampled_from(["xl/worksheets/sheet1.xml", "xl/workbook.xml", None]),
    st.floats(0, 1),
    st.binary(max_size=3),
)
def test_any_damage_to_a_workbook(part, where, patch):
    def damaged(data):
        at = int(where * len(data))
        return data[:at] + patch + data[at + 1 :]

    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(WORKBOOK)) as whole, zipfile.ZipFile(out, "w") as copy:
        for name in whole.namelist():
            copy.writestr(name, damaged(whole.read(name)) if name == part else whole.read(name))
    check_table_or_refusal(out.getvalue() if part else damaged(WORKBOOK))


@quick
@given(
    st.lists(
        st.tuples(
            st.floats(allow_nan=False, allow_infinity=False),
            st.integers(-(2**63) + 1, 2**63 - 1),
            st.sampled_from(["a", "b c", "d, e", 'f "g"', "h;i|j", "k's", "é", "+", "-"]),
        ),
        min_size=1,
        max_size=8,
    ),
    st.sampled_from(",;\t|"),
    st.sampled_from(["utf-8", "utf-16", "cp1252"]),
    st.booleans(),
)
def test_what_is_written_reads_back_exactly(rows, separator, encoding, decimal_comma):
    mark = "," if decimal_comma else "."
    written = [(repr(real).replace(".", mark), whole, text) for real, whole, text in rows]
    saved = as_csv([("real", "whole", "text"), *written], delimiter=separator).encode(encoding)
    assert list(zip(*cells(read(saved, decimal=mark)).values(), strict=True)) == rows
