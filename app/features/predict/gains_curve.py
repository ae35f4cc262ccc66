"""The gains curve: how much of a class, or of a total, the groups hold from the top one down."""

import numpy as np

from cartcore.groups import Tally

from ...display import theme
from ...display.figures.base import Spec, axis, figure, label, mark, scatter
from ...display.markup import Part
from ...display.panel import Panel
from .group_words import GroupWords, share_text

MOST_POINTS, MOST_DOTS = 400, 25
_PERCENT: Spec = {"tickvals": [0, 0.5, 1], "ticktext": ["0%", "50%", "100%"]}


class GainsCurve:
    def __init__(self, words: GroupWords, colour: str, held_out: Tally | None) -> None:
        self.words, self.tally = words, words.groups.tally
        count = len(words.groups)
        self._steps = np.unique(np.linspace(0, count - 1, min(count, MOST_POINTS)).round().astype(int))
        mode = "lines+markers" if count <= MOST_DOTS else "lines"
        curve = self._curve(self.tally, mode, line={"color": colour, "width": 2.5}, marker={"size": 6})
        traces = [scatter([0, 1], [0, 1], "lines", line={"color": theme.FAINT, "width": 1, "dash": "dash"})]
        self._has_held_out = held_out is not None and not np.isnan(held_out.shares[0])
        if held_out and self._has_held_out:
            traces.append(
                self._curve(held_out, "lines", line={"color": theme.MUTED, "width": 1.5, "dash": "dot"})
            )
        across = axis(-0.02, 1.04, "Rows, from the top group down", **_PERCENT)
        self._figure = Part(figure([*traces, curve], across, axis(-0.04, 1.06, **_PERCENT), left=46))
        self._handle = Part({"axis": "x", "places": curve["x"][1:], "steps": self._steps.tolist()})

    def panel(self, count: int) -> Panel:
        top = self.tally.top(count)
        x, y = (top.row_share, top.row_share), (top.share, top.share)
        text = f"{share_text(top.row_share)} of rows, {share_text(top.share)} of {self.words.whole}"
        side = "after" if top.row_share < 0.45 else "centre" if top.row_share < 0.75 else "before"
        chance = 0.8 if top.row_share < 0.3 else 0.3  # its label keeps clear of the dot's
        return {
            "title": "How many are found" if self.words.is_rate else "How much of the total is found",
            "aside": "dotted: held out" if self._has_held_out else "",
            "figure": self._figure,
            "handle": self._handle,
            "marks": [
                mark(
                    "muted chance", (chance, chance), (chance, chance), label("by chance", "below", "after")
                ),
                mark("dot active found", x, y, label(text, "above" if top.share < 0.15 else "below", side)),
            ],
        }

    def _curve(self, tally: Tally, mode: str, **style: Spec) -> Spec:
        rows, found = tally.rows.cumsum() / tally.rows.sum(), tally.shares.cumsum()
        x, y = ([0, *each[self._steps].round(5).tolist()] for each in (rows, found))
        return scatter(x, y, mode, **style)
