"""Score a node's candidate splits."""

from .given import score_rule
from .layout import Layout
from .node import Search, search_node
from .scan import Candidate, Problem, Scan
from .subsets import SubsetScan
from .surrogates import find_surrogates
from .thresholds import ThresholdScan

__all__ = [
    "Candidate",
    "Layout",
    "Problem",
    "Scan",
    "Search",
    "SubsetScan",
    "ThresholdScan",
    "find_surrogates",
    "score_rule",
    "search_node",
]
