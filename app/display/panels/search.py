"""A node's search as the player shows it: the curve of one feature, and the standings of all."""

from dataclasses import dataclass

import numpy as np

from cartcore.features import Floats
from cartcore.search import Candidate, Scan, Search, SubsetScan
from cartcore.trace import Trace

from ..figures.curve import Curve
from ..markup import Child, Part, el, shortened
from ..panel import Panel
from ..words.vocabulary import Words, capitalised, short_rule
from . import written

MOST_RANKED = 30
RULE_CHARACTERS = 26
METHOD_NOTES = {"all": "", "ordered": "levels in order", "heuristic": "heuristic order", "cuts": "in order"}


@dataclass(frozen=True)
class Standings:
    """The features by their best candidate so far."""

    ranking: list[int]
    costs: Floats
    leader: Candidate | None

    @property
    def best(self) -> tuple[float, float] | None:
        """The leader's score and cost."""
        return (self.leader.score, float(self.costs[self.ranking[0]])) if self.leader else None


class SearchView:
    def __init__(self, trace: Trace, search: Search) -> None:
        self.trace, self.search, self.words = trace, search, Words(trace.tree)
        self.starts: list[int] = trace.feature_starts(search.node).tolist()
        self._bests: dict[int, Candidate] = {}
        self._rows: dict[tuple[int, bool, bool], Part] = {}
        self._standings: dict[tuple[int, int | None], Standings] = {}

    def best_of(self, column: int) -> Candidate:
        if column not in self._bests:
            self._bests[column] = self.search.best_of(column)
        return self._bests[column]

    def standings(self, column: int, scan: Scan | None = None, tried: int = 0) -> Standings:
        """After all the features before `column`, and the first `tried` candidates of its `scan`."""
        best = scan.best(tried) if scan else None
        if (column, best) not in self._standings:
            costs = np.where(np.arange(len(self.search.costs)) < column, self.search.costs, np.inf)
            if scan and best is not None:
                costs[column] = scan.costs[best]
            ranking, leader = self.search.ranking(costs, MOST_RANKED), None
            if ranking:
                leader = (
                    scan[best]
                    if scan and best is not None and ranking[0] == column
                    else self.best_of(ranking[0])
                )
            self._standings[column, best] = Standings(ranking, costs, leader)
        return self._standings[column, best]

    def ties(self, standings: Standings, cost: float) -> bool:
        return standings.best is not None and bool(self.search.ties(cost, standings.best[1]))

    def curve(self, column: int, scan: Scan) -> tuple[Curve, Panel]:
        winner = self.search.winner()
        curve = Curve(
            scan, self.starts[column], scan.node.impurity if winner is None else self.best_of(winner).score
        )
        notes = [METHOD_NOTES[scan.method]] if isinstance(scan, SubsetScan) else []
        notes += ["× barred"] * (not scan.allowed.all())
        notes += ["┄ blanks to yes"] * bool(scan.blanks_left.any() and not isinstance(scan, SubsetScan))
        kind = "grouping of" if isinstance(scan, SubsetScan) else "threshold on"
        aside = " · ".join(filter(None, notes))
        name = shortened(scan.feature.name, 12 if aside else 20)
        roomy = not aside and len(name) <= 12
        title = f"{capitalised(self.words.score)} {f'by {kind}' if roomy else 'on'} {name}"
        return curve, {"title": title, "aside": aside, "figure": Part(curve.figure())}

    def ranking(self, standings: Standings, column: int, scan: Scan | None = None, tried: int = 0) -> Panel:
        """`column` is the feature being scanned, if `scan` is given; those after it have yet to be tried."""
        rows: list[Child] = []
        for place, each in enumerate(standings.ranking):
            tied = place > 0 and self.ties(standings, standings.costs[each])
            rows.append(
                self._current(column, scan, tried, place == 0, tied)
                if scan and each == column
                else self._finished(each, place == 0, tied)
            )
        if scan and column not in standings.ranking:
            rows.append(self._current(column, scan, tried, False, False))
        features, counts = self.trace.data.features, self.search.counts
        for each in np.flatnonzero(counts).tolist():
            if len(rows) < MOST_RANKED and (
                each >= column + bool(scan) or (each < column and standings.costs[each] == np.inf)
            ):
                progress = f"{counts[each]:,} {'to try' if each >= column else 'barred'}"
                rows.append(
                    written.ranking_row(features[each].name, progress, None, self.starts[each], "muted")
                )
        done = int(np.count_nonzero(counts[:column])) + bool(scan)
        return {
            "aside": el("span", f"{done:,} of {np.count_nonzero(counts):,}"),
            "body": written.ranking(rows),
        }

    def _finished(self, column: int, leads: bool, tied: bool) -> Part:
        if (column, leads, tied) not in self._rows:
            best, progress = self.best_of(column), "tie" if tied else f"{self.search.counts[column]:,} tried"
            row = written.ranking_row(
                short_rule(best.rule, RULE_CHARACTERS),
                progress,
                best.score,
                self.starts[column],
                *["best"] * leads,
            )
            self._rows[column, leads, tied] = Part(row)
        return self._rows[column, leads, tied]

    def _current(self, column: int, scan: Scan, tried: int, leads: bool, tied: bool) -> Child:
        best = scan.best(tried)
        name, score = (
            (scan.feature.name, None)
            if best is None
            else (short_rule(scan.rule(best), RULE_CHARACTERS), float(scan.scores[best]))
        )
        progress = f"{'tie · ' * tied}{tried:,} of {len(scan):,}{' tried' * (len(scan) < 100)}"
        return written.ranking_row(
            name, progress, score, self.starts[column] + (best or 0), "current", *["best"] * leads
        )
