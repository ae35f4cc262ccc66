"""This module writes CSV files in which text stays text when a spreadsheet opens them."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import repeat
from typing import Any

import numpy as np
import pandas as pd

from ..reading.formulas import guarded
from ..reading.second_file import CsvStyle
from ..search import Scan
from ..trace import Trace
from ..tree import Node

ROWS_PER_PIECE = 20_000
CANDIDATE_COLUMNS = "step,node,depth,feature,split,yes_rows,no_rows,score,gain,allowed,chosen"
_NEEDS_QUOTES = re.compile(r'["\r\n]')


def frame_csv(frame: pd.DataFrame, style: CsvStyle | None = None) -> Iterator[str]:
    style = style or CsvStyle()
    names = list(frame.columns) if style.names is None else style.names
    if names:
        yield style.separator.join(_cell(name, style) for name in names) + "\r\n"
    for start in range(0, len(frame), ROWS_PER_PIECE):
        columns = [_cells(column, style) for _, column in frame.iloc[start : start + ROWS_PER_PIECE].items()]
        # A row of one empty cell would pass for an empty line.
        yield "".join((style.separator.join(row) or '""') + "\r\n" for row in zip(*columns, strict=True))


def for_download(pieces: Iterable[str]) -> bytes:
    """Return the file with a byte-order mark. Without one, Excel on Windows garbles accents and ≤."""
    return "".join(pieces).encode("utf-8-sig")


def _cells(column: "pd.Series[Any]", style: CsvStyle) -> list[str]:
    codes, distinct = pd.factorize(column)
    values = distinct.astype("str") if column.dtype.kind == "M" else distinct
    texts = np.array([*(_cell(value, style) for value in values.tolist()), _cell("", style)], dtype=object)
    return list(texts[codes])  # the code of a blank is -1


def _cell(value: object, style: CsvStyle) -> str:
    text = repr(float(value)).replace(".", style.decimal) if isinstance(value, float) else guarded(str(value))
    if style.separator in text or _NEEDS_QUOTES.search(text) or (not text and style.separator == " "):
        return '"' + text.replace('"', '""') + '"'
    return text


def candidates_csv(trace: Trace) -> Iterator[str]:
    """Yield every candidate of every node, in the order tried. Steps count from 1, as on the page."""
    yield CANDIDATE_COLUMNS + "\r\n"
    for node, visit in trace.visits.items():
        if visit.searched is None:
            continue
        search, starts = visit.searched.search, trace.feature_starts(node).tolist()
        for column in np.flatnonzero(search.counts).tolist():
            scan = search.scan(column)
            for start in range(0, len(scan), ROWS_PER_PIECE):
                piece = range(len(scan))[start : start + ROWS_PER_PIECE]
                yield _candidate_lines(scan, piece, starts[column] + 1, trace.tree.nodes[node])


def _candidate_lines(scan: Scan, piece: range, first_step: int, node: Node) -> str:
    # Compared as text, since a replayed model's threshold differs from ours in its last digits.
    rules, chosen = [scan.rule(index).text() for index in piece], node.split and node.split.rule.text()
    figures = scan.left_rows, scan.right_rows, scan.scores, scan.node.impurity - scan.scores, scan.allowed
    text = io.StringIO()
    csv.writer(text).writerows(
        zip(
            range(first_step + piece.start, first_step + piece.stop),
            repeat(node.id),
            repeat(node.depth),
            repeat(guarded(scan.feature.name)),
            map(guarded, rules),
            *(column[piece.start : piece.stop].tolist() for column in figures),
            (rule == chosen for rule in rules),
        )
    )
    return text.getvalue()
