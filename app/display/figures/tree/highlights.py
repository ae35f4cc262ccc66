"""Rings and lit paths over a tree. They are marks, so Plotly need not draw the tree again for them."""

from collections.abc import Sequence

from ....cache import Cache
from ...markup import Part, el
from ...panel import Panel, Room, drawn_in
from ..base import mark
from ..drawing import Drawing
from .picture import ROOMS_KEPT, Stage
from .scene import TreeScene

AT_THE_TOP = "xMinYMin"  # the figure is taller than its tree when the legend takes a strip at the foot


class Highlights:
    """A node lights up while the user points at an element that has its id in `data-lights`."""

    def __init__(self, stage: Stage) -> None:
        self.stage, self._lights = stage, Cache(ROOMS_KEPT)

    def panel(self, ringed: Sequence[int]) -> Panel:
        def draw(room: Room) -> Panel:
            scene, _ = self.stage.drawn(room)
            rings = self.rings(scene, ringed).as_svg(preserveAspectRatio=AT_THE_TOP, aria_hidden="true")
            lights = self._lights.get(scene, lambda: _lights(scene))
            marks = [mark("drawing", body=rings), mark("drawing", body=lights)]
            return drawn_in(self.stage.panel(), room) | {"marks": marks}

        return {"draw": draw}

    @staticmethod
    def rings(scene: TreeScene, leaves: Sequence[int]) -> Drawing:
        drawing = Drawing(scene.layout.width, scene.layout.height)
        for leaf in sorted(scene.entries.keys() & set(leaves)):
            scene.ring(drawing, leaf)
        return drawing


def _lights(scene: TreeScene) -> Part:
    """Children come first, so that each question covers the line that leaves it."""
    nodes = (
        scene.lit_drawing(at).as_svg(preserveAspectRatio=AT_THE_TOP, display="none", data_light=at)
        for at in reversed(scene.entries)
    )
    return Part(el("svg", *nodes, aria_hidden="true"))
