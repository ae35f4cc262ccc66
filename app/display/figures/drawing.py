"""A picture in pixels, with y growing downwards. It can be shown by Plotly or written as SVG."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ..markup import Element, el
from .base import Spec, axis, figure, plain, scatter
from .lettering import FONT, LINE_SPACING

Colouring = Callable[[str], str]  # from a colour's name to what is written
Anchor = Literal["start", "middle", "end"]
_POSITIONS = {"start": "middle right", "middle": "middle center", "end": "middle left"}
_BASELINE = 0.35  # below a line's middle, in em. Not every program can centre text upright.


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, x: float, y: float, width: float, height: float) -> "Box":
        return cls(x - width / 2, y - height / 2, x + width / 2, y + height / 2)

    @property
    def x(self) -> float:
        return (self.left + self.right) / 2

    @property
    def y(self) -> float:
        return (self.top + self.bottom) / 2

    def moved(self, right: float, down: float) -> "Box":
        return Box(self.left + right, self.top + down, self.right + right, self.bottom + down)

    def joined(self, other: "Box") -> "Box":
        return Box(*map(min, self[:2], other[:2]), *map(max, self[2:], other[2:]))

    def meets(self, other: "Box") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom


class Paint(NamedTuple):
    """A paint fills and outlines shapes. Those of a higher layer cover those of a lower."""

    layer: int
    fill: str = ""
    opacity: float = 1
    line: str = ""
    line_width: float = 0
    dashed: bool = False


class Type(NamedTuple):
    size: float
    colour: str
    bold: bool = False
    anchor: Anchor = "middle"


class Text(NamedTuple):
    x: float
    y: float  # of the middle of all its lines
    lines: Sequence[str]


def box_path(box: Box, radius: float = 0) -> str:
    """Return a rectangle as an SVG path."""
    left, top, right, bottom = (round(edge, 1) for edge in box)
    if not radius:
        return f"M{left},{top}H{right}V{bottom}H{left}Z"
    x0, x1, y0, y1 = (round(at, 1) for at in (left + radius, right - radius, top + radius, bottom - radius))
    return (
        f"M{x0},{top}H{x1}Q{right},{top} {right},{y0}V{y1}Q{right},{bottom} {x1},{bottom}"
        f"H{x0}Q{left},{bottom} {left},{y1}V{y0}Q{left},{top} {x0},{top}Z"
    )


@dataclass
class Drawing:
    """A drawing groups all that is painted alike, since Plotly's time goes by shapes and traces."""

    width: float
    height: float
    paths: dict[Paint, list[str]] = field(default_factory=lambda: defaultdict(list))
    texts: dict[Type, list[Text]] = field(default_factory=lambda: defaultdict(list))

    def paint(self, paint: Paint, path: str) -> None:
        self.paths[paint].append(path)

    def write(self, type_: Type, x: float, y: float, *lines: str) -> None:
        self.texts[type_].append(Text(round(x, 1), round(y, 1), lines))

    def _shapes(self) -> list[tuple[Paint, str]]:
        return [(paint, "".join(self.paths[paint])) for paint in sorted(self.paths)]

    def as_plotly(self, *traces: Spec, **meta: object) -> Spec:
        shapes = [
            {
                "type": "path",
                "path": path,
                "layer": "below",
                "fillcolor": paint.fill or "rgba(0,0,0,0)",
                "fillrule": "nonzero",
                "opacity": paint.opacity,
                "line": {"color": paint.line or None, "width": paint.line_width, "dash": _dash(paint)},
            }
            for paint, path in self._shapes()
        ]
        return figure(
            [*(_text_trace(type_, texts) for type_, texts in self.texts.items()), *traces],
            axis(0, self.width, visible=False),
            axis(self.height, 0, visible=False),
            shapes=shapes,
            margin={"l": 0, "r": 0, "t": 0, "b": 0},
            hoverdistance=60,
            meta={"size": [self.width, self.height], **meta},
        )

    def as_svg(self, *first: Element, colour: Colouring = str, **attributes: str | float) -> Element:
        paths = (el("path", d=path, **_svg_paint(paint, colour)) for paint, path in self._shapes())
        texts = (_svg_texts(type_, texts, colour) for type_, texts in self.texts.items())
        view = f"0 0 {self.width:g} {self.height:g}"
        corner = "xMinYMin"  # a drawing that is laid over a taller one must start where that one does
        attributes = {"viewBox": view, "preserveAspectRatio": corner, "font_family": FONT, **attributes}
        return el("svg", *first, *paths, *texts, **attributes)


def _dash(paint: Paint) -> str:
    return "4px,3px" if paint.dashed else "solid"


def _text_trace(type_: Type, texts: list[Text]) -> Spec:
    font = {"size": type_.size, "color": type_.colour, "family": FONT, "weight": 700 if type_.bold else 400}
    return scatter(
        [text.x for text in texts],
        [text.y for text in texts],
        "text",
        text=["<br>".join(plain(line, 1000) for line in text.lines) for text in texts],
        textfont=font,
        textposition=_POSITIONS[type_.anchor],
    )


def _svg_paint(paint: Paint, colour: Colouring) -> dict[str, str | float]:
    attributes: dict[str, str | float] = {"fill": colour(paint.fill or "none"), "opacity": paint.opacity}
    if paint.line:
        attributes |= {"stroke": colour(paint.line), "stroke_width": paint.line_width}
    if paint.dashed:
        attributes["stroke_dasharray"] = "4 3"
    return attributes


def _svg_texts(type_: Type, texts: list[Text], colour: Colouring) -> Element:
    def text(x: float, y: float, lines: Sequence[str]) -> Element:
        first = y + type_.size * (_BASELINE - LINE_SPACING * (len(lines) - 1) / 2)
        spans = (
            el("tspan", line, x=x, y=round(first + at * LINE_SPACING * type_.size, 1))
            for at, line in enumerate(lines)
        )
        return el("text", *spans)

    return el(
        "g",
        *(text(*each) for each in texts),
        font_size=type_.size,
        font_weight="bold" if type_.bold else "normal",
        text_anchor=type_.anchor,
        fill=colour(type_.colour),
    )
