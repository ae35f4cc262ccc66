"""Moments, found from phrases such as "choice" or "small: candidate X2 <= 2.1 at n".

A phrase is an optional tree's name, an event, and the node's path of y and n. Without a path it is the root.
The events are open, candidate RULE, first FEATURE, best FEATURE, last FEATURE, choice, split, leaf and end,
and those in `later_moments`. "tree 6" is a step of the Forest page, whose options the tree's link may hold.
"""

import re
from urllib.parse import parse_qs

from cartcore.errors import CartError
from cartcore.homework import score_split
from cartcore.trace import Trace

from ...display.markup import shortened
from ...session.growth import Growth
from .later_moments import LATER_MOMENTS, among_trees, growing
from .lesson import Lesson
from .lesson_file import fault_in
from .moment import Moment
from .sources import Sources, options_in

_PHRASE = re.compile(r"(?:(?P<tree>\w+): )?(?P<event>\w+) ?(?P<about>.*?)(?: ?\bat (?P<path>[yn]+))?")


class Moments:
    """These are one lesson's own trees. The visitor's data and settings play no part."""

    def __init__(self, lesson: Lesson, sources: Sources | None = None) -> None:
        self.named, sources = lesson.moments, sources or Sources(lesson)
        self.links, self.progress = lesson.trees, sources.check_time
        self.growths: dict[str, Growth] = {}
        for name, link in lesson.trees.items():
            with fault_in(f'Tree "{shortened(name, 40)}"'):
                self.growths[name] = sources.growth(parse_qs(link))

    def find(self, phrase: str) -> Moment:
        """`phrase` may also be the name of a moment."""
        parts, quoted = _PHRASE.fullmatch(self.named.get(phrase, phrase)), f'"{shortened(phrase, 80)}"'
        if parts is None:
            raise CartError(f"{quoted} is not a moment.")
        name = parts["tree"] or next(iter(self.growths), "")
        growth = self.growths.get(name)
        if growth is None:
            raise CartError(f"{quoted} needs a tree that is not under [trees].")
        try:
            if parts["event"] == "tree":
                return among_trees(
                    growth, options_in(parse_qs(self.links[name])), parts["about"], self.progress
                )
            return self._in_tree(growth, parts)
        except CartError:
            raise
        except (AssertionError, LookupError, ValueError):
            raise CartError(f"{quoted} does not happen in this tree.") from None

    def _in_tree(self, growth: Growth, parts: re.Match[str]) -> Moment:
        trace, event, about = growth.trace, parts["event"], parts["about"]
        if event in LATER_MOMENTS:
            return LATER_MOMENTS[event](growth, about)
        node = 0
        for answer in parts["path"] or "":
            node = trace.tree.nodes[node].children[answer == "n"]
        if event == "candidate":
            return growing(growth, *_candidate(trace, node, about))
        step = (_in_scan(trace, node, about) if about else _events(trace, node)).get(event)
        if step is None:
            raise LookupError(event)
        return growing(growth, step)


def _events(trace: Trace, node: int) -> dict[str, int | None]:
    visit, closing = trace.visits[node], "split" if trace.tree.nodes[node].children else "leaf"
    return {"open": visit.opened, "choice": visit.chosen, closing: visit.closed, "end": len(trace) - 1}


def _steps_of(trace: Trace, node: int, feature: str) -> range:
    column = list(trace.data.columns).index(feature)
    return range(*trace.feature_starts(node)[column : column + 2].tolist())


def _in_scan(trace: Trace, node: int, feature: str) -> dict[str, int | None]:
    steps = _steps_of(trace, node, feature)
    best = trace.scan(node, list(trace.data.columns).index(feature)).best() or 0
    return {"first": steps[0], "best": steps[best], "last": steps[-1]}


def _candidate(trace: Trace, node: int, text: str) -> tuple[int, str]:
    """Return the step of the candidate that divides the node's rows as `text` does, and that text tidied."""
    scored = score_split(trace.data, text, settings=trace.settings, rows=trace.rows(node))
    for step in _steps_of(trace, node, scored.rule.feature):
        if scored.same and getattr(trace[step], "rule", None) == scored.same.rule:
            return step, str(scored.question)
    raise CartError(f"CART tries nothing like {text} at this node.")
