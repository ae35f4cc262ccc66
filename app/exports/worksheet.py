"""The worked solution with blanks to fill in.

A later node's rows, candidates and very existence would give away the splits above it. So only the root is
filled in at all, the other nodes' forms are alike, and their number is rounded up.
A table that is too large to print gets forms with the counts filled in, since it could not be done otherwise.
"""

import math
from collections.abc import Sequence

from cartcore.text import counted
from cartcore.trace import Trace
from cartcore.tree import Tree

from ..display.figures.points import class_key
from ..display.markup import Child, Element, el, shortened
from ..display.words.vocabulary import Words, capitalised
from .counted_forms import MOST_NODES, candidate_lines, contents, searched_nodes
from .handout import (
    LONGEST_RULE,
    MOST_CANDIDATES,
    candidate_headings,
    data_section,
    every_candidate,
    handout,
    is_printed_whole,
    method_section,
    note,
    place,
    row,
    table,
)
from .partition import fits_a_grid, partition_grid

FORMS_AT_A_TIME, MOST_FORMS = 2, 16
LEAVES_AT_A_TIME, MOST_LEAVES = 8, 32
FORMS_ON_A_PAGE = 2
GRID_SIZE = 300  # in pixels
_CLOSING = ("Best candidate", "Its arithmetic", "", "Split or leaf, and why")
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
    is_counted = not is_printed_whole(trace.data)
    is_partial = is_counted and len(searched_nodes(trace)) > MOST_NODES
    tasks = list(statements)
    if len(tree.nodes) < len(trace.tree.nodes) and not is_partial:
        size = counted(len(tree.leaves), "leaf")
        tasks.append(f"Last, prune by weakest links, with {risk} as the risk, to {size}.")
    drawing = "Draw the part that you have worked" if is_partial else "Draw it"
    return handout(
        "Worksheet",
        title,
        credit,
        *_opening(trace, *tasks),
        *(_counted_forms(trace) if is_counted else _blank_forms(trace)),
        _room_for_tree(f"{drawing}, with yes to the left."),
        "" if is_partial else _leaves(len(trace.tree.leaves)),
    )


def exercise_pages(trace: Trace, student: str) -> list[Element]:
    """Lay out a dealt exercise on an even number of pages, so that no two students share a sheet of paper.

    It needs no spare forms, since all of a set have the same number of splits.
    """
    splits = len(trace.tree.leaves) - 1
    root, node = _root_and_later_form(trace, ["Best candidate"])
    task = f"Your tree will have {splits} splits. Give exact figures, or round them to three decimal places."
    tree = _room_for_tree("Draw it, with yes to the left. At each leaf, write its rows and its prediction.")
    forms = [node] * (splits - 1)
    later = [[*forms, tree]] if len(forms) <= FORMS_ON_A_PAGE else [forms[:-1], forms[-1:], [tree]]
    return [
        *_opening(trace, task),
        root,
        *(
            el("div.page", el("p", el("b.kind", f"{student}, page {number}"), "Name ", _blank(20)), *page)
            for number, page in enumerate(later, start=2)
        ),
    ]


def _opening(trace: Trace, *tasks: str) -> list[Element]:
    return [
        el("p", "Name ", _blank(22), " Date ", _blank(9)),
        data_section(trace.data, _grid(trace) if fits_a_grid(trace.data) else ""),
        method_section(trace, *tasks),
    ]


def _grid(trace: Trace) -> Element:
    data = trace.data
    key: Child = f"Each number is a row's {shortened(data.target, 30)}."
    if data.classes:
        key = class_key(data, range(len(data.classes)))
    caption = el("figcaption", "Draw each split here as a line. ", key)
    return el("figure", partition_grid(data, trace.tree, GRID_SIZE), caption)


def _room_for_tree(task: str) -> Element:
    return el("section.whole", el("h2", "The tree"), el("p", task), el("div.room"))


def _blank_forms(trace: Trace) -> list[Element]:
    searched = sum(bool(visit.searched) for visit in trace.visits.values())
    forms = min(_with_spares(searched - 1, FORMS_AT_A_TIME), MOST_FORMS)
    advice = "Use one form for each other node that has to be searched, yes side first. "
    advice += _SPARE if forms >= searched - 1 else _SHORT
    root, node = _root_and_later_form(trace)
    return [root, el("p.muted.leading.apart", advice), *[node] * forms]


def _root_and_later_form(trace: Trace, closing: Sequence[str] = _CLOSING) -> tuple[Element, Element]:
    words, (caption, candidates) = Words(trace.tree), _root_candidates(trace)
    later = [""] * len(candidates) if _listed_in_full(trace) else candidates
    return (
        _form(words, ["The root"], el("p.leading", caption), _empty_lines(words, candidates), closing),
        _form(words, ["The node where ", _blank(26)], "", _empty_lines(words, later), closing),
    )


def _counted_forms(trace: Trace) -> list[Element]:
    words, nodes = Words(trace.tree), searched_nodes(trace)
    if not nodes:
        return [el("p.apart", f"The root holds {contents(words, trace.tree.nodes[0].summary)}.")]
    advice = "The table is too large to count by hand. So each form gives a few candidates, CART's choice "
    advice += "among them, and what each side holds."
    if len(nodes) > MOST_NODES:
        advice += f" Work only these {MOST_NODES} nodes, which are nearest the root."
    forms = [
        _form(
            words,
            [capitalised(place(trace.tree.path_code(node.id)))],
            el("p.leading", "Score these candidates:"),
            candidate_lines(trace, node, search),
            given=contents(words, node.summary),
        )
        for node, search in nodes[:MOST_NODES]
    ]
    return [el("p.leading.apart", advice), *forms]


def _with_spares(needed: int, at_a_time: int) -> int:
    return max(math.ceil(needed / at_a_time), 1) * at_a_time


def _listed_in_full(trace: Trace) -> bool:
    searched = trace.visits[0].searched
    return searched is not None and 0 < searched.search.counts.sum() <= MOST_CANDIDATES


def _root_candidates(trace: Trace) -> tuple[str, list[str]]:
    """Return the words on the root's table, and its first column. The student finds a feature's best."""
    searched, features = trace.visits[0].searched, trace.data.features
    if searched and _listed_in_full(trace):
        rules = [str(candidate.rule) for candidate in every_candidate(searched.search)]
        return f"Score its {counted(len(rules), 'candidate')}:", rules
    caption = "This table is cut to one line for each feature: find its best candidate, and fill that in."
    return caption, [feature.name for feature in features]


def _empty_lines(words: Words, candidates: list[str]) -> list[Element]:
    blanks = [""] * (len(candidate_headings(words)) - 1)
    return [row(shortened(text, LONGEST_RULE), *blanks) for text in candidates]


def _form(
    words: Words,
    heading: list[Child],
    caption: Child,
    lines: list[Element],
    closing: Sequence[str] = _CLOSING,
    given: str = "",
) -> Element:
    """`given` says what the node holds. Without it, that is for the student to count."""
    labels = [capitalised(words.measure)]
    if not given:
        labels.insert(
            0, "Rows, and their classes" if words.tree.classes else f"Rows, and their {words.centre}"
        )
    return el(
        "section",
        el(
            "div.whole.leading",
            el("h2", *heading),
            el("p", f"It holds {given}.") if given else "",
            _lines(*labels),
        ),
        caption,
        table("candidates.empty.counted" if given else "candidates.empty", candidate_headings(words), lines),
        el("div.whole", _lines(*closing)),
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
