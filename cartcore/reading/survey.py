"""This module measures a workbook before its cells are loaded.

A sheet is loaded as a full rectangle, with a copy of each text for every cell that shows it. So a tiny file
could take gigabytes, and must be measured first. The same pass notes the cells that show another thing than
they store: 75% is stored as 0.75, and 007 as 7.
"""

import io
import re
import xml.etree.ElementTree as ET
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import IO
from xml.parsers import expat

from .. import limits
from ..errors import LimitError

PERCENT = "%"  # a cell's format is this, or zeros for a padded number, or BOOLEAN
BOOLEAN = "TRUE"
_PREFIX = rb"(?:\w{1,20}:)?"
_FILLED_CELL = re.compile(rb"""\sr=["']([A-Z]{1,3})([0-9]{1,10})["'][^<>/]{0,200}>\s{0,200}<[^/]""")
_SHARED_CELL = re.compile(rb"""\st=["']s["'][^<>]{0,200}>\s{0,200}<%sv>\s{0,200}([0-9]{1,10})""" % _PREFIX)
_STYLED_CELL = rb"""<%sc(?=[^<>]*\ss=["'](%s)["'])[^<>]*\sr=["']([A-Z]{1,3})([0-9]{1,10})"""
_BUILT_IN_FORMATS = {"9": "0%", "10": "0.00%"}


@dataclass
class Survey:
    cells: int = 0
    text: int = 0
    # sheet -> row -> column -> format, all from 0
    cell_formats: dict[str, dict[int, dict[int, str]]] = field(
        default_factory=lambda: defaultdict(lambda: defaultdict(dict))
    )

    def check(self, more_cells: int = 0) -> None:
        if self.cells + more_cells > limits.MAX_CELLS:
            raise LimitError(
                f"The workbook's sheets span more than the limit of {limits.MAX_CELLS:,} cells. "
                "Clear any cells far from the table, or save the sheet as CSV."
            )
        if self.text > limits.MAX_BYTES:
            raise LimitError(
                f"The workbook's cells hold more than the limit of {limits.MAX_BYTES // limits.MEGABYTE} MB "
                "of text. Keep a sample of its rows, or fewer columns."
            )


def _cell_format(number_format: str) -> str:
    bare = re.sub(r'"[^"]*"|[\\_*].|\[[^]]*\]', "", number_format)
    if "%" in bare:
        return PERCENT
    return number_format if re.fullmatch("0{2,20}", number_format) else ""


def survey_xlsx(archive: zipfile.ZipFile) -> Survey:
    survey, sheets, styles = Survey(), _sheet_names(archive), _styles(archive)
    lengths = [
        length
        for name in archive.namelist()
        if name.lower().endswith("sharedstrings.xml")
        for length in _text_lengths(archive.open(name))
    ]
    styled = re.compile(_STYLED_CELL % (_PREFIX, b"|".join(styles)))
    for part in archive.namelist():
        height = width = 0
        for piece in _pieces(archive.open(part)):
            if addresses := _FILLED_CELL.findall(piece):
                letters, rows = zip(*addresses, strict=True)
                height = max(height, *map(int, set(rows)))
                width = max(width, *map(_column_number, set(letters)))
            shared = map(int, _SHARED_CELL.findall(piece))
            survey.text += sum(lengths[index] for index in shared if index < len(lengths))
            survey.check(height * width)
            sheet = sheets.get(part.rpartition("/")[2])
            if styles and sheet:
                for style, column, row in styled.findall(piece):
                    survey.cell_formats[sheet][int(row) - 1][_column_number(column) - 1] = styles[style]
        survey.cells += height * width
    return survey


def _pieces(xml: IO[bytes]) -> Iterator[bytes]:
    """Yield about a megabyte at a time, cut between cells."""
    rest = b""
    with xml:
        while more := xml.read(limits.MEGABYTE):
            piece = rest + more
            cut = piece.rfind(b"c>") + 2 if b"c>" in more else len(piece)
            yield piece[:cut]
            rest = piece[cut:]
    yield rest


def _text_lengths(xml: IO[bytes]) -> list[int]:
    lengths = [0]

    def add_text(text: str) -> None:
        lengths[-1] += len(text.encode())

    def end(tag: str) -> None:
        if tag == "si" or tag.endswith(":si"):
            lengths.append(0)

    parser = expat.ParserCreate()
    parser.CharacterDataHandler, parser.EndElementHandler = add_text, end
    with xml:
        parser.ParseFile(xml)
    return lengths


def _elements(archive: zipfile.ZipFile, part: str, path: str) -> list[ET.Element]:
    return ET.fromstring(archive.read(part)).findall(path) if part in archive.namelist() else []


def _sheet_names(archive: zipfile.ZipFile) -> dict[str, str]:
    """Map the name of each sheet's file in the archive to the name on its tab."""
    links = _elements(archive, "xl/_rels/workbook.xml.rels", "*")
    files = {link.get("Id"): link.get("Target", "").rpartition("/")[2] for link in links}
    return {
        files[value]: sheet.get("name", "")
        for sheet in _elements(archive, "xl/workbook.xml", "{*}sheets/*")
        for key, value in sheet.items()
        if key.endswith("}id") and value in files
    }


def _styles(archive: zipfile.ZipFile) -> dict[bytes, str]:
    """Return the number format of each style that shows another thing than its cell stores."""
    own = _elements(archive, "xl/styles.xml", "{*}numFmts/*")
    formats = _BUILT_IN_FORMATS | {each.get("numFmtId", ""): each.get("formatCode", "") for each in own}
    styles = _elements(archive, "xl/styles.xml", "{*}cellXfs/*")
    cell_formats = (_cell_format(formats.get(style.get("numFmtId", ""), "")) for style in styles)
    return {b"%d" % number: cell_format for number, cell_format in enumerate(cell_formats) if cell_format}


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))


def survey_xls(data: bytes) -> Survey:
    import xlrd  # it keeps one copy of each text, and only this old format needs it

    survey = Survey()
    with xlrd.open_workbook(
        file_contents=data, logfile=io.StringIO(), formatting_info=True, on_demand=True, ragged_rows=True
    ) as book:
        styles = [_cell_format(book.format_map[style.format_key].format_str or "") for style in book.xf_list]
        for name in book.sheet_names():
            sheet = book.sheet_by_name(name)
            survey.cells += sheet.nrows * sheet.ncols
            for row in range(sheet.nrows):
                for column, value in enumerate(sheet.row_values(row)):
                    if isinstance(value, str):
                        survey.text += len(value)
                    elif cell_format := styles[sheet.cell_xf_index(row, column)]:
                        survey.cell_formats[name][row][column] = cell_format
                survey.check()
            book.unload_sheet(name)
    return survey


def survey_ods(archive: zipfile.ZipFile) -> Survey:
    walk, parser = _OdsWalk(), expat.ParserCreate()
    parser.StartElementHandler, parser.EndElementHandler = walk.start, walk.end
    parser.CharacterDataHandler = walk.add_text
    with archive.open("content.xml") as xml:
        parser.ParseFile(xml)
    return walk.survey


class _OdsWalk:
    """In this format one element may stand for many equal rows, cells or spaces."""

    def __init__(self) -> None:
        self.survey = Survey()
        self.sheet = self.shown = ""
        self.cell: dict[str, str] = {}
        self.row = self.column = self.rows = self.columns = self.height = self.width = self.length = 0

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "table:table":
            self.survey.cells += self.height * self.width
            self.sheet = attributes.get("table:name", "")
            self.row = self.height = self.width = 0
        elif tag == "table:table-row":
            self.column, self.rows = 0, abs(int(attributes.get("table:number-rows-repeated", 1)))
        elif tag.endswith("table-cell"):
            self.columns = abs(int(attributes.get("table:number-columns-repeated", 1)))
            self.cell, self.shown = attributes, ""
            self.length = len(attributes.get("office:string-value", ""))
        elif tag == "text:s":
            self.length += abs(int(attributes.get("text:c", 1)))

    def add_text(self, text: str) -> None:
        self.shown = text
        self.length += len(text)

    def end(self, tag: str) -> None:
        if tag == "table:table-row":
            self.row += self.rows
        elif tag.endswith("table-cell"):
            if self.length or "office:value-type" in self.cell:
                self._count_cell()
            self.column += self.columns

    def _count_cell(self) -> None:
        self.height, self.width = self.row + self.rows, max(self.width, self.column + self.columns)
        self.survey.text += self.length * self.rows * self.columns
        self.survey.check(self.height * self.width)
        if cell_format := self._cell_format():
            cell_formats = dict.fromkeys(range(self.column, self.column + self.columns), cell_format)
            for row in range(self.row, self.height):
                self.survey.cell_formats[self.sheet][row] |= cell_formats

    def _cell_format(self) -> str:
        kind = self.cell.get("office:value-type")
        if kind == "percentage":
            return PERCENT
        if kind == "float" and self.shown in ("TRUE", "FALSE"):
            return BOOLEAN
        return "0" * len(self.shown) if kind == "float" and re.fullmatch("0[0-9]{1,19}", self.shown) else ""
