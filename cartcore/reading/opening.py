"""This module turns a file's bytes, in any format, into text that can be split into cells."""

from dataclasses import replace
from typing import NamedTuple

from . import workbook
from .declared import Declared, read_declarations
from .delimited import Delimited
from .options import ReadOptions
from .sniffing import sniff
from .source import to_utf8


class Opened(NamedTuple):
    text: Delimited
    options: ReadOptions  # with the sheet, or the encoding and the separator, filled in
    sheets: tuple[str, ...] = ()
    declared: Declared = Declared()


def open_file(data: bytes, options: ReadOptions, for_display: bool = False) -> Opened:
    if workbook.is_workbook(data):
        sheet = workbook.read_sheet(data, options.sheet, for_display)
        options = replace(options, sheet=sheet.name, encoding=None, separator=None)
        return Opened(Delimited(sheet.text, ","), options, sheet.all_names)
    utf8, encoding = to_utf8(data, options.encoding)
    options = replace(options, sheet=None, encoding=encoding)
    found = read_declarations(utf8, options.header_row)
    if found is None:
        text = sniff(utf8, options.separator)
        return Opened(text, replace(options, separator=text.separator))
    text, declared = found
    options = replace(options, separator=text.separator, header_row=declared.header_row, units_row=False)
    return Opened(text, options, declared=declared)
