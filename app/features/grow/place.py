"""The place in one tree's growth that matches a place in another's, so that a change of setting keeps it."""

import numpy as np

from cartcore.events import CandidateScored
from cartcore.trace import Trace


def matching_step(earlier: Trace, step: int, trace: Trace) -> int | None:
    """Find the same event or, if it is gone, the start of the last node on its path with the same rows.

    None if the two trees are not about the same rows.
    """
    if trace.data.target != earlier.data.target or not np.array_equal(trace.data.y, earlier.data.y):
        return None
    wanted, before, node = earlier.node_at(step), 0, 0
    for answer in earlier.tree.path_code(wanted):
        child, children = earlier.tree.nodes[before].children[answer == "n"], trace.tree.nodes[node].children
        if not children or not np.array_equal(trace.rows(children[answer == "n"]), earlier.rows(child)):
            return trace.visits[node].opened
        before, node = child, children[answer == "n"]
    was, visit, event = earlier.visits[wanted], trace.visits[node], earlier[step]
    if isinstance(event, CandidateScored) and event.rule.feature in trace.data.columns:
        column, starts = list(trace.data.columns).index(event.rule.feature), trace.feature_starts(node)
        same = int(starts[column]) + earlier.candidate_at(wanted, step)[1]
        if same < starts[column + 1] and getattr(trace[same], "rule", None) == event.rule:
            return same
    return {was.chosen: visit.chosen, was.closed: visit.closed}.get(step) or visit.opened
