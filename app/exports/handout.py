"""What the worked solution and the worksheet share. Nothing here tells what the search found."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from cartcore.dataset import Dataset
from cartcore.search import Candidate, Search
from cartcore.text import counted
from cartcore.trace import Trace

from ..display import theme
from ..display.markup import Child, Element, el, shortened
from ..display.words.cells import row_texts
from ..display.words.criteria import WORDING
from ..display.words.vocabulary import Words, capitalised
from .writer import html_page

MOST_ROWS, ROWS_IF_CUT, MOST_COLUMNS, LONGEST_CELL = 60, 20, 14, 40
MOST_CANDIDATES = 40  # at one node; past this, a table lists each feature's best
MOST_FEATURES = 20
LONGEST_RULE = 160


def handout(kind: str, title: str, credit: str, *body: Child) -> str:
    return printable(f"{title}: {kind.lower()}", heading(kind, title, credit), *body)


def printable(title: str, *body: Child) -> str:
    styles = f"body{{{theme.variables(False)}}}" + Path(__file__).with_name("handout.css").read_text("utf-8")
    return html_page(title, styles, *body)


def heading(kind: str, title: str, credit: str = "") -> Element:
    return el("header", el("p.kind", kind), el("h1", title), note(credit))


def note(text: str) -> Child:
    return el("p.muted", text) if text else ""


def table(kind: str, headings: Sequence[str], rows: Iterable[Element]) -> Element:
    head = el("tr", *(el("th", text, scope="col") for text in headings))
    return el(f"table.{kind}", el("thead", head), el("tbody", *rows))


def row(*cells: Child, tone: str = "") -> Element:
    return el(f"tr.{tone}" if tone else "tr", *(el("td", cell) for cell in cells))


def candidate_headings(words: Words) -> list[str]:
    short = capitalised(words.short_measure)
    return ["Candidate", "Yes side", short, "No side", short, capitalised(words.score), "Gain"]


def every_candidate(search: Search) -> list[Candidate]:
    """Return the node's candidates in the order in which they were tried."""
    scans = map(search.scan, np.flatnonzero(search.counts).tolist())
    return [scan[index] for scan in scans for index in range(len(scan))]


def is_printed_whole(data: Dataset) -> bool:
    return len(data) <= MOST_ROWS and len(data.features) < MOST_COLUMNS


def data_section(data: Dataset, beside: Child = "") -> Element:
    features = data.features[: MOST_COLUMNS - 1]
    rows = range(len(data) if len(data) <= MOST_ROWS else ROWS_IF_CUT)

    def cells(at: int) -> list[str]:
        *texts, target = row_texts(data, at)
        return [shortened(text, LONGEST_CELL) for text in (*texts[:MOST_COLUMNS], target)]

    cuts = []
    if len(rows) < len(data):
        cuts.append(f"the first {len(rows)} of the {len(data):,} rows")
    if len(features) < len(data.features):
        cuts.append(f"the first {len(features)} of the {len(data.features):,} features")
    cut_short = f"This table is cut to {' and '.join(cuts)}. The figures below count the rest too."
    names = ["Row", *(feature.name for feature in features), data.target]
    listed = table(
        "data.wide" if len(names) > 9 else "data",
        [shortened(name, LONGEST_CELL) for name in names],
        (row(*cells(at)) for at in rows),
    )
    size = f"{counted(len(data), 'row')} and {counted(len(data.features), 'feature')}"
    return el(
        "section",
        el("h2", "The data"),
        el("p", f"{size}. The tree is to predict ", el("b", data.target), "."),
        note(" ".join(data.notes[:5])),
        note(cut_short if cuts else ""),
        el("div.beside.whole", listed, beside) if beside else listed,
    )


def method_section(trace: Trace, *more: str) -> Element:
    settings, data = trace.settings, trace.data
    kinds = {feature.kind for feature in data.features}
    where = "halfway between neighbouring values"
    if settings.thresholds != "midpoint":
        where = "at each value but the largest"
    candidates = []
    if kinds != {"category"}:
        candidates.append(f"Try a threshold {where}; rows at or below it answer yes.")
    if "category" in kinds:
        candidates.append("Divide a category's levels into two groups.")
    best_first = f"Make the split that gains most first, and stop at {settings.max_leaf_nodes} leaves."
    points = [
        f"{WORDING[trace.tree.criterion].method} Its gain is the node's own figure minus that score.",
        " ".join(candidates),
        _blanks(trace),
        "Take the lowest score. A tie goes to the earlier column, and then to the earlier candidate.",
        f"A node is a leaf if {', or '.join(_stops(trace))}.",
        best_first if settings.max_leaf_nodes else "",
        *_given_splits(trace),
        *more,
    ]
    listed = (el("li", point) for point in points if point)
    return el("section.whole", el("h2", "The method"), el("ul", *listed))


def _blanks(trace: Trace) -> str:
    if not any(np.isnan(feature.values).any() for feature in trace.data.features):
        return ""
    if trace.problem.learns_blanks:
        return "Where a feature has blanks, try them on each side, and also against all the other rows."
    scaled = ", and multiply it by their share of the node's rows" if trace.data.classes else ""
    return (
        f"Where a feature has blanks, work out the gain on the rows that have a value{scaled}. "
        "The score is the node's own figure minus that. Surrogate splits then place the blanks."
    )


def _stops(trace: Trace) -> list[str]:
    settings, problem = trace.settings, trace.problem
    stops = {
        f"its rows all have the same {'class' if trace.data.classes else 'target'}": True,
        "no split gains": settings.require_gain,
        "no feature tells its rows apart": not settings.require_gain,
        f"it is at depth {settings.max_depth} (the root is at 0)": settings.max_depth is not None,
        f"it has fewer than {problem.min_split:,} rows": problem.min_split > 2,
        f"no split leaves {problem.min_leaf:,} rows on each side (any other is barred)": problem.min_leaf > 1,
        f"the gain per row of the whole table is below {settings.min_impurity_decrease:g}": bool(
            settings.min_impurity_decrease
        ),
    }
    return [stop for stop, applies in stops.items() if applies]


def place(path: str) -> str:
    """Return a node, named without the questions that lead to it."""
    answers = ", ".join("yes" if answer == "y" else "no" for answer in path)
    return f"the node reached by answering {answers}" if path else "the root"


def _given_splits(trace: Trace) -> list[str]:
    return [
        f"Given: split {place(path)} on {shortened(str(rule), LONGEST_RULE)}."
        if rule
        else f"Given: {place(path)} is a leaf."
        for path, rule in trace.forced.items()
    ]
