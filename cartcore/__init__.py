"""CART, one candidate split at a time. Start reading at `cartcore.grow`."""

from .catalog import load_example
from .dataset import Dataset
from .errors import CartError, DataError, LimitError, ReadError, RuleError, SettingsError
from .events import CandidateScored, Event, LeafMade, NodeOpened, NodeSplit, SplitChosen, Stop
from .grow import fit, steps
from .rules import Blank, Rule, Subset, Threshold
from .settings import Settings
from .trace import Trace
from .tree import Tree

__all__ = [
    "Blank",
    "CandidateScored",
    "CartError",
    "DataError",
    "Dataset",
    "Event",
    "LeafMade",
    "LimitError",
    "NodeOpened",
    "NodeSplit",
    "ReadError",
    "Rule",
    "RuleError",
    "Settings",
    "SettingsError",
    "SplitChosen",
    "Stop",
    "Subset",
    "Threshold",
    "Trace",
    "Tree",
    "fit",
    "load_example",
    "steps",
]
