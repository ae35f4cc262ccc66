"""What one tree, and all the trees so far, predict everywhere on a map or along a line."""

from base64 import b64encode
from dataclasses import dataclass, replace
from io import BytesIO
from math import isqrt

import numpy as np
from PIL import Image

from cartcore.boosting import Sum
from cartcore.features import Bools, Floats, Ints
from cartcore.tree import Tree

from ...display import theme
from ...display.figures.base import Spec
from ...display.figures.points import PointPlot
from ...display.figures.regions import is_mappable
from ...display.figures.scales import Scale
from .ensembles import Ensemble

MAP_SIDE, LINE_POINTS = 200, 600
SHADES, STRONGEST = 24, 0.42  # the steps from clear to a full colour, and that colour's opacity


@dataclass(frozen=True)
class Surfaces:
    """On a map each is a picture, as a data address. Along a line each is a height for every point."""

    own: str | Floats
    together: str | Floats


class Grid:
    """These are made-up rows, spread evenly over a table's one or two features."""

    def __init__(self, ensemble: Ensemble, plot: PointPlot | None = None, side: int = MAP_SIDE) -> None:
        self.data = data = ensemble.data
        self.plot = plot = plot or PointPlot.of(data, data.features[0], slice(None), *data.features[1:])
        self.across = _middles(plot.x, side if plot.up else LINE_POINTS)
        places = [self.across]
        if plot.up:
            places = [each.ravel() for each in np.meshgrid(self.across, _middles(plot.y, side)[::-1])]
        self._size = len(places[0])
        self._columns = {
            feature.name: replace(feature, values=values)
            for feature, values in zip(data.features, places, strict=True)
        }
        self._count = ensemble.count(self._size)
        self.start = self.together() if isinstance(self._count, Sum) else None

    def count(self, tree: Tree) -> Floats:
        """Add a tree to the vote or the sum, and return its own answers."""
        own = tree.answers(self._columns, self._size)
        self._count.add(own)
        return own

    def add(self, tree: Tree) -> Surfaces:
        return Surfaces(self._alone(self.count(tree)), self.together())

    @property
    def predictions(self) -> Floats:
        """On a map, these run along each line from the top one down."""
        return self._count.predictions

    def _alone(self, own: Floats) -> str | Floats:
        if not self.plot.up:
            return own
        if isinstance(
            self._count, Sum
        ):  # a step down has the first class's colour, and a step up the second's
            return _shaded(own > 0, np.abs(own) / (np.abs(own).max() or 1))
        return _shaded(own, np.ones(len(own))) if self.data.classes else self._scaled(own)

    def together(self) -> str | Floats:
        count, classes = self._count, len(self.data.classes)
        if not classes:
            return self._scaled(count.predictions) if self.plot.up else count.predictions
        if isinstance(count, Sum):
            return _shaded(count.predictions, np.abs(2 * count.expected - 1))
        winners = count.predictions
        return _shaded(winners, (classes * count.share_for(winners.astype(np.int64)) - 1) / (classes - 1))

    def _scaled(self, values: Floats) -> str:
        low, high, count = self.data.y.min(), self.data.y.max(), len(theme.SCALE)
        stops = np.array([list(bytes.fromhex(colour[1:])) for colour in theme.SCALE])
        between = np.linspace(0, count - 1, 256)
        ramp = [np.interp(between, np.arange(count), channel) for channel in stops.T]
        palette = np.column_stack([*ramp, np.full(256, 255 * STRONGEST)])
        return _picture((255 * np.clip((values - low) / ((high - low) or 1), 0, 1)).astype(np.int64), palette)


def grid_for(ensemble: Ensemble) -> Grid | None:
    """Two numeric features make a map. One makes a line, if the target is a number."""
    data = ensemble.data
    return Grid(ensemble) if is_mappable(data) and (len(data.features) == 2 or not data.classes) else None


def with_picture(layout: Spec, plot: PointPlot, picture: str | Floats) -> Spec:
    """Return a figure's layout with a map's picture under its points."""
    x, y = plot.x, plot.y
    image: Spec = {"source": picture, "xref": "x", "yref": "y", "layer": "below", "sizing": "stretch"}
    image |= {"x": x.low, "y": y.high, "sizex": x.high - x.low, "sizey": y.high - y.low}
    return layout | {"images": [image] if picture else []}


def _middles(scale: Scale, count: int) -> Floats:
    """The points cover the axis up to its strip for blanks."""
    shares = (np.arange(count) + 0.5) / count
    return np.asarray(scale.low * (1 - shares) + scale.high * shares)


def _shaded(classes: Floats | Bools, strengths: Floats) -> str:
    positions = classes.astype(np.int64)
    palette = [
        [*bytes.fromhex(theme.class_colour(position)[1:]), 255 * STRONGEST * shade / SHADES]
        for position in range(positions.max() + 1)
        for shade in range(SHADES + 1)
    ]
    return _picture(
        positions * (SHADES + 1) + np.rint(SHADES * strengths).astype(np.int64), np.array(palette)
    )


def _picture(colours: Ints, palette: Floats) -> str:
    """The colours are partly clear, so the same picture suits a light page and a dark one."""
    side = isqrt(len(colours))
    pixels, file = palette.astype(np.uint8).take(colours, axis=0).reshape(side, side, 4), BytesIO()
    Image.fromarray(pixels).save(file, "PNG", compress_level=3)
    return f"data:image/png;base64,{b64encode(file.getvalue()).decode()}"
