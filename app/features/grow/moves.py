"""Where each view stops, and where the larger strides lead."""

from bisect import bisect_right

import numpy as np

from cartcore.trace import Trace

from ...player.story import Stops

DETAILS = ("Candidate", "Feature", "Split")
CANDIDATE, FEATURE, SPLIT = range(3)
JUMPS = ("feature", "node")


class FeatureStops(Stops):
    """There is a stop for each feature's scan, at its best candidate, and one for every other event.

    `steps` holds where each begins. The best candidate is found only when asked for, since that takes a scan.
    """

    def __init__(self, trace: Trace) -> None:
        visits = trace.visits
        scans = visits.opened[:, None] + 1 + visits.counts.cumsum(axis=1) - visits.counts
        starts = visits.opened, visits.closed, visits.chosen[visits.chosen > 0], scans[visits.counts > 0]
        super().__init__(np.sort(np.concatenate(starts)).tolist())
        self.trace, self._bests = trace, dict[int, int]()

    def scanned_column(self, step: int) -> int | None:
        node = self.trace.node_at(step)
        starts = self.trace.feature_starts(node)
        return self.trace.candidate_at(node, step)[0] if starts[0] <= step < starts[-1] else None

    def step(self, number: int) -> int:
        start = super().step(number)
        if start not in self._bests:
            column = self.scanned_column(start)
            best = 0 if column is None else self.trace.scan(self.trace.node_at(start), column).best()
            self._bests[start] = start + (best or 0)
        return self._bests[start]

    def number(self, step: int) -> int:
        number = bisect_right(self.steps, step) - 1
        return number if self.step(number) <= step else number - 1


class GrowMoves:
    def __init__(self, trace: Trace) -> None:
        features, self.last = FeatureStops(trace), len(trace) - 1
        self.openings: list[int] = np.sort(trace.visits.opened).tolist()
        closings = np.sort(trace.visits.closed).tolist()
        self.stops = Stops(range(len(trace))), features, Stops([0, *closings])
        self._scans, self._nodes = Stops(features.steps), Stops([*self.openings, self.last])

    def jumps(self, step: int, detail: int) -> dict[str, int]:
        """A jump is never shorter than Next. Skip takes the stride of the next coarser view."""
        features = self._scans if detail == CANDIDATE else self.stops[detail]
        nodes = self.stops[SPLIT] if detail == SPLIT else self._nodes
        return {
            "next-feature": features.after(step),
            "back-feature": features.before(step),
            "next-node": nodes.after(step),
            "back-node": nodes.before(step),
            "skip": (features.after(step), nodes.after(step), self.last)[detail],
        }
