"""Rows piled up in bins, with a lane for each class: as dots or, when they are many, as bars."""

import numpy as np

from cartcore.dataset import Dataset
from cartcore.features import Floats, Ints
from cartcore.text import counted

from ...display import theme
from ...display.figures.base import Spec, axis, figure, plain, scatter
from ...display.figures.lettering import cut, text_width
from ...display.figures.points import MOST_POINTS
from ...display.panel import Room

MOST_LANES = 8
DOT_BINS, BAR_BINS = 10, 20
FILLED, MARGINS = 0.86, 44  # a lane's share that the tallest pile may take; pixels above and below the plot
WIDEST_NAME = 80


def piles(
    data: Dataset, values: Floats, across: Spec, ends: tuple[float, float], room: Room, fineness: int = 1
) -> Spec:
    """A row whose value is NaN is left out. A value on the edge between two bins goes to the lower."""
    names = [str(name) for name in data.classes] if len(data.classes) <= MOST_LANES else []
    names = [cut(name, 12.5, WIDEST_NAME, names) for name in names]
    left = round(max((text_width(name, 12.5) + 12 for name in names), default=16))
    rows, is_few = np.flatnonzero(~np.isnan(values)), len(data) <= MOST_POINTS
    count = (DOT_BINS if is_few else BAR_BINS) * fineness
    shares = ((values[rows] - ends[0]) / (ends[1] - ends[0]) * count).round(9)
    bins = np.clip(np.ceil(shares).astype(np.int64) - 1, 0, count - 1)
    lanes = data.y[rows].astype(np.int64) if names else np.zeros(len(rows), dtype=np.int64)
    pile = Piles(data, ends, count, max(len(names), 1), bins, lanes)
    width, height = room.width - left - 12, room.height - MARGINS
    traces = pile.dots(rows, width, height) if is_few else pile.bars()
    floors = [end for lane in range(1, len(names)) for end in (lane, lane, None)]
    traces.append(
        scatter([*ends, None] * len(names), floors, "lines", line={"color": theme.EDGE, "width": 1})
    )
    ticks: Spec = {
        "tickvals": [lane + 0.08 for lane in range(len(names))],
        "ticktext": list(map(plain, names)),
    }
    return figure(traces, across, axis(0, pile.lane_count, showline=False, ticks="", **ticks), left=left)


class Piles:
    def __init__(
        self, data: Dataset, ends: tuple[float, float], count: int, lane_count: int, bins: Ints, lanes: Ints
    ) -> None:
        self.data, self.count, self.lane_count, self.bins, self.lanes = data, count, lane_count, bins, lanes
        self.start, self.stride = ends[0], (ends[1] - ends[0]) / count
        self.sizes = np.bincount(lanes * count + bins, minlength=lane_count * count)

    def _colour(self, lane: int) -> str:
        if self.lane_count > 1:
            return theme.class_colour(lane)
        return theme.MUTED if self.data.classes else theme.WARNING

    def dots(self, rows: Ints, width: float, height: float) -> list[Spec]:
        """The dots are as large as lets the tallest pile fit."""
        bin_width, lane_height, tallest = width / self.count, height / self.lane_count, self.sizes.max()
        abreast = next(
            each
            for each in range(2, MOST_POINTS)
            if np.ceil(tallest / each) * 0.9 * bin_width / each <= FILLED * lane_height
        )
        pitch, piled = 0.9 * bin_width / abreast, self.lanes * self.count + self.bins
        place = np.empty(len(rows), dtype=np.int64)
        place[piled.argsort(kind="stable")] = np.arange(len(rows)) - (
            self.sizes.cumsum() - self.sizes
        ).repeat(self.sizes)
        x = self.start + self.stride * (self.bins + 0.05 + 0.9 * (place % abreast + 0.5) / abreast)
        y = (self.lanes + (place // abreast + 0.7) * pitch / lane_height).round(3)
        return [
            scatter(
                [float(f"{each:.4g}") for each in x[self.lanes == lane]],
                y[self.lanes == lane].tolist(),
                "markers",
                marker={"size": 0.85 * pitch, "color": self._colour(lane), "symbol": theme.class_shape(lane)},
                customdata=(self.data.source_rows[rows[self.lanes == lane]] + 1).tolist(),
                hoverinfo="all",
                hovertemplate="Row %{customdata}<extra></extra>",
            )
            for lane in range(self.lane_count)
        ]

    def bars(self) -> list[Spec]:
        middles = (self.start + self.stride * (np.arange(self.count) + 0.5)).tolist()
        return [
            {
                "type": "bar",
                "x": middles,
                "y": (FILLED * sizes / max(self.sizes.max(), 1)).round(4).tolist(),
                "base": lane,
                "width": 0.88 * self.stride,
                "offset": -0.44 * self.stride,
                "marker": {"color": self._colour(lane), "line": {"width": 0}},
                "hoverinfo": "text",
                "hovertext": [counted(size, "row") for size in sizes.tolist()],
            }
            for lane, sizes in enumerate(self.sizes.reshape(self.lane_count, self.count))
        ]
