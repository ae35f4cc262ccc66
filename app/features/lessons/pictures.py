"""The panels that a step may ask for: those of the real player at its moment, and a few more."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from cartcore.dataset import Dataset
from cartcore.errors import CartError
from cartcore.evaluate import ClassMetrics, evaluate
from cartcore.events import CandidateScored, SplitChosen
from cartcore.features import Floats
from cartcore.text import counted, exact_text, number_text, percent_text
from cartcore.tree import Node

from ...display import theme
from ...display.figures.base import axis, figure, mark, plain, scatter
from ...display.figures.points import class_glyph, class_key, thinned
from ...display.figures.regions import RegionMap, is_mappable
from ...display.figures.tree import NodeLook, TreePicture
from ...display.markup import Child, Part, el
from ...display.panel import Panel, drawn_in
from ...display.words.vocabulary import Words
from . import depths, fits, measures
from .controls import without_controls
from .facts import Facts
from .moment import Moment

SHORT = "algorithm arithmetic branches impurity measured members ranking scorecard sizes".split()  # stand low
MOST_ROWS_LISTED = 100
MOST_DOTS = 20  # few enough to count in the leaves


def picture(name: str, moment: Moment) -> Panel:
    return _OWN[name](moment) if name in _OWN else _borrowed(name, moment)


def _borrowed(name: str, moment: Moment) -> Panel:
    panel = moment.story.frame(moment.step)["panels"][name]
    title = moment.story.labels.get(name, "")
    return {
        "draw": lambda room: {"title": title} | without_controls(drawn_in(panel, room), keep_options=True)
    }


def _table(moment: Moment) -> Panel:
    """Return the node's rows. While a split is in question, those that answer yes are shaded."""
    trace = moment.growth.trace
    data, rows, event = trace.data, trace.rows(moment.node), trace[moment.step]
    asked = event.rule if isinstance(event, CandidateScored | SplitChosen) else None
    yes = trace.problem.divide(asked, rows)[0].tolist() if asked else []
    frame = data.frame
    lines = [el("tr", *(el("th", name) for name in frame.columns))]
    for row in np.sort(rows)[:MOST_ROWS_LISTED].tolist():
        *cells, target = [
            exact_text(cell) if isinstance(cell, float) else str(cell) for cell in frame.iloc[row]
        ]
        token: list[Child] = [class_glyph(int(data.y[row]))] if data.classes else []
        tag = "tr.shaded" if row in yes else "tr"
        lines.append(el(tag, *(el("td", cell) for cell in cells), el("td", *token, el("b", target))))
    body = el("table.list.rows", el("tbody", *lines))
    title = (
        f"The first {MOST_ROWS_LISTED} of {len(rows):,} rows" if len(rows) > MOST_ROWS_LISTED else "The table"
    )
    return {"title": title, "aside": f"shaded: {asked}" if asked else "", "body": body}


def _finished(moment: Moment, scored: bool = True) -> Panel:
    """Return the whole tree. Below the root and before the end, the moment's own node is outlined."""
    tree, data = moment.tree, moment.growth.data
    picked = moment.node if moment.step < len(moment.story) - 1 else 0

    def targets(wanted: int) -> Floats:
        return data.y[next(rows for node, rows in tree.flow(data.columns, len(data)) if node.id == wanted)]

    def look(node: Node) -> NodeLook:
        seen = drawing.finished_look(node)
        if node.split and not scored:
            seen = NodeLook(node.split.rule, note=counted(node.summary.rows, "row"))
        return replace(seen, style="active") if picked and node.id == picked else seen

    drawing = TreePicture(tree, targets=targets)
    stage = drawing.stage(look, picked, dots=bool(data.classes) and len(data) <= MOST_DOTS)
    return stage.panel() | {"title": "The finished tree"}


def _level(moment: Moment) -> Panel:
    root, words = moment.tree.nodes[0].summary, Words(moment.tree)
    return {
        "title": "One prediction for all",
        "aside": f"{words.centre} {number_text(root.value)} · {words.measure} {number_text(root.impurity)}",
        "figure": Part(fits.level_fit(moment.growth.data, root.value)),
    }


def _steps(moment: Moment) -> Panel:
    """Before the end, the moment's own node is shaded."""
    regions = RegionMap(moment.growth.data, moment.tree)
    shaded = [mark("shade", regions.boxes[moment.node][:2])] if moment.step < len(moment.story) - 1 else []
    return {"title": "The tree's predictions", "figure": Part(fits.tree_fit(regions)), "marks": shaded}


def _line(moment: Moment) -> Panel:
    drawing = fits.line_fit(moment.growth.data, Facts(moment).line)
    return {"title": "One straight line", "figure": Part(drawing)}


def _training(moment: Moment) -> Panel:
    return _tested(moment, moment.growth.data) | {"title": "The training rows"}


def _held_out(moment: Moment) -> Panel:
    if moment.growth.held_out is None:
        raise CartError("This tree has no held-out rows.")
    return _tested(moment, moment.growth.held_out) | {"title": "The held-out rows"}


def _tested(moment: Moment, rows: Dataset) -> Panel:
    """Some rows on the tree's map, with a ring round each mistake. The axes suit the whole table."""
    if not is_mappable(rows):
        raise CartError("A map needs a table with one or two features, which are numbers.")
    tree = moment.tree
    regions = RegionMap(moment.growth.choices.dataset(), tree)
    up = rows.features[1] if regions.plot.up else None
    view = replace(regions.plot, data=rows, across=rows.features[0], up=up)
    regions.backdrop = drawn = thinned(rows, np.arange(len(rows)))
    leaves = np.array([not node.children for node in tree.nodes])
    drawing = regions.figure(~leaves, leaves, view=view)
    if up is None or not rows.classes:
        return {"figure": Part(drawing)}
    wrong = drawn[(tree.values[evaluate(tree, rows).leaves] != rows.y)[drawn]]
    ring = {"symbol": "circle-open", "size": 14, "color": theme.TEXT}
    x, y = view.x.place(view.across.values[wrong]), view.y.place(up.values[wrong])
    drawing["data"].append(scatter(x, y, "markers", marker=ring))
    key = el("span", class_key(rows, range(len(rows.classes))), el("span.key", el("i", "◯"), "wrong"))
    return {"figure": Part(drawing), "aside": key}


def _tally(moment: Moment) -> Panel:
    """Say how many rows have each value of the target."""
    counts, places = moment.tree.nodes[0].summary.counts, list(range(len(moment.tree.classes)))
    # More than two are the values of a count, which the lesson goes on to treat as a number.
    colours = [theme.class_colour(place) for place in places] if len(places) == 2 else theme.YES
    bars = {"type": "bar", "x": places, "y": counts, "marker": {"color": colours}, "hoverinfo": "skip"}
    bars |= {"text": [f"{count:,}" for count in counts], "textposition": "outside"}
    names = [plain(name) for name in moment.tree.classes]
    across = axis(-0.6, len(places) - 0.4, moment.tree.target, tickvals=places, ticktext=names)
    drawing = figure([bars], across, axis(0, 1.1 * max(counts), "Rows"), left=62)
    return {"title": "Rows with each value of the target", "figure": Part(drawing)}


def _scorecard(moment: Moment) -> Panel:
    """Return the tree beside a guess that asks nothing, on the training rows."""
    result = evaluate(moment.tree, moment.growth.data)
    headings = ["", "Accuracy", *(f"Recall: {name}" for name in moment.tree.classes), "Balanced accuracy"]
    lines = [el("tr", *(el("th", heading) for heading in headings))]
    for name, metrics in ((f"Always “{result.guess}”", result.baseline), ("This tree", result.model)):
        assert isinstance(metrics, ClassMetrics)
        shares = [metrics.accuracy, *metrics.recalls.tolist(), metrics.balanced_accuracy]
        lines.append(el("tr", el("td", name), *(el("td", el("b", percent_text(share))) for share in shares)))
    return {"title": "How good are the predictions?", "body": el("table.list.rows", el("tbody", *lines))}


_OWN: dict[str, Callable[[Moment], Panel]] = {
    "data": _table,
    "finished": _finished,
    "sorting": partial(_finished, scored=False),  # for a reader who has not met Gini yet
    "training": _training,
    "held_out": _held_out,
    "depths": depths.errors_by_depth,
    "all_depths": partial(depths.errors_by_depth, in_full=True),
    "measures": measures.curves,
    "measured": measures.scores,
    "gap": measures.under_the_curve,
    "features": partial(_borrowed, "ranking"),  # at full height
    "tally": _tally,
    "level": _level,
    "steps": _steps,
    "line": _line,
    "scorecard": _scorecard,
}
