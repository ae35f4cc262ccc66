import csv
import io

import openpyxl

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


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()
