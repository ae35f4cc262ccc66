"""However the two files are saved, the predictions are the clean table's, or the doubt is named."""

import csv
import io
import random
import unicodedata
from datetime import date, timedelta

import pandas as pd
import pytest

import cartcore as cc
from cartcore.export import frame_csv
from cartcore.reading.alike import DoubtError

from .reading_helpers import as_csv, saved_by_libreoffice, workbook

NAMES = ["income", "rate", "mass", "day", "member", "city"]
UNUSED = ["1001", "", "250.00", "12E3", "N/A", "?", "00123", "NA", "two\nlines", 'a "b"; c, d']
NUMBERS = {
    "plain": (".", lambda value: f"{value}"),
    "exponent": (".", lambda value: f"{value:.9e}"),
    "thousands commas": (".", lambda value: f"{value:,}"),
    "decimal comma": (",", lambda value: f"{value}".replace(".", ",")),
    "thousands points": (",", lambda value: f"{value:,}".translate(str.maketrans(",.", ".,"))),
    "thousands spaces": (",", lambda value: f"{value:,}".translate(str.maketrans(",.", "\u00a0,"))),
}
DATES = ["%Y-%m-%d", "%Y/%m/%d", "%d/%m/%Y", "%d.%m.%Y", "%m/%d/%Y", "%d %b %Y"]
FORMATS = {"A": "#,##0", "B": "0.0%", "C": "0.000", "D": "dd/mm/yyyy"}


def random_rows(rng, count):
    return [
        [
            rng.randrange(500, 90_000),
            rng.randrange(5, 990) / 10,
            rng.randrange(1_000, 20_000) / 1_000,
            date(2024, 1, 1) + timedelta(rng.randrange(366)),
            rng.random() < 0.5,
            rng.choice(["Zürich", "São Paulo", "Leeds"]),
        ]
        for _ in range(count)
    ]


def clean_frame(rows):
    frame = pd.DataFrame(rows, columns=NAMES)
    return frame.assign(day=pd.to_datetime(frame["day"]))


TRAINING = random_rows(random.Random(0), 90)
LETTERS = random.Random(1).choices("abc", k=len(TRAINING))
LABELS = [f"{letter}{int(row[4])}" for letter, row in zip(LETTERS, TRAINING, strict=True)]
CLEAN_TREE = cc.fit(cc.Dataset.from_frame(clean_frame(TRAINING).assign(label=LABELS)))


class Form:
    """One way to save a table."""

    def __init__(self, rng):
        self.rng = rng
        self.decimal, self.number = NUMBERS[rng.choice(list(NUMBERS))]
        self.date, self.separator = rng.choice(DATES), rng.choice(",;\t")
        self.case = rng.choice([str.lower, str.upper, str.title])
        self.encoding = rng.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"])
        self.accents = "NFC" if self.encoding == "cp1252" else rng.choice(["NFC", "NFD"])

    def cells(self, row):
        income, rate, mass, day, member, city = row
        numbers = [self.number(income), f"{self.number(rate)}%", f"{self.number(mass)} kg"]
        city = unicodedata.normalize(self.accents, city) + self.rng.choice(["", " "])
        return [*numbers, day.strftime(self.date), self.case(str(member)), city]

    def saved(self, rows):
        above = self.rng.choice([[], [["Survey"], []], [["Source", "an export"], ["Made", "today"], []]])
        if self.rng.random() < 0.2:
            rows = [[*row, ""] for row in rows]
        end, quoting = self.rng.choice(["\n", "\r\n"]), self.rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
        text = as_csv(above + rows, delimiter=self.separator, lineterminator=end, quoting=quoting)
        return (text.removesuffix(end) + end * self.rng.randrange(3)).encode(self.encoding)


def trained_on(content):
    table = cc.read_table(content)
    return cc.fit(cc.Dataset.from_frame(table.frame)), table


def training_text(rng):
    form = Form(rng)
    rows = [[*form.cells(row), label] for row, label in zip(TRAINING, LABELS, strict=True)]
    return form.saved([[*NAMES, "label"], *rows])


def check_text_file(rng, tree, table):
    """Returns whether the reader had to ask."""
    form, rows = Form(rng), random_rows(rng, rng.randrange(1, 8))
    rows[0][3] = rows[0][3].replace(day=25)  # a file that never shows its order rightly takes the first's
    cells = [[*form.cells(row), rng.choice(UNUSED)] for row in rows]
    if len(rows) > 2:
        rows.insert(1, [None] * len(NAMES))
        cells.insert(1, [rng.choice(["", "?"])] * (len(NAMES) + 1))
    order = rng.sample(range(len(NAMES) + 1), len(NAMES) + 1)
    written = [[row[i] for i in order] for row in [[*map(form.case, NAMES), "note"], *cells]]
    content, asked = form.saved(written), False
    try:
        found = cc.predict_file(tree, content, table)
    except DoubtError:
        answers = cc.ReadOptions(decimal=form.decimal, day_first=not form.date.startswith("%m"))
        found, asked = cc.predict_file(tree, content, table, answers), True
    text = "".join(frame_csv(found.frame, found.style))
    back = list(csv.reader(io.StringIO(text, newline=""), delimiter=form.separator))
    assert [row[:-1] for row in back] == written
    expected = zip(CLEAN_TREE.predict(clean_frame(rows)), cells, strict=True)
    assert [row[-1] for row in back[1:]] == [label if any(row) else "" for label, row in expected]
    return asked


def test_the_clean_tree_asks_about_every_column():
    assert {node.split.rule.feature for node in CLEAN_TREE.nodes if node.split} == set(NAMES)


@pytest.mark.parametrize("seed", range(12))
def test_text_files(seed):
    rng = random.Random(seed)
    tree, table = trained_on(training_text(rng))
    asked = [check_text_file(rng, tree, table) for _ in range(8)]
    assert not all(asked)


def as_workbook(rows, last_name, last_cells):
    cells = [
        [row[0], round(row[1] / 100, 3), *row[2:], last] for row, last in zip(rows, last_cells, strict=True)
    ]
    return workbook(FORMATS, Data=[[*NAMES, last_name], *cells])


@pytest.mark.parametrize("extension", ["xlsx", "xls", "ods"])
def test_workbooks_as_libreoffice_saves_them(tmp_path, extension):
    rng = random.Random(extension)
    rows = random_rows(rng, len(UNUSED))
    books = {"first": as_workbook(TRAINING, "label", LABELS), "second": as_workbook(rows, "note", UNUSED)}
    saved = saved_by_libreoffice(tmp_path, books, extension)
    for first in (saved["first"], *(training_text(rng) for _ in range(3))):
        tree, table = trained_on(first)
        found = cc.predict_file(tree, saved["second"], table).frame.fillna("")
        assert found["predicted label"].tolist() == CLEAN_TREE.predict(clean_frame(rows)).tolist()
        assert found["note"].tolist() == UNUSED
        assert found["rate"].tolist() == [f"{row[1]:g}%" for row in rows]
        assert found["mass"].tolist() == [f"{row[2]:g}" for row in rows]
