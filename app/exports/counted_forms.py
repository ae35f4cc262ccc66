"""A worksheet's forms for a table that is too large to print. The rows are counted for the student."""

import numpy as np

from cartcore.criteria import Summary
from cartcore.rules import Rule
from cartcore.search import Search
from cartcore.text import counted, number_text
from cartcore.trace import Trace
from cartcore.tree import Node

from ..display.markup import Element, shortened
from ..display.words.vocabulary import Words
from .handout import LONGEST_RULE, row

MOST_NODES, MOST_CANDIDATES = 7, 6
DIGITS = 7  # enough to tell close scores apart


def searched_nodes(trace: Trace) -> list[tuple[Node, Search]]:
    """Return the nodes at which there is a choice to make, nearest the root first."""
    found = []
    for node in sorted(trace.tree.nodes, key=lambda node: node.depth):
        searched = trace.visits[node.id].searched
        if searched and searched.choice and not node.forced:
            found.append((node, searched.search))
    return found


def contents(words: Words, summary: Summary) -> str:
    """Return all that is needed to work out the impurity, or for regression the impurity itself."""
    rows = counted(summary.rows, "row")
    if not summary.counts:
        centre, impurity = number_text(summary.value), number_text(summary.impurity, DIGITS)
        return f"{rows}, {words.centre} {centre}, {words.short_measure} {impurity}"
    classes = zip(words.class_names(), summary.counts, strict=True)
    return ", ".join(f"{name}: {count:,}" for name, count in classes if count)


def candidate_lines(trace: Trace, node: Node, search: Search) -> list[Element]:
    words, problem, rows = Words(trace.tree), trace.problem, trace.rows(node.id)
    lines = []
    for rule in _few_candidates(search):
        yes, no = (contents(words, problem.summarise(side)) for side in problem.divide(rule, rows))
        lines.append(row(shortened(str(rule), LONGEST_RULE), yes, "", no, "", "", ""))
    return lines


def _few_candidates(search: Search) -> list[Rule]:
    """Return the leading features' best candidates, and others if those are few, in the search's order."""
    scans = {column: search.scan(column) for column in search.ranking(most=MOST_CANDIDATES)}
    places = {(column, scan.best() or 0) for column, scan in scans.items()}
    spare = (MOST_CANDIDATES - len(scans)) // len(scans)
    for column, scan in scans.items():
        allowed = np.flatnonzero(scan.allowed)
        spread = np.linspace(0, len(allowed) - 1, spare + 2)[1:-1].round().astype(int)
        places |= {(column, int(index)) for index in allowed[spread]}
    return [scans[column].rule(index) for column, index in sorted(places)]
