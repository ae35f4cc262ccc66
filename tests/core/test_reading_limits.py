import pytest

from cartcore import LimitError, limits
from cartcore.reading import read_table

from .reading_helpers import noted, read, workbook


def square(rows, columns):
    return ",".join(f"c{i}" for i in range(columns)) + "\n" + (",".join(["1"] * columns) + "\n") * rows


@pytest.mark.parametrize(
    ("limit", "value", "fits", "too_big"),
    [
        ("MAX_ROWS", 10, (10, 2), (11, 2)),
        ("MAX_COLUMNS", 4, (2, 4), (2, 5)),
        ("MAX_CELLS", 30, (10, 3), (11, 3)),
    ],
)
def test_a_table_may_reach_a_limit_but_not_pass_it(monkeypatch, limit, value, fits, too_big):
    monkeypatch.setattr(limits, limit, value)
    assert read(square(*fits)).frame.shape == fits
    with pytest.raises(LimitError, match=f"{value} {limit[4:].lower()}"):
        read(square(*too_big))


def test_a_large_file_is_refused(tmp_path):
    path = tmp_path / "large.csv"
    with path.open("wb") as file:
        file.truncate(limits.MAX_BYTES + 1)
    with pytest.raises(LimitError, match="100 MB"):
        read_table(path)


def test_empty_rows_at_the_end_do_not_count():
    table = read("x,y\n1,a\n2,b\n" + ",\n" * 1_048_573)
    assert len(table.frame) == 2
    assert noted(table, "1,048,573 empty lines")


def test_a_workbook_that_unpacks_to_too_much_is_refused(monkeypatch):
    saved = workbook(Data=[["x" * 30_000]] * 10)
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 2 * len(saved))
    with pytest.raises(LimitError, match="unpacks"):
        read(saved)


def test_a_far_off_cell_is_refused_before_the_sheet_is_loaded():
    with pytest.raises(LimitError, match="far from the table"):
        read(workbook(Data=[["x"], *[[]] * 2000, {"XFD": 1}]))


def test_one_very_wide_row_cannot_widen_all_the_others(monkeypatch):
    monkeypatch.setattr(limits, "MAX_CELLS", 10_000)
    with pytest.raises(LimitError, match="cells"):
        read("x,y\n" + "1,2\n" * 200 + "1" + "," * 100 + "\n" + "1,2\n" * 2000)
