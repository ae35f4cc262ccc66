"""A spreadsheet runs a cell such as =1+1, so we put an apostrophe before it. `cells.tidy` takes that off."""

import re

import pandas as pd

from . import numbers

# A lone sign is no formula, and is common as a class. Nor are digits with spaces, as in a phone number.
_FORMULA = re.compile(r"\s*[=@]|[\t\r]|\s*[-+](?![\d., ]*\Z)")


def needs_guard(text: str) -> bool:
    return _FORMULA.match(text) is not None and numbers.parse(text.strip()) is None


def guarded(text: str) -> str:
    return f"'{text}" if needs_guard(text) else text


def count_guarded(frame: pd.DataFrame) -> int:
    """Count the cells, and the names, that get an apostrophe when the frame is written."""
    count = sum(map(needs_guard, frame.columns))
    for name in frame.columns[[dtype.kind == "O" for dtype in frame.dtypes]]:
        rows_of = frame[name].value_counts(sort=False)
        signed = rows_of[rows_of.index.astype("string").str.match(r"\s*[-+=@\t\r]")]
        count += sum(rows for text, rows in signed.items() if isinstance(text, str) and needs_guard(text))
    return count
