"""A guess beside CART's choice."""

import numpy as np

from cartcore.homework import Scored
from cartcore.rules import Threshold

from ...display.figures.points import PointPlot
from ...display.figures.scales import Scale
from ...display.markup import Part, el
from ...display.panel import Panel
from ...display.panels.rows import RowsView
from ...display.panels.search import SearchView
from ...player.story import Column, Slot
from . import sentences
from .node import ChosenNode, SingleFrame
from .panels import button, buttons, standings
from .quiz import KnownTree, Quiz

COLUMNS = (
    Column(1.2, (Slot("tree", "The tree so far"),)),
    Column(1.25, (Slot("rows", "The rows"),)),
    Column(1.05, (Slot("act", "Your record", 5.2), Slot("ranking", "Where it stands"))),
)


def reveal_story(quiz: Quiz, here: ChosenNode) -> SingleFrame:
    scored, finished = quiz.guesses[here.node.id], quiz.next_question(here.node.id) is None
    acts = [button("Start again", "restart"), button("Next node", "next", "primary")]
    if finished:
        acts = [button("That was the last node. Start again", "restart")]
    compared = here.before_and_after(scored)
    shown: dict[str, Panel] = {
        "tree": KnownTree(quiz, here.node.id).stage().panel(),
        "rows": _both_cuts(here, scored),
        "ranking": {"body": el("div.working", compared, standings(here.leaders, scored))},
        "act": {"title": quiz.record, "body": buttons(*acts)},
    }
    return SingleFrame(
        COLUMNS, {"sentence": sentences.revealed(here.words, scored, here.stop), "panels": shown}
    )


def _both_cuts(here: ChosenNode, scored: Scored) -> Panel:
    """Show the guess over its feature's scores, and CART's cut too if this picture has its axis."""
    feature, best = here.data.columns[scored.rule.feature], here.leaders[0].candidate.rule
    view = here.rows_along(feature)
    plot, marks = view.picture, here.marks(view, scored.question)
    if not isinstance(plot, PointPlot):
        return view.panel | {"marks": marks, "below": _curve(here, scored, view, None)}
    on_axes = best.feature in (plot.across.name, plot.up and plot.up.name)
    if isinstance(best, Threshold) and best != scored.rule and on_axes:
        # First, so that its line does not strike out the label of the guess.
        marks = plot.cut_marks(best, view.box or plot.whole, "best", rival="CART") + marks
    if plot.across is not feature:
        return view.panel | {"marks": marks, "below": _curve(here, scored, view, None)}
    return view.panel | {
        "figure": view.over_curve,
        "marks": marks,
        "below": _curve(here, scored, view, plot.x),
    }


def _curve(here: ChosenNode, scored: Scored, rows: RowsView, along: Scale | None) -> Panel:
    """Plot the scores on the guessed feature, with a dot on the guess."""
    view = SearchView(here.trace, here.search)
    curve, same = view.curve(list(here.data.columns).index(scored.rule.feature), along), scored.same
    alike = np.flatnonzero(curve.scan.scores == same.score).tolist() if same else []
    index = next((each for each in alike if curve.scan[each] == same), None)
    marks = curve.guides(len(curve.scan), view.standings().best, final=True)
    if index is not None:
        marks += curve.cursor(index, "active")
    return {"figure": Part(curve.figure(rows.figure["layout"]["margin"]["l"])), "marks": marks}
