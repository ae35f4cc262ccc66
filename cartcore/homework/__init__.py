"""Check a split worked by hand: read it, score it, and explain a number that differs."""

from .answers import Slip, Verdict, check_answer
from .parsing import parse_split
from .question import Question
from .scoring import Scored, Side, score_split
from .tools import Figure, ToolView, in_other_tools

__all__ = [
    "Figure",
    "Question",
    "Scored",
    "Side",
    "Slip",
    "ToolView",
    "Verdict",
    "check_answer",
    "in_other_tools",
    "parse_split",
    "score_split",
]
