"""Trees on two numeric features, as maps."""

import numpy as np

from cartcore.features import Floats

from ...display import theme
from ...display.figures.bars import Segment, bar
from ...display.figures.base import Spec
from ...display.figures.points import class_key
from ...display.markup import Child, Element, Part, el, shortened
from ...display.panel import Panel
from ...display.words.vocabulary import compact_text
from .grid import STRONGEST, Surfaces, with_picture
from .run import Run
from .scene import DRAW_NOTE, Scene, note, places, signed

KEY_SHADES = 5


class MapScene(Scene):
    def __init__(self, run: Run, row: str) -> None:
        super().__init__(run, row)
        assert run.grid is not None
        self.grid, self.plot = run.grid, run.grid.plot
        self._places, self._rows = places(self.plot, self.shown), self.plot.figure(self.shown)
        for trace in self._rows["data"]:
            if "marker" in trace:  # a rim keeps a point in sight on a region of its own colour
                trace["marker"] |= {"opacity": 1, "line": {"color": theme.PAGE, "width": 0.8}}

    def given(self) -> Panel:
        title = "The residuals" if self.boosting else "The draw for tree 1"
        return self._member(1, "") | {"title": title}

    def member(self, tree: int) -> Panel:
        return self._member(tree, self._surfaces(tree).own) | {"title": self.member_title(tree)}

    def _member(self, tree: int, picture: str | Floats) -> Panel:
        if self.boosting:
            dots = self._residual_dots(tree - 1)
            reading = note("Larger: further off. ", *_swatch(1, "too low"), *_swatch(0, "too high"))
            if self.data.classes:
                reading = note("Larger: further off, so it pulls harder on this tree.")
        else:
            dots = self.drawn_dots(*self._places, self.times_drawn(tree)[self.shown], self.dot)
            reading = DRAW_NOTE
        return {"body": reading, "figure": self._over(picture, dots)}

    def _residual_dots(self, trees: int) -> list[Spec]:
        """The sizes keep one scale, so the dots shrink as trees are added."""
        residuals = self.residuals(trees)[self.shown]
        widest = 1 if self.data.classes else np.abs(self.residuals(0)).max() or 1
        sizes = self.dot * (0.3 + 1.5 * np.sqrt(np.minimum(np.abs(residuals) / widest, 1)))
        dots = self.dots(*self._places, sizes, [f"residual {signed(each)}" for each in residuals.tolist()])
        if not self.data.classes:
            colours = [theme.class_colour(int(each)) for each in residuals > 0]
            dots[0]["marker"] |= {"color": colours, "line": {"width": 0}}
        return dots

    def together(self, trees: int) -> Panel:
        picture = self._surfaces(trees).together if trees else self.grid.start or ""
        return {
            "title": self.together_title(trees),
            "aside": self.sample_note,
            "body": note(*self._key(is_shaded=bool(picture))),
            "figure": self._over(picture, self._rows["data"]),
        }

    def _key(self, is_shaded: bool) -> list[Child]:
        data = self.data
        if not data.classes:
            low, high = (compact_text(float(each)) for each in (data.y.min(), data.y.max()))
            return [f"{shortened(data.target, 20)}: {low}", _ramp(list(theme.SCALE)), high]
        if len(data.classes) > 2 or not is_shaded:
            return [
                class_key(data, range(len(data.classes))),
                "Fainter: votes are split." if is_shaded else "",
            ]
        colours = [
            theme.translucent(theme.class_colour(shade > 0), STRONGEST * abs(shade) / KEY_SHADES)
            for shade in range(-KEY_SHADES, KEY_SHADES + 1)
        ]
        first, second = (
            f"{'surely' if self.boosting else 'all say'} {shortened(str(name), 12)}" for name in data.classes
        )
        return [first, _ramp(colours), second]

    def _over(self, picture: str | Floats, traces: list[Spec]) -> Part:
        return Part({"data": traces, "layout": with_picture(self._rows["layout"], self.plot, picture)})

    def thumbnail(self, tree: int) -> Element:
        image = el("image", href=str(self._surfaces(tree).own), width=1, height=1)
        return el("svg", image, viewBox="0 0 1 1")

    def _surfaces(self, tree: int) -> Surfaces:
        surfaces = self.run.rounds[tree - 1].surfaces
        assert surfaces is not None
        return surfaces


def _ramp(colours: list[str]) -> Child:
    return bar([Segment(0, 1 / len(colours), colour) for colour in colours])


def _swatch(position: int, meaning: str) -> list[Child]:
    return [el("span.key", el("i", "●", style=f"color:{theme.class_colour(position)}"), meaning)]
