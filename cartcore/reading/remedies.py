"""This module finds what looks like a mistake. What is plain is mended; for the rest, the user decides."""

import re
from collections import defaultdict
from collections.abc import Container, Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .. import roles
from ..spelling import plain_spelling
from ..text import exact_text
from .cells import GLANCE, Cells
from .columns import JudgedColumn
from .levels import are_one_word
from .notes import a_few, quoted
from .raw_table import RawTable
from .table import Remedy

MAX_LEVELS_COMPARED = 1_000
LAST_ROWS = 5
COUNTS_KEY = "the counts"
_DATE_NAME = re.compile(
    r"(?i)(?<![a-z])(date|datum|fecha|day|when|dob|joined|created|born)(?![a-z])|(?-i:Date)"
)
_TOTAL = re.compile(
    r"(?i)(grand |sub-?)?(total[se]?|totaal|sum|summe|suma|somme|gesamt|razem|toplam|итого|всего"
    r"|合计|总计|合計|합계|average|mean|(closing |end)?(balance|saldo))( ?[:(].*)?"
)
_NINES = re.compile(r"9{2,}(\.9+)?")
_ROUND = re.compile(r"[19]|[12]00+")


def twin_levels(frame: pd.DataFrame, declared: Container[str]) -> Iterator[Remedy]:
    """Find levels that differ only in case, spacing, width or a full stop."""
    for name in frame.columns:
        column = frame[name]
        if column.dtype != "category" or len(column.cat.categories) > MAX_LEVELS_COMPARED or name in declared:
            continue
        spellings = defaultdict(list)
        for level in column.value_counts().index:  # the commonest spelling comes first, and is kept
            spellings[plain_spelling(level)].append(level)
        groups = [group for group in spellings.values() if len(group) > 1]
        if words := [group for group in groups if are_one_word(group)]:
            problem = f"In {quoted(name)}, levels that are spelled alike were merged: {_examples(words)}."
            yield Remedy(
                problem, "Merge them", _merges(name, words), key=f"the spellings in {name}", plain=True
            )
        if codes := [group for group in groups if group not in words]:
            problem = f"In {quoted(name)}, some levels look alike but were kept apart: {_examples(codes)}."
            yield Remedy(problem, "Merge them", _merges(name, codes), key=f"the codes in {name}")


def _examples(groups: list[list[str]]) -> str:
    shown = [a_few(group) for group in groups[:3]]
    return "; ".join([*shown, "and others"] if len(groups) > 3 else shown)


def _merges(name: str, groups: list[list[str]]) -> dict[str, dict[str, str]]:
    return {name: {twin: group[0] for group in groups for twin in group[1:]}}


def summary_rows(frame: pd.DataFrame, raw_table: RawTable) -> Iterator[Remedy]:
    """Find a row of totals at either end, and footnotes below the data."""
    count = len(frame)
    for position in sorted({0, *range(max(count - LAST_ROWS, 0), count)}):
        row, lone = int(raw_table.rows[position]), _lone_texts(raw_table, position)
        label = next(filter(_TOTAL.fullmatch, lone), None)
        sums = 0
        if label or position == count - 1:
            sums = _sums(frame, position, fewest_parts=2 if label else 4)
        # With no label, one column may add up by chance. Two of them beside a blank hardly do.
        has_blank = bool(sums and frame.iloc[position].isna().any())
        plain = sums > 0 if label else (sums > 1 and has_blank)
        if plain:
            problem = f"Row {row} was left out: it holds the totals of the other rows."
        elif label:
            problem = f"Row {row} looks like a totals row ({quoted(label)}), but was kept."
        elif sums > 1 or has_blank:
            problem = f"Row {row} looks like a totals row (it is the sum of the rows above), but was kept."
        elif position and lone and " " in lone[0] and _only_first_column(frame.iloc[position:]):
            problem = f"Row {row} looks like a footnote ({quoted(lone[0])}), but was kept."
        else:
            continue
        yield Remedy(problem, "Leave it out", drop_rows=frozenset({row}), key=f"row {row}", plain=plain)


def _lone_texts(raw_table: RawTable, position: int) -> list[str]:
    """Return the row's texts that no other row has in the same column."""
    return [
        str(column.texts.iloc[code])
        for column in raw_table.columns.values()
        if isinstance(column, Cells) and (code := column.codes[position]) >= 0 and column.counts[code] == 1
    ]


def _only_first_column(rows: pd.DataFrame) -> bool:
    return rows.shape[1] > 1 and bool(rows.iloc[:, 1:].isna().all(axis=None))


def _sums(frame: pd.DataFrame, position: int, fewest_parts: int) -> int:
    """Count the columns in which the row is the sum of those above it or, if it is the first, below it."""
    columns = [column.to_numpy() for _, column in frame.items() if column.dtype.kind in "if"]
    parts = slice(position) if position else slice(1, None)
    return sum(_is_sum(float(values[position]), values[parts], fewest_parts) for values in columns)


def _is_sum(total: float, parts: NDArray[Any], fewest_parts: int) -> bool:
    # A sum exceeds its parts. This spares a pass over most columns, and keeps 0, 1, 0, 0, 1 from counting.
    if len(parts) < fewest_parts or not np.fmax.reduce(parts[:GLANCE]) < total < np.inf:
        return False
    with np.errstate(all="ignore"):
        return bool(np.isclose(np.nansum(parts, dtype=float), total, rtol=1e-4))


def serial_dates(frame: pd.DataFrame, settled: Container[str]) -> Iterator[Remedy]:
    """Find dates that lost their format in a spreadsheet, and became counts of days such as 45322."""
    for name in frame.columns:
        column = frame[name]
        named = _DATE_NAME.search(name) and name not in settled
        if named and column.dtype.kind in "if" and 20_000 < column.min() <= column.max() < 60_000:
            problem = f"{quoted(name)} looks like a spreadsheet's count of days, but was kept as numbers."
            yield Remedy(problem, "Read as dates", kinds={name: "date"}, key=f"the day counts in {name}")


def numbers_for_blanks(frame: pd.DataFrame) -> Iterator[Remedy]:
    """Find a number such as -999, far from all the others, which often stands for a blank."""
    columns = defaultdict(list)
    for name, column in frame.items():
        if column.dtype.kind in "if":
            values = column.to_numpy()
            for end in {float(np.fmin.reduce(values)), float(np.fmax.reduce(values))}:
                if _stands_for_blank(end, values):
                    columns[end].append(str(name))
    for number, names in columns.items():
        text = exact_text(number)
        yield Remedy(
            f"In {a_few(names, 3)}, {text} may stand for a blank, but was kept as a number.",
            "Make it a blank",
            blank_numbers=dict.fromkeys(names, (number,)),
            key=f"the number {text}",
        )


def _stands_for_blank(end: float, values: NDArray[Any]) -> bool:
    digits = exact_text(abs(end))
    nines = _NINES.fullmatch(digits) is not None
    if not (nines or (end < 0 and _ROUND.fullmatch(digits))):
        return False
    others = values[(values != end) & np.isfinite(values)]
    if len(others) < 3 or (not nines and end > -10 and others.min() < 5):  # -1 is often a real value
        return False
    low, high = float(others.min()), float(others.max())
    if end < 0:
        return low > end and (low >= 0 or low - end > high - low)
    return end > 3 * high > 0 and end > 100


def codes_as_written(frame: pd.DataFrame, columns: Mapping[str, JudgedColumn]) -> Iterator[Remedy]:
    """Find classes such as 01 and 1.10, which must not become the numbers 1 and 1.1."""
    names = [name for name, column in columns.items() if column.like_codes]
    if names and (target := roles.propose_target(frame)) in names:
        problem = f"{quoted(target)} holds {columns[target].like_codes}, so it was read as a category."
        yield Remedy(
            problem, "Keep as written", kinds={target: "category"}, key=f"the numbers in {target}", plain=True
        )


def table_of_counts(frame: pd.DataFrame) -> Iterator[Remedy]:
    if name := roles.propose_counts(frame):
        problem = roles.counts_note(name)
        yield Remedy(problem, "Read as counts", settings={"counts": name}, key=COUNTS_KEY, plain=True)
    elif name := roles.possible_counts(frame):
        problem = f"{quoted(name)} may say how many each row stands for, but was kept as a plain number."
        yield Remedy(problem, "Read as counts", settings={"counts": name}, key=COUNTS_KEY)
