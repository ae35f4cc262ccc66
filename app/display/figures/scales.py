"""Where values lie along an axis, with a strip at its end for blanks."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from cartcore.features import Floats
from cartcore.text import DAY, date_text

from .base import Spec, axis, plain

PADDING = 0.09
GUTTER = 0.16


@dataclass(frozen=True)
class Scale:
    title: str
    low: float
    high: float  # of the values; the strip for blanks lies beyond it
    has_blanks: bool = False
    dates: bool = False
    whole: bool = False  # only whole numbers occur

    @classmethod
    def of(cls, title: str, values: Floats, dates: bool = False) -> "Scale":
        known = values[~np.isnan(values)]
        low, high = (float(known.min()), float(known.max())) if len(known) else (0.0, 1.0)
        pad = (high * PADDING - low * PADDING) or max(abs(low) * PADDING, 0.5)
        ends = np.clip([low - pad, high + pad], -1e307, 1e307).tolist()
        return cls(
            title, ends[0], ends[1], len(known) < len(values), dates, bool((known[:200] % 1 == 0).all())
        )

    @property
    def end(self) -> float:
        return self.high + (self.high - self.low) * GUTTER if self.has_blanks else self.high

    @property
    def blank(self) -> float:
        return self.high / 2 + self.end / 2

    def share(self, value: float) -> float:
        return (value - self.low) / (self.end - self.low)

    def place(self, values: Floats) -> list[float]:
        placed: list[float] = np.where(np.isnan(values), self.blank, values).tolist()
        return placed

    def axis(self, ticks: dict[float, str] | None = None, **more: Any) -> Spec:
        if ticks is None and (self.has_blanks or self.dates or (self.whole and self.high - self.low < 5)):
            ticks = self.ticks()
        if ticks is not None:
            ticks = ticks | ({self.blank: "blank"} if self.has_blanks else {})
            more |= {"tickvals": list(ticks), "ticktext": [plain(text) for text in ticks.values()]}
        exponents = "e" if max(-self.low, self.high) < 1 else "B"  # 5e-8, as in the rules, and not 50n
        return axis(self.low, self.end, self.title, nticks=7, exponentformat=exponents, **more)

    def ticks(self, least: float = -np.inf) -> dict[float, str]:
        width = self.high - self.low
        if self.dates:
            unit = next((each for each in (DAY, 60) if width > 4 * each), 1)
            shares = (0.18, 0.5, 0.82) if unit == DAY else (0.25, 0.75)
            moments = [(self.low + width * share) // unit * unit for share in shares]
            return {moment: date_text(moment) for moment in moments}
        power = 10.0 ** np.floor(np.log10(width / 5))
        stride = max(next(power * each for each in (1, 2, 5, 10) if power * each >= width / 5), self.whole)
        values = np.arange(np.ceil(self.low / stride), (self.high - width * 0.03) / stride) * stride
        return {value: _tick_text(value, stride) for value in values.tolist() if value >= least}


def _tick_text(value: float, stride: float) -> str:
    for unit, suffix in ((1e12, "T"), (1e9, "B"), (1e6, "M"), (1e3, "k")):
        if unit / 10 <= stride and max(unit, 1e4) <= abs(value) < 1e15:
            return f"{value / unit:.6g}{suffix}"
    return f"{value + 0:.10g}"
