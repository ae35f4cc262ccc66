"""The ranked groups as a table, for the page and the report alike. Its styles are in groups.css."""

import re
from collections.abc import Sequence

import numpy as np

from cartcore.groups import Tally
from cartcore.text import counted

from ...display.figures.tree import Colours
from ...display.markup import Child, Element, el, shortened
from ...display.words.vocabulary import capitalised
from .group_words import GroupWords, share_text, times_text

LONGEST_CONDITION = 160
LONGEST_MEASURE, LONGEST_WHOLE = 26, 14  # in a heading; longer ones give way to general words
_BOUND = re.compile(r"([<>≤] [-0-9.]{1,24})")


class GroupTable:
    def __init__(self, words: GroupWords, colours: Colours, held_out: Tally | None) -> None:
        self.words, self.groups, self.colours, self.held_out = words, words.groups, colours, held_out
        tally = self.groups.tally
        self.means, self.lifts, self.shares = tally.means, tally.lifts, tally.shares
        self.held_out_means = held_out.means if held_out else np.empty(0)
        self.has_shares = not np.isnan(self.shares[0])
        self.width = 5 + 2 * self.has_shares + bool(held_out)
        # The bars run from 0, and leave a little room for the highest group's margin.
        self.low, self.high = 1.1 * min(self.means[-1], 0), 1.1 * max(self.means[0], 0)
        if words.is_rate:
            self.high = 1 if self.means[0] > 0.5 else min(max(1.5 * self.means[0], self.groups.high[0]), 1)

    def table(self, *bodies: Element) -> Element:
        words = self.words
        measure = words.measure if len(words.measure) <= LONGEST_MEASURE else words.noun
        headings = [
            _heading("Group", "Its number, and what its rows have in common", "th.what", colspan=2),
            _heading("Rows", "The training rows in the group"),
            _heading(
                f"{capitalised(measure)}, and its margin",
                f"The line on each bar is a 95% interval. The upright line is the {words.noun} of all rows",
                "th.rate",
                colspan=2,
            ),
        ]
        if self.has_shares:
            headings.append(
                _heading(
                    "×\N{NO-BREAK SPACE}average",
                    f"The group's {words.noun} over that of all rows",
                    "th.times",
                )
            )
        if self.held_out:
            headings.append(_heading("Held out", f"The {words.noun} in the group's held-out rows"))
        if self.has_shares:
            whole = words.whole if len(words.whole) <= LONGEST_WHOLE else "the total"
            headings.append(_heading(f"Of {whole}", f"Its share of {words.whole}"))
        return el("table.groups", el("thead", el("tr", *headings)), *bodies)

    def row(self, place: int, conditions: Sequence[str], **attributes: str | float) -> Element:
        words, groups = self.words, self.groups
        margin = f"95% interval: {words.figure(groups.low[place])} to {words.figure(groups.high[place])}"
        cells = [
            el("th.place", f"{place + 1:,}", scope="row"),
            el("td.what", *map(_condition, conditions)),
            el("td", f"{groups.tally.rows[place]:,}"),
            el("td.gauge", *self._bar(place), title=margin),
            el("td.rate", words.figure(self.means[place]), title=margin),
        ]
        if self.has_shares:
            cells.append(el("td.times", times_text(self.lifts[place])))
        if self.held_out:
            rows = counted(int(self.held_out.rows[place]), "held-out row")
            cells.append(el("td", words.figure(self.held_out_means[place]), title=rows))
        if self.has_shares:
            cells.append(el("td", share_text(self.shares[place])))
        return el("tr", *cells, **attributes)

    def across(self, tag: str, *content: Child, **attributes: str | float) -> Element:
        """Make a row of one cell, as wide as the table."""
        return el(tag, el("td", *content, colspan=self.width), **attributes)

    def left_out(self, start: int, stop: int, **attributes: str | float) -> Element:
        """Make one row that stands for the groups from `start` up to `stop`."""
        words, rows = self.words, counted(int(self.groups.tally.rows[start:stop].sum()), "row")
        highest, lowest = words.figure(self.means[start]), words.figure(self.means[stop - 1])
        span = highest if highest == lowest else f"{highest} down to {lowest}"
        text = f"Groups {start + 1:,} to {stop:,}: {rows}, with {words.noun}s of {span}"
        if stop == start + 1:
            text = f"Group {stop:,}: {rows}, with a {words.noun} of {span}"
        return self.across("tr.left-out", text, **attributes)

    def _bar(self, place: int) -> list[Element]:
        groups, mean = self.groups, float(self.means[place])
        colour = self.colours.of_value(mean if self.colours.rate_of is None else self.colours.rate_of)
        parts = [el("i.track"), el("i.fill", style=f"{self._span(0, mean)};background:{colour}")]
        if not np.isnan(groups.low[place]):
            parts.append(el("i.margin", style=self._span(groups.low[place], groups.high[place])))
        return [*parts, el("i.average", style=f"left:{self._percent(groups.tally.average):g}%")]

    def _span(self, one: float, other: float) -> str:
        left, right = sorted(map(self._percent, (one, other)))
        return f"left:{left:g}%;width:{right - left:g}%"

    def _percent(self, value: float) -> float:
        """Say how far along the bar's track a value lies."""
        return round(100 * min(max(float(value - self.low) / (self.high - self.low or 1), 0), 1), 1)


def _condition(text: str) -> Element:
    """A line never breaks within a date, or between a sign and its number."""
    parts = _BOUND.split(shortened(text, LONGEST_CONDITION))
    return el("span", *(el("span.unbroken", part) if place % 2 else part for place, part in enumerate(parts)))


def _heading(text: str, meaning: str, tag: str = "th", **attributes: float) -> Element:
    return el(tag, text, title=meaning, scope="col", **attributes)
