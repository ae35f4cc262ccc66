"""How sure a node's choice is, in words."""

import numpy as np

from cartcore.features import Floats
from cartcore.search import Search
from cartcore.search.stability import level_bias, resample_count, resampled_wins, twins

from ...display.markup import Child, Element, el, shortened
from ...display.words.vocabulary import listed
from ...session.background import Job

CLEAR, CLOSE = 0.9, 0.6  # a clear winner's share of the wins; a close second's share of the first's
MOST_TWINS_NAMED = 3


class Trust:
    """Resampling takes a while, so it runs only while someone rests on the node's choice."""

    def __init__(self, search: Search) -> None:
        self.search, self.names = search, [shortened(each.name, 28) for each in search.problem.data.features]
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
        return el("p.trust", *self._verdict(self.wins), *self._remarks)

    def _verdict(self, wins: Floats) -> list[Child]:
        count, order = resample_count(self.search), np.argsort(-wins, kind="stable").tolist()
        chosen = self.search.winner() or 0
        shown = dict.fromkeys([order[0], *(each for each in order[1:2] if wins[each] >= 0.5), chosen])
        tally = listed([f"{self.names[column]} wins {wins[column]:.0f}" for column in shown], "and")
        if wins[chosen] >= CLEAR * count:
            verdict = f"{self.names[chosen]} is a clear winner."
        elif len(order) > 1 and 0 < CLOSE * wins[order[0]] <= wins[order[1]] and chosen in order[:2]:
            first, second = sorted(order[:2], key=lambda column: column != chosen)
            verdict = f"It is a toss-up between {self.names[first]} and {self.names[second]}."
        elif order[0] == chosen and wins[chosen] >= count / 2:
            verdict = f"{self.names[chosen]} usually wins."
        else:
            verdict = "Other rows would often choose otherwise."
        return [el("b", verdict), f" In {count} resamples of these rows, {tally}."]

    def _remark(self) -> list[Child]:
        remarks: list[Child] = []
        if bias := level_bias(self.search):
            name, share = self.names[self.search.winner() or 0], bias.by_chance / self.search.summary.impurity
            text = (
                f" But {name} wins through its {bias.levels:,} levels: shuffled, it still gains {share:.0%}."
            )
            remarks.append(el("b.warning", text, " It will do worse on new rows."))
        if alike := twins(self.search)[:MOST_TWINS_NAMED]:
            names = listed([f"{self.names[each.column]} ({each.agreement:.0%})" for each in alike], "and")
            remarks.append(f" {names} {'divides' if len(alike) == 1 else 'divide'} the rows almost alike.")
        return remarks
