"""The score of each candidate on one feature."""

import numpy as np

from cartcore.features import Floats, Ints
from cartcore.rules import Subset
from cartcore.search import Scan, SubsetScan, ThresholdScan
from cartcore.text import number_text

from .. import theme
from ..markup import Child, Part, shortened_apart
from ..panel import Mark, Span
from .base import LEADS_TO_STEP, Spec, figure, label, mark, plain, scatter
from .scales import Scale

MOST_POINTS = 200
MOST_TICKS = 7
MOST_TIES = 12
POINT_SIZES = ((25, 8), (80, 4), (np.inf, 2.5))  # for up to so many candidates


def lowest_points(scan: Scan, most: int) -> Ints:
    """Return every candidate or, of too many, the lowest in each stretch, the ends and the best."""
    count = len(scan)
    if count <= most:
        return np.arange(count)
    stretch = -(-count // most)
    padded = np.append(scan.scores, np.full(-count % stretch, np.inf)).reshape(-1, stretch)
    return np.union1d(padded.argmin(axis=1) + np.arange(0, count, stretch), [0, count - 1, scan.best() or 0])


class Curve:
    """A curve plots one feature's scores. All of a node's curves reach down to its `lowest` score.

    With `along`, it lies on that axis of a picture of the rows: under it or, if `upright`, beside it.
    """

    def __init__(
        self, scan: Scan, first_step: int, lowest: float, along: Scale | None = None, upright: bool = False
    ) -> None:
        self.scan, self.first_step, self.shares_axis, self.upright = scan, first_step, bool(along), upright
        before = scan.node.impurity
        lowest = min(lowest, float(scan.scores.min()))
        room = (before - lowest) or before or 1
        self.y = Scale("", lowest - 0.24 * room, before + 0.24 * room)
        if isinstance(scan, ThresholdScan):
            self.x = along or Scale.of("", scan.thresholds, scan.feature.kind == "date")
            self.places: Floats = np.nan_to_num(scan.thresholds, nan=self.x.blank)
        else:
            self.x = Scale("", 0.5 - len(scan) / 40, len(scan) + 0.5 + len(scan) / 40, whole=True)
            self.places = np.arange(1.0, len(scan) + 1)

    def figure(self, left: int = 52) -> Spec:
        traces = [*self._lines(), *self._points()]
        if self.upright:
            return figure(traces, self.y.axis(visible=False), self.x.axis(visible=False), left=0, bottom=0)
        scores = self.y.axis(self.y.ticks(least=0))
        if self.shares_axis:
            return figure(traces, self.x.axis(), scores, left=left, top=0)
        return figure(traces, self.x.axis(self._ticks()), scores, left=left, bottom=25)

    def _lines(self) -> list[Spec]:
        scan, drawn = self.scan, self._drawn()
        if isinstance(scan, SubsetScan) and scan.method == "all":
            return []
        on_line = drawn[self.places[drawn] < self.x.high]
        return [
            self._trace(points, "lines", line={"color": theme.MUTED, "width": 1.5, "dash": dash})
            for blanks_left, dash in ((False, "solid"), (True, "dot"))
            if len(points := on_line[scan.blanks_left[on_line] == blanks_left])
        ]

    def _points(self) -> list[Spec]:
        drawn, traces = self._drawn(), []
        size = next(size for most, size in POINT_SIZES if len(self.scan) <= most)
        allowed = self.scan.allowed[drawn]
        for points, marker in (
            (drawn[allowed], {"color": theme.TEXT, "size": size}),
            (drawn[~allowed], {"color": theme.WARNING, "size": size + 1, "symbol": "x-thin-open"}),
        ):
            if len(points):
                texts = [self._hover(index) for index in points.tolist()]
                leads = {"customdata": (points + self.first_step).tolist(), "meta": LEADS_TO_STEP}
                traces.append(
                    self._trace(points, "markers", marker=marker, hoverinfo="text", hovertext=texts, **leads)
                )
        return traces

    def _trace(self, points: Ints, mode: str, **more: object) -> Spec:
        places, scores = self.places[points].tolist(), self.scan.scores[points].tolist()
        return (
            scatter(scores, places, mode, **more) if self.upright else scatter(places, scores, mode, **more)
        )

    def _mark(
        self, kind: str, place: Span = (None, None), score: Span = (None, None), body: Child | None = None
    ) -> Mark:
        return mark(f"{kind} upright", score, place) if self.upright else mark(kind, place, score, body)

    def handle(self, blanks_left: bool) -> Part:
        """Return the places to drag to, among the candidates that send the blanks this way."""
        drawn = self._drawn()
        alike = drawn[self.scan.blanks_left[drawn] == blanks_left]
        stops = alike if len(alike) else drawn
        places, steps = self.places[stops].tolist(), (stops + self.first_step).tolist()
        return Part({"axis": "y" if self.upright else "x", "places": places, "steps": steps})

    def _drawn(self) -> Ints:
        return lowest_points(self.scan, MOST_POINTS)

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
            return dict(zip(named, shortened_apart(tuple(named.values()), length), strict=True))
        texts = {at: rule.parts().value for at, rule in rules.items() if at < self.x.high}
        gaps = np.diff([self.x.share(at) for at in texts])
        return texts if texts and gaps.min(initial=1) * 46 > max(map(len, texts.values())) + 0.5 else None

    def guides(self, revealed: int, best: tuple[float, float] | None, final: bool = False) -> list[Mark]:
        """Mark the scores to compare with, and hide all but `revealed` candidates.

        `best` is (score, cost).
        """
        scan, before, marks = self.scan, self.scan.node.impurity, []
        if revealed < len(scan):
            marks.append(self._mark("mask", (float(self.places[revealed - 1]) if revealed else None, None)))
        caption = label(f"before: {number_text(before)}", "above", "end")
        marks.append(self._mark("line thin dashed muted", score=(before, before), body=caption))
        if self.upright:
            marks.append(mark("muted", body=label("← better", "bottom", "centre", "plain")))
        if best is not None:
            score, cost = best
            caption = label(f"{'best' if final else 'to beat'}: {number_text(score)}", "below", "end")
            marks.append(self._mark("line thin best", score=(score, score), body=caption))
            ties = scan.ties_with(cost)
            marks += [self.point("ring best", tie) for tie in ties[ties < revealed][:MOST_TIES].tolist()]
        return marks

    def cursor(self, index: int, tone: str) -> list[Mark]:
        """Mark a candidate with a dot and, on a shared axis, with the rest of its cut."""
        dot = self.point(f"dot {tone if self.scan.allowed[index] else 'warning'}", index)
        place = float(self.places[index])
        if not self.shares_axis or place > self.x.high:
            return [dot]
        return [self._mark(f"line dashed {tone}", (place, place)), dot]

    def point(self, kind: str, index: int) -> Mark:
        place, score = float(self.places[index]), float(self.scan.scores[index])
        return self._mark(kind, (place, place), (score, score))
