"""Training, held-out and cross-validated error against the size of the tree."""

from collections.abc import Sequence

import numpy as np

from cartcore.features import Floats, Ints
from cartcore.text import counted
from cartcore.validate import Validation

from ...display import theme
from ...display.figures.base import LEADS_TO_STEP, Spec, axis, figure, label, mark, polygons, scatter
from ...display.markup import Child, el
from ...display.panel import Mark
from ...display.words.vocabulary import capitalised
from .errors import Errors

MOST_POINTS = 150
MOST_BARS = 30  # beyond this, the standard errors are a band
MOST_LINEAR = 16
LABEL_WIDTH, LABEL_HEIGHT = 0.26, 0.11  # as shares of the chart's
HELD_OUT = theme.MUTED


class ErrorCurve:
    """`steps` gives the step that shows each tree of the path."""

    def __init__(self, errors: Errors, steps: Sequence[int]) -> None:
        self.errors, self.steps, self.validation = errors, steps, errors.validation
        self.leaves = errors.path.leaves
        self.logarithmic = self.leaves[0] > MOST_LINEAR
        self.x = self._along(self.leaves)
        pad = (self.x[0] - self.x[-1]) * 0.06 or 0.5
        self.ends = float(self.x[-1] - pad), float(self.x[0] + pad)
        tops = errors.training
        if self.validation:
            tops = np.fmax(tops, self.validation.errors + self.validation.standard_errors)
        if errors.held_out is not None:
            tops = np.maximum(tops, errors.held_out)
        self.top = float(tops.max()) * 1.14 or 1.0

    def _along(self, leaves: Ints) -> Floats:
        return np.log10(leaves) if self.logarithmic else leaves.astype(np.float64)

    def key(self) -> Child:
        lines = [("○", theme.NO, "training")]
        if self.errors.held_out is not None:
            lines.append(("◆", HELD_OUT, "held out"))
        if self.validation:
            lines.append(("●", theme.YES, "cross-validated"))
        keys = (el("span.key", el("i", sign, style=f"color:{colour}"), name) for sign, colour, name in lines)
        return el("span", *keys)

    def figure(self) -> Spec:
        drawn = self._drawn()
        traces = [self._line(drawn, self.errors.training, theme.NO, "circle-open")]
        if self.errors.held_out is not None:
            traces.append(self._line(drawn, self.errors.held_out, HELD_OUT, "diamond"))
        if self.validation:
            drawn = np.union1d(drawn[drawn > self.validation.first], [self.validation.first])
            line = self._line(drawn, self.validation.errors, theme.YES, "circle")
            traces += [self._spread(drawn, self.validation.errors, self.validation.standard_errors), line]
        style = {"tickformat": ".3~%"} if self.errors.is_share else {"exponentformat": "B"}
        up = axis(-0.03 * self.top, self.top, capitalised(self.errors.name), nticks=6, **style)
        return figure(traces, self._across(), up, left=58, hoverdistance=60)

    def _drawn(self) -> Ints:
        """Return every tree or, of too many, some at even distances, and the two that are marked."""
        if len(self.x) <= MOST_POINTS:
            return np.arange(len(self.x))
        even = (-self.x).searchsorted(-np.linspace(self.x[0], self.x[-1], MOST_POINTS))
        return np.union1d(even, np.array(list(self.errors.verdicts), dtype=np.int64))

    def _line(self, drawn: Ints, errors: Floats, colour: str, symbol: str) -> Spec:
        return scatter(
            self.x[drawn].tolist(),
            errors[drawn].tolist(),
            "lines+markers",
            line={"color": colour, "width": 2},
            marker={"color": colour, "symbol": symbol, "size": 7 if len(drawn) <= MOST_BARS else 3.5},
            hoverinfo="text",
            hovertext=[self._hover(position) for position in drawn.tolist()],
            customdata=[self.steps[position] for position in drawn.tolist()],
            meta=LEADS_TO_STEP,
        )

    def _hover(self, position: int) -> str:
        lines = [f"<b>{counted(int(self.leaves[position]), 'leaf')}</b>"]
        lines.append(f"training: {self.errors.trained(position)}")
        if self.errors.held_out is not None:
            lines.append(f"held out: {self.errors.text(self.errors.held_out[position])}")
        if self.validation:
            lines.append(f"cross-validated: {self.errors.validated(position)}")
        return "<br>".join(lines)

    def _spread(self, drawn: Ints, errors: Floats, spread: Floats) -> Spec:
        x = self.x[drawn].tolist()
        low, high = (list(zip(x, (errors + way * spread)[drawn].tolist(), strict=True)) for way in (-1, 1))
        if len(drawn) > MOST_BARS:
            return polygons([low + high[::-1]], theme.translucent(theme.ROLES["yes"][1], 0.25))
        bars = {"array": spread[drawn].tolist(), "color": theme.YES, "thickness": 1, "width": 3}
        return scatter(x, errors[drawn].tolist(), "none", error_y=bars)

    def _across(self) -> Spec:
        most = int(self.leaves[0])
        if not self.logarithmic:
            return axis(*self.ends, "Leaves", tick0=0, dtick=1 if most <= 10 else 2)
        firsts = (1, 2, 5) if most <= 500 else (1,)
        sizes = np.array([first * 10**power for power in range(7) for first in firsts])
        ticks = {"tickvals": self._along(sizes).tolist(), "ticktext": [f"{size:,}" for size in sizes]}
        return axis(*self.ends, "Leaves (log scale)", **ticks)

    def marks(self, position: int) -> list[Mark]:
        """Mark the size on screen, the two recommended sizes, and the limit for the 1-SE tree."""
        x = float(self.x[position])
        caption = label(counted(int(self.leaves[position]), "leaf"), "top", self._inwards(position))
        marks = [mark("line active", (x, x), body=caption)]
        if self.validation and self.errors.verdicts:
            limit = self.validation.one_se_limit
            marks.append(mark("line thin dashed best", y=(limit, limit)))
            names = []
            for at in self.errors.verdicts:
                x, y = float(self.x[at]), float(self.validation.errors[at])
                height, name = self._verdict(at, self.validation)
                marks.append(mark("ring best", (x, x), (y, y)))
                marks.append(mark("line thin best", (x, x), (min(y, height), max(y, height))))
                names.append(mark("verdict best", (x, x), (height, height), name))
            marks += names  # last, so that no line is drawn over them
        return marks

    def _verdict(self, at: int, validation: Validation) -> tuple[float, Child]:
        """Return the height for a recommended size's name, and the name.

        It stands above or below all the lines near it, whichever has more room.
        """
        neighbours = [each for each in self.errors.verdicts if abs(self._share(each) - self._share(at)) < 0.3]
        side = "centre" if 0.15 < self._share(at) < 0.85 else self._inwards(at)
        reach = LABEL_WIDTH * (self.ends[1] - self.ends[0]) / (2 if side == "centre" else 1)
        near = np.linspace(self.x[neighbours].min() - reach, self.x[neighbours].max() + reach, 20)
        lines = self.errors.training, self.errors.held_out, validation.errors + validation.standard_errors
        heights = [np.interp(near, self.x[::-1], line[::-1]) for line in lines if line is not None]
        low, high = float(np.nanmin(heights)), float(np.nanmax(heights))
        is_above = self.top - high > low
        clear = 0.04 * self.top
        if at != neighbours[0]:
            clear += LABEL_HEIGHT * self.top
        name = label(self._verdict_name(at, len(neighbours) > 1), "above" if is_above else "below", side)
        return (high + clear if is_above else low - clear), name

    def _verdict_name(self, at: int, is_crowded: bool) -> str:
        """Two names that stand close together also give their sizes, or they would read as one."""
        name = self.errors.verdicts[at]
        return f"{name}: {self.leaves[at]:,}" if is_crowded else name

    def _share(self, position: int) -> float:
        return float(self.x[position] - self.ends[0]) / (self.ends[1] - self.ends[0])

    def _inwards(self, position: int) -> str:
        return "before" if self._share(position) > 0.6 else "after"
