"""CART. `grow` is the algorithm; `fit`, `steps` and `Trace` only listen to it."""

from collections.abc import Iterator

from .builder import Builder, Forced, Frontier, Searched
from .dataset import Dataset
from .events import Event, LeafMade, NodeOpened, NodeSplit
from .settings import Settings
from .tree import Tree
from .unfold import unfold


def grow(builder: Builder) -> Iterator[NodeOpened | Searched | NodeSplit | LeafMade]:
    """A node leaves the frontier twice: once to choose its split, and once, in its turn, to make it."""
    frontier = Frontier(builder.root, best_first=builder.settings.max_leaf_nodes is not None)
    for node in frontier:
        if node.choice is None:
            yield NodeOpened(node.id, node.depth, node.summary)
            stop = builder.stop_before_search(node)
            if not stop:
                searched = builder.search(node)  # score every candidate of every feature; take the lowest
                yield searched
                stop = builder.stop_after_search(node, searched)
            if not stop:
                frontier.push(node)
        else:
            stop = builder.stop_before_split(node)
            if not stop:
                split, left, right = builder.split(node, node.choice.rule)
                yield split
                frontier.push(left)
                frontier.push(right)
        if stop:
            yield LeafMade(node.id, stop, node.summary)


def fit(data: Dataset, settings: Settings | None = None, forced: Forced | None = None) -> Tree:
    """The finished tree."""
    builder = Builder(data, settings, forced)
    return Tree.from_events(builder, grow(builder))


def steps(data: Dataset, settings: Settings | None = None, forced: Forced | None = None) -> Iterator[Event]:
    """Every event, one candidate at a time, computed only as far as it is read."""
    for event in grow(Builder(data, settings, forced)):
        if isinstance(event, Searched):
            yield from unfold(event)
        else:
            yield event
