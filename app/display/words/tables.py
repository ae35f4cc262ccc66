"""A node's candidates and rows as tables."""

import numpy as np
import pandas as pd

from cartcore.dataset import Dataset
from cartcore.features import Ints
from cartcore.search import Search
from cartcore.trace import Trace

from ..markup import shortened
from .vocabulary import Words, capitalised

MOST_CANDIDATES = 20_000
LONGEST_RULE = 120


def candidate_table(trace: Trace, node: int) -> pd.DataFrame:
    """List a node's candidates in the order tried. If there are too many, list the best."""
    starts, score = trace.feature_starts(node), capitalised(Words(trace.tree).score)
    searched = trace.visits[node].searched
    assert searched is not None
    kept = _best_steps(searched.search, starts)
    choice, parts = searched.choice, []
    for column, steps in enumerate(np.split(kept, kept.searchsorted(starts[1:-1]))):
        if len(steps):
            scan, at = searched.search.scan(column), steps - starts[column]
            rules = [scan.rule(index) for index in at.tolist()]
            notes = np.where(scan.allowed[at], "", "barred").astype(object)
            notes[np.isin(at, scan.ties_with(searched.search.costs.min()))] = "ties for best"
            notes[[choice is not None and rule == choice.rule for rule in rules]] = "chosen"
            part = {"Step": steps + 1, "Split": [shortened(str(rule), LONGEST_RULE) for rule in rules]}
            part |= {"Yes": scan.left_rows[at], "No": scan.right_rows[at], score: scan.scores[at]}
            parts.append(pd.DataFrame(part | {"Gain": scan.node.impurity - scan.scores[at], "Note": notes}))
    return pd.concat(parts, ignore_index=True)


def _best_steps(search: Search, starts: Ints) -> Ints:
    """Features are taken best first, until the rest have nothing to add. The session waits for this."""
    costs, steps = np.empty(0), np.empty(0, dtype=np.int64)
    for column in search.costs.argsort(kind="stable").tolist():
        if len(costs) == MOST_CANDIDATES and search.costs[column] >= costs.max():
            break
        if search.counts[column]:
            costs = np.append(costs, search.scan(column).allowed_costs)
            steps = np.append(steps, np.arange(starts[column], starts[column + 1]))
        if len(costs) > MOST_CANDIDATES:
            best = costs.argpartition(MOST_CANDIDATES)[:MOST_CANDIDATES]
            costs, steps = costs[best], steps[best]
    return np.sort(steps)


def row_table(trace: Trace, node: int) -> pd.DataFrame:
    return rows_table(trace.data, trace.rows(node))


def rows_table(data: Dataset, rows: Ints) -> pd.DataFrame:
    frame = data.take(rows).frame
    return frame.set_axis(frame.index + 1)
