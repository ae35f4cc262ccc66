"""Replay a fitted scikit-learn tree: our search at every node, and the model's choice.

Only the model's attributes and methods are used, so scikit-learn is not imported here.
"""

from .members import Which, member_note
from .model import Model
from .reasons import Difference, Reason
from .trace import Replay, replay
from .wrappers import unwrap

__all__ = [
    "Difference",
    "Model",
    "Reason",
    "Replay",
    "Which",
    "member_note",
    "replay",
    "unwrap",
]
