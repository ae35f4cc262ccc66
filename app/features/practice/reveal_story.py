"""A guess beside CART's choice."""

import numpy as np

from cartcore.homework import Question, Scored
from cartcore.rules import Threshold

from ...display.figures.base import label
from ...display.figures.regions import is_mappable
from ...display.markup import shortened
from ...display.panel import LOWER, Mark, Panel
from ...display.panels.search import SearchView
from ...player.story import Column, Slot
from . import sentences
from .guess_story import ACT
from .node import ChosenNode, SingleFrame
from .panels import button, buttons, standings
from .quiz import KnownTree, Quiz

COLUMNS = (
    Column(1.25, (Slot("tree", "The tree so far"), Slot("impurity", "Impurity before and after", LOWER))),
    Column(1.2, (Slot("rows", "The rows"), Slot("arithmetic", "The arithmetic of your split", LOWER))),
    Column(1.05, (Slot("curve", "The scores"), Slot("ranking", "Where it stands", 12), ACT)),
)


def reveal_story(quiz: Quiz, here: ChosenNode) -> SingleFrame:
    scored, finished = quiz.guesses[here.node.id], quiz.next_question(here.node.id) is None
    onward = button("That was the last node. Start again", "restart") if finished else None
    acts = [onward] if onward else [button("Start again", "restart"), button("Next node", "next", "primary")]
    shown: dict[str, Panel] = {
        **here.worked(scored),
        "tree": KnownTree(quiz, here.node.id).panel(),
        "rows": _both_cuts(here, scored),
        "curve": _curve(here, scored),
        "ranking": {"aside": "the leaders, and yours", "body": standings(here.leaders, scored)},
        "act": {"title": quiz.record, "body": buttons(*acts)},
    }
    return SingleFrame(
        COLUMNS, {"sentence": sentences.revealed(here.words, scored, here.stop), "panels": shown}
    )


def _both_cuts(here: ChosenNode, scored: Scored) -> Panel:
    """The guess, and CART's cut too if this picture has its axis."""
    view, best = here.rows_along(here.data.columns[scored.rule.feature]), here.leaders[0].candidate.rule
    marks = here.marks(view, scored.question)
    on_map = bool(here.data.classes) and is_mappable(here.data)
    if (
        isinstance(best, Threshold)
        and best != scored.rule
        and (on_map or best.feature == scored.rule.feature)
    ):
        cut = next(
            each for each in here.marks(view, Question(best)) if each["kind"].startswith("line dashed")
        )
        marks.append(_as_carts(cut, f"CART: {shortened(str(best), 24)}"))
    return view.panel | {"marks": marks}


def _as_carts(cut: Mark, text: str) -> Mark:
    """Its caption goes to the other end of the line, clear of the guess's."""
    body = cut["body"]
    assert isinstance(body, list)
    other_end = {"top": "bottom", "start": "end", "end": "start"}
    place = (other_end.get(word, word) for word in body[0].split(".")[2:])
    return cut | {"kind": "line best", "body": label(text, *place)}


def _curve(here: ChosenNode, scored: Scored) -> Panel:
    """The scores on the guessed feature, with a dot on the guess."""
    column = list(here.data.columns).index(scored.rule.feature)
    view, scan = SearchView(here.trace, here.search), here.search.scan(column)
    curve, panel = view.curve(column, scan)
    same = scored.same
    alike = np.flatnonzero(scan.scores == same.score).tolist() if same else []
    index = next((each for each in alike if scan[each] == same), None)
    *guides, dot = curve.marks(index or 0, len(scan), view.standings(len(here.data.features)).best, "best")
    yours: list[Mark] = [] if index is None else [dot | {"kind": "dot active"}]
    return panel | {"marks": guides + yours}
