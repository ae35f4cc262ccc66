"""Moments in a tree's growth, found from phrases such as "choice" or "small: candidate X2 <= 2.1 at n".

A phrase is an optional tree's name, an event, and the node's path of y and n. Without a path it is the root.
The events are open, candidate RULE, first FEATURE, best FEATURE, last FEATURE, choice, split, leaf and end.
After "pruning" comes grown, weakest or collapse (of the first round), root, lowest or chosen (by the 1-SE rule).
"""

import re
from dataclasses import dataclass
from urllib.parse import parse_qs, urlencode

from cartcore.errors import CartError
from cartcore.homework import score_split
from cartcore.trace import Trace
from cartcore.tree import Tree
from cartcore.validate import cross_validate

from .. import links
from ..player.story import Frame, Story
from ..pruning import FOLD_SEED, FOLDS, RISK, path_of
from ..stories.prune import PruneStory
from ..workspace import Growth
from .script import Lesson

_PHRASE = re.compile(r"(?:(?P<tree>\w+): )?(?P<event>\w+) ?(?P<about>.*?)(?: ?\bat (?P<path>[yn]+))?")


@dataclass(frozen=True)
class Moment:
    growth: Growth
    step: int
    asked: str = ""  # a candidate as the lesson words it, which may differ from CART's threshold
    page = "Grow"

    @property
    def node(self) -> int:
        return self.growth.trace.node_at(self.step)

    @property
    def tree(self) -> Tree:
        return self.growth.trace.tree

    @property
    def story(self) -> Story:
        return self.growth.reel.story

    @property
    def frame(self) -> Frame:
        return self.story.frame(self.step)

    @property
    def address(self) -> str:
        """Of this very step on the Grow page, from any other page."""
        return "./?" + urlencode([*links.to_query(self.growth.choices), ("step", self.step + 1)])


@dataclass(frozen=True)
class PruningMoment(Moment):
    page = "Prune"

    @property
    def node(self) -> int:
        return 0

    @property
    def tree(self) -> Tree:
        return self.story.shown_at(self.step).tree

    @property
    def story(self) -> PruneStory:
        return _pruning(self.growth)

    @property
    def address(self) -> str:
        return "./prune" + super().address.removeprefix("./")


class Moments:
    """One lesson's own trees. The visitor's data and settings play no part."""

    def __init__(self, lesson: Lesson) -> None:
        self.named = lesson.moments
        self.growths = {name: _grown(link) for name, link in lesson.trees.items()}

    def find(self, phrase: str) -> Moment:
        """`phrase` may also be the name of a moment."""
        parts = _PHRASE.fullmatch(self.named.get(phrase, phrase))
        if parts is None:
            raise CartError(f'"{phrase}" is not a moment.')
        growth = self.growths[parts["tree"] or next(iter(self.growths))]
        trace, event, about = growth.trace, parts["event"], parts["about"]
        if event == "pruning":
            return PruningMoment(growth, _pruning_events(_pruning(growth))[about])
        node = 0
        for answer in parts["path"] or "":
            node = trace.tree.nodes[node].children[answer == "n"]
        if event == "candidate":
            return Moment(growth, *_candidate(trace, node, about))
        step = _in_scan(trace, node, about)[event] if about else _events(trace, node).get(event)
        if step is None:
            raise CartError(f'"{phrase}" does not happen in this tree.')
        return Moment(growth, step)


def _grown(link: str) -> Growth:
    choices, notices = links.from_query(parse_qs(link))
    if notices:
        raise CartError(" ".join(notices))
    return Growth(choices)


def _pruning(growth: Growth) -> PruneStory:
    def make() -> PruneStory:
        path = path_of(growth, RISK.default)
        validation = cross_validate(path, growth.data, FOLDS.default, FOLD_SEED.default)
        return PruneStory(growth.data, path, validation)

    return growth.result("pruning", make)


def _pruning_events(story: PruneStory) -> dict[str, int]:
    validation = story.errors.validation
    assert validation is not None
    first_round = {story.navigation.place(step).stage: step for step in range(story.step_of(1))}
    return {
        "grown": 0,
        "weakest": first_round["weakest"],
        "collapse": first_round["collapse"],
        "root": len(story) - 1,
        "lowest": story.step_of(validation.minimum.position),
        "chosen": story.step_of(validation.one_se.position),
    }


def _events(trace: Trace, node: int) -> dict[str, int | None]:
    visit, closing = trace.visits[node], "split" if trace.tree.nodes[node].children else "leaf"
    return {"open": visit.opened, "choice": visit.chosen, closing: visit.closed, "end": len(trace) - 1}


def _steps_of(trace: Trace, node: int, feature: str) -> range:
    column = list(trace.data.columns).index(feature)
    return range(*trace.feature_starts(node)[column : column + 2].tolist())


def _in_scan(trace: Trace, node: int, feature: str) -> dict[str, int]:
    steps = _steps_of(trace, node, feature)
    best = trace.scan(node, list(trace.data.columns).index(feature)).best() or 0
    return {"first": steps[0], "best": steps[best], "last": steps[-1]}


def _candidate(trace: Trace, node: int, text: str) -> tuple[int, str]:
    """The step of the candidate that divides the node's rows as `text` does, and that text tidied."""
    scored = score_split(trace.data, text, settings=trace.settings, rows=trace.rows(node))
    for step in _steps_of(trace, node, scored.rule.feature):
        if scored.same and getattr(trace[step], "rule", None) == scored.same.rule:
            return step, str(scored.question)
    raise CartError(f"CART tries nothing like {text} at this node.")
