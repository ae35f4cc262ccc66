"""A user's table on its way into a lesson file, and out again. Only the columns that the tree uses go in."""

import csv
import io
from dataclasses import replace

import numpy as np

from cartcore import roles
from cartcore.dataset import Dataset, require_columns
from cartcore.errors import CartError, LimitError
from cartcore.reading.reader import ALL_REMEDIES
from cartcore.targets import column_and_cut

from ...session.intake.sheet import WRITTEN, Sheet
from ...session.workspace import Choices, OwnTable, implied_settings
from .lesson import CarriedTable
from .lesson_file import MOST_BYTES, TOO_LARGE

LEAST_BYTES_PER_CELL = 2


def carried(choices: Choices) -> CarriedTable:
    """Raise CartError if the table is too large, or would not give the same tree again."""
    assert isinstance(choices.source, OwnTable)
    table, counts = choices.source.table, roles.propose_counts(choices.frame) or ""
    used = {*choices.features, choices.target}
    counts = "" if counts in used else counts
    names = [name for name in table.frame.columns if name in used or name == counts]
    if len(table.frame) * len(names) * LEAST_BYTES_PER_CELL > MOST_BYTES:
        raise LimitError(TOO_LARGE)
    sheet = Sheet.of_table(replace(table, frame=table.frame[names]))
    rows = [sheet.names, *sheet.rows]
    if not all(map(any, rows)):  # the reader skips an empty line, and the rows' numbers would shift
        heading = "#" * (max(map(len, names)) + 1)
        rows = [(*row, str(number) if number else heading) for number, row in enumerate(rows)]
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    ordered = (each for each in choices.dataset().features if each.ordered)
    orders = {name: order for name, order in table.options.orders.items() if name in names}
    reading = replace(
        WRITTEN,
        decimal=table.options_for_new_rows().decimal,
        blank_words=frozenset(),
        kinds={name: table.kinds[name] for name in names},
        orders=orders | {each.name: each.levels for each in ordered},
        counts=counts,
        declined=frozenset({ALL_REMEDIES}),
    )
    first = choices.source.file.first_settings
    result = CarriedTable(
        choices.title, choices.predicted, choices.task, choices.features, text.getvalue(), reading, first
    )
    if not _same(choices.dataset(), opened(result).dataset()):
        raise CartError("This table cannot be carried in a lesson file: its cells would not read back alike.")
    return result


def opened(table: CarriedTable) -> Choices:
    own = OwnTable.read(table.name, table.csv.encode(), table.reading)
    own = replace(own, file=replace(own.file, first_settings=table.first_settings))
    target, cut = column_and_cut(table.target, own.table.frame.columns)
    require_columns([target, *table.features], own.table.frame.columns)
    return Choices(own, target, table.task, table.features, implied_settings(own.table.frame), cut=cut)


def _same(one: Dataset, other: Dataset) -> bool:
    return (
        one.classes == other.classes
        and np.array_equal(one.y, other.y)
        and all(
            (first.kind, first.levels, first.ordered) == (second.kind, second.levels, second.ordered)
            and np.array_equal(first.values, second.values, equal_nan=True)
            for first, second in zip(one.features, other.features, strict=True)
        )
    )
