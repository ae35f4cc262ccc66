"""This module reads new cells of a column as the training file's cells were read.

Where a cell can be read in two ways, and the two files disagree or neither shows the way, it is refused.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..errors import ReadError
from ..features import Feature
from . import dates, numbers
from .account import stray_remark
from .cells import BLANK_SIGNS, BLANK_WORDS, TEXT, Cells
from .columns import Conventions
from .notes import a_few, quoted
from .options import ReadOptions
from .table import Remedy

MARK_NAMES = {".": "a decimal point", ",": "a decimal comma"}
FEW_STRAYS = 2


class DoubtError(ReadError):
    """A cell can be read in two ways. Any one of `answers` settles it."""

    def __init__(self, problem: str, answers: Sequence[Remedy] = ()) -> None:
        super().__init__(problem)
        self.answers = answers


@dataclass(frozen=True)
class Evidence:
    """This is what we know of the new cells, besides the training column."""

    conventions: Conventions  # what the new file's cells show
    options: ReadOptions  # what the user has set for it


class Alike(NamedTuple):
    values: "pd.Series[Any]"
    remarks: list[str]


def read_alike(column: "pd.Series[str]", feature: Feature, evidence: Evidence, largest_cut: float) -> Alike:
    """Read a column of new cells. `largest_cut` is the size of the feature's largest threshold."""
    cells = Cells.of(column)
    if feature.kind == "category":
        return _levels(cells.without(evidence.options.blank_words or frozenset()), feature)
    cells = cells.without(BLANK_WORDS.union(BLANK_SIGNS, feature.notation.blanks))
    if feature.kind == "date":
        values, remarks = _dates(cells, feature, evidence)
    else:
        values, remarks = _numbers(cells, feature, evidence, largest_cut)
    stray = np.isnan(values) & (cells.counts > 0)
    if stray.any():
        rows = np.flatnonzero(cells.rows(stray))
        texts = cells.texts.iloc[cells.codes[rows]].set_axis(rows + 1)
        if texts.nunique() > FEW_STRAYS and 2 * len(rows) > cells.counts.sum():
            wanted = "a number" if feature.kind == "number" else "a date such as 2024-12-31"
            raise ReadError(
                f"{quoted(feature.name)} holds {quoted(texts.iloc[0])}, which is not {wanted}. "
                "Correct or clear it."
            )
        remarks.append(stray_remark(texts, feature.kind))
    result = pd.Series(cells.by_row(values))
    is_code = result.isin(feature.notation.blank_numbers)
    return Alike(result.mask(is_code) if feature.kind == "number" else result, remarks)


def _numbers(
    cells: Cells, feature: Feature, evidence: Evidence, largest_cut: float
) -> tuple[NDArray[Any], list[str]]:
    notation, given, file = feature.notation, evidence.options.decimal, evidence.conventions
    trained = notation.decimal if notation.decimal_shown else None
    unit = _unit(cells, feature)
    read = numbers.read_numbers(cells, given or trained or file.decimal, settled=True, unit=unit)
    shown = read.shown or (file.decimal if file.decimal_settled else None)
    if read.doubtful and not given:
        cell = f"In {quoted(feature.name)}, {quoted(read.doubtful)} can be read in two ways"
        marks = [read.shown] if read.shown else [".", ","]
        if trained and shown and shown != trained:
            why = f"the training file has {MARK_NAMES[trained]}, but this one has {MARK_NAMES[shown]}"
            raise _doubt_of_mark(f"{cell}: {why}.", read.doubtful, marks)
        # Where commas part the cells, a point is the decimal mark.
        if not (trained or shown or evidence.options.separator in (",", None)):
            raise _doubt_of_mark(f"{cell}, and neither file shows its decimal mark.", read.doubtful, marks)
    check_percentages(feature, cells, read.values, largest_cut)
    return read.values, read.remarks


def _doubt_of_mark(problem: str, cell: str, marks: Iterable[str]) -> DoubtError:
    number = numbers.parse(cell)
    assert number is not None
    answers = [
        Remedy(problem, f"It is {float(number.read(mark)):.15g}", settings={"decimal": mark})
        for mark in marks
    ]
    return DoubtError(f"{problem} Set the decimal mark.", answers)


def check_percentages(feature: Feature, cells: Cells, values: NDArray[Any], largest_cut: float) -> None:
    """Refuse shares such as 0.75 for a column of percentages, and 75% for a column that may hold shares."""
    name, used, signed = quoted(feature.name), cells.counts > 0, cells.texts.str.contains("%").to_numpy(bool)
    if feature.notation.unit == "%":
        sizes = np.abs(values[used & ~signed & ~np.isnan(values)])
        if sizes.any() and (share := sizes.max()) <= 1:
            raise ReadError(
                f"The training file has percentages in {name}, so {share:g} could be "
                f"{100 * share:g}% or {share:g}%. Write it with a % sign."
            )
    elif (found := used & signed & ~np.isnan(values)).any() and largest_cut <= 1 and "%" not in feature.name:
        raise _other_unit(feature, cells.texts[found].iloc[0], "")


def _other_unit(feature: Feature, cell: str, unit: str) -> ReadError:
    trained = f"is in {quoted(unit)}" if unit else "has no unit"
    return ReadError(
        f"{quoted(feature.name)} holds {quoted(cell)}, but in the training file it {trained}. "
        "Write it as the training file does."
    )


def _unit(cells: Cells, feature: Feature) -> str:
    """Return the unit to take off. A number in another unit would meet the wrong thresholds."""
    texts, unit = cells.texts[cells.counts > 0], feature.notation.unit
    for text in texts[~texts.str.fullmatch(r"[-+0-9.,]*")].unique():
        number = numbers.parse(text)
        if number is None or not number.unit or numbers.same_unit(number.unit, unit):
            continue
        if unit or not _suits_bare_column(number.unit, feature.name):
            raise _other_unit(feature, text, unit)
        unit = number.unit
    return unit


def _suits_bare_column(unit: str, name: str) -> bool:
    named = any(numbers.same_unit(unit, word) for word in re.split(r"[\s_()\[\],]+", name))
    return named or unit == "%" or numbers.is_currency(unit)


def _dates(cells: Cells, feature: Feature, evidence: Evidence) -> tuple[NDArray[Any], list[str]]:
    trained, given = feature.notation.day_first, evidence.options.day_first
    file = evidence.conventions.day_first
    known = (order for order in (given, trained, file) if order is not None)
    read = dates.read_dates(cells, next(known, None))
    shown = file if read.shown is None else read.shown
    if shown is None and "." in (read.doubtful or "")[:3]:
        shown = True  # as in every country that writes 31.12.2024
    agreed = {order for order in (trained, shown) if order is not None}
    if read.doubtful and given is None and len(agreed) != 1:
        problem = f"In {quoted(feature.name)}, {quoted(read.doubtful)} can be read in two ways"
        if agreed:
            first, second = dates.order_name(bool(trained)), dates.order_name(bool(shown))
            problem += f": the training file's dates are {first}, but this one's are {second}."
        else:
            problem += ", and neither file shows whether the day or the month comes first."
        orders = [True, False] if read.shown is None else [read.shown]
        answers = [
            Remedy(problem, dates.order_name(one).capitalize(), settings={"day_first": one}) for one in orders
        ]
        raise DoubtError(f"{problem} Set the date order.", answers)
    return read.values, read.remarks


def _levels(cells: Cells, feature: Feature) -> Alike:
    levels = {text: feature.level_for(text) for text in cells.texts[cells.counts > 0].unique()}
    known = {*feature.levels, *feature.notation.merges}
    guessed = {text: level for text, level in levels.items() if text not in known and level != text}
    remarks = [f"{a_few(guessed)} went as {a_few(dict.fromkeys(guessed.values()))}"] if guessed else []
    texts = cells.texts.map(levels).astype(TEXT)
    return Alike(pd.Series(texts.array.take(cells.codes, allow_fill=True)), remarks)
