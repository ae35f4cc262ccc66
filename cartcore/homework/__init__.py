"""Check a split worked by hand: read it, score it, and explain a number that differs."""

from .answers import Verdict, check_answer
from .measures import ByLevel, Measured, by_level, two_way
from .parsing import parse_split
from .question import Question
from .scoring import Scored, Side, score_split
from .slips import Slip
from .tools import Figure, ToolView, in_other_tools

__all__ = [
    "ByLevel",
    "Figure",
    "Measured",
    "Question",
    "Scored",
    "Side",
    "Slip",
    "ToolView",
    "Verdict",
    "by_level",
    "check_answer",
    "in_other_tools",
    "parse_split",
    "score_split",
    "two_way",
]
