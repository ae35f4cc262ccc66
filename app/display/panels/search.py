"""A node's search as the player shows it: how the features stand, and the curve of each."""

from dataclasses import dataclass

import numpy as np

from cartcore.features import Floats
from cartcore.search import Candidate, Scan, Search, SubsetScan
from cartcore.trace import Trace

from ...cache import Cache
from ..figures.curve import Curve
from ..figures.scales import Scale
from ..markup import Part, shortened
from ..panel import Panel
from ..words.vocabulary import Words, capitalised

MOST_RANKED = 30
RESULTS_KEPT = 64
METHOD_NOTES = {"ordered": "levels in order", "heuristic": "heuristic order", "cuts": "in order"}


@dataclass(frozen=True)
class Standings:
    """Standings rank the features, after all those before `column` and `tried` of its own candidates."""

    column: int
    tried: int
    ranking: list[int]
    costs: Floats
    leader: Candidate | None

    @property
    def best(self) -> tuple[float, float] | None:
        """Return the leader's score and cost."""
        return (self.leader.score, float(self.costs[self.ranking[0]])) if self.leader else None


class SearchView:
    def __init__(self, trace: Trace, search: Search) -> None:
        self.trace, self.search, self.words = trace, search, Words(trace.tree)
        self.starts: list[int] = trace.feature_starts(search.node).tolist()
        self.columns: list[int] = np.flatnonzero(search.counts).tolist()  # those that have a candidate
        self._results, self._scans = Cache(RESULTS_KEPT), Cache(3)

    def best_of(self, column: int) -> Candidate:
        return self._results.get(("best", column), lambda: self.search.best_of(column))

    def scan(self, column: int) -> Scan:
        return self._scans.get(column, lambda: self.search.scan(column))

    @property
    def lowest(self) -> float:
        winner = self.search.winner()
        return self.search.summary.impurity if winner is None else self.best_of(winner).score

    def standings(self, column: int | None = None, tried: int = 0) -> Standings:
        """Rank the features so far. Without a `column`, the search is over."""
        column = len(self.search.costs) if column is None else column
        best = self.scan(column).best(tried) if tried else None

        def rank() -> tuple[list[int], Floats, Candidate | None]:
            costs = np.where(np.arange(len(self.search.costs)) < column, self.search.costs, np.inf)
            if best is not None:
                costs[column] = self.scan(column).costs[best]
            ranking = self.search.ranking(costs, MOST_RANKED)
            if best is not None and ranking[0] == column:
                return ranking, costs, self.scan(column)[best]
            return ranking, costs, self.best_of(ranking[0]) if ranking else None

        return Standings(column, tried, *self._results.get(("standings", column, best), rank))

    def ties(self, standings: Standings, cost: float) -> bool:
        return standings.best is not None and bool(self.search.ties(cost, standings.best[1]))

    def curve(self, column: int, along: Scale | None = None, upright: bool = False) -> Curve:
        return Curve(self.scan(column), self.starts[column], self.lowest, along, upright)

    def curve_notes(self, column: int) -> str:
        scan, notes = self.scan(column), []
        if isinstance(scan, SubsetScan):
            notes.append(METHOD_NOTES.get(scan.method, ""))
        elif scan.blanks_left.any():
            notes.append("┄ blanks to yes")
        if not scan.allowed.all():
            notes.append("× barred")
        return " · ".join(filter(None, notes))

    def curve_panel(self, column: int) -> tuple[Curve, Panel]:
        """Show a feature's curve on its own."""
        curve = self.curve(column)
        title = f"{capitalised(self.words.score)} on {shortened(curve.scan.feature.name, 20)}"
        return curve, {"title": title, "aside": self.curve_notes(column), "figure": Part(curve.figure())}
