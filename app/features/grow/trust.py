"""How sure a node's choice is, in words."""

import numpy as np

from cartcore.features import Floats
from cartcore.search import Search
from cartcore.stability import level_bias, resample_count, resampled_wins, twins
from cartcore.text import listed, percent_text

from ...display.markup import Child, Element, el, shortened_apart
from ...session.background import Job

CLEAR, CLOSE = 0.9, 0.6  # a clear winner's share of the wins; a close second's share of the first's
MOST_TWINS_NAMED = 3


class Trust:
    """Resampling takes a while, so it runs only while someone rests on the node's choice."""

    def __init__(self, search: Search) -> None:
        self.search, self.names = search, shortened_apart(tuple(search.problem.data.columns), 28)
        self.wins: Floats | None = None
        self._job: Job[tuple[Floats, list[Child]]] | None = None
        self._remarks: list[Child] = []

    def work_on(self, seconds: float) -> None:
        if self._job is None or self._job.abandoned:
            self._job = Job(lambda progress: (resampled_wins(self.search, progress=progress), self._remark()))
        if self._job.wait(seconds) and (result := self._job.result()):
            self._remarks, self.wins = result[1], result[0]

    def note(self) -> Element:
        if self.wins is None:
            return el("p.trust.muted.live", "How sure is it? Searching resamples of these rows…")
        return el("p.trust", el("b", self._verdict(self.wins)), self._tally(self.wins), *self._remarks)

    def doubt(self) -> str:
        """Give a short warning for the Split view if the choice is a toss-up, and otherwise nothing."""
        is_tie = len(self.search.tied_columns()) > 1  # that view's sentence has said so already
        rival = "" if self.wins is None or is_tie else self._close_rival(self.wins)
        return f" But it is a toss-up with {rival}." if rival else ""

    def _close_rival(self, wins: Floats) -> str:
        best_two: list[int] = np.argsort(-wins, kind="stable").tolist()[:2]
        chosen = self.search.winner()
        if (
            len(best_two) < 2
            or chosen not in best_two
            or not 0 < CLOSE * wins[best_two[0]] <= wins[best_two[1]]
        ):
            return ""
        return self.names[best_two[1] if best_two[0] == chosen else best_two[0]]

    def _verdict(self, wins: Floats) -> str:
        """A resample with nothing to split is no contest, so it counts for no feature and against none."""
        contests, order = round(wins.sum()), np.argsort(-wins, kind="stable").tolist()
        chosen = self.search.winner() or 0
        if len(self.search.ranking(most=2)) == 1:
            return f"Only {self.names[chosen]} can split these rows."
        if not contests:
            return "These rows are too few to tell."
        if wins[chosen] >= CLEAR * contests:
            return f"{self.names[chosen]} is a clear winner."
        if rival := self._close_rival(wins):
            return f"It is a toss-up between {self.names[chosen]} and {rival}."
        if order[0] == chosen and wins[chosen] >= contests / 2:
            return f"{self.names[chosen]} usually wins."
        return "Other rows would often choose otherwise."

    def _tally(self, wins: Floats) -> str:
        """The figures account for every resample."""
        count, order = resample_count(self.search), np.argsort(-wins, kind="stable").tolist()
        named = dict.fromkeys([*(each for each in order[:2] if wins[each] >= 0.5), self.search.winner() or 0])
        # Shared wins are fractions. Rounding their running total keeps the sum right.
        totals = np.floor(np.cumsum([0, *wins[list(named)]]) + 0.5 + 1e-9).astype(int)
        parts = [
            f"{self.names[column]} wins {won}" for column, won in zip(named, np.diff(totals), strict=True)
        ]
        contests = round(wins.sum())
        if others := contests - totals[-1]:
            parts.append(f"other features win {others}")
        tally = f" In {count} resamples of these rows, {listed(parts, 'and')}."
        if idle := count - contests:
            tally += f" The other {'one has' if idle == 1 else f'{idle} have'} nothing to split."
        return tally

    def _remark(self) -> list[Child]:
        remarks: list[Child] = []
        if bias := level_bias(self.search):
            name, share = self.names[self.search.winner() or 0], bias.by_chance / self.search.summary.impurity
            text = f" But {name} wins through its {bias.levels:,} levels: "
            text += f"shuffled, it still gains {percent_text(share)}."
            remarks.append(el("b.warning", text, " It will do worse on new rows."))
        alike = twins(self.search)[:MOST_TWINS_NAMED]
        if same := [self.names[each.column] for each in alike if each.agreement == 1]:
            remarks.append(f" {_divide(same)} the rows in exactly the same way.")
        if near := [
            f"{self.names[each.column]} ({percent_text(each.agreement)})"
            for each in alike
            if each.agreement < 1
        ]:
            remarks.append(f" {_divide(near)} the rows almost alike.")
        return remarks


def _divide(names: list[str]) -> str:
    return f"{listed(names, 'and')} {'divides' if len(names) == 1 else 'divide'}"
