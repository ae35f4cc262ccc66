"""CART, one candidate split at a time. Start reading at `cartcore.grow`."""

from .boosting import boost
from .catalog import load_example
from .dataset import Dataset
from .errors import CartError, DataError, LimitError, ReadError, RuleError, SettingsError
from .evaluate import evaluate
from .events import CandidateScored, Event, LeafMade, NodeOpened, NodeSplit, SplitChosen, Stop
from .forest import grow_forest, importance
from .groups import Groups, groups
from .grow import fit, steps
from .homework import score_split
from .new_rows import predict_file
from .prune import prune, pruning_path
from .reading import ReadOptions, Table, read_table
from .replay import replay
from .rules import Blank, Rule, Subset, Threshold
from .sampling import hold_out
from .settings import Settings
from .trace import Trace
from .tree import Tree
from .validate import cross_validate, fit_and_validate
from .walk import walk

__all__ = [
    "Blank",
    "CandidateScored",
    "CartError",
    "DataError",
    "Dataset",
    "Event",
    "Groups",
    "LeafMade",
    "LimitError",
    "NodeOpened",
    "NodeSplit",
    "ReadError",
    "ReadOptions",
    "Rule",
    "RuleError",
    "Settings",
    "SettingsError",
    "SplitChosen",
    "Stop",
    "Subset",
    "Table",
    "Threshold",
    "Trace",
    "Tree",
    "boost",
    "cross_validate",
    "evaluate",
    "fit",
    "fit_and_validate",
    "groups",
    "grow_forest",
    "hold_out",
    "importance",
    "load_example",
    "predict_file",
    "prune",
    "pruning_path",
    "read_table",
    "replay",
    "score_split",
    "steps",
    "walk",
]
