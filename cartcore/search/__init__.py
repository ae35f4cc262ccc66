"""Score the candidate splits of many nodes at once."""

from .batch import Batch
from .given import score_rule
from .node import Search, Searches, score_candidates
from .problem import Candidate, Problem
from .scan import Scan
from .subsets import SubsetScan
from .surrogates import split_by
from .thresholds import ThresholdScan

__all__ = [
    "Batch",
    "Candidate",
    "Problem",
    "Scan",
    "Search",
    "Searches",
    "SubsetScan",
    "ThresholdScan",
    "score_candidates",
    "score_rule",
    "split_by",
]
