"""How predictions stand to the truth: a confusion matrix for classes, residuals for a number."""

import textwrap

import numpy as np

from cartcore.dataset import Dataset
from cartcore.evaluate import ClassMetrics, RegressionMetrics
from cartcore.text import number_text

from ...display import theme
from ...display.figures.base import Spec, axis, figure, label, mark, plain, scatter
from ...display.figures.points import thinned
from ...display.figures.scales import Scale
from ...display.markup import shortened_apart
from ...display.panel import Mark

MOST_WRITTEN = 14  # classes whose cells are large enough for their counts
MOST_WRAPPED = 4  # of more classes, each name has one line
MOST_NAMED, MOST_WITH_ZEROS = 24, 6
RIGHT, WRONG = theme.ROLES["best"][1], theme.ROLES["no"][1]


def confusion_figure(metrics: ClassMetrics) -> Spec:
    """A cell's shade is its share of the actual class, so that a rare class is seen as well as any."""
    counts, size = metrics.confusion, len(metrics.classes)
    shares = np.sqrt(counts / np.maximum(counts.sum(axis=1, keepdims=True), 1))
    shades = [(0, WRONG, 0.75), (0.5, WRONG, 0.04), (0.5, RIGHT, 0.04), (1, RIGHT, 0.6)]
    names = [plain(name, 40) for name in metrics.classes]
    cells = {
        "type": "heatmap",
        "z": np.round(np.where(np.eye(size), shares, -shares - 0.001), 3).tolist(),
        "zmin": -1,
        "zmax": 1,
        "colorscale": [[at, theme.translucent(colour, opacity)] for at, colour, opacity in shades],
        "showscale": False,
        "xgap": 2 if size <= MOST_NAMED else 0,
        "ygap": 2 if size <= MOST_NAMED else 0,
        "hoverinfo": "skip",
    }
    labelled = np.ones_like(counts) if size <= MOST_WITH_ZEROS else counts
    actual, predicted = (axis_.tolist() for axis_ in np.nonzero(labelled))
    places = list(zip(actual, predicted, strict=True))
    written = scatter(
        predicted,
        actual,
        "text" if size <= MOST_WRITTEN else "none",
        text=[f"{counts[place]:,}" for place in places],
        textfont={"color": theme.TEXT, "size": _font_size(size)},
        hoverinfo="text",
        hovertext=[f"{counts[row, to]:,} of {names[row]} predicted as {names[to]}" for row, to in places],
    )
    return _class_axes([cells, written], [str(name) for name in metrics.classes])


def _font_size(classes: int) -> int:
    if classes <= 3:
        return 24
    return 15 if classes <= MOST_WITH_ZEROS else 11


def _class_axes(traces: list[Spec], names: list[str]) -> Spec:
    size = len(names)
    named, short = size <= MOST_NAMED, shortened_apart(tuple(names), 12)
    rows = [[name] for name in short]
    if size <= MOST_WRAPPED:  # the rows spell the names out, and the columns are in the same order
        rows = [textwrap.wrap(name, 20) or [name] for name in shortened_apart(tuple(names), 40)]
    longest = max(map(len, short)) if named else 0
    widest = max(len(line) for lines in rows for line in lines) if named else 0
    upright = longest * size > 38
    ticks: Spec = {"tickvals": list(range(size)) if named else [], "showline": False, "ticks": ""}
    columns = list(map(plain, short))
    across = axis(-0.5, size - 0.5, "Predicted", **ticks, ticktext=columns, tickangle=-90 if upright else 0)
    down = axis(
        size - 0.5, -0.5, "Actual", **ticks, ticktext=["<br>".join(map(plain, each)) for each in rows]
    )
    return figure(traces, across, down, left=34 + 7 * widest, bottom=34 + 7 * longest if upright else 40)


def cell_mark(position: int) -> Mark:
    span = position - 0.5, position + 0.5
    return mark("outline active", span, span)


def class_mark(position: int) -> Mark:
    return mark("outline active", y=(position - 0.5, position + 0.5))


def predicted_mark(position: int) -> Mark:
    return mark("outline active", x=(position - 0.5, position + 0.5))


def residual_scale(every: list[RegressionMetrics]) -> Scale:
    """Return one scale for all the sets of rows, so that their spreads can be compared by eye."""
    largest = max(float(np.abs(metrics.residuals).max()) for metrics in every)
    return Scale.of("Residual", np.array([-largest, largest]))


def residual_figure(metrics: RegressionMetrics, data: Dataset, up: Scale) -> Spec:
    rows = thinned(data, np.arange(len(data)))
    across = Scale.of(f"Predicted {data.target}", metrics.predicted)
    points = scatter(
        metrics.predicted[rows].tolist(),
        metrics.residuals[rows].tolist(),
        "markers",
        marker={"color": theme.YES, "size": 9 if len(rows) <= 60 else 6, "opacity": 0.55},
        customdata=(data.source_rows[rows] + 1).tolist(),
        hoverinfo="all",
        hovertemplate="<b>Row %{customdata}</b><br>predicted %{x:.5~g}, residual %{y:.5~g}<extra></extra>",
    )
    zero = scatter([across.low, across.high], [0, 0], "lines", line={"color": theme.FAINT, "width": 1})
    return figure([zero, points], across.axis(), up.axis(), left=58)


def band_marks(name: str, size: float) -> list[Mark]:
    caption = label(f"{name} {number_text(size)}", "above", "end")
    return [
        mark("shade", y=(-size, size)),
        mark("line thin dashed active", y=(size, size), body=caption),
        mark("line thin dashed active", y=(-size, -size)),
    ]
