"""This module shows the top of a file that may not read as a table, to help the user set its options."""

from typing import NamedTuple

from ..errors import CartError
from . import workbook
from .options import ReadOptions
from .source import load, to_utf8

FIRST_LINES = 60
LONGEST_LINE = 300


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
