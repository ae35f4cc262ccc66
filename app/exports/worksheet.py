"""The worked solution with blanks to fill in.

A later node's rows, candidates and very existence would give away the splits above it. So only the root is
filled in at all, the other nodes' forms are alike, and their number is rounded up.
"""

from collections.abc import Sequence

import numpy as np

from cartcore.rules import Rule
from cartcore.text import counted
from cartcore.trace import Trace
from cartcore.tree import Tree

from ..display.markup import Child, Element, el, shortened
from ..display.words.vocabulary import Words, capitalised
from .handout import (
    LONGEST_RULE,
    MOST_CANDIDATES,
    MOST_FEATURES,
    candidate_headings,
    data_section,
    handout,
    method_section,
    note,
    row,
    table,
)

FORMS_AT_A_TIME, MOST_FORMS = 2, 16
LEAVES_AT_A_TIME, MOST_LEAVES = 8, 32
_SPARE, _SHORT = "You may not need them all.", "Go on to another sheet when they run out."


def worksheet_html(
    trace: Trace,
    tree: Tree,
    title: str,
    credit: str = "",
    risk: str = "impurity",
    statements: Sequence[str] = (),
) -> str:
    """The student grows the whole tree, and then prunes it by `risk` if `tree` is smaller than that."""
    pruning = (
        f"Last, prune by weakest links, with {risk} as the risk, to {counted(len(tree.leaves), 'leaf')}."
    )
    words, searched = Words(trace.tree), sum(bool(visit.searched) for visit in trace.visits.values())
    forms = min(_with_spares(searched - 1, FORMS_AT_A_TIME), MOST_FORMS)
    caption, candidates = _root_candidates(trace)
    later = [""] * len(candidates) if _listed_in_full(trace) else candidates
    advice = "Use one form for each other node that has to be searched, yes side first. "
    advice += _SPARE if forms >= searched - 1 else _SHORT
    root = _form(words, ["The root"], el("p.leading", caption), candidates)
    node = _form(words, ["The node where ", _blank(26)], "", later)
    return handout(
        "Worksheet",
        title,
        credit,
        el("p", "Name ", _blank(22), " Date ", _blank(9)),
        data_section(trace.data),
        method_section(trace, *statements, pruning * (len(tree.nodes) < len(trace.tree.nodes))),
        root,
        el("p.muted.leading.apart", advice),
        *[node] * forms,
        el("section.whole", el("h2", "The tree"), el("p", "Draw it, with yes to the left."), el("div.room")),
        _leaves(len(trace.tree.leaves)),
    )


def _with_spares(needed: int, at_a_time: int) -> int:
    return max(-(-needed // at_a_time), 1) * at_a_time


def _listed_in_full(trace: Trace) -> bool:
    searched = trace.visits[0].searched
    return searched is not None and 0 < searched.search.counts.sum() <= MOST_CANDIDATES


def _root_candidates(trace: Trace) -> tuple[str, list[str]]:
    """What to say of the root's table, and its first column. A feature's best is for the student to find."""
    searched, features = trace.visits[0].searched, trace.data.features
    if searched and _listed_in_full(trace):
        scans = map(searched.search.scan, np.flatnonzero(searched.search.counts).tolist())
        rules: list[Rule] = [scan.rule(index) for scan in scans for index in range(len(scan))]
        return f"Score its {counted(len(rules), 'candidate')}:", [str(rule) for rule in rules]
    if len(features) > MOST_FEATURES:
        caption = (
            f"This table is cut short: fill in the best candidates of the {MOST_FEATURES} best features."
        )
        return caption, [""] * MOST_FEATURES
    caption = "This table is cut to one line for each feature: find its best candidate, and fill that in."
    return caption, [feature.name for feature in features]


def _form(words: Words, heading: list[Child], caption: Child, candidates: list[str]) -> Element:
    headings = candidate_headings(words)
    lines = (row(shortened(text, LONGEST_RULE), *[""] * (len(headings) - 1)) for text in candidates)
    contents = "their classes" if words.tree.classes else f"their {words.centre}"
    return el(
        "section",
        el(
            "div.whole.leading",
            el("h2", *heading),
            _lines(f"Rows, and {contents}", capitalised(words.measure)),
        ),
        caption,
        table("candidates.empty", headings, lines),
        el(
            "div.whole",
            _lines("Best candidate", "Its arithmetic", "", "Split or leaf, and why"),
        ),
    )


def _leaves(needed: int) -> Element:
    lines = min(_with_spares(needed, LEAVES_AT_A_TIME), MOST_LEAVES)
    return el(
        "section.whole",
        el("h2", "The leaves"),
        note(f"Use one line for each leaf. {_SPARE if lines >= needed else _SHORT}"),
        table("leaves.empty", ["Conditions", "Rows", "Predicts", "Why a leaf"], [row(*[""] * 4)] * lines),
    )


def _lines(*labels: str) -> Element:
    return el("div.lines", *(item for label in labels for item in (el("span", label), el("span"))))


def _blank(width: float) -> Element:
    return el("span.blank", style=f"width:{width}em")
