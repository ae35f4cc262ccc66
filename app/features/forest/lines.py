"""Trees that predict a number from one feature, as step curves."""

from dataclasses import replace

import numpy as np

from cartcore.features import Floats
from cartcore.text import number_text

from ...display import theme
from ...display.figures.base import Spec, figure, scatter
from ...display.markup import Element, Part, el, shortened
from ...display.panel import Panel
from .run import Run
from .scene import DRAW_NOTE, Scene, note, places, signed

MOST_FAINT_TREES = 12
HEAVY, DASHED = {"color": theme.ACTIVE, "width": 3}, {"color": theme.FAINT, "width": 1.5, "dash": "dash"}


class LineScene(Scene):
    def __init__(self, run: Run, row: str) -> None:
        super().__init__(run, row)
        assert run.grid is not None
        self.grid, self.plot = run.grid, run.grid.plot
        self._x, self._y = places(self.plot, self.shown)
        self._own_scale = self.plot.y
        if self.boosting:
            reach = 1.1 * float(np.abs(self.residuals(0)).max()) or 1
            self._own_scale = replace(self.plot.y, title="residual", low=-reach, high=reach, whole=False)

    def given(self) -> Panel:
        return self._member(1, []) | {"title": "The residuals" if self.boosting else "The draw for tree 1"}

    def member(self, tree: int) -> Panel:
        panel = self._member(tree, [self._curve([self._own(tree)], HEAVY)]) | {
            "title": self.member_title(tree)
        }
        stump = self.stump_note(tree) if self.boosting else ""
        return panel | {"body": note(stump)} if stump else panel

    def _member(self, tree: int, over: list[Spec]) -> Panel:
        if not self.boosting:
            dots = self.drawn_dots(self._x, self._y, self.times_drawn(tree)[self.shown], 0.8 * self.dot)
            return {"body": DRAW_NOTE, "figure": self._figure([*dots, *over])}
        residuals = self.residuals(tree - 1)[self.shown].tolist()
        x = [end for at in self._x for end in (at, at, None)]
        y = [end for each in residuals for end in (0, each, None)]
        stems = scatter(x, y, "lines", line={"color": theme.WARNING, "width": 1}, opacity=0.3)
        hints = [f"residual {signed(each)}" for each in residuals]
        dots = self.dots(self._x, residuals, np.full(len(residuals), 0.7 * self.dot), hints)
        dots[0]["marker"] |= {"color": theme.WARNING, "line": {"width": 0}}
        reading = note(f"A residual is {shortened(self.data.target, 20)} minus the sum so far.")
        return {"body": reading, "figure": self._figure([stems, *dots, *over], zeroline=True)}

    def _figure(self, traces: list[Spec], zeroline: bool = False) -> Part:
        up = self._own_scale.axis(zeroline=zeroline, zerolinecolor=theme.EDGE)
        return Part(figure(traces, self.plot.x.axis(), up, left=56))

    def together(self, trees: int) -> Panel:
        under, over, reading = [], [], ""
        if trees or self.boosting:
            over = [self._curve([self._sum(trees)], HEAVY)]
        if trees and self.boosting:
            under, reading = [self._curve([self._sum(trees - 1)], DASHED)], self._worked(trees)
        elif trees > 1:
            latest = range(max(trees - MOST_FAINT_TREES, 0) + 1, trees + 1)
            thin = {"color": theme.ACTIVE, "width": 1}
            under = [self._curve([self._own(tree) for tree in latest], thin) | {"opacity": 0.22}]
            reading = f"Faint: the {'last ' if trees > len(latest) else ''}{len(latest)} trees, one by one."
        return {
            "title": self.together_title(trees),
            "aside": f"dashed: before tree {trees:,}" if trees and self.boosting else self.sample_note,
            "body": note(reading),
            "figure": Part(self.plot.figure(self.shown, None, under, over)),
        }

    def _worked(self, tree: int) -> str:
        """The sum is worked out at the left end of the line."""
        assert self.boosting is not None
        before, own, after = (
            float(each[0]) for each in (self._sum(tree - 1), self._own(tree), self._sum(tree))
        )
        step = f"({number_text(own, 3)})" if own < 0 else number_text(own, 3)
        total = f"{number_text(before, 3)} + {self.boosting.model.rate:g} × {step} ≈ {number_text(after, 3)}"
        return f"At the left end: {total}"

    def _curve(self, curves: list[Floats], line: dict[str, object]) -> Spec:
        x: list[float | None] = []
        y: list[float | None] = []
        for heights in curves:
            corners = _corners(heights)
            x += [*self.grid.across[corners].tolist(), None]
            y += [*heights[corners].tolist(), None]
        return scatter(x, y, "lines", line=line | {"shape": "hv"})

    def thumbnail(self, tree: int) -> Element:
        heights, scale = self._own(tree), self._own_scale
        downs = [f"{100 - 100 * scale.share(each):.1f}" for each in heights[_corners(heights)].tolist()]
        steps = (
            f"H{4 + 92 * at / len(heights):.1f}V{down}"
            for at, down in zip(_corners(heights), downs, strict=True)
        )
        zero = el("path", d="M4 50H96", stroke=theme.EDGE) if self.boosting else ""
        line = el(
            "path", d=f"M4 {downs[0]}{''.join(steps)}", fill="none", stroke=theme.ACTIVE, stroke_width=2
        )
        return el("svg", zero, line, viewBox="0 0 100 100")

    def _own(self, tree: int) -> Floats:
        surfaces = self.run.rounds[tree - 1].surfaces
        return np.asarray(surfaces and surfaces.own)

    def _sum(self, trees: int) -> Floats:
        surfaces = self.run.rounds[trees - 1].surfaces if trees else None
        return np.asarray(surfaces.together if surfaces else self.grid.start)


def _corners(heights: Floats) -> list[int]:
    return [0, *(np.flatnonzero(np.diff(heights)) + 1).tolist(), len(heights) - 1]
