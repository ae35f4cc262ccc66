"""What the pictures of a run have in common, whether its rows make a map, a line or a table."""

from abc import ABC, abstractmethod

import numpy as np

from cartcore.features import Bools, Floats, Ints
from cartcore.text import counted, number_text

from ...display import theme
from ...display.figures.base import Spec, plain, scatter
from ...display.figures.lettering import rule_within
from ...display.figures.points import POINT_SIZES, PointPlot, thinned
from ...display.markup import Child, Element, el
from ...display.panel import Panel
from .ensembles import Boosting
from .run import Run

THUMBNAIL = 88  # its side, in pixels


class Scene(ABC):
    """Trees count from 1 here, so tree 0 is the start. `row` is what one row is called."""

    def __init__(self, run: Run, row: str) -> None:
        self.run, self.data, self.ensemble, self.row = run, run.data, run.ensemble, row
        self.boosting = run.ensemble if isinstance(run.ensemble, Boosting) else None
        self.shown = thinned(self.data, np.arange(len(self.data)))
        self.dot = next(size for most, size in POINT_SIZES if len(self.shown) <= most)

    @abstractmethod
    def given(self) -> Panel:
        """Return what the first tree is about to grow on: its draw, or the residuals."""

    @abstractmethod
    def member(self, tree: int) -> Panel:
        """Return one tree, with what it grew on."""

    @abstractmethod
    def together(self, trees: int) -> Panel:
        """Return what the first so many trees make of the rows."""

    @abstractmethod
    def thumbnail(self, tree: int) -> Element: ...

    def start(self) -> Panel:
        """Return the guess that boosting makes before any tree."""
        return self.together(0)

    def residuals(self, trees: int) -> Floats:
        """Return what is left after so many boosted trees."""
        assert self.boosting is not None
        return self.run.rounds[trees - 1].rows if trees else self.boosting.start.rows

    def times_drawn(self, tree: int) -> Ints:
        assert not isinstance(self.ensemble, Boosting)
        return self.ensemble.forest.times_drawn(tree - 1)

    def member_title(self, tree: int) -> str:
        return f"Tree {tree:,}, on {'the residuals' if self.boosting else 'its own draw'}"

    def together_title(self, trees: int) -> str:
        if not trees:
            return "Before any tree" if self.boosting else f"All {counted(len(self.data), self.row)}"
        if self.boosting:
            return "The sum so far"
        if trees == 1:
            return "One tree so far"
        every = "both" if trees == 2 else f"all {trees:,}"
        return f"{every.capitalize()} trees vote" if self.data.classes else f"The mean of {every} trees"

    @property
    def sample_note(self) -> str:
        is_sample = len(self.shown) < len(self.data)
        return f"{len(self.shown):,} of {len(self.data):,} shown" if is_sample else ""

    def stump_note(self, tree: int) -> Child:
        """A tree with one question can be told in a line. For any other, this is empty."""
        nodes = self.run.rounds[tree - 1].top.nodes
        if len(nodes) != 3 or not nodes[0].split:
            return ""
        yes, no = (signed(nodes[child].summary.value) for child in nodes[0].children)
        return el("b.active", f"{rule_within(nodes[0].split.rule, 13, 170)}? yes: {yes}, no: {no}")

    def drawn_dots(self, x: list[float], y: list[float], times: Ints, size: float) -> list[Spec]:
        """The shown rows are larger if they were drawn more often, and hollow if they were left out."""
        hints = ["left out" if not count else f"drawn {counted(count, 'time')}" for count in times.tolist()]
        sizes = size * np.sqrt(np.maximum(times, 0.9)) * 0.85
        return self.dots(x, y, sizes, hints, hollow=times == 0)

    def dots(
        self, x: list[float], y: list[float], sizes: Floats, hints: list[str], hollow: Bools | None = None
    ) -> list[Spec]:
        """Return the shown rows, with the colour and shape of their classes."""
        data, rows = self.data, self.shown
        kinds = data.y[rows] if data.classes else np.zeros(len(rows), dtype=np.int64)
        is_hollow, traces = np.zeros(len(rows), dtype=bool) if hollow is None else hollow, []
        for kind in np.unique(kinds).tolist():
            at = np.flatnonzero(kinds == kind).tolist()
            colour = theme.class_colour(kind) if data.classes else theme.MUTED
            name = f", {plain(data.classes[kind], 40)}" if data.classes else ""
            marker = {
                "size": sizes[at].round(1).tolist(),
                "symbol": theme.class_shape(kind),
                "color": [theme.PAGE if each else colour for each in is_hollow[at]],
                "line": {"color": [colour if each else theme.PAGE for each in is_hollow[at]], "width": 1.2},
                "opacity": 1,
            }
            told = [f"Row {data.source_rows[rows[each]] + 1}{name}: {hints[each]}" for each in at]
            places = [x[each] for each in at], [y[each] for each in at]
            traces.append(scatter(*places, "markers", marker=marker, hoverinfo="text", hovertext=told))
        return traces


def places(plot: PointPlot, rows: Ints) -> tuple[list[float], list[float]]:
    heights = plot.data.y[rows] if plot.up is None else plot.up.values[rows]
    return plot.x.place(plot.across.values[rows]), plot.y.place(heights)


def signed(value: float) -> str:
    return f"{'+' if value > 0 else ''}{number_text(value, 3)}"


def note(*told: Child) -> Element:
    """This line stands over a figure, and says how to read it."""
    return el("div.reading", *told)


DRAW_NOTE = note("Larger: drawn more than once. Hollow: left out.")
