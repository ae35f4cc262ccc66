"""Rows as points: against a second feature, against the target, or in one lane per class."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from cartcore.criteria import Summary
from cartcore.dataset import Dataset
from cartcore.features import Bools, Feature, Floats, Ints
from cartcore.rules import Blank, Rule, Threshold
from cartcore.text import number_text
from cartcore.tree import Tree

from .. import theme
from ..markup import Child, Element, el, shortened_apart
from ..panel import Mark, Span
from . import lanes
from .base import Spec, axis, figure, label, mark, plain, scatter
from .lettering import cut, text_width
from .scales import Scale

MOST_POINTS = 600
KEPT_OF_EACH_KIND = 8
MOST_LANE_LABELS, WIDEST_LANE_LABEL = 20, 92
LETTERS_BESIDE_A_TITLE, KEY_LETTERS = 40, 120
SHORTEST_KEY, LONGEST_KEY = 10, 40  # names cut any shorter would say too little, so fewer are listed
MOST_IN_LABEL = 22
POINT_SIZES = ((30, 13), (120, 9), (400, 6.5), (np.inf, 5))  # for up to so many rows

Bounds = tuple[float, float, float, float]  # left, right, low, high


def thinned(data: Dataset, rows: Ints, most: int = MOST_POINTS, feature: Feature | None = None) -> Ints:
    """Return a fixed sample to draw, which has the rare classes, extremes and blanks. Scores use all rows."""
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


def class_glyph(position: int) -> Element:
    return el("i", theme.class_glyph(position), style=f"color:{theme.class_colour(position)}")


def class_key(data: Dataset | Tree, present: Sequence[int], letters: int = KEY_LETTERS) -> Child:
    """Say which colour and shape is which class. A long key gets a line of its own in a panel's header."""
    is_long = sum(len(str(name)) + 3 for name in data.classes) > LETTERS_BESIDE_A_TITLE
    sizes = [len(str(data.classes[position])) for position in present]
    count, length = next(
        (count, length)
        for count in range(min(len(sizes), letters // 7), -1, -1)
        for length in range(LONGEST_KEY, SHORTEST_KEY - 1, -1)
        if sum(min(size, length) + 3 for size in sizes[:count]) <= letters
    )
    names = shortened_apart(tuple(map(str, data.classes)), length)
    keys = [
        el(
            "span.key",
            class_glyph(position),
            names[position],
            title=str(data.classes[position]),
        )
        for position in present[:count]
    ]
    return el("span.long-key" if is_long else "span", *keys, " …" if len(present) > count else "")


@dataclass(frozen=True)
class PointPlot:
    """This plots rows as points. Their height is the feature `up`, or else the target or the class's lane."""

    data: Dataset
    across: Feature
    x: Scale
    y: Scale
    up: Feature | None = None

    @classmethod
    def of(cls, data: Dataset, across: Feature, rows: Ints | slice, up: Feature | None = None) -> "PointPlot":
        if up is not None:
            y = scale_of(up, rows)
        elif data.classes:
            y = Scale("", 0, len(data.classes) * 1.04)
        else:
            y = Scale.of(data.target, data.y[rows])
        return cls(data, across, scale_of(across, rows), y, up)

    @property
    def in_lanes(self) -> bool:
        return self.up is None and bool(self.data.classes)

    @property
    def whole(self) -> Bounds:
        return self.x.low, self.x.end, self.y.low, self.y.end

    def drawn_rows(self, rows: Ints) -> Ints:
        """Return the rows to draw. Lanes show every row, as bars if need be. Other plots show a sample."""
        return rows if self.in_lanes else thinned(self.data, rows, feature=self.across)

    def figure(
        self, rows: Ints, faded: Ints | None = None, under: Sequence[Spec] = (), over: Sequence[Spec] = ()
    ) -> Spec:
        every = rows if faded is None else np.concatenate([faded, rows])
        is_faded = np.arange(len(every)) < len(every) - len(rows)
        if self.in_lanes:
            return self._lanes([*under, *self._gutters(), *self._stacked(every, is_faded), *over])
        size = next(size for most, size in POINT_SIZES if len(every) <= most)
        heights = self.data.y[every].astype(np.float64) if self.up is None else self.up.values[every]
        traces = [*under, *self._gutters(), *self._points(every, heights, is_faded, size), *over]
        return figure(traces, self.x.axis(), self.y.axis(), left=84 if self.y.dates else 56)

    def _stacked(self, rows: Ints, is_faded: Bools) -> list[Spec]:
        values, classes, count = self.across.values[rows], self.data.y[rows], len(self.data.classes)
        places = np.where(np.isnan(values), self.x.blank, values)
        if stacked := lanes.stacks(places, classes, count, self.x):
            return self._points(rows, stacked[0], is_faded, stacked[1])
        return lanes.bars(places, classes, is_faded.astype(np.int64), count, self.x)

    def _lanes(self, traces: list[Spec]) -> Spec:
        classes = [str(name) for name in self.data.classes]
        names = [cut(name, 12.5, WIDEST_LANE_LABEL, classes) for name in classes]
        named = len(names) <= MOST_LANE_LABELS
        middles = [position + 0.42 for position in range(len(names))]
        ticks = {"tickvals": middles, "ticktext": [plain(name) for name in names], "ticks": ""}
        # Classes such as 0 and 1 would pass for a scale, were the axis not named.
        titled = not named or not all(name[0].isalpha() for name in names)
        up = axis(self.y.low, self.y.high, self.data.target if titled else "", **ticks, showticklabels=named)
        widest = max(text_width(name, 12.5) for name in names) if named else 0
        left = max(widest + (32 if titled else 14), 56)
        floors = [end for position in range(1, len(names)) for end in (position, position, None)]
        across = [self.x.low, self.x.end, None] * (len(names) - 1)
        traces.insert(0, scatter(across, floors, "lines", line={"color": theme.BORDER, "width": 1}))
        return figure(traces, self.x.axis(), up, left=round(left))

    def _gutters(self) -> list[Spec]:
        left, right, low, high = self.whole
        style, lines = {"color": theme.EDGE, "width": 1, "dash": "dot"}, []
        if self.x.has_blanks:
            lines.append(scatter([self.x.high, self.x.high], [low, high], "lines", line=style))
        if self.y.has_blanks:
            lines.append(scatter([left, right], [self.y.high, self.y.high], "lines", line=style))
        return lines

    def _points(self, rows: Ints, heights: Floats, is_faded: Bools, size: float) -> list[Spec]:
        classes = self.data.y[rows] if self.data.classes else np.zeros(len(rows), dtype=np.int64)
        traces = []
        for faded in (True, False):
            for position in np.unique(classes[is_faded == faded]).tolist():
                group = (is_faded == faded) & (classes == position)
                traces.append(self._trace(rows[group], heights[group], position, size, faded))
        return traces

    def _trace(self, rows: Ints, heights: Floats, position: int, size: float, faded: bool) -> Spec:
        data = self.data
        opacity = 0.95 if size > 8 or self.in_lanes else 0.7
        marker: Spec = {"size": size, "opacity": 0.22 if faded else opacity}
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
            self.y.place(heights),
            "markers",
            marker=marker,
        )
        if faded:
            return trace
        outcome = "%{marker.color}" if self.up else "%{y}"
        if data.classes:
            outcome = plain(data.classes[position], 40)
        lines = [f"<b>Row %{{customdata}}</b>: {outcome}"]
        for feature, scale, letter in ((self.across, self.x, "x"), (self.up, self.y, "y")):
            if feature is not None and not scale.has_blanks and not scale.dates:
                lines.append(f"{plain(feature.name, 40)} = %{{{letter}:.12~g}}")
        hover = {"hoverinfo": "all", "hovertemplate": "<br>".join(lines) + "<extra></extra>"}
        return trace | hover | {"customdata": (data.source_rows[rows] + 1).tolist(), "meta": "stems"}

    def cuts_upright(self, rule: Rule) -> bool:
        return rule.feature == self.across.name

    def cut_marks(self, rule: Rule, box: Bounds, tone: str = "active", rival: str = "") -> list[Mark]:
        """Mark the cut through `box`, and shade its yes side. A `rival` is only a line, with that name."""
        upright = self.cuts_upright(rule)
        scale = self.x if upright else self.y
        start, other = (box[0], box[2:]) if upright else (box[2], box[:2])

        def placed(kind: str, along: Span, body: Child | None = None) -> Mark:
            return mark(kind, along, other, body) if upright else mark(kind, other, along, body)

        at = rule.threshold if isinstance(rule, Threshold) else scale.high
        marks = [] if isinstance(rule, Blank) else [placed("shade", (start, at))]
        if scale.has_blanks and rule.blanks_left and rule.blanks_learned:
            marks.append(placed("shade", (scale.high, scale.end)))
        # The axis names the feature, so a long rule can do without.
        text = str(rule) if len(str(rule)) <= MOST_IN_LABEL else rule.parts().condition
        # A rival's caption stands at the other end of the line, clear of the first one's.
        if upright:
            place = "bottom" if rival else "top", "before" if scale.share(at) > 0.5 else "after"
        else:
            at_end = (self.x.share(other[1]) > 0.5) != bool(rival)
            place = "below" if scale.share(at) > 0.1 else "above", "end" if at_end else "start"
        if rival:
            return [placed(f"line {tone}", (at, at), label(f"{rival}: {text}", *place))]
        return [*marks, placed(f"line dashed cut {tone}", (at, at), label(text, *place))]

    def level_marks(self, rule: Rule, sides: tuple[Summary, Summary], box: Bounds, word: str) -> list[Mark]:
        """Mark each side's mean or median, and the residuals that reach it."""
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
