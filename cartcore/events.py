"""What happens while a tree grows. Every event names its node, and the root is node 0."""

from enum import StrEnum

from .criteria import Summary
from .features import Ints
from .record import Record
from .rules import Rule, Split
from .search import Candidate


class Stop(StrEnum):
    """Why a node is a leaf. A stop that a setting causes bears that setting's name."""

    PURE = "pure"
    IDENTICAL_ROWS = "identical_rows"
    NO_GAIN = "no_gain"
    MAX_DEPTH = "max_depth"
    MAX_LEAF_NODES = "max_leaf_nodes"
    MIN_SAMPLES_SPLIT = "min_samples_split"
    MIN_SAMPLES_LEAF = "min_samples_leaf"
    MIN_IMPURITY_DECREASE = "min_impurity_decrease"
    FORCED = "forced"
    PRUNED = "pruned"
    MODEL = "model"  # a replayed model stops here, and `Replay.differences` says why


class NodeOpened(Record, frozen=True):
    node: int
    depth: int
    summary: Summary


class CandidateScored(Candidate, frozen=True):
    node: int


class SplitChosen(Record, frozen=True):
    """This is the search's result. The node may still become a leaf, or wait for its turn to be split."""

    node: int
    rule: Rule
    score: float
    gain: float
    runners_up: tuple[Candidate, ...]  # the best of each other feature, best first
    ties: tuple[Candidate, ...]  # the first few other candidates with the same score
    tie_count: int
    forced: bool
    better: Candidate | None = None  # CART's own choice, if it beats a forced split


class NodeSplit(Record, frozen=True):
    node: int
    split: Split
    left: int
    right: int
    sides: tuple[Summary, Summary]
    forced: bool

    @property
    def rule(self) -> Rule:
        return self.split.rule


class LeafMade(Record, frozen=True):
    node: int
    reason: Stop
    summary: Summary


Event = NodeOpened | CandidateScored | SplitChosen | NodeSplit | LeafMade


class BatchEvent(Record, frozen=True, eq=False):
    """`grow` tells of many nodes at once. `steps` and `Trace` turn that into the single events above."""

    nodes: Ints


class NodesOpened(BatchEvent, frozen=True): ...


class NodesSplit(BatchEvent, frozen=True): ...


class LeavesMade(BatchEvent, frozen=True): ...
