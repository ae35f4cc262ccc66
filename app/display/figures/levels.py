"""A node's rows by the levels of a category: one bar each, marked with the side it takes."""

from itertools import groupby

import numpy as np

from cartcore.criteria import Summary
from cartcore.features import Feature, Ints
from cartcore.rules import Rule, Split
from cartcore.search import Problem
from cartcore.text import counted, number_text

from .. import theme
from ..markup import shortened
from ..panel import Mark
from ..words.vocabulary import Words, side_levels
from .base import Spec, axis, figure, label, mark, plain
from .lettering import cut, text_width

MOST_BARS, MOST_THICK_BARS = 40, 3
LETTERS_ACROSS = 34  # of the longest bar, at the usual width
TYPE_SIZE, WIDEST_NAME = 12.5, 116


class LevelBars:
    """This draws a bar for each of the largest levels, in the `order` of a scan. Blanks come last."""

    def __init__(
        self, problem: Problem, words: Words, feature: Feature, rows: Ints, order: Ints | None = None
    ) -> None:
        self.problem, self.words, self.feature = problem, words, feature
        blank = len(feature.levels)
        position = np.fmin(feature.values[rows], blank).astype(np.int64)
        sizes = np.bincount(position, minlength=blank + 1)
        levels = np.append(np.arange(blank) if order is None else order, blank)
        levels = levels[sizes[levels] > 0]
        self.total = len(levels)
        levels = levels[np.sort(np.argsort(-sizes[levels], kind="stable")[:MOST_BARS])]
        groups = [rows.compress(position == level) for level in levels]
        self.names = [feature.levels[level] if level < blank else "(blank)" for level in levels]
        self.summaries = [problem.summarise(group) for group in groups]
        self.one_row_each = np.array([group[0] for group in groups])

    def figure(self) -> Spec:
        places = list(range(len(self.names)))
        hover = [
            f"<b>{plain(name, 50)}</b><br>{plain(self.words.contents(summary), 60)}"
            for name, summary in zip(self.names, self.summaries, strict=True)
        ]
        common: Spec = {
            "type": "bar",
            "orientation": "h",
            "y": places,
            "hoverinfo": "text",
            "hovertext": hover,
        }
        common |= {"width": min(0.66, 0.28 * len(places))}
        traces, low, high, title = self._counts() if self.words.tree.classes else self._values()
        room = (high - low) or 1
        across = axis(low - (0.16 * room if low < 0 else 0), high + 0.3 * room, title, nticks=6)
        if self.words.tree.classes and high < 5:
            across["dtick"] = 1  # rows come in whole numbers
        short = [cut(name, TYPE_SIZE, WIDEST_NAME, self.names) for name in self.names]
        names, sizes = [plain(name) for name in short], []
        if len(places) <= 8:
            sizes = [counted(summary.rows, "row") for summary in self.summaries]
            names = [f"<b>{name}</b><br>{size}" for name, size in zip(names, sizes, strict=True)]
        left = round(16 + max(text_width(text, TYPE_SIZE) for text in short + sizes))
        size = {
            "size": next(size for most, size in ((20, 12.5), (28, 10), (MOST_BARS, 8)) if len(places) <= most)
        }
        down = axis(len(places) - 0.5, -0.5, tickvals=places, ticktext=names, tickfont=size)
        legible = {"mode": "hide", "minsize": 12}  # Plotly would shrink a count until it fitted its bar
        bars = [common | trace for trace in traces]
        return figure(bars, across, down, left=max(left, 56), barmode="stack", uniformtext=legible)

    def _counts(self) -> tuple[list[Spec], float, float, str]:
        longest, traces = max(summary.rows for summary in self.summaries), []
        for position, name in enumerate(self.words.tree.classes):
            counts = [summary.counts[position] for summary in self.summaries]
            if any(counts):
                glyph = theme.class_glyph(position)
                texts = [_bar_text(count, str(name), glyph, count / longest, len(counts)) for count in counts]
                inside = {"textposition": "inside", "insidetextanchor": "middle", "textangle": 0}
                marker = {"color": theme.class_colour(position)}
                inside["textfont"] = {"color": theme.ink_on(marker["color"])}
                traces.append(
                    {"x": counts, "text": texts if len(counts) <= 20 else "", "marker": marker, **inside}
                )
        return traces, 0, longest, f"Rows by {shortened(self.feature.name, 22)}"

    def _values(self) -> tuple[list[Spec], float, float, str]:
        values = [summary.value for summary in self.summaries]
        texts = [number_text(value) for value in values]
        trace = {"x": values, "marker": {"color": theme.EDGE}, "text": texts if len(values) <= 20 else ""}
        trace |= {"textposition": "auto", "insidetextanchor": "start", "textfont": {"color": theme.TEXT}}
        title = f"{self.words.centre.capitalize()} of {shortened(self.words.tree.target, 22)}"
        return [trace], min(*values, 0), max(*values, 0), title

    def marks(self, rule: Rule, sides: tuple[Summary, Summary], tone: str = "active") -> list[Mark]:
        left, decided_by = Split(rule).route(self.problem.data.columns, self.one_row_each)
        unscored = (decided_by != 0) & (not self.problem.learns_blanks)
        answers = np.where(unscored, "", np.where(left, "yes", "no")).tolist()
        words = {"yes": "yes", "no": "no", "": "left out"}
        if len(self.feature.levels) == 2 and side_levels(rule):  # the levels name the sides, as in the tree
            words |= {"yes": "", "no": ""}
        marks, start = [], -0.5
        for answer, run in groupby(answers):
            stop = start + len(list(run))
            kind = f"shade {tone}" if answer == "yes" else "muted"
            marks.append(mark(kind, y=(start, stop), body=label(words[answer], "middle", "end")))
            if answer and not self.words.tree.classes:
                value = sides[answer == "no"].value
                marks.append(mark(f"line {answer}", (value, value), (start, stop)))
            start = stop
        return marks


def _bar_text(count: int, name: str, glyph: str, share: float, bars: int) -> str:
    """Write the count with its class's name, or else its glyph, so that colour is not the only cue."""
    room, figures = share * LETTERS_ACROSS, f"{count:,}"
    if not count or room < len(figures):
        return ""
    # A few thick bars have room for two lines, which still fit on a phone.
    gap, left = ("<br>", room * 2 / 3) if bars <= MOST_THICK_BARS else (" ", room - len(figures) - 1)
    if left >= len(name):
        return f"{figures}{gap}{plain(name)}" if name[0].isalpha() else f"{figures}{gap}“{plain(name)}”"
    return f"{figures}{gap}{glyph}" if left >= 4 else figures
