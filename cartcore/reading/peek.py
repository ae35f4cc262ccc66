"""This module shows the top of a file that may not read as a table, to help the user set its options."""

import re
from typing import NamedTuple

from ..errors import CartError
from . import workbook
from .options import ReadOptions
from .source import load, to_utf8

FIRST_LINES = 60
LONGEST_LINE = 300
_SIGNS = set("£¥€°µ²³¼½¾±–—‘’“”\u00a0")


class Peek(NamedTuple):
    lines: tuple[str, ...]  # the first ones, cut short; none if the file is not text
    sheets: tuple[str, ...]


def peek(data: bytes, options: ReadOptions) -> Peek:
    sheets: tuple[str, ...] = ()
    try:
        if workbook.is_workbook(load(data)):
            sheets = workbook.sheet_names(data)
            text = workbook.read_sheet(data, options.sheet).text
        else:
            text, _ = to_utf8(data, options.encoding)
    except CartError:
        return Peek((), sheets)
    lines = text.split(b"\n", FIRST_LINES)[:FIRST_LINES]
    return Peek(tuple(line[:LONGEST_LINE].decode(errors="ignore") for line in lines), sheets)


def western_signs(data: bytes, encoding: str | None) -> tuple[str, str] | None:
    """Return a cell as it was read and as Western text, if its letters may be signs such as £ or ³.

    The detector judges by letters, so a file that has only such signs can mislead it.
    """
    if encoding != "cp1250":
        return None
    top = data[:100_000]
    cell = next((cell for cell in re.split(rb'[,;\t|"\r\n]', top) if not cell.isascii()), None)
    if cell is None or not set(top.decode("cp1252", "replace")).difference(map(chr, range(128))) <= _SIGNS:
        return None
    as_read, as_western = cell.decode(encoding), cell.decode("cp1252")
    return None if as_read == as_western else (as_read, as_western)
