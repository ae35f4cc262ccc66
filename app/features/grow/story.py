"""The story of a tree's growth: one frame for each event of its trace."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from cartcore.events import CandidateScored, LeafMade, NodeOpened, NodeSplit, SplitChosen, Stop
from cartcore.features import Bools, Feature, Ints
from cartcore.search import Candidate
from cartcore.trace import Trace
from cartcore.tree import Node

from ...cache import Cache
from ...display.figures.tree import Look, TreePicture
from ...display.figures.tree_shapes import rule_lines
from ...display.markup import Child
from ...display.panel import LOWER, Panel
from ...display.panels import written
from ...display.panels.rows import RowsPicture, Sides
from ...display.panels.search import SearchView
from ...display.panels.written import CodeLine
from ...display.words import arithmetic
from ...display.words.sentences import Narrator
from ...display.words.vocabulary import capitalised
from ...player.story import Column, Frame, Slot, Story
from .moves import DETAILS, JUMPS, GrowMoves

PIECES_KEPT = 96
SMALL_TABLE_CELLS = 100_000


class GrowStory(Story):
    columns = (
        Column(1.22, (Slot("tree", "The tree so far"), Slot("algorithm", "The algorithm", LOWER))),
        Column(1.06, (Slot("rows", "The rows"), Slot("arithmetic", "The arithmetic", LOWER))),
        Column(
            1,
            (
                Slot("curve", "The scores"),
                Slot("ranking", "Best split of each feature", 10),
                Slot("impurity", "Impurity before and after", LOWER),
            ),
        ),
    )
    details = DETAILS
    jumps = JUMPS

    def __init__(self, trace: Trace) -> None:
        self.trace, self.tree, self.navigation = trace, trace.tree, GrowMoves(trace)
        visits = [trace.visits[node.id] for node in self.tree.nodes]
        self.picture = TreePicture(
            self.tree, roomy={number for number, visit in enumerate(visits) if visit.searched}
        )
        self.rows, self.narrator, self.words = RowsPicture(trace), Narrator(trace), self.picture.words
        self._closed = np.array([visit.closed for visit in visits])
        self._born = np.array(
            [0 if node.parent is None else visits[node.parent].closed for node in self.tree.nodes]
        )
        self._is_leaf = np.array([not node.children for node in self.tree.nodes])
        self._pieces = Cache(PIECES_KEPT)  # neighbouring steps share most of their pieces

    def __len__(self) -> int:
        return len(self.trace)

    def moves(self, step: int) -> dict[str, int]:
        return self.navigation.of(step)

    def ticks(self) -> Sequence[int]:
        return self.navigation.openings

    @property
    def small(self) -> bool:
        return super().small and len(self.trace.data) * len(self.trace.data.features) <= SMALL_TABLE_CELLS

    def frame(self, step: int) -> Frame:
        match event := self.trace[step]:
            case NodeOpened():
                frame = self._opened(event.node, step)
            case CandidateScored():
                frame = self._tried(event, step)
            case SplitChosen():
                frame = self._chosen(event, step)
            case NodeSplit():
                frame = self._split(event, step)
            case LeafMade():
                frame = self._leaf(event, step)
        return frame | {"anchor": event.node}

    def _opened(self, node: int, step: int) -> Frame:
        view = self._search(node)
        scanned = np.flatnonzero(view.search.counts).tolist() if view else []
        feature = self.trace.data.features[scanned[0]] if scanned else self._last_asked(node)
        shown = self._at_rest(node, step, feature, "not split yet", CodeLine.OPEN)
        if view and scanned:
            shown["ranking"] = view.ranking(view.standings(0), 0)
        return {"sentence": self.narrator.opened(node), "panels": shown}

    def _tried(self, event: CandidateScored, step: int) -> Frame:
        node, view = event.node, self._search(event.node)
        assert view is not None
        column, index = self.trace.candidate_at(node, step)
        scan = self._pieces.get(("scan", node, column), lambda: self.trace.scan(node, column))
        curve, curve_panel = self._pieces.get(("curve", node, column), lambda: view.curve(column, scan))

        def after(tried: int) -> tuple[Candidate | None, bool, dict[str, Panel]]:
            standings = view.standings(column, scan, tried)
            marked: Panel = curve_panel | {"marks": curve.marks(index, tried, standings.best)}
            ranking = view.ranking(standings, column, scan, tried)
            return (
                standings.leader,
                view.ties(standings, scan.costs[index]),
                {"curve": marked, "ranking": ranking},
            )

        leader, tied, searching = after(index + 1)
        shown = (
            self._trial(node, step, event, "active")
            | searching
            | {"algorithm": self._code(CodeLine.CANDIDATE)}
        )
        frame: Frame = {"sentence": self.narrator.tried(event, leader, tied), "panels": shown}
        if step == self.navigation.highlight(step):
            leader, tied, searching = after(len(scan))
            sentence = self.narrator.skimmed(scan, event, leader, tied)
            frame["skim"] = {
                "sentence": sentence,
                "panels": searching | {"algorithm": self._code(CodeLine.FEATURE)},
            }
        return frame

    def _chosen(self, event: SplitChosen, step: int) -> Frame:
        shown = self._trial(event.node, step, self._choice(event.node), "best") | self._result(event.node)
        return {
            "sentence": self.narrator.chosen(event),
            "panels": shown | {"algorithm": self._code(CodeLine.CHOOSE)},
        }

    def _split(self, event: NodeSplit, step: int) -> Frame:
        node, choice, data = event.node, self._choice(event.node), self.trace.data
        shown, sides = self._worked(node, choice)
        view = self.rows.at_rest(node, data.columns[event.rule.feature], *self._settled(step))
        shown["rows"] = view.showing(event.rule, sides, "best")
        if not self.trace.problem.learns_blanks:
            rows = self._rows(node)
            _, decided_by = event.split.route(data.columns, rows)
            table = written.surrogate_table(event.split, decided_by, data.source_rows[rows] + 1)
            shown["arithmetic"] = {"title": "Surrogates, for rows that are blank here", "body": table}
        shown |= {"tree": self._tree(node, step), "algorithm": self._code(CodeLine.SPLIT)} | self._result(
            node
        )
        return {"sentence": self.narrator.split(event, choice), "panels": shown}

    def _leaf(self, event: LeafMade, step: int) -> Frame:
        node, visit = event.node, self.trace.visits[event.node]
        line = CodeLine.LEAF if visit.searched and event.reason != Stop.MAX_LEAF_NODES else CodeLine.STOP
        shown = self._at_rest(node, step, self._last_asked(node), "a leaf is not split", line)
        if visit.searched and visit.searched.search.counts.any():
            shown |= self._result(node)
        if event.reason in (Stop.NO_GAIN, Stop.MIN_IMPURITY_DECREASE):
            shown |= self._worked(node, self._choice(node))[0]
        return {"sentence": self.narrator.leaf(event, last=step == len(self) - 1), "panels": shown}

    def _at_rest(
        self, node: int, step: int, feature: Feature, waiting: str, line: CodeLine
    ) -> dict[str, Panel]:
        """The panels for a node on its own, with no split in question."""
        summary, words = self.tree.nodes[node].summary, self.words
        lines = arithmetic.node_lines(
            self.trace.problem, self._rows(node), summary, words.centre, capitalised(words.short_measure)
        )
        finished = step == len(self) - 1
        return {
            "tree": self._tree(node, step),
            "rows": self.rows.at_rest(node, feature, *self._settled(step), all_rows=finished).panel,
            "algorithm": self._code(line),
            "arithmetic": {"body": arithmetic.sums(lines)},
            "impurity": self._impurity(
                written.before_and_after(words, self.picture.bars, summary, waiting=waiting)
            ),
            "curve": {"title": "The stop rules", "body": written.stop_rules(self.trace, node, step)},
            "ranking": {"title": "The path to this node", "body": written.path_list(self.tree, node)},
        }

    def _trial(self, node: int, step: int, candidate: Candidate, tone: str) -> dict[str, Panel]:
        """The panels that show what one candidate would do."""
        shown, sides = self._worked(node, candidate)
        tree = self._pieces.get(("tree", node), lambda: self._tree(node, step, trying=True))
        feature = self.trace.data.columns[candidate.rule.feature]
        view = self._pieces.get(
            ("view", node, feature.name), lambda: self.rows.along(node, feature, *self._settled(step))
        )
        shown["tree"] = tree | {"marks": self.picture.trial_marks(node, candidate.rule, sides, tone)}
        return shown | {"rows": view.showing(candidate.rule, sides, tone)}

    def _worked(self, node: int, candidate: Candidate) -> tuple[dict[str, Panel], Sides]:
        summary = self.tree.nodes[node].summary
        lines, sides = arithmetic.split_lines(
            self.trace.problem, candidate.rule, self._rows(node), summary, candidate.score
        )
        compared = written.before_and_after(self.words, self.picture.bars, summary, candidate, sides)
        aside = "rows counted at their class's weight" if self.words.weighted else ""
        return {
            "arithmetic": {"aside": aside, "body": arithmetic.sums(lines)},
            "impurity": self._impurity(compared),
        }, sides

    def _result(self, node: int) -> dict[str, Panel]:
        """The finished search: the winning feature's whole curve, and the final standings."""
        view = self._search(node)
        assert view is not None
        everything = len(self.trace.data.features)
        standings = view.standings(everything)
        column = standings.ranking[0] if standings.ranking else int(view.search.counts.argmax())
        if not view.search.counts[column]:
            return {}
        scan = self._pieces.get(("scan", node, column), lambda: self.trace.scan(node, column))
        curve, panel = self._pieces.get(("curve", node, column), lambda: view.curve(column, scan))
        marks = curve.marks(scan.best() or 0, len(scan), standings.best, "best")
        return {"curve": panel | {"marks": marks}, "ranking": view.ranking(standings, everything)}

    def _tree(self, active: int, step: int, trying: bool = False) -> Panel:
        def look(node: Node) -> Look:
            visit = self.trace.visits[node.id]
            if visit.closed <= step:
                seen = self.picture.finished_look(node)
            elif node.id == active:
                seen = Look(() if trying else ("Split, or stop?",))
            elif visit.searched and visit.searched.choice and visit.opened < step:
                seen = Look(rule_lines(visit.searched.choice.rule, " ?"), style="waiting")
            else:
                seen = Look((), "open", "waiting")
            return replace(seen, style="active" if node.id == active else seen.style, go=visit.opened)

        return self.picture.panel(self._born <= step, look, active, ghosts=trying)

    def _settled(self, step: int) -> tuple[Bools, Bools]:
        """The splits and the leaves made by this step."""
        closed = self._closed <= step
        return closed & ~self._is_leaf, closed & self._is_leaf

    def _search(self, node: int) -> SearchView | None:
        searched = self.trace.visits[node].searched
        if searched is None:
            return None
        return self._pieces.get(("search", node), lambda: SearchView(self.trace, searched.search))

    def _choice(self, node: int) -> Candidate:
        searched = self.trace.visits[node].searched
        assert searched is not None
        assert searched.choice is not None
        return searched.choice

    def _rows(self, node: int) -> Ints:
        return self._pieces.get(("rows", node), lambda: self.trace.rows(node))

    def _last_asked(self, node: int) -> Feature:
        parent = self.tree.nodes[node].parent
        split = None if parent is None else self.tree.nodes[parent].split
        return self.trace.data.columns[split.rule.feature] if split else self.trace.data.features[0]

    def _code(self, line: CodeLine) -> Panel:
        settings = self.trace.settings
        return {"body": written.pseudo_code(line, settings.max_leaf_nodes is not None, settings.require_gain)}

    def _impurity(self, body: Child) -> Panel:
        return {"title": f"{capitalised(self.words.measure)} before and after", "body": body}
