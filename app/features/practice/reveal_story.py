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
from .node import Spot, Still
from .panels import button, buttons, standings
from .quiz import KnownTree, Quiz

COLUMNS = (
    Column(1.25, (Slot("tree", "The tree so far"), Slot("impurity", "Impurity before and after", LOWER))),
    Column(1.2, (Slot("rows", "The rows"), Slot("arithmetic", "The arithmetic of your split", LOWER))),
    Column(1.05, (Slot("curve", "The scores"), Slot("ranking", "Where it stands", 12), ACT)),
)


def reveal_story(quiz: Quiz, spot: Spot) -> Still:
    scored, finished = quiz.guesses[spot.node.id], quiz.next_question(spot.node.id) is None
    onward = button("That was the last node. Start again", "restart") if finished else None
    acts = [onward] if onward else [button("Start again", "restart"), button("Next node", "next", "primary")]
    shown: dict[str, Panel] = {
        **spot.worked(scored),
        "tree": KnownTree(quiz, spot.node.id).panel(),
        "rows": _both_cuts(spot, scored),
        "curve": _curve(spot, scored),
        "ranking": {"aside": "the leaders, and yours", "body": standings(spot.leaders, scored)},
        "act": {"title": quiz.record, "body": buttons(*acts)},
    }
    return Still(COLUMNS, {"sentence": sentences.revealed(spot.words, scored, spot.stop), "panels": shown})


def _both_cuts(spot: Spot, scored: Scored) -> Panel:
    """The guess, and CART's cut too if this picture has its axis."""
    view, best = spot.rows_along(spot.data.columns[scored.rule.feature]), spot.leaders[0].candidate.rule
    marks = spot.marks(view, scored.question)
    on_map = bool(spot.data.classes) and is_mappable(spot.data)
    if (
        isinstance(best, Threshold)
        and best != scored.rule
        and (on_map or best.feature == scored.rule.feature)
    ):
        cut = next(
            each for each in spot.marks(view, Question(best)) if each["kind"].startswith("line dashed")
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


def _curve(spot: Spot, scored: Scored) -> Panel:
    """The scores on the guessed feature, with a dot on the guess."""
    column = list(spot.data.columns).index(scored.rule.feature)
    view, scan = SearchView(spot.trace, spot.search), spot.search.scan(column)
    curve, panel = view.curve(column, scan)
    same = scored.same
    alike = np.flatnonzero(scan.scores == same.score).tolist() if same else []
    index = next((each for each in alike if scan[each] == same), None)
    *guides, dot = curve.marks(index or 0, len(scan), view.standings(len(spot.data.features)).best, "best")
    yours: list[Mark] = [] if index is None else [dot | {"kind": "dot active"}]
    return panel | {"marks": guides + yours}
