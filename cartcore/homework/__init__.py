"""Deal exercises, and check a split worked by hand: read it, score it, and explain a number that differs."""

from .answers import Verdict, check_answer
from .dealer import Exercise, ExerciseRecipe, deal_exercise, deal_set
from .measures import ByLevel, Measured, by_level, two_way
from .parsing import parse_split
from .scoring import Scored, Side, score_split
from .slips import Slip
from .tools import Figure, ToolView, in_other_tools
from .worded_rule import WordedRule

__all__ = [
    "ByLevel",
    "Exercise",
    "ExerciseRecipe",
    "Figure",
    "Measured",
    "Scored",
    "Side",
    "Slip",
    "ToolView",
    "Verdict",
    "WordedRule",
    "by_level",
    "check_answer",
    "deal_exercise",
    "deal_set",
    "in_other_tools",
    "parse_split",
    "score_split",
    "two_way",
]
