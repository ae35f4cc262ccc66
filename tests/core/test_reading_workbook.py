from datetime import date, datetime

import pandas as pd
import pytest

from cartcore import ReadError

from .reading_helpers import cells, noted, read, workbook

DATA = [["x", "y"], [1, "a"], [2, "b"]]


def test_cells_keep_their_values():
    saved = workbook(
        Data=[
            [],
            [None, "Survey"],
            [None, " size", "text size", "when", "ok"],
            [None, 1.234, "1,5", date(2024, 1, 2), True],
            [None, 2.345, "2,5", datetime(2024, 1, 3, 4, 5), False],
            [None, "#DIV/0!", 0.1 + 0.7, "4 Jan 2024", "None"],
        ]
    )
    table = read(saved)
    assert cells(table) == {
        "size": [1.234, 2.345, None],
        "text size": [1.5, 2.5, 0.1 + 0.7],
        "when": [pd.Timestamp(moment) for moment in ("2024-01-02", "2024-01-03 04:05", "2024-01-04")],
        "ok": ["TRUE", "FALSE", "None"],
    }
    assert table.options.header_row == 3


def test_the_largest_sheet_is_read_unless_another_is_chosen():
    saved = workbook(About=[["note"], ["made up"]], Data=DATA, Empty=[])
    table = read(saved)
    assert (table.options.sheet, table.sheets) == ("Data", ("About", "Data", "Empty"))
    assert noted(table, '"Data"', '"About"')
    assert cells(read(saved, sheet="About")) == {"note": ["made up"]}
    for sheet, message in (("Empty", "is empty"), ("Other", "no sheet")):
        with pytest.raises(ReadError, match=message):
            read(saved, sheet=sheet)


def test_other_office_files_are_refused():
    with pytest.raises(ReadError, match="damaged"):
        read(workbook(Data=DATA)[:500])
    with pytest.raises(ReadError, match="damaged or has a password"):
        read(b"\xd0\xcf\x11\xe0" + bytes(100))
