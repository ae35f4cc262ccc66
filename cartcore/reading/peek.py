"""A look at a file that may not read as a table, to help the user set its options."""

import codecs
import re
from typing import NamedTuple

import chardet

from ..errors import CartError
from . import workbook
from .options import ReadOptions
from .source import GUESSED_ENCODINGS, OTHER_ENCODINGS, load, to_utf8

FIRST_LINES = 60
LONGEST_LINE = 300
MOST_ENCODINGS = 4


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


def encoding_samples(data: bytes, in_use: str | None) -> dict[str, str]:
    """The first words that are not ASCII, as the likeliest encodings read them. Empty for a Unicode file."""
    first = re.search(rb"[\x80-\xff]", data)
    if in_use is None or in_use.startswith(("ascii", "utf")) or first is None:
        return {}
    part = data[data.rfind(b"\n", 0, first.start()) + 1 :][:100_000]
    candidates = GUESSED_ENCODINGS + OTHER_ENCODINGS
    ranked = chardet.detect_all(
        data, ignore_threshold=True, include_encodings=candidates, max_bytes=len(data)
    )
    encodings: dict[str, str] = {}
    for encoding in [in_use, *(found["encoding"] for found in ranked if found["encoding"])]:
        lines = part.decode(encoding, errors="ignore").splitlines()[:FIRST_LINES]
        cells = [
            cell.strip(' "') for line in lines for cell in re.split("[,;\t|]", line) if not cell.isascii()
        ]
        encodings.setdefault(", ".join(dict.fromkeys(cells))[:LONGEST_LINE], codecs.lookup(encoding).name)
    return {encoding: sample for sample, encoding in list(encodings.items())[:MOST_ENCODINGS] if sample}
