import io

import openpyxl

from cartcore.reading import ReadOptions
from cartcore.reading.peek import FIRST_LINES, peek


def test_the_lines_of_a_file_that_is_no_table_are_shown():
    assert peek(b'a,b\r\n\r\n1,"2', ReadOptions()).lines == ("a,b", "", '1,"2')
    assert len(peek(b"a\n" * 1000, ReadOptions()).lines) == FIRST_LINES


def test_bytes_that_are_not_text_show_nothing():
    assert peek(b"a,\xff", ReadOptions(encoding="utf-8")) == ((), ())
    assert peek(b"PK\x03\x04 damaged", ReadOptions()) == ((), ())


def test_the_sheets_are_named_even_when_the_chosen_one_is_empty():
    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.create_sheet("rows").append(["x", 1])
    book.save(saved)
    assert peek(saved.getvalue(), ReadOptions(sheet="Sheet")) == ((), ("Sheet", "rows"))
