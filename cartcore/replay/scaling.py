"""How a pipeline rescaled one column, known from the column's values before and after."""

from dataclasses import dataclass

import numpy as np

from ..features import Floats

# Of the column's range. A scaler that is given float32 works in float32.
STRAIGHT_WITHIN = 1e-5


@dataclass(frozen=True, eq=False)
class Scaling:
    """`own` has the column's distinct values in order, and `scaled` has what the model got for each."""

    own: Floats
    scaled: Floats

    @classmethod
    def between(cls, own: Floats, scaled: Floats) -> "Scaling | None":
        """Return None unless the values were only shifted and stretched, which keeps their midpoints."""
        known = ~np.isnan(own)
        own, scaled = own[known], scaled[known]
        distinct, first, place = np.unique(own, return_index=True, return_inverse=True)
        after = scaled[first]
        if not len(distinct) or not np.array_equal(after[place], scaled) or (np.diff(after) < 0).any():
            return None
        line = np.interp(distinct, distinct[[0, -1]], after[[0, -1]])
        span = after[-1] - after[0]
        is_straight = np.abs(after - line).max() <= STRAIGHT_WITHIN * span
        return cls(distinct, after) if is_straight and (span > 0 or len(distinct) == 1) else None

    def forward(self, value: float) -> float:
        """Return what the model got for one of the column's values."""
        return float(np.interp(value, self.own, self.scaled))

    def back(self, scaled: float) -> float:
        """Return the same point in the column's own units. Each value stays on its side of it."""
        above = int(self.scaled.searchsorted(scaled, side="right"))
        if 0 < above < len(self.own):
            ends = slice(above - 1, above + 1)
            between = np.interp(scaled, self.scaled[ends], self.own[ends])
            return float(min(between, np.nextafter(self.own[above], -np.inf)))
        end = 0 if above == 0 else -1
        stretch = np.ptp(self.own) / np.ptp(self.scaled) if len(self.own) > 1 else 1.0
        return float(self.own[end] + (scaled - self.scaled[end]) * stretch)
