"""Rows as points: against a second feature, against the target, or in one lane per class."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from cartcore.criteria import Summary
from cartcore.dataset import Dataset
from cartcore.features import Feature, Floats, Ints
from cartcore.rules import Blank, Rule, Threshold
from cartcore.text import number_text

from .. import theme
from ..markup import Child, el, shortened
from ..panel import Mark, Span
from .base import Spec, axis, figure, label, mark, plain, scatter
from .scales import Scale

MOST_POINTS = 600
KEPT_OF_EACH_KIND = 8
MOST_LANE_LABELS = 20
MOST_KEYS = 6
MOST_IN_LABEL = 22
GOLDEN = 0.6180339887

Box = tuple[float, float, float, float]  # left, right, low, high


def thinned(data: Dataset, rows: Ints, most: int = MOST_POINTS, feature: Feature | None = None) -> Ints:
    """A fixed sample to draw, in which rare classes, extremes and blanks appear. Scoring uses every row."""
    if len(rows) <= most:
        return rows
    y = data.y[rows]
    kinds = [y == position for position in range(len(data.classes))] or [y == y.min(), y == y.max()]
    if feature is not None:
        x = feature.values[rows]
        kinds += [np.isnan(x), x == np.fmin.reduce(x), x == np.fmax.reduce(x)]
    rare = np.concatenate([rows.compress(kind)[:KEPT_OF_EACH_KIND] for kind in kinds])
    return np.union1d(np.random.default_rng(0).choice(rows, most, replace=False), rare)


def scale_of(feature: Feature, rows: Ints | slice = slice(None)) -> Scale:
    return Scale.of(feature.name, feature.values[rows], feature.kind == "date")


def class_key(data: Dataset, present: Sequence[int]) -> Child:
    """Which colour and shape is which class."""
    sizes = [len(str(data.classes[position])) for position in present[:MOST_KEYS]]
    length = next((most for most in range(20, 4, -1) if sum(min(size, most) + 3 for size in sizes) <= 44), 4)
    keys = [
        el(
            "span.key",
            el("i", theme.class_glyph(position), style=f"color:{theme.class_colour(position)}"),
            shortened(str(data.classes[position]), length),
            title=str(data.classes[position]),
        )
        for position in present[:MOST_KEYS]
    ]
    return el("span", *keys, " …" if len(present) > MOST_KEYS else "")


@dataclass(frozen=True)
class PointPlot:
    """`up` is a second feature. Without one, the height is the target, or the class's lane."""

    data: Dataset
    across: Feature
    x: Scale
    y: Scale
    up: Feature | None = None

    @classmethod
    def of(cls, data: Dataset, across: Feature, rows: Ints | slice, up: Feature | None = None) -> "PointPlot":
        if up is not None:
            y = scale_of(up, rows)
        else:
            y = (
                Scale("", -0.55, len(data.classes) * 1.07 - 0.45)
                if data.classes
                else Scale.of(data.target, data.y[rows])
            )
        return cls(data, across, scale_of(across, rows), y, up)

    @property
    def in_lanes(self) -> bool:
        return self.up is None and bool(self.data.classes)

    @property
    def whole(self) -> Box:
        return self.x.low, self.x.end, self.y.low, self.y.end

    def figure(
        self, rows: Ints, faded: Ints | None = None, under: Sequence[Spec] = (), over: Sequence[Spec] = ()
    ) -> Spec:
        count = len(rows) + (0 if faded is None else len(faded))
        size = 13 if count <= 30 else 9 if count <= 120 else 6.5 if count <= 400 else 5
        others = [] if faded is None else self._points(faded, size, faded=True)
        traces = [*under, *self._gutters(), *others, *self._points(rows, size), *over]
        if not self.in_lanes:
            return figure(traces, self.x.axis(), self.y.axis(), left=84 if self.y.dates else 56)
        names = [shortened(str(name), 13) for name in self.data.classes]
        named = len(names) <= MOST_LANE_LABELS
        ticks = {"tickvals": list(range(len(names))), "ticktext": [plain(name) for name in names]}
        # Classes such as 0 and 1 would pass for a scale, were the axis not named.
        titled = not named or not all(name[0].isalpha() for name in names)
        title = f"Class of {self.data.target}" if titled else ""
        lanes = axis(self.y.low, self.y.high, title, **ticks, showticklabels=named)
        left = max(18 + 7 * max(map(len, names)), 30) + 18 * titled if named else 34
        return figure(traces, self.x.axis(), lanes, left=left)

    def _gutters(self) -> list[Spec]:
        left, right, low, high = self.whole
        lines = [([self.x.high] * 2, [low, high])] * self.x.has_blanks + [
            ([left, right], [self.y.high] * 2)
        ] * self.y.has_blanks
        return [
            scatter(x, y, "lines", line={"color": theme.EDGE, "width": 1, "dash": "dot"}) for x, y in lines
        ]

    def _heights(self, rows: Ints) -> Floats:
        if self.up is not None:
            return self.up.values[rows]
        y = self.data.y[rows].astype(np.float64)
        spread = 0.56 if len(self.data) > 30 else 0.26
        return np.round(y + (rows * GOLDEN % 1 - 0.5) * spread, 3) if self.in_lanes else y

    def _points(self, rows: Ints, size: float, faded: bool = False) -> list[Spec]:
        data = self.data
        groups = [(rows[data.y[rows] == position], position) for position in range(len(data.classes))] or [
            (rows, -1)
        ]
        return [self._trace(group, position, size, faded) for group, position in groups if len(group)]

    def _trace(self, rows: Ints, position: int, size: float, faded: bool) -> Spec:
        data = self.data
        marker: Spec = {"size": size, "opacity": 0.22 if faded else 0.95 if size > 8 else 0.7}
        if data.classes:
            marker |= {"color": theme.class_colour(position), "symbol": theme.class_shape(position)}
        elif self.up is None:
            marker |= {"color": theme.MUTED, "size": size * 0.8}
        else:
            colours = [[at / (len(theme.SCALE) - 1), colour] for at, colour in enumerate(theme.SCALE)]
            limits = {"cmin": float(data.y.min()), "cmax": float(data.y.max())}
            marker |= {"color": data.y[rows].tolist(), "colorscale": colours, **limits}
        trace = scatter(
            self.x.place(self.across.values[rows]),
            self.y.place(self._heights(rows)),
            "markers",
            marker=marker,
        )
        if faded:
            return trace
        outcome = (
            plain(data.classes[position], 40) if data.classes else "%{marker.color}" if self.up else "%{y}"
        )
        lines = [f"<b>Row %{{customdata}}</b>: {outcome}"]
        for feature, scale, letter in ((self.across, self.x, "x"), (self.up, self.y, "y")):
            if feature is not None and not scale.has_blanks and not scale.dates:
                lines.append(f"{plain(feature.name, 40)} = %{{{letter}:.12~g}}")
        hover = {"hoverinfo": "all", "hovertemplate": "<br>".join(lines) + "<extra></extra>"}
        return trace | hover | {"customdata": (data.source_rows[rows] + 1).tolist(), "meta": "stems"}

    def cut_marks(self, rule: Rule, box: Box, tone: str = "active") -> list[Mark]:
        """The cut through `box`, with its yes side shaded."""
        upright = rule.feature == self.across.name
        scale = self.x if upright else self.y
        start, other = (box[0], box[2:]) if upright else (box[2], box[:2])

        def placed(kind: str, along: Span, body: Child | None = None) -> Mark:
            return mark(kind, along, other, body) if upright else mark(kind, other, along, body)

        at = rule.threshold if isinstance(rule, Threshold) else scale.high
        marks = [] if isinstance(rule, Blank) else [placed("shade", (start, at))]
        if scale.has_blanks and rule.blanks_left and rule.blanks_learned:
            marks.append(placed("shade", (scale.high, scale.end)))
        if upright:
            place = ("top", "before" if scale.share(at) > 0.5 else "after")
        else:
            place = (
                "below" if scale.share(at) > 0.1 else "above",
                "end" if self.x.share(other[1]) > 0.5 else "start",
            )
        # The axis names the feature, so a long rule can do without.
        text = str(rule) if len(str(rule)) <= MOST_IN_LABEL else str(rule)[len(rule.feature) + 1 :]
        return [*marks, placed(f"line dashed {tone}", (at, at), label(text, *place))]

    def level_marks(self, rule: Rule, sides: tuple[Summary, Summary], box: Box, word: str) -> list[Mark]:
        """Each side's mean or median, and the residuals that reach it."""
        x = self.x
        at = rule.threshold if isinstance(rule, Threshold) else x.high
        stretches = [(box[0], at, int(isinstance(rule, Blank)))]
        if isinstance(rule, Threshold):
            stretches.append((at, min(box[1], x.high), 1))
        if x.has_blanks and rule.blanks_learned:
            stretches.append((x.high, x.end, int(not rule.blanks_left)))
        crowded = " crowded" if sides[0].rows + sides[1].rows > 120 else ""
        marks = []
        for number, (start, stop, side) in enumerate(stretches):
            value, tone = sides[side].value, ("yes", "no")[side]
            place = "start" if start == box[0] and x.share(start) < 0.7 else "end"
            height = "above" if self.y.share(value) < 0.8 else "below"
            caption = label(f"{word} {number_text(value)}", height, place) if number < 2 else None
            marks.append(mark(f"stems {tone}{crowded}", (start, stop), (value, value)) | {"stems": True})
            marks.append(mark(f"line {tone}", (start, stop), (value, value), caption))
        return marks
