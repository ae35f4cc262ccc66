import csv
import io
import os
import shutil
import subprocess

import openpyxl
import pytest

from cartcore.reading import ReadOptions, read_table


def read(text, **options):
    return read_table(text.encode() if isinstance(text, str) else text, ReadOptions(**options))


def cells(table):
    """The frame as plain lists, with None for a blank."""
    return table.frame.astype(object).where(table.frame.notna(), None).to_dict("list")


def as_csv(rows, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(rows)
    return out.getvalue()


def read_column(texts, **options):
    """A table whose column x holds these cells."""
    return read(as_csv([["x", "y"], *([text, "ab"[i % 2]] for i, text in enumerate(texts))]), **options)


def noted(table, *words):
    return any(all(word in note for word in words) for note in table.notes)


def workbook(formats=None, **sheets):
    """`formats` gives the number format of each column, by its letter."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
        for letter, code in (formats or {}).items():
            for cell in sheet[letter]:
                cell.number_format = code
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def saved_by_libreoffice(folder, workbooks, extension):
    """Each of the named .xlsx workbooks, opened and saved again by a real spreadsheet program."""
    program = shutil.which("soffice")
    if program is None:
        assert not os.environ.get("CI"), "LibreOffice is missing"
        pytest.skip("LibreOffice is not installed")
    for name, content in workbooks.items():
        (folder / f"{name}.xlsx").write_bytes(content)
    profile, saved = f"-env:UserInstallation={(folder / 'profile').as_uri()}", folder / extension
    command = [program, profile, "--headless", "--convert-to", extension, "--outdir", saved]
    subprocess.run([*command, *folder.glob("*.xlsx")], check=True, capture_output=True, timeout=120)
    return {name: (saved / f"{name}.{extension}").read_bytes() for name in workbooks}
