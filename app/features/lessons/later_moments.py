"""Moments in the players of the Grow page and, once a tree is grown, of the Prune and Predict pages."""

from cartcore.forest import grow_forest

from ...session.growth import Growth
from ...session.pruning import RISK, Validating, path_of
from ..grow.story import GrowStory
from ..predict.importance_story import ImportanceStory
from ..prune.story import PruneStory
from .moment import Moment


def growing(growth: Growth, step: int, asked: str = "") -> Moment:
    story = growth.results.get("grow", lambda: GrowStory(growth.trace))
    return Moment(growth, story, step, growth.trace.tree, growth.trace.node_at(step), asked)


def pruning(growth: Growth, event: str) -> Moment:
    """The `event` is grown, weakest (the first such link), root, lowest, or chosen (by the 1-SE rule)."""
    story = _prune_story(growth, RISK.default)
    validation = story.errors.validation
    assert validation is not None
    first_round = {story.navigation.place(step).stage: step for step in range(story.step_of(1))}
    step = {
        "grown": 0,
        "weakest": first_round["weakest"],
        "root": len(story) - 1,
        "lowest": story.step_of(validation.minimum.position),
        "chosen": story.step_of(validation.one_se.position),
    }[event]
    return Moment(growth, story, step, story.shown_at(step).tree, page="Prune")


def trimmed(growth: Growth, risk: str) -> Moment:
    """The tree without the branches that save none of this risk."""
    story = _prune_story(growth, risk)
    item = story.path.at(0)
    step = story.step_of(item.position)
    return Moment(growth, story, step, item.tree, page="Prune", options=((RISK.name, risk),))


def _prune_story(growth: Growth, risk: str) -> PruneStory:
    def make() -> PruneStory:
        return PruneStory.of(growth, path_of(growth, risk), Validating(risk, sizes="all").run(growth, None))

    return growth.results.get(("pruning", risk), make)


def importance(growth: Growth, feature: str) -> Moment:
    """The feature's largest decrease."""
    return _at_feature(growth, ImportanceStory(growth.trace.tree), feature)


def forest(growth: Growth, feature: str) -> Moment:
    """The same, with a forest beside the tree."""
    grown = growth.results.get("forest", lambda: grow_forest(growth.data, growth.choices.settings))
    return _at_feature(growth, ImportanceStory(growth.trace.tree, grown), feature)


def _at_feature(growth: Growth, story: ImportanceStory, feature: str) -> Moment:
    step = story.starts[story.order.index(story.importance.features.index(feature))]
    return Moment(growth, story, step, story.tree, page="Predict", options=(("part", "importance"),))


LATER_MOMENTS = {find.__name__: find for find in (pruning, trimmed, importance, forest)}
