"""Replay a fitted scikit-learn tree: our search at every node, and the model's choice.

Only the model's attributes are read, so scikit-learn is not imported here.
"""

from .model import read_model
from .reasons import Difference, Reason
from .trace import Replay, replay

__all__ = ["Difference", "Reason", "Replay", "read_model", "replay"]
