"""The score of each candidate on one feature."""

import numpy as np

from cartcore.features import Floats, Ints
from cartcore.rules import Subset
from cartcore.search import Scan, SubsetScan, ThresholdScan
from cartcore.text import number_text

from .. import theme
from ..markup import shortened
from ..panel import Mark
from .base import LEADS_TO_STEP, Spec, figure, label, mark, plain, scatter
from .scales import Scale

MOST_POINTS = 300
MOST_TICKS = 7
MOST_TIES = 12


class Curve:
    """`lowest` is the best score on any feature, so that all of a node's curves share one scale."""

    def __init__(self, scan: Scan, first_step: int, lowest: float) -> None:
        self.scan, self.first_step = scan, first_step
        before = scan.node.impurity
        lowest = min(lowest, float(scan.scores.min()))
        room = (before - lowest) or before or 1
        self.y = Scale("", lowest - 0.24 * room, before + 0.24 * room)
        if isinstance(scan, ThresholdScan):
            self.x = Scale.of("", scan.thresholds, scan.feature.kind == "date")
            self.places: Floats = np.nan_to_num(scan.thresholds, nan=self.x.blank)
        else:
            self.x = Scale("", 0.5 - len(scan) / 40, len(scan) + 0.5 + len(scan) / 40, whole=True)
            self.places = np.arange(1.0, len(scan) + 1)

    def figure(self) -> Spec:
        scan, drawn = self.scan, self._drawn()
        joined = not isinstance(scan, SubsetScan) or scan.method != "all"
        size = 8 if len(scan) <= 25 else 5 if len(scan) <= 80 else 3
        traces = []
        if joined:
            on_line = drawn[self.places[drawn] < self.x.high]
            for blanks_left, dash in ((False, "solid"), (True, "dot")):
                line = {"color": theme.MUTED, "width": 1.5, "dash": dash}
                traces.append(
                    self._trace(on_line[scan.blanks_left[on_line] == blanks_left], "lines", line=line)
                )
        allowed = scan.allowed[drawn]
        for points, marker in (
            (drawn[allowed], {"color": theme.TEXT, "size": size}),
            (drawn[~allowed], {"color": theme.WARNING, "size": size + 1, "symbol": "x-thin-open"}),
        ):
            steps = (points + self.first_step).tolist()
            hover = {"hoverinfo": "text", "hovertext": [self._hover(index) for index in points.tolist()]}
            traces.append(
                self._trace(points, "markers", marker=marker, customdata=steps, meta=LEADS_TO_STEP, **hover)
            )
        scores = Scale("", self.y.low, self.y.high).ticks(least=0)
        return figure(traces, self.x.axis(self._ticks()), self.y.axis(scores), bottom=25)

    def _trace(self, points: Ints, mode: str, **more: object) -> Spec:
        return scatter(self.places[points].tolist(), self.scan.scores[points].tolist(), mode, **more)

    def _drawn(self) -> Ints:
        """Every candidate or, of too many, the lowest in each stretch, the ends and the best."""
        count = len(self.scan)
        if count <= MOST_POINTS:
            return np.arange(count)
        stretch = -(-count // MOST_POINTS)
        padded = np.append(self.scan.scores, np.full(-count % stretch, np.inf)).reshape(-1, stretch)
        return np.union1d(
            padded.argmin(axis=1) + np.arange(0, count, stretch), [0, count - 1, self.scan.best() or 0]
        )

    def _hover(self, index: int) -> str:
        scan = self.scan
        name = plain(scan.rule(index), 50) if len(scan) <= 60 else f"Candidate {index + 1:,}"
        return f"{name}: {number_text(scan.scores[index])}{'' if scan.allowed[index] else ' (barred)'}"

    def _ticks(self) -> dict[float, str] | None:
        if len(self.scan) > MOST_TICKS or self.x.dates:
            return None
        rules = {float(self.places[index]): self.scan.rule(index) for index in range(len(self.scan))}
        length = 42 // len(rules)
        if isinstance(self.scan, SubsetScan):
            names = {
                at: ", ".join(rule.levels) if isinstance(rule, Subset) else "" for at, rule in rules.items()
            }
            ends = {
                at: "+blank" if rule.blanks_learned and rule.blanks_left else "" for at, rule in rules.items()
            }
            named = {at: (name + ends[at]).removeprefix("+") for at, name in names.items()}
            if len(named) > 3 and max(map(len, named.values())) > length:
                return {at: f"{at:g}" for at in named}
            return {at: shortened(name, length) for at, name in named.items()}
        texts = {at: getattr(rule, "printed", "") for at, rule in rules.items() if at < self.x.high}
        gaps = np.diff([self.x.share(at) for at in texts])
        return texts if texts and gaps.min(initial=1) * 46 > max(map(len, texts.values())) + 0.5 else None

    def marks(
        self, index: int, revealed: int, best: tuple[float, float] | None, tone: str = "active"
    ) -> list[Mark]:
        """The cursor, with `revealed` candidates showing. `best` is the leader's score and cost."""
        scan = self.scan
        marks = [] if revealed >= len(scan) else [mark("mask", (float(self.places[revealed - 1]), None))]
        before = scan.node.impurity
        marks.append(
            mark(
                "line thin dashed muted",
                y=(before, before),
                body=label(f"before: {number_text(before)}", "above", "end"),
            )
        )
        if best is not None:
            score, cost = best
            caption = label(
                f"best so far: {number_text(score)}" if tone == "active" else f"best: {number_text(score)}",
                "below",
                "start" if tone == "best" and self.x.share(self.places[index]) > 0.6 else "end",
            )
            marks.append(mark("line thin best", y=(score, score), body=caption))
            ties = scan.ties_with(cost)
            marks += [self._point("ring best", tie) for tie in ties[ties < revealed][:MOST_TIES].tolist()]
        return [*marks, self._point(f"dot {tone if scan.allowed[index] else 'warning'}", index)]

    def _point(self, kind: str, index: int) -> Mark:
        x, y = float(self.places[index]), float(self.scan.scores[index])
        return mark(kind, (x, x), (y, y))
