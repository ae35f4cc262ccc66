"""CSV files in which text stays text when a spreadsheet opens them."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import repeat
from typing import Any

import numpy as np
import pandas as pd

from ..search import Scan
from ..trace import Trace
from ..tree import Node

ROWS_PER_PIECE = 20_000
CANDIDATE_COLUMNS = "step,node,depth,feature,split,yes_rows,no_rows,score,gain,allowed,chosen"
# A lone sign and a plain signed number are no formulas, and are common as classes.
_FORMULA = re.compile(r"\s*[=@]|[\t\r]|\s*[-+](?![\d.]*\Z)")


def as_text(cell: Any) -> Any:
    """An apostrophe before anything that a spreadsheet would run."""
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def frame_csv(frame: pd.DataFrame) -> Iterator[str]:
    for start in range(0, max(len(frame), 1), ROWS_PER_PIECE):
        piece = frame.iloc[start : start + ROWS_PER_PIECE].copy()
        for name in piece.select_dtypes(exclude=["number", "bool", "datetime"]):
            codes, distinct = pd.factorize(piece[name])
            piece[name] = np.array([*map(as_text, distinct), None], dtype=object)[codes]
        yield piece.rename(columns=as_text).to_csv(index=False, header=start == 0, lineterminator="\r\n")


def candidates_csv(trace: Trace) -> Iterator[str]:
    """Every candidate of every node, in the order tried. Steps count from 1, as on the page."""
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
    rules, chosen = [scan.rule(index) for index in piece], node.split.rule if node.split else None
    figures = scan.left_rows, scan.right_rows, scan.scores, scan.node.impurity - scan.scores, scan.allowed
    text = io.StringIO()
    csv.writer(text).writerows(
        zip(
            range(first_step + piece.start, first_step + piece.stop),
            repeat(node.id),
            repeat(node.depth),
            repeat(as_text(scan.feature.name)),
            (as_text(rule.text()) for rule in rules),
            *(column[piece.start : piece.stop].tolist() for column in figures),
            (rule == chosen for rule in rules),
        )
    )
    return text.getvalue()
