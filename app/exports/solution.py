"""A worked solution to print: the data, each node's candidates, arithmetic and choice, then the tree."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from cartcore.criteria import Summary
from cartcore.events import LeafMade, NodeSplit, SplitChosen, Stop
from cartcore.features import Ints
from cartcore.prune import pruning_path
from cartcore.search import Candidate, Search
from cartcore.text import counted, number_text
from cartcore.trace import Trace
from cartcore.tree import Node, Tree

from ..display.figures.tree import BOXES, NodeLook, TreePicture
from ..display.markup import Child, Element, el, shortened
from ..display.panel import Room
from ..display.panels import prose
from ..display.words import arithmetic
from ..display.words.sentences import Narrator
from ..display.words.vocabulary import MOST_CLASSES_LISTED, capitalised, path_texts, stop_label
from .handout import (
    LONGEST_RULE,
    MOST_CANDIDATES,
    MOST_FEATURES,
    MOST_ROWS,
    candidate_headings,
    data_section,
    every_candidate,
    handout,
    method_section,
    note,
    row,
    table,
)
from .svg import as_image
from .weakest_links import WeakestLinks

MOST_NODES, MOST_LEAVES, MOST_CONDITIONS = 31, 32, 8
LONG_FIGURE = 1e6  # from here on, a table needs smaller type
# In pixels: the largest drawing that can still be read on an upright page.
UPRIGHT_WIDTH, UPRIGHT_HEIGHT, LEVEL_HEIGHT, MOST_DEPTH = 880, 1000, 125, 7


def solution_html(
    trace: Trace, tree: Tree, title: str, credit: str = "", pruning: str = "", risk: str = "impurity"
) -> str:
    """`tree` is the trace's own, or one pruned from it by `risk`, as the sentence `pruning` says."""
    is_pruned = len(tree.nodes) < len(trace.tree.nodes)
    # Pruning starts from the whole tree, so all of that is worked unless it is too large.
    works_all = len(trace.tree.nodes) <= MOST_NODES
    worked = _Solution(trace, trace.tree if works_all else tree)
    sections = [data_section(trace.data), method_section(trace, pruning), *worked.nodes()]
    if is_pruned:
        if works_all:
            sections.append(worked.picture("The tree as grown", ""))
        path = pruning_path(trace.tree, risk)
        for position in np.flatnonzero(path.leaves == len(tree.leaves)).tolist():
            sections += WeakestLinks(path[position], worked.grown_numbers).sections()
    final = _Solution(trace, tree, worked.grown_numbers)
    drawn = final.picture("The pruned tree" if is_pruned else "The tree", pruning)
    return handout("Worked solution", title, credit, *sections, drawn, final.leaves())


class _Solution:
    """Nodes are numbered from 1 in the order in which they were opened, unless `grown_numbers` is given."""

    def __init__(self, trace: Trace, tree: Tree, grown_numbers: dict[int, int] | None = None) -> None:
        self.trace, self.tree, self.narrator = trace, tree, Narrator(trace)
        self.words = self.narrator.words
        self.grown = {0: 0}  # each node's id in the trace, since pruning renumbers them
        for node in tree.nodes:
            twins = trace.tree.nodes[self.grown[node.id]].children
            self.grown.update(zip(node.children, twins, strict=False))
        self.order = sorted(tree.nodes, key=lambda node: trace.visits[self.grown[node.id]].opened)
        in_order = {self.grown[node.id]: number for number, node in enumerate(self.order, start=1)}
        self.grown_numbers = grown_numbers or in_order  # by the id in the trace
        self.numbers = {node: self.grown_numbers[twin] for node, twin in self.grown.items()}

    def nodes(self) -> Iterator[Child]:
        worked = sorted(self.order, key=lambda node: node.depth)[:MOST_NODES]
        if len(worked) < len(self.order):
            yield note(f"Only the {len(worked)} nodes nearest the root are worked, of {len(self.order):,}.")
        for node in sorted(worked, key=lambda node: self.numbers[node.id]):
            yield el("section", *self._node(node))

    def _node(self, node: Node) -> Iterator[Child]:
        grown, words = self.grown[node.id], self.words
        visit, rows = self.trace.visits[grown], self.trace.rows(grown)
        own = arithmetic.node_lines(
            self.trace.problem, rows, node.summary, words.centre, capitalised(words.short_measure)
        )
        opening = [
            el("h2", el("span.active", f"Node {self.numbers[node.id]}"), " ", self._place(node)),
            el("p", f"{words.contents(node.summary)}.", self._row_numbers(rows) if node.id else ""),
            "" if node.summary.pure else arithmetic.sums(own),
        ]
        searched = visit.searched if node.stop != Stop.PRUNED else None
        if not searched or not searched.search.counts.any():
            yield el("div.whole", *opening, self._outcome(node, None))
            return
        yield el("div.whole.leading", *opening)
        yield from self._candidates(searched.search, searched.choice, rows)
        yield el(
            "div.whole", *self._choice(node, searched.choice, rows), self._outcome(node, searched.choice)
        )

    def _place(self, node: Node) -> str:
        path = [shortened(text, LONGEST_RULE) for text in path_texts(self.tree, node.id, MOST_CONDITIONS)]
        path = [f"({text})" if text.endswith(" or blank") and node.depth > 1 else text for text in path]
        return " and ".join(["…", *path] if node.depth > len(path) else path) or "the root"

    def _row_numbers(self, rows: Ints) -> Child:
        if len(self.trace.data) > MOST_ROWS:
            return ""
        listed = ", ".join(map(str, np.sort(self.trace.data.source_rows[rows] + 1).tolist()))
        return el("span.muted", f" {'Rows' if len(rows) > 1 else 'Row'} {listed}.")

    def _candidates(self, search: Search, choice: Candidate | None, rows: Ints) -> Iterator[Child]:
        total, columns = int(search.counts.sum()), np.flatnonzero(search.counts).tolist()
        if total <= MOST_CANDIDATES:
            listed = every_candidate(search)
            caption = f"Its {counted(total, 'candidate')}, in the order tried:"
        else:
            best = sorted(search.ranking(most=MOST_FEATURES))
            listed = [search.best_of(column) for column in best]
            which = (
                "each feature's best" if len(best) == len(columns) else f"the best of {len(best)} features"
            )
            caption = f"Its {total:,} candidates are too many to list, so this table is cut to {which}:"
        yield el("p.leading", caption if listed else f"All its {total:,} candidates are barred.")
        if listed:
            lines = (self._candidate(each, choice, rows) for each in listed)
            kind = "candidates.wide" if search.summary.impurity >= LONG_FIGURE else "candidates"
            yield table(kind, candidate_headings(self.words), lines)

    def _candidate(self, candidate: Candidate, choice: Candidate | None, rows: Ints) -> Element:
        chosen = choice is not None and candidate.rule == choice.rule
        sides = self.trace.sides(candidate.rule, rows)
        name, tone = shortened(str(candidate.rule), LONGEST_RULE), ""
        if not candidate.allowed:
            name, tone = f"{name} (barred)", "muted"
        if chosen:
            name, tone = f"★ {name}", "chosen"
        return row(
            name,
            *(text for side in sides for text in (self._side(side), number_text(side.impurity))),
            number_text(candidate.score),
            number_text(candidate.gain),
            tone=tone,
        )

    def _side(self, side: Summary) -> str:
        if len(self.tree.classes) > MOST_CLASSES_LISTED:
            return counted(side.rows, "row")
        if self.tree.classes:
            return self.words.tally(side)
        parts = counted(side.rows, "row"), self.words.tally(side)
        return ", ".join(part.replace(" ", "\N{NO-BREAK SPACE}") for part in parts)

    def _choice(self, node: Node, choice: Candidate | None, rows: Ints) -> Iterator[Child]:
        step = self.trace.visits[self.grown[node.id]].chosen
        if choice is None or step is None:
            return
        event = self.trace[step]
        assert isinstance(event, SplitChosen)
        lines, _ = arithmetic.split_lines(self.trace.problem, choice.rule, rows, node.summary, choice.score)
        yield el("p", self.narrator.chosen(event))
        yield arithmetic.sums(lines)

    def _outcome(self, node: Node, choice: Candidate | None) -> Element:
        if node.stop:
            leaf = LeafMade(node.id, node.stop, node.summary)
            return el("p.outcome", self.narrator.leaf(leaf))
        grown = self.grown[node.id]
        event = self.trace[self.trace.visits[grown].closed]
        assert isinstance(event, NodeSplit)
        assert choice is not None
        yes, no = (self.numbers[child] for child in node.children)
        onward = f" Yes leads to node {yes}, and no to node {no}."
        said = el("p.outcome", self.narrator.split(event, choice), onward)
        if self.trace.problem.learns_blanks:
            return said
        rows, data = self.trace.rows(grown), self.trace.data
        _, decided_by = event.split.route(data.columns, rows)
        surrogates = prose.surrogate_table(event.split, decided_by, data.source_rows[rows] + 1)
        return el("div", said, surrogates if decided_by.any() else "")

    def picture(self, heading: str, pruning: str) -> Element:
        """Draw the tree in textbook boxes, to as great a depth as a page holds."""
        picture, depths = TreePicture(self.tree), np.array([node.depth for node in self.tree.nodes])

        def look(node: Node) -> NodeLook:
            return replace(picture.finished_look(node), tag=f"#{self.numbers[node.id]}:")

        for depth in range(min(self.tree.depth, MOST_DEPTH), -1, -1):
            stage = picture.stage(look, shown=depths <= depth)
            upright = Room(UPRIGHT_WIDTH, LEVEL_HEIGHT * depth + 110, {BOXES: "on"})
            rooms = upright, replace(upright, height=UPRIGHT_HEIGHT), replace(upright, width=1400, height=800)
            room = next((each for each in rooms if stage.cuts(each) is not None), None)
            if room:
                break
        notes = [pruning]
        if depth < self.tree.depth:
            notes.append(f"It is too large for a page, so it is drawn to depth {depth} of {self.tree.depth}.")
        room = room or upright
        return el(
            "section.whole.sideways" if room.width > UPRIGHT_WIDTH else "section.whole",
            el("h2", heading),
            note(" ".join(filter(None, notes))),
            as_image(stage.drawn(room)[1], self.tree),
        )

    def leaves(self) -> Element:
        leaves = [node for node in self.order if node.stop]
        lines = (
            row(
                str(self.numbers[node.id]),
                self._place(node),
                self.words.contents(node.summary),
                el("b", shortened(self.words.prediction(node.summary), LONGEST_RULE)),
                stop_label(node.stop),
            )
            for node in leaves[:MOST_LEAVES]
            if node.stop
        )
        cut = f"This table is cut to the first {MOST_LEAVES} of the {len(leaves):,} leaves."
        return el(
            "section",
            el("h2", "The leaves"),
            note(cut if len(leaves) > MOST_LEAVES else ""),
            table("leaves", ["Node", "Conditions", "Rows", "Predicts", "Why a leaf"], lines),
        )
