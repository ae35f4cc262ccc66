"""Where the controls lead from each step of a trace."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from cartcore.trace import Trace

DETAILS = ("Every candidate", "Best per feature", "Splits only")
JUMPS = ("feature", "node")


class GrowMoves:
    def __init__(self, trace: Trace) -> None:
        self.trace, self.last = trace, len(trace) - 1
        visits = trace.visits.values()
        self.openings = sorted(visit.opened for visit in visits)
        self.closings = sorted(visit.closed for visit in visits)
        self._bests: dict[int, int] = {}

    def scanning(self, step: int) -> tuple[int, int, range] | None:
        """At a candidate's step: the node, the column, and all the steps of that scan."""
        node = self.trace.node_at(step)
        starts = self.trace.feature_starts(node)
        if not starts[0] <= step < starts[-1]:
            return None
        column, _ = self.trace.candidate_at(node, step)
        return node, column, range(starts[column], starts[column + 1])

    def scene(self, step: int) -> range:
        """One feature's scan, or any other step on its own."""
        scanning = self.scanning(step)
        return scanning[2] if scanning else range(step, step + 1)

    def highlight(self, step: int) -> int:
        """The step that stands for a scene: its best candidate."""
        scanning = self.scanning(step)
        if scanning is None:
            return step
        node, column, steps = scanning
        if steps.start not in self._bests:
            self._bests[steps.start] = steps[self.trace.scan(node, column).best() or 0]
        return self._bests[steps.start]

    def of(self, step: int) -> dict[str, int]:
        scene, highlight = self.scene(step), self.highlight(step)
        after, before = min(scene.stop, self.last), max(scene.start - 1, 0)
        return {
            "next-0": min(step + 1, self.last),
            "back-0": max(step - 1, 0),
            "next-1": highlight if step < highlight else self.highlight(after),
            "back-1": highlight if step > highlight else self.highlight(before),
            "next-2": self._after(self.closings, step),
            "back-2": self._before(self.closings, step),
            "next-feature": after,
            "back-feature": scene.start if step > scene.start else self.scene(before).start,
            "next-node": self._after(self.openings, step),
            "back-node": self._before(self.openings, step),
        }

    def _after(self, stops: Sequence[int], step: int) -> int:
        place = bisect_right(stops, step)
        return stops[place] if place < len(stops) else self.last

    def _before(self, stops: Sequence[int], step: int) -> int:
        place = bisect_left(stops, step)
        return stops[place - 1] if place else 0
