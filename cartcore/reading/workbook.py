"""This module writes a sheet of a workbook (.xlsx, .xls or .ods) as CSV, so that one reader serves both."""

import csv
import io
import re
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import timedelta
from decimal import Decimal
from typing import NamedTuple

from python_calamine import CalamineSheet, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from .. import limits
from ..errors import CartError, LimitError, ReadError
from .notes import a_few
from .numbers import DOUBTFUL
from .source import WHAT_TO_DO
from .survey import BOOLEAN, PERCENT, Survey, survey_ods, survey_xls, survey_xlsx

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_LONG_DURATION = re.compile(r"PT([0-9]+)H([0-9]{2})M([0-9.]+)S")  # as .ods writes a day or more


class SheetText(NamedTuple):
    text: bytes
    name: str
    all_names: tuple[str, ...]


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_OFFICE))


def read_sheet(data: bytes, name: str | None, for_display: bool = False) -> SheetText:
    """Return the sheet of that name, or else the largest that is not hidden.

    Unless it is `for_display`, the number 1.234 is written 1.2340, which cannot be taken for thousands.
    """
    with _opened(data) as (book, survey):
        names = _names(book)
        sheet = _choose_sheet(book, name, names)
        return SheetText(_as_csv(sheet, survey.cell_formats[sheet.name], for_display), sheet.name, names)


def sheet_names(data: bytes) -> tuple[str, ...]:
    with _opened(data) as (book, _):
        return _names(book)


@contextmanager
def _opened(data: bytes) -> Iterator[tuple[CalamineWorkbook, Survey]]:
    try:
        survey = survey_xls(data) if data.startswith(_OLD_OFFICE) else _survey_archive(data)
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            yield book, survey
    except CartError:
        raise
    except Exception as error:  # each of the libraries fails on damage in many ways of its own
        raise ReadError(
            f"The workbook is damaged or has a password ({error}). Open it and save it again."
        ) from error


def _survey_archive(data: bytes) -> Survey:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > limits.MAX_UNPACKED_BYTES:
            raise LimitError(
                f"The workbook unpacks to more than the limit of "
                f"{limits.MAX_UNPACKED_BYTES // limits.MEGABYTE} MB. Save the sheet as CSV."
            )
        parts = archive.namelist()
        if "xl/workbook.xml" in parts:
            return survey_xlsx(archive)
        if "mimetype" in parts and b"opendocument.spreadsheet" in archive.read("mimetype"):
            return survey_ods(archive)
    raise ReadError(f"The file is a zip archive or a document, not a workbook. {WHAT_TO_DO}")


def _names(book: CalamineWorkbook) -> tuple[str, ...]:
    return tuple(sheet.name for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet)


def _choose_sheet(book: CalamineWorkbook, name: str | None, names: tuple[str, ...]) -> CalamineSheet:
    if not names:
        raise ReadError(f"The workbook has no sheet of cells. {WHAT_TO_DO}")
    if name is not None and name not in names:
        raise ReadError(f'There is no sheet "{name}". Choose from {a_few(names, 20)}.')
    hidden = {sheet.name for sheet in book.sheets_metadata if sheet.visible != SheetVisibleEnum.Visible}
    visible = [each for each in names if each not in hidden]
    candidates = (visible or names) if name is None else [name]
    loaded = (book.get_sheet_by_name(candidate, load_merged_cells=False) for candidate in candidates)
    return max(loaded, key=lambda sheet: sheet.height * sheet.width)


def _as_csv(sheet: CalamineSheet, cell_formats: Mapping[int, Mapping[int, str]], for_display: bool) -> bytes:
    if sheet.start is None:
        raise ReadError(f'The sheet "{sheet.name}" is empty. Choose another sheet, or fill this one.')
    limits.check_shape(0, sheet.width)
    top, left = sheet.start
    out = io.StringIO()
    out.write("\n" * top)  # so that line numbers are the sheet's row numbers
    writer = csv.writer(out, lineterminator="\n")
    rows: Sequence[Sequence[object]] = sheet.to_python(preserve_errors=True)
    for number, row in enumerate(rows, start=top):
        formats_of_row = cell_formats.get(number, {})
        writer.writerow(
            _as_text(cell, formats_of_row.get(i, ""), for_display) for i, cell in enumerate(row, left)
        )
    return out.getvalue().encode()


def _as_text(cell: object, cell_format: str, for_display: bool) -> str:
    if isinstance(cell, str):
        if duration := _LONG_DURATION.fullmatch(cell):
            return ":".join(duration.groups())
        return cell.replace("\r", "").replace("\0", "")
    if isinstance(cell, bool) or cell_format == BOOLEAN:
        return "TRUE" if cell else "FALSE"
    if isinstance(cell, int | float):
        return _number_text(cell, cell_format, for_display)
    if isinstance(cell, timedelta):
        hours, rest = divmod(abs(cell), timedelta(hours=1))
        sign = "-" if cell < timedelta(0) else ""
        return f"{sign}{hours}{str(rest).removeprefix('0')}"
    return cell.value if isinstance(cell, CellError) else str(cell)


def _number_text(number: float, cell_format: str, for_display: bool) -> str:
    text = repr(number).removesuffix(".0")
    if cell_format == PERCENT:
        text = f"{Decimal(text).scaleb(2):f}"
    if not for_display and DOUBTFUL.fullmatch(text):
        text += "0"
    return text + "%" if cell_format == PERCENT else text.zfill(len(cell_format))
