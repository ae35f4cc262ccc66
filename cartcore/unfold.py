"""Turn what `grow` tells of a batch into single events, for those who want to watch."""

from collections.abc import Callable, Iterator
from functools import cache

import numpy as np

from .builder import Builder
from .choices import NodesSearched, Searched
from .criteria import SummaryArrays
from .events import (
    BatchEvent,
    CandidateScored,
    Event,
    LeafMade,
    LeavesMade,
    NodeOpened,
    NodesOpened,
    NodeSplit,
    SplitChosen,
)
from .nodes import Node
from .search import Candidate, Scan

MOST_TIES_LISTED = 20
SMALL_NODE = 100


def single_events(builder: Builder, event: BatchEvent) -> Iterator[Event]:
    def node(at: int) -> Node:
        return builder.nodes.node(at, builder.problem.data.features, builder.problem.settings)

    for position, at in enumerate(event.nodes.tolist()):
        if isinstance(event, NodesSearched):
            yield from unfold(event.searched(position, at))
        else:
            yield node_event(type(event), node(at), builder.nodes.summaries)


def node_event(kind: type[BatchEvent], node: Node, summaries: SummaryArrays) -> Event:
    """Return what an event of this kind means for one of its nodes."""
    if kind is NodesOpened:
        return NodeOpened(node.id, node.depth, node.summary)
    if kind is LeavesMade:
        assert node.stop is not None
        return LeafMade(node.id, node.stop, node.summary)
    assert node.split is not None
    yes, no = node.children
    return NodeSplit(
        node.id, node.split, yes, no, (summaries.summary(yes), summaries.summary(no)), node.forced
    )


def unfold(searched: Searched) -> Iterator[CandidateScored | SplitChosen]:
    search = searched.search
    # A scan with ties is read twice. Ties are common in small nodes, whose scans take little room.
    scan_of = cache(search.scan) if search.summary.rows < SMALL_NODE else search.scan
    for column in np.flatnonzero(search.counts).tolist():
        scan = scan_of(column)
        for index in range(len(scan)):
            yield candidate_scored(searched.node, scan[index])
    if searched.choice:
        yield split_chosen(searched, searched.choice, scan_of)


def candidate_scored(node: int, of: Candidate) -> CandidateScored:
    return CandidateScored(of.rule, of.score, of.gain, of.allowed, of.left_rows, of.right_rows, node)


def split_chosen(searched: Searched, choice: Candidate, scan_of: Callable[[int], Scan]) -> SplitChosen:
    search = searched.search
    ranking = search.ranking()
    bests = [search.best_of(column) for column in ranking]
    ties: list[Candidate] = []
    tied = 0
    if not searched.forced:
        lowest = search.costs[ranking[0]]
        for column in search.tied_columns():
            scan = scan_of(column)
            equal = scan.ties_with(lowest).tolist()
            tied += len(equal)
            ties += [scan[index] for index in equal[: MOST_TIES_LISTED + 1 - len(ties)]]
    return SplitChosen(
        searched.node,
        choice.rule,
        choice.score,
        choice.gain,
        runners_up=tuple(best for best in bests if best.rule != choice.rule),
        ties=tuple(tie for tie in ties if tie.rule != choice.rule),
        tie_count=max(tied - 1, 0),
        forced=searched.forced,
        better=search.better_than(choice) if searched.forced else None,
    )
