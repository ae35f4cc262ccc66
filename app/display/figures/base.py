"""What all figures share. They are plain dictionaries, since Plotly's objects are slow to make."""

import html
from typing import Any

from .. import theme
from ..markup import Child, el, shortened
from ..panel import Mark, Span

Spec = dict[str, Any]
LEADS_TO_STEP = "go"  # as a trace's `meta`: a click on a point goes to the step in its `customdata`


def plain(text: object, length: int = 200) -> str:
    """Escape users' text for Plotly, which would otherwise act on tags, %{templates} and $maths$ in it."""
    escaped = html.escape(shortened(str(text), length), quote=False)
    return escaped.replace("%", "&#37;").replace("$", "&#36;").replace("var(", "var&#40;")


def axis(low: float, high: float, title: str = "", **more: Any) -> Spec:
    """Return a linear axis of fixed range, so that the player can place marks without asking Plotly."""
    return {
        "type": "linear",
        "range": [low, high],
        "fixedrange": True,
        "automargin": False,
        "showgrid": False,
        "zeroline": False,
        "showline": True,
        "linecolor": theme.FAINT,
        "ticks": "outside",
        "ticklen": 3,
        "tickcolor": theme.FAINT,
        "tickangle": 0,
        "title": {"text": plain(title, 44), "standoff": 4, "font": {"size": 13}},
        **more,
    }


def figure(
    data: list[Spec], x: Spec, y: Spec, *, left: int = 52, bottom: int = 40, top: int = 4, **layout: Any
) -> Spec:
    return {
        "data": data,
        "layout": {
            "xaxis": x,
            "yaxis": y,
            "margin": {"l": left, "r": 12, "t": top, "b": bottom, "autoexpand": False},
            "font": {"family": theme.FONT, "size": 12.5, "color": theme.MUTED},
            "paper_bgcolor": "rgba(0,0,0,0)",
            "plot_bgcolor": "rgba(0,0,0,0)",
            "showlegend": False,
            "hovermode": "closest",
            "dragmode": False,
            "hoverlabel": {
                "bgcolor": theme.PAGE,
                "bordercolor": theme.FAINT,
                "align": "left",
                "font": {"color": theme.TEXT, "size": 13},
            },
            **layout,
        },
    }


def scatter(x: list[Any], y: list[Any], mode: str, **more: Any) -> Spec:
    return {"type": "scatter", "x": x, "y": y, "mode": mode, "hoverinfo": "skip", **more}


def polygons(outlines: list[list[tuple[float, float]]], fill: str) -> Spec:
    """Return many shapes as one trace, which Plotly draws far faster than as many layout shapes."""
    corners = [corner for outline in outlines for corner in (*outline, outline[0], (None, None))]
    x, y = [corner[0] for corner in corners], [corner[1] for corner in corners]
    return scatter(x, y, "none", fill="toself", fillcolor=fill, line={"simplify": False})


def rectangle(left: float, right: float, low: float, high: float) -> list[tuple[float, float]]:
    return [(left, low), (right, low), (right, high), (left, high)]


def mark(kind: str, x: Span = (None, None), y: Span = (None, None), body: Child | None = None) -> Mark:
    made: Mark = {"kind": kind, "x": x, "y": y}
    if body is not None:
        made["body"] = body
    return made


def label(text: str, *place: str) -> Child:
    """Caption a mark. `place` is one of above, top, middle, below and one of before, start, end, after."""
    return el(".".join(["span.label", *place]), text)
