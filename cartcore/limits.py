"""The sizes past which input is refused, so that time and memory stay bounded."""

from .errors import LimitError

MEGABYTE = 1024 * 1024
MAX_BYTES = 100 * MEGABYTE
MAX_UNPACKED_BYTES = 250 * MEGABYTE  # a workbook is a zip archive, and may hold far more than its size
MAX_ROWS = 1_000_000
MAX_COLUMNS = 1_000
MAX_CELLS = 20_000_000
MAX_CLASSES = 100
MAX_NODES = 200_000
MAX_TREE_ROWS = 10_000_000  # a forest's trees times its rows


def check_bytes(size: int) -> None:
    """Refuse a file that is too large."""
    if size > MAX_BYTES:
        raise LimitError(
            f"The file is larger than the limit of {MAX_BYTES // MEGABYTE} MB. "
            "Keep a sample of its rows, or fewer columns."
        )


def check_shape(rows: int, columns: int) -> None:
    """Refuse a table with too many rows, columns or cells."""
    for count, limit, unit, remedy in (
        (columns, MAX_COLUMNS, "columns", "Keep only the columns that you need."),
        (rows, MAX_ROWS, "rows", "Keep a sample of its rows."),
        (rows * columns, MAX_CELLS, "cells", "Keep a sample of its rows, or fewer columns."),
    ):
        if count > limit:
            raise LimitError(f"The table has more than the limit of {limit:,} {unit}. {remedy}")


def check_trees(trees: int, rows: int) -> None:
    """Refuse a forest, or a boosted model, that would take too long to grow."""
    if trees * rows > MAX_TREE_ROWS:
        raise LimitError(
            f"{trees:,} trees × {rows:,} rows is more than the limit of {MAX_TREE_ROWS:,}. "
            f"Ask for at most {MAX_TREE_ROWS // rows:,} trees, or keep a sample of the rows."
        )
