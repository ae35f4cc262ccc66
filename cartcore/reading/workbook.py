"""A sheet of an .xlsx workbook, written out as CSV so that one reader serves both."""

import csv
import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, NamedTuple

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from .. import limits
from ..errors import CartError, LimitError, ReadError
from .notes import listed
from .numbers import DOUBTFUL
from .source import WHAT_TO_DO

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_FILLED_CELL = re.compile(rb' r="([A-Z]{1,3})([0-9]{1,10})"[^<>/]{0,80}>\s{0,40}<[^/]')
_DAMAGE = (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)


class Sheet(NamedTuple):
    text: bytes
    name: str
    all_names: tuple[str, ...]


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_OFFICE))


def read_sheet(data: bytes, name: str | None) -> Sheet:
    """The sheet of that name, or else the largest that is not hidden."""
    with _opened(data) as book:
        return _choose_sheet(book, name)


def sheet_names(data: bytes) -> tuple[str, ...]:
    with _opened(data) as book:
        return tuple(sheet.name for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet)


@contextmanager
def _opened(data: bytes) -> Iterator[CalamineWorkbook]:
    if data.startswith(_OLD_OFFICE):
        raise ReadError(f"The file is an old .xls workbook, or has a password. {WHAT_TO_DO}")
    try:
        _check_archive(data)
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            yield book
    except CartError:
        raise
    except _DAMAGE as error:
        raise ReadError(f"The workbook is damaged ({error}). Open it and save it again.") from None


def _check_archive(data: bytes) -> None:
    """A sheet is loaded as a full rectangle, so one far-off cell in a tiny file could take gigabytes."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if "xl/workbook.xml" not in archive.namelist():
            raise ReadError(f"The file is a zip archive or a document, not an .xlsx workbook. {WHAT_TO_DO}")
        if sum(part.file_size for part in archive.infolist()) > limits.MAX_UNPACKED_BYTES:
            raise LimitError(
                f"The workbook unpacks to more than the limit of "
                f"{limits.MAX_UNPACKED_BYTES // limits.MEGABYTE} MB. Save the sheet as CSV."
            )
        cells = 0
        for part in archive.infolist():
            with archive.open(part) as stream:
                cells += _cells_spanned(stream)
            if cells > limits.MAX_CELLS:
                raise LimitError(
                    f"The workbook's sheets span more than the limit of {limits.MAX_CELLS:,} cells. "
                    "Clear any cells far from the table, or save the sheet as CSV."
                )


def _cells_spanned(xml: IO[bytes]) -> int:
    height = width = 0
    chunk = b""
    while more := xml.read(limits.MEGABYTE):
        chunk = chunk[-200:] + more
        if addresses := _FILLED_CELL.findall(chunk):
            letters, rows = zip(*addresses, strict=True)
            height = max(height, *map(int, set(rows)))
            width = max(width, *map(_column_number, set(letters)))
    return height * width


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))


def _choose_sheet(book: CalamineWorkbook, name: str | None) -> Sheet:
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    names = tuple(sheet.name for sheet in sheets)
    if not names:
        raise ReadError(f"The workbook has no sheet of cells. {WHAT_TO_DO}")
    if name is not None and name not in names:
        raise ReadError(f'There is no sheet "{name}". Choose from {listed(names, 20)}.')
    visible = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
    candidates = (visible or names) if name is None else [name]
    loaded = (book.get_sheet_by_name(candidate, load_merged_cells=False) for candidate in candidates)
    chosen = max(loaded, key=lambda sheet: sheet.height * sheet.width)
    return Sheet(_as_csv(chosen), chosen.name, names)


def _as_csv(sheet: CalamineSheet) -> bytes:
    if sheet.start is None:
        raise ReadError(f'The sheet "{sheet.name}" is empty. Choose another sheet, or fill this one.')
    limits.check_shape(0, sheet.width)
    out = io.StringIO()
    out.write("\n" * sheet.start[0])  # so that line numbers are the sheet's row numbers
    csv.writer(out, lineterminator="\n").writerows(map(_as_text, row) for row in sheet.to_python())
    return out.getvalue().encode()


def _as_text(cell: object) -> str:
    if not isinstance(cell, float):
        return str(cell).upper() if isinstance(cell, bool) else str(cell).replace("\r", "").replace("\0", "")
    text = repr(cell).removesuffix(".0")
    return text + "0" if DOUBTFUL.fullmatch(text) else text  # 1.2340 cannot be taken for thousands
