"""The sentence and the panels of one event of a tree's growth. Each is made only if a view asks for it."""

from functools import cached_property

from cartcore.events import CandidateScored, LeafMade, NodeOpened, NodeSplit, SplitChosen, Stop
from cartcore.features import Feature
from cartcore.search import Candidate

from ...display.figures.lettering import text_width
from ...display.figures.points import PointPlot
from ...display.figures.tree import Motion, Trial
from ...display.markup import Child, Element, el
from ...display.panel import Panel, Room
from ...display.panels import comparison, prose
from ...display.panels.prose import CodeLine
from ...display.panels.rows import RowsView, Sides
from ...display.panels.search import SearchView, Standings
from ...display.words import arithmetic
from ...display.words.arithmetic import WorkedLine
from ...display.words.vocabulary import capitalised
from .growth import GrowthPictures
from .moves import CANDIDATE, SPLIT
from .trust import Trust

ALGORITHM = "algorithm"  # the option that shows the pseudo-code
TITLE_SIZE, BUTTONS_WIDTH, ASIDE_WIDTH = 13.3, 70, 110  # in pixels, in a panel's header


class GrowStep:
    def __init__(self, growth: GrowthPictures, step: int, detail: int) -> None:
        self.growth, self.step, self.detail = growth, step, detail
        self.trace, self.words, self.event = growth.trace, growth.words, growth.trace[step]
        self.node = growth.tree.nodes[self.event.node]
        self.search: SearchView | None = growth.search(self.node.id)
        self.is_trying = isinstance(self.event, CandidateScored | SplitChosen)

    @cached_property
    def place(self) -> tuple[int, int] | None:
        """Return the column of the candidate in question, and its place in that column's scan."""
        if isinstance(self.event, CandidateScored):
            return self.trace.candidate_at(self.node.id, self.step)
        if self.search is None or self.candidate is None:
            return None
        column = list(self.trace.data.columns).index(self.candidate.rule.feature)
        index = self.search.scan(column).best() if column in self.search.columns else None
        searched = self.trace.visits[self.node.id].searched
        return None if index is None or (searched and searched.forced) else (column, index)

    @cached_property
    def candidate(self) -> Candidate | None:
        """Return the candidate being tried or, after the search, the node's choice if this step shows it."""
        event, searched = self.event, self.trace.visits[self.node.id].searched
        if isinstance(event, CandidateScored):
            return event
        was_refused = isinstance(event, LeafMade) and event.reason in (
            Stop.NO_GAIN,
            Stop.MIN_IMPURITY_DECREASE,
        )
        if searched and (was_refused or isinstance(event, SplitChosen | NodeSplit)):
            return searched.choice
        return None

    @cached_property
    def sums_up_feature(self) -> bool:
        """In the coarser views, a feature's best candidate stands for its whole scan."""
        if self.detail == CANDIDATE or not isinstance(self.event, CandidateScored):
            return False
        assert self.search is not None
        assert self.place is not None
        return self.place[1] == (self.search.scan(self.place[0]).best() or 0)

    @cached_property
    def standings(self) -> Standings:
        assert self.search is not None
        if isinstance(self.event, NodeOpened):
            return self.search.standings(0)
        if not isinstance(self.event, CandidateScored):
            return self.search.standings()
        assert self.place is not None
        column, index = self.place
        return self.search.standings(
            column, len(self.search.scan(column)) if self.sums_up_feature else index + 1
        )

    @cached_property
    def worked(self) -> tuple[list[WorkedLine], Sides]:
        assert self.candidate is not None
        rows, rule = self.growth.rows_of(self.node.id), self.candidate.rule
        return arithmetic.split_lines(self.trace.problem, rule, rows, self.node.summary, self.candidate.score)

    @property
    def is_first_split(self) -> bool:
        """Say whether this is the Split view's step for a root that CART itself chose."""
        is_root_split = isinstance(self.event, NodeSplit) and not self.node.id and not self.event.forced
        return self.detail == SPLIT and is_root_split

    @property
    def tone(self) -> str:
        return "active" if isinstance(self.event, CandidateScored) else "best"

    def sentence(self) -> Element:
        narrator = self.growth.narrator
        match event := self.event:
            case NodeOpened():
                return narrator.opened(event.node)
            case CandidateScored():
                return self._tried(event)
            case SplitChosen():
                return narrator.chosen(event)
            case NodeSplit():
                assert self.candidate is not None
                first_asked = self.detail == SPLIT and self.growth.asks_first(event.node)
                return narrator.split(
                    event, self.candidate, self.growth.gloss(event.rule) if first_asked else ""
                )
            case LeafMade():
                return narrator.leaf(event)

    def _tried(self, event: CandidateScored) -> Element:
        assert self.search is not None
        assert self.place is not None
        (column, index), narrator, leader = self.place, self.growth.narrator, self.standings.leader
        scan = self.search.scan(column)
        tied = self.search.ties(self.standings, scan.costs[index])
        gloss = (
            self.growth.gloss(event.rule) if not event.node and (self.sums_up_feature or not index) else ""
        )
        if self.sums_up_feature:
            return narrator.skimmed(scan, event, leader, tied, gloss)
        return narrator.tried(event, leader, tied, gloss)

    def tree(self) -> Panel:
        stage = self.growth.stage(self.node.id, self.step, self.is_trying, dots=self.detail == SPLIT)
        if self.is_trying:
            assert self.candidate is not None
            return stage.panel(Trial(self.candidate.rule, self.worked[1], self.tone))
        return stage.panel(
            motion=Motion("split", (self.node.id,)) if isinstance(self.event, NodeSplit) else None
        )

    @cached_property
    def feature(self) -> Feature:
        """Return the feature along which the rows are drawn."""
        data = self.trace.data
        if self.candidate:
            return data.columns[self.candidate.rule.feature]
        if self.search and self.search.columns and isinstance(self.event, NodeOpened):
            return data.features[self.search.columns[0]]
        asked = self.growth.tree.path(self.node.id)
        return data.columns[asked[-1][1].feature] if asked else data.features[0]

    @cached_property
    def rows_view(self) -> RowsView:
        in_search = self.is_trying or (self.detail == CANDIDATE and self.has_curve)
        return self.growth.rows_view(self.node.id, self.feature, self.step, in_search)

    def rows(self, view: RowsView | None = None) -> Panel:
        view = view or self.rows_view
        return view.showing(self.candidate.rule, self.worked[1], self.tone) if self.candidate else view.panel

    @property
    def has_curve(self) -> bool:
        is_opening = isinstance(self.event, NodeOpened) and bool(self.search and self.search.columns)
        return is_opening or self.place is not None

    def rows_with_curve(self) -> Panel:
        """Return the rows, with each feature's scores along its axis, and one cut through both."""
        view = self.rows_view
        panel: Panel = self.rows()
        if self.search is None or not self.has_curve:
            return panel
        features, plot = self.trace.data.features, view.picture
        left, column = view.figure["layout"]["margin"]["l"], features.index(self.feature)
        if notes := self.search.curve_notes(column):
            panel = panel | {"aside": notes}
        panel = _retitled(panel, f"{view.title}, and each candidate's {self.words.short_measure}")
        if not isinstance(plot, PointPlot):
            return {**panel, "below": self._strip(column, None, left)}
        strips: Panel = {"below": self._strip(features.index(plot.across), plot, left)}
        if plot.up:
            strips["beside"] = self._strip(features.index(plot.up), plot, left)
        scanned = strips["beside" if plot.up is self.feature else "below"]
        handle: Panel = {"handle": scanned["handle"]} if "handle" in scanned else {}
        return panel | strips | handle | {"figure": view.over_curve, "tools": ""}  # here a drag moves the cut

    def _strip(self, column: int, plot: PointPlot | None, left: int) -> Panel:
        assert self.search is not None
        curve, figure = self.growth.strip(self.search, column, plot, left)
        standings = self.standings
        if curve is None:
            return {"figure": figure}
        revealed = len(curve.scan) if column < standings.column else 0
        if column == standings.column:
            revealed = standings.tried
        marks = curve.guides(revealed, standings.best, final=not isinstance(self.event, CandidateScored))
        if self.place is None or self.place[0] != column:
            return {"figure": figure, "marks": marks}
        strip: Panel = {"figure": figure, "marks": marks + curve.cursor(self.place[1], self.tone)}
        if plot is not None:
            strip["handle"] = self.growth.handle(curve, bool(curve.scan.blanks_left[self.place[1]]))
        return strip

    def curve(self) -> Panel:
        """Draw the score curve on its own, for a lesson."""
        if self.search is None or self.place is None:
            return {"title": "The scores", "body": prose.note("No candidate is being scored.")}
        (column, index), standings = self.place, self.standings
        curve, panel = self.search.curve_panel(column)
        is_final = column != standings.column
        guides = curve.guides(len(curve.scan) if is_final else standings.tried, standings.best, is_final)
        return panel | {"marks": guides + curve.cursor(index, self.tone)}

    @cached_property
    def trust(self) -> Trust | None:
        """Once the search is over, and CART has a winner."""
        if (
            self.search
            and isinstance(self.event, SplitChosen | NodeSplit)
            and self.search.search.winner() is not None
        ):
            return self.growth.trust(self.search)
        return None

    def ranking(self, with_trust: bool = False) -> Panel:
        if self.search is None or not self.search.columns:
            return {"title": "Each feature's best split", "body": prose.note("This node is not searched.")}
        table = self.growth.ranking(self.search)
        if not with_trust:
            return table.panel(self.standings)
        return table.panel(self.standings, self.trust.note() if self.trust else el("p.trust"))

    def impurity(self, with_sums: bool = False) -> Panel:
        summary, words = self.node.summary, self.words
        if self.candidate is None:
            title, compared = f"This node's {words.measure}", comparison.on_its_own(words, summary)
        else:
            title = comparison.title(words)
            compared = comparison.before_and_after(words, summary, self.candidate, self.worked[1])
        if not with_sums and self.candidate:
            return {"title": title, "body": compared}
        sums = self.arithmetic()
        parts: list[Child] = [
            compared,
            *([el("h3", sums["title"])] if self._has_surrogates else []),
            sums["body"],
        ]
        if self.candidate and not self._has_surrogates:  # on screen it stands above; LaTeX needs it last
            gain = arithmetic.gain_line(summary, self.candidate.score, self.candidate.gain)
            parts.append(el("div", arithmetic.sums([gain]), hidden=""))
        if with_sums:
            switch = el(
                "button.disclosure", "The algorithm", type="button", name=ALGORITHM, data_option=ALGORITHM
            )
            parts += [self.algorithm()["body"], switch]
        return {"title": title, "aside": sums.get("aside", ""), "body": el("div.working", *parts)}

    @property
    def _has_surrogates(self) -> bool:
        return isinstance(self.event, NodeSplit) and not self.trace.problem.learns_blanks

    def arithmetic(self) -> Panel:
        words, data, rows = self.words, self.trace.data, self.growth.rows_of(self.node.id)
        if self._has_surrogates:
            assert isinstance(self.event, NodeSplit)
            _, decided_by = self.event.split.route(data.columns, rows)
            table = prose.surrogate_table(self.event.split, decided_by, data.source_rows[rows] + 1)
            return {"title": "Surrogates, for rows that are blank here", "body": table}
        if self.candidate:
            lines = self.worked[0]
        else:
            name = capitalised(words.short_measure)
            lines = arithmetic.node_lines(self.trace.problem, rows, self.node.summary, words.centre, name)
        aside = "by class weight" if words.weighted else ""
        return {"title": "The arithmetic", "aside": aside, "body": arithmetic.sums(lines)}

    def algorithm(self) -> Panel:
        settings = self.trace.settings
        code = prose.pseudo_code(
            self._code_line(), settings.max_leaf_nodes is not None, settings.require_gain
        )
        return {"title": "The algorithm", "body": code}

    def _code_line(self) -> CodeLine:
        match event := self.event:
            case NodeOpened():
                return CodeLine.OPEN
            case CandidateScored():
                return CodeLine.FEATURE if self.sums_up_feature else CodeLine.CANDIDATE
            case SplitChosen():
                return CodeLine.CHOOSE
            case NodeSplit():
                return CodeLine.SPLIT
            case LeafMade():
                return CodeLine.LEAF if self.search and event.reason != Stop.MAX_LEAF_NODES else CodeLine.STOP


def _retitled(panel: Panel, title: str) -> Panel:
    """Return the panel with this longer title, wherever it fits."""
    needed = text_width(title, TITLE_SIZE) + BUTTONS_WIDTH + (ASIDE_WIDTH if panel.get("aside") else 0)

    def draw(room: Room) -> Panel:
        return panel | {"title": title} if needed <= room.width else panel

    return {"draw": draw}
