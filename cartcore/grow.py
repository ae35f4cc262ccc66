"""CART. `grow` is the algorithm; `fit`, `steps` and `Trace` only listen to it."""

from collections.abc import Iterator

from .builder import Builder, Forced, Frontier, OpenNode, Searched
from .dataset import Dataset
from .events import Event, LeafMade, NodeOpened, NodeSplit
from .rules import Rule
from .settings import Settings
from .tree import Tree
from .unfold import unfold

Growing = Iterator[NodeOpened | Searched | NodeSplit | LeafMade]


def grow(builder: Builder, top: OpenNode | None = None) -> Growing:
    """Each node comes up twice: first to choose its split, and then, in its turn, to make it."""
    frontier = Frontier(top or builder.root, best_first=builder.best_first)
    for node, rule in frontier:
        if rule is None:
            yield from choose_split(builder, node, frontier)
        else:
            yield from make_split(builder, node, rule, frontier)


def choose_split(builder: Builder, node: OpenNode, frontier: Frontier) -> Growing:
    yield NodeOpened(node.id, node.depth, node.summary)
    if stop := builder.stop_before_search(node):
        yield LeafMade(node.id, stop, node.summary)
        return
    searched = builder.search(node)  # for each feature, for each candidate: score it; take the lowest
    yield searched
    if stop := builder.stop_after_search(searched):
        yield LeafMade(node.id, stop, node.summary)
        return
    frontier.add_to_split(node, searched)


def make_split(builder: Builder, node: OpenNode, rule: Rule, frontier: Frontier) -> Growing:
    if stop := builder.stop_before_split(node):
        yield LeafMade(node.id, stop, node.summary)
        return
    split, left, right = builder.split(node, rule)
    yield split
    frontier.add_to_search(left)
    frontier.add_to_search(right)


def fit(data: Dataset, settings: Settings | None = None, forced: Forced | None = None) -> Tree:
    """The finished tree."""
    builder = Builder(data, settings, forced)
    return Tree.from_events(builder, grow(builder)).ready_to_predict()


def steps(data: Dataset, settings: Settings | None = None, forced: Forced | None = None) -> Iterator[Event]:
    """Every event, one candidate at a time, computed only as far as it is read."""
    for event in grow(Builder(data, settings, forced)):
        if isinstance(event, Searched):
            yield from unfold(event)
        else:
            yield event
