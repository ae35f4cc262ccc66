"""CART. `grow` is the algorithm, and `fit`, `steps` and `Trace` only listen to it.

Each line acts on many nodes at once, or on one, as the frontier gives them out. A candidate's score is the
impurity of the two sides that it would make: see `criteria/gini.py`, or `criteria/squared.py` for numbers.
"""

from collections.abc import Generator, Iterator

from .builder import Builder, Forced
from .dataset import Dataset
from .events import BatchEvent, Event, LeavesMade, NodesOpened, NodesSplit
from .features import Ints
from .frontier import Frontier, OneAtATime, quickest_frontier
from .search import Batch, Problem, Searches, score_candidates
from .settings import Settings
from .tree import Tree
from .unfold import single_events


def grow(builder: Builder, frontier: Frontier) -> Iterator[BatchEvent]:
    # For each open node:
    for nodes in frontier.open_nodes():
        yield NodesOpened(nodes)
        # If a stop rule holds: make a leaf.
        others = yield from make_leaves(builder, nodes, builder.stops_before_search(nodes))
        if len(others):
            searches = score_every_candidate(builder.batch(others))
            # Take the lowest score.
            choices = builder.choose(others, searches)
            yield choices
            # If it beats the node's own: split. Else: make a leaf.
            chosen = yield from make_leaves(builder, others, builder.stops_after_search(choices))
            frontier.add_chosen(chosen)
        # A split is made at once or, with a limit on the leaves, largest gain first.
        for chosen in frontier.nodes_to_split():
            parents = yield from make_leaves(builder, chosen, builder.stops_before_split(chosen))
            if len(parents):
                frontier.add_open(builder.split(parents))
                yield NodesSplit(parents)


def score_every_candidate(nodes: Batch) -> Searches:
    lowest = [
        candidates.lowest()
        for features in nodes.features()  # For each feature:
        for candidates in score_candidates(features)  # For each candidate: score it.
    ]
    return Searches(nodes, lowest)


def make_leaves(builder: Builder, nodes: Ints, stops: Ints) -> Generator[LeavesMade, None, Ints]:
    """Make a leaf of each node that has a reason to stop, and return the others."""
    leaves, others = builder.make_leaves(nodes, stops)
    if len(leaves):
        yield LeavesMade(leaves)
    return others


def fit(data: Dataset, settings: Settings | None = None, forced: Forced | None = None) -> Tree:
    """Return the finished tree."""
    builder = Builder(Problem(data, settings), forced)
    for _ in grow(builder, quickest_frontier(builder)):
        pass
    (tree,) = builder.trees()
    del builder  # it is larger than the tree
    return tree.ready_to_predict()


def steps(data: Dataset, settings: Settings | None = None, forced: Forced | None = None) -> Iterator[Event]:
    """Yield every event, one candidate at a time. The tree grows only as far as the events are read."""
    builder = Builder(Problem(data, settings), forced)
    for event in grow(builder, OneAtATime(builder)):
        yield from single_events(builder, event)
