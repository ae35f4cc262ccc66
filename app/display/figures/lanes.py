"""Rows along one feature, in a lane for each class: stacked as dots or, when they are many, as bars."""

import numpy as np

from cartcore.features import Floats, Ints

from .. import theme
from .base import Spec, polygons, rectangle
from .scales import Scale

FEW_DOTS, MOST_DOTS = 30, 600
WIDTH, HEIGHT = 330, 270  # in pixels: about the least room that the lanes are given
DOT_SIZES = (20, 15, 12, 9, 7.5, 6, 5)
FILLED = 0.84  # of a lane's height
MOST_BARS = 60


def stacks(places: Floats, lanes: Ints, count: int, x: Scale) -> tuple[Floats, float] | None:
    """Return each dot's height and the dots' size, or None if the tallest stack would not fit its lane.

    A dot keeps its exact place, so it is always on the right side of a cut.
    """
    if len(places) > MOST_DOTS:
        return None
    pixels, lane_height = (places - x.low) / (x.end - x.low) * WIDTH, HEIGHT / count
    order = np.lexsort((pixels, lanes)).tolist()
    for size in DOT_SIZES:
        levels = _levels(pixels.tolist(), lanes.tolist(), order, size, int(FILLED * lane_height / size))
        if levels is not None and (size < DOT_SIZES[0] or len(places) <= FEW_DOTS):
            spare = FILLED * lane_height - (levels.max(initial=0) + 1) * size
            # Low stacks are lifted to their lane's label.
            return np.round(lanes + (spare / 2 + (levels + 0.6) * size) / lane_height, 4), 0.9 * size
    return None


def _levels(pixels: list[float], lanes: list[int], order: list[int], size: float, most: int) -> Ints | None:
    """From left to right, each dot takes the lowest level at which it touches no other.

    The result is None as soon as a stack needs more than `most` levels, so tied values cost little.
    """
    levels, last_at = [0] * len(pixels), dict[tuple[int, int], float]()
    for row in order:
        while pixels[row] - last_at.get((lanes[row], levels[row]), -np.inf) < size:
            levels[row] += 1
        if levels[row] >= most:
            return None
        last_at[lanes[row], levels[row]] = pixels[row]
    return np.array(levels, dtype=np.int64)


def bars(places: Floats, lanes: Ints, faded: Ints, count: int, x: Scale) -> list[Spec]:
    """Draw a histogram in each lane, all on one scale. `faded` is 1 for rows that are outside the node."""
    distinct = np.unique(places)
    if len(distinct) <= MOST_BARS:
        width = 0.8 * min(np.diff(distinct).min(initial=np.inf), (x.end - x.low) / 10)
        centres, bins = distinct, distinct.searchsorted(places)
        width = max(width, (x.end - x.low) / 200)
    else:
        # Each bar spans the same number of possible values, or whole numbers would look like a comb.
        gap = max(np.diff(distinct).min(), (x.end - x.low) * 1e-9)
        step, start = np.ceil((x.end - x.low) / MOST_BARS / gap) * gap, distinct[0] - gap / 2
        bins = ((places - start) // step).astype(np.int64)
        centres, width = start + (np.arange(bins.max() + 1) + 0.5) * step, 0.88 * step
    cells = np.bincount((faded * count + lanes) * len(centres) + bins, minlength=2 * count * len(centres))
    rows, traces = cells.reshape(2, count, len(centres)), []
    for is_faded, lane in np.argwhere(rows.any(axis=2)).tolist():
        filled = np.flatnonzero(rows[is_faded, lane])
        # Even one row gets a bar that can be seen.
        heights = np.maximum(FILLED * rows[is_faded, lane, filled] / rows.max(), 1.5 * count / HEIGHT)
        outlines = [
            rectangle(centre - width / 2, centre + width / 2, lane, round(lane + height, 4))
            for centre, height in zip(centres[filled].tolist(), heights.tolist(), strict=True)
        ]
        traces.append(
            polygons(outlines, theme.translucent(theme.class_colour(lane), 0.22 if is_faded else 0.9))
        )
    return traces
