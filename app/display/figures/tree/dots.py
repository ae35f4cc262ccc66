"""A row as a dot. Each class has the same shape as in the charts, so colour is not the only cue."""

import math

from ... import theme

BULGE = 4 / 3  # a cubic curve with its handles this many radii out is almost a half circle
HOLE = 0.6  # of an open shape's size

Corners = list[tuple[float, float]]


def _around(reaches: list[float], first_degrees: float = 0) -> Corners:
    """Return corners at even angles, clockwise from the top."""
    angles = (math.radians(first_degrees + 360 * at / len(reaches)) for at in range(len(reaches)))
    return [
        (reach * math.sin(angle), -reach * math.cos(angle))
        for reach, angle in zip(reaches, angles, strict=True)
    ]


_CORNERS = {
    "square": _around([math.sqrt(2)] * 4, 45),
    "diamond": _around([1.15] * 4),
    "triangle-up": _around([1.25] * 3),
    "triangle-down": _around([1.25] * 3, 180),
    "cross": _around([0.5, 1.15, 1.15] * 4, 45),
    "star": _around([1.25, 0.55] * 5),
    "x": _around([0.5, 1.2, 1.2] * 4),
}


def dot(x: float, y: float, size: float, position: int) -> str:
    """Return a row's dot as an SVG path. `position` is that of the row's class."""
    shape, reach = theme.class_shape(position), size / 2
    solid = shape.removesuffix("-open")
    path = _outline(solid, x, y, reach, reach)
    if shape != solid:  # a mirrored outline runs the other way round, which makes it a hole
        path += _outline(solid, x, y, -HOLE * reach, HOLE * reach)
    return path


def _outline(shape: str, x: float, y: float, across: float, down: float) -> str:
    if shape != "circle":
        corners = (f"{x + right * across:.1f},{y + low * down:.1f}" for right, low in _CORNERS[shape])
        return "M" + "L".join(corners) + "Z"
    left, right, middle = f"{x - across:.1f}", f"{x + across:.1f}", f"{y:.1f}"
    top, bottom = f"{y - BULGE * down:.1f}", f"{y + BULGE * down:.1f}"
    upper = f"C{left},{top} {right},{top} {right},{middle}"
    return f"M{left},{middle}{upper}C{right},{bottom} {left},{bottom} {left},{middle}Z"
