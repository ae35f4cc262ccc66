"""Every feature at once: its candidates' scores, its best split's two sides, and its gain."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from cartcore.features import Ints
from cartcore.search import Candidate, Scan, ThresholdScan
from cartcore.text import counted, number_text, percent_text

from ...cache import Cache
from ..figures.curve import lowest_points
from ..figures.lettering import rule_within, text_width
from ..markup import Child, Element, Part, el
from ..panel import Panel, Room
from ..words.vocabulary import capitalised, short_rule
from .comparison import after_bars, legend
from .search import SearchView, Standings

ROW_HEIGHT, HEADINGS_HEIGHT, FOOTER_HEIGHT = 30, 26, 60  # in pixels, at least
WIDE = 640  # a narrower table has only the rule, the gain and the score
WIDE_COLUMNS, NARROW_COLUMNS = (
    "minmax(0,3.1fr) 1.9fr 1.7fr 1.8fr max-content",
    "minmax(0,3fr) 1.7fr max-content",
)
SPARK_POINTS, FEW_CANDIDATES = 70, 16
TYPE_SIZE = 13.5  # its type is 14, but `text_width` is for bold
ROWS_KEPT = 96


class RankingTable:
    def __init__(self, view: SearchView) -> None:
        self.view, self.search, self.words = view, view.search, view.words
        self._rows = Cache(ROWS_KEPT)

    @cached_property
    def node_rows(self) -> Ints:
        return self.view.trace.rows(self.search.node)

    @cached_property
    def _forced_column(self) -> int | None:
        """Return the feature whose best split a user or a model took, in place of CART's."""
        searched = self.view.trace.visits[self.search.node].searched
        if not searched or not searched.forced or not searched.choice:
            return None
        rule = searched.choice.rule
        column = list(self.view.trace.data.columns).index(rule.feature)
        is_its_best = self.search.costs[column] < np.inf and str(self.view.best_of(column).rule) == str(rule)
        return column if is_its_best else None

    def panel(self, standings: Standings, footer: Child = "") -> Panel:
        def draw(room: Room) -> Panel:
            table = self._table(
                standings, replace(room, height=room.height - FOOTER_HEIGHT) if footer else room
            )
            return {"body": el("div.ranking-panel", table, footer, legend(self.words))}

        done = sum(column < standings.column for column in self.view.columns) + bool(standings.tried)
        return {
            "title": "Each feature's best split",
            "aside": f"{done:,} of {counted(len(self.view.columns), 'feature')} tried",
            "draw": draw,
        }

    def _table(self, standings: Standings, room: Room) -> Element:
        """List the tried features in their order of merit, and then those that wait."""
        wide, most = room.width >= WIDE, max(int((room.height - HEADINGS_HEIGHT) // ROW_HEIGHT), 3)
        width = 0.365 * (room.width - 185) if wide else 0.64 * (room.width - 140)  # as the columns share it
        current = [standings.column] if standings.tried else []
        waiting = [column for column in self.view.columns if column >= standings.column + len(current)]
        barred = [
            each for each in self.view.columns if each < standings.column and standings.costs[each] == np.inf
        ]
        listed = list(dict.fromkeys([*standings.ranking, *current, *barred, *waiting]))
        if len(self.view.columns) + len(self._undrawn[:1]) > most:
            most -= len(self._undrawn[:1])
            listed = listed[: most - 1]
            if current and standings.column not in listed:
                listed[-1] = standings.column
        rows = [self._row(column, standings, wide, width) for column in listed]
        if rest := len(self.view.columns) - len(listed):
            untried = len(set(waiting) - set(listed))
            text = f"and {counted(rest, 'more feature')}" + (f", {untried:,} still to try" if untried else "")
            if untried == rest:
                text = f"and {counted(rest, 'more feature')} to try"
            rows.append(el("div.rest.muted", text))
        rows += self._undrawn_rows(max(most - len(rows), 1))
        return el(
            "div.ranking.wide" if wide else "div.ranking",
            self._headings(wide),
            *rows,
            style=f"grid-template-columns:{WIDE_COLUMNS if wide else NARROW_COLUMNS}",
        )

    @cached_property
    def _undrawn(self) -> list[str]:
        """In a random forest, these features were not in the node's draw."""
        trace = self.view.trace
        return [trace.data.features[each].name for each in np.flatnonzero(~trace.drawn(self.search.node))]

    def _undrawn_rows(self, most: int) -> list[Child]:
        named = self._undrawn if len(self._undrawn) <= most else self._undrawn[: most - 1]
        rows: list[Child] = [el("div.undrawn", el("span", name), el("span", "not drawn")) for name in named]
        if rest := self._undrawn[len(named) :]:
            rows.append(
                el("div.undrawn.rest", el("span", f"{len(rest):,} more not drawn: {', '.join(rest[:20])}"))
            )
        return rows

    def _headings(self, wide: bool) -> Element:
        measure = self.words.short_measure
        middle = ["Every candidate", "The two sides"] if wide else []
        names = ["", *middle, "Share gained", f"{capitalised(measure)} after"]
        return el("div.headings", *(el("span", name) for name in names))

    def _row(self, column: int, standings: Standings, wide: bool, width: float) -> Child:
        count = int(self.search.counts[column])
        tried = count if column < standings.column else 0
        tones = []
        if column == standings.column and standings.tried:
            tried = standings.tried
            tones.append("current")
        if standings.ranking[:1] == [column]:
            tones.append("best" if standings.column < len(standings.costs) else "best.won")
        elif tried and self.view.ties(standings, standings.costs[column]):
            tones.append("tied")
        if standings.column == len(standings.costs) and column == self._forced_column:
            tones.append("taken")
        key = column, tried, tuple(tones), wide, width
        return self._rows.get(key, lambda: Part(self._make_row(column, tried, tones, wide, width)))

    def _make_row(self, column: int, tried: int, tones: list[str], wide: bool, width: float) -> Element:
        feature, count = self.view.trace.data.features[column], int(self.search.counts[column])
        first, scan = self.view.starts[column], self.view.scan(column) if tried else None
        best = scan.best(tried) if scan else None
        if scan is None or best is None:
            state = f"{counted(tried, 'candidate')} barred" if tried else f"{count:,} to try"
            cells = el("span", feature.name, title=feature.name), el("span", state)
            padding = [el("span") for _ in range(3 if wide else 1)]
            return el(".".join(["div.muted", *tones]), *cells, *padding, data_go=first)
        candidate = scan[best]
        star = "★ " if any(tone.startswith("best") for tone in tones) else ""
        tags = [el("small", tone) for tone in tones if tone in ("tied", "taken")]
        text = star + rule_within(
            candidate.rule, TYPE_SIZE, width - text_width(star, TYPE_SIZE) - 40 * len(tags)
        )
        name = el("span", text, *tags, title=short_rule(candidate.rule, 400))
        pictures = [self._spark(scan, tried, best), self._sides(candidate)] if wide else []
        score = el("span", number_text(candidate.score))
        tag = ".".join(["div", *tones])
        return el(tag, name, *pictures, self._gain(candidate), score, data_go=first + best)

    def _sides(self, candidate: Candidate) -> Element:
        sides = self.view.trace.sides(candidate.rule, self.node_rows)
        told = f"yes: {self.words.contents(sides[0])}; no: {self.words.contents(sides[1])}"
        return el("div.bars", *after_bars(self.search.summary, sides), title=told)

    def _gain(self, candidate: Candidate) -> Element:
        before = self.search.summary.impurity
        length = candidate.gain / ((before - self.view.lowest) or 1)
        share = candidate.gain / before if before else 0
        text = percent_text(share, 1)
        bar = el("i", style=f"width:calc((100% - 3.7em) * {max(length, 0):.3f})")
        return el("div.gain", bar, el("small", text), title=f"Gain {number_text(candidate.gain)}")

    def _spark(self, scan: Scan, tried: int, best: int) -> Element:
        """Plot a feature's scores.

        All features share one scale, from the node's impurity to the best score.
        """
        before, drawn = scan.node.impurity, np.union1d(lowest_points(scan, SPARK_POINTS), [best])
        across = np.linspace(0, 100, len(scan)) if len(scan) > 1 else np.array([50.0])
        if isinstance(scan, ThresholdScan) and len(np.unique(scan.thresholds)) > 2:
            low, high = np.nanmin(scan.thresholds), np.nanmax(scan.thresholds)
            across = np.nan_to_num(100 * (scan.thresholds / 2 - low / 2) / (high / 2 - low / 2), nan=100)
        down = np.clip((before - scan.scores) / ((before - self.view.lowest) or 1), 0, 1) * 80 + 10

        def dot(tag: str, index: int, radius: int) -> Element:
            return el(tag, cx=f"{across[index]:.0f}%", cy=f"{down[index]:.0f}%", r=radius)

        drawn = drawn[drawn < tried]
        lines, dots = [el("path.level", d="M0 10H100")], []
        if len(scan) <= FEW_CANDIDATES:
            dots = [dot("circle", index, 2) for index in drawn]
        else:
            joined = drawn[scan.blanks_left[drawn] == scan.blanks_left[best]]
            lines.append(el("path", d="M" + "L".join(f"{across[at]:.0f} {down[at]:.0f}" for at in joined)))
        stretched = el("svg", *lines, viewBox="0 0 100 100", preserveAspectRatio="none", overflow="visible")
        label = el("title", f"{counted(len(scan), 'candidate')} on {scan.feature.name}")
        return el("svg.spark", label, stretched, *dots, dot("circle.lowest", best, 4), role="img")
