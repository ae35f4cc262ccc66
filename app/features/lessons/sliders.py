"""A cut or a depth that the student moves. Each position is a real tree, grown ahead of time."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from cartcore.errors import CartError
from cartcore.rules import Threshold

from ...display.markup import Element, Part, el
from ...player.story import Frame
from ...session.forcing import with_choice
from .depths import at_every_depth, regrown
from .facts import Facts
from .later_moments import growing
from .moment import Moment

MOST_CUTS = 30


@dataclass(frozen=True)
class Slider:
    name: str
    positions: dict[float, Moment]  # by their place along the picture's axis, in order
    start: float
    picture: str  # the one in which it can be dragged
    buttons: tuple[str, str]

    def frame(self, screen: Callable[[Moment, Element], Frame], left: tuple[str, ...]) -> Frame:
        """`screen` gives the step at one moment. `left` is what the step shows in its left column."""
        places = list(self.positions)
        targets = [f"variant {at}" for at in range(len(places))]
        handle = Part({"axis": "x", "places": places, "steps": targets})
        variants: dict[str, Frame] = {}
        for at, moment in enumerate(self.positions.values()):
            variants[str(at)] = frame = screen(moment, self._control(at))
            if left and left[0].partition(" = ")[0] == self.picture:
                frame["panels"]["left"]["handle"] = handle
        first = min(range(len(places)), key=lambda at: abs(places[at] - self.start))
        return {**variants[str(first)], "variants": variants}

    def _control(self, at: int) -> Element:
        buttons = (
            self._button("lower", self.buttons[0], at - 1),
            self._button("higher", self.buttons[1], at + 1),
        )
        return el("div.slider", *buttons, role="group", aria_label=self.name)

    def _button(self, name: str, text: str, to: int) -> Element:
        state = {"data_variant": str(to)} if 0 <= to < len(self.positions) else {"aria_disabled": "true"}
        return el("button.button", text, type="button", name=name, **state)


def cut_slider(moment: Moment) -> Slider:
    """The root is split at each candidate of the feature in question."""
    rule, growth, trace = Facts(moment).rule, moment.growth, moment.growth.trace
    scan = trace.scan(0, list(trace.data.columns).index(rule.feature))
    if moment.node or not isinstance(rule, Threshold) or len(scan) > MOST_CUTS:
        raise CartError(f"Only the root's cut can move, along a number with at most {MOST_CUTS} candidates.")
    positions = {}
    for cut in (scan.rule(index) for index in range(len(scan)) if scan.allowed[index]):
        if isinstance(cut, Threshold):
            forced = regrown(growth, replace(growth.choices, forced=with_choice(growth, 0, cut)))
            positions[cut.threshold] = growing(forced, forced.trace.visits[0].closed)
    return Slider("Move the cut", positions, rule.threshold, "rows", ("◂ Lower cut", "Higher cut ▸"))


def depth_slider(moment: Moment) -> Slider:
    positions = {float(depth): each for depth, each in enumerate(at_every_depth(moment), start=1)}
    return Slider("Change the depth", positions, moment.tree.depth, "depths", ("◂ Shallower", "Deeper ▸"))


SLIDERS = {"cut": cut_slider, "depth": depth_slider}
