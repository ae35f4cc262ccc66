"""Moments in the players of the Grow page and, once a tree is grown, of Prune, Forest and Predict."""

from cartcore.progress import Progress

from ...session.growth import Growth
from ...session.pruning import RISK, SIZES
from ...session.view import View
from ..forest.story import ForestStory
from ..forest.view import FOREST_PAGE, MEMBER, plan_of
from ..grow.view import GROW
from ..predict.importance_story import ImportanceStory
from ..predict.view import PART, PREDICT
from ..prune.story import PruneStory
from ..prune.view import PRUNE
from .moment import Moment
from .sources import refuse


def growing(growth: Growth, step: int, asked: str = "") -> Moment:
    view = View(GROW, growth.choices)
    return Moment(view, growth, view.story(), step, growth.trace.tree, growth.trace.node_at(step), asked)


def pruning(growth: Growth, event: str) -> Moment:
    """The `event` is grown, weakest (the first such link), root, lowest, or chosen (by the 1-SE rule)."""
    view, story = _pruned(growth, RISK.default)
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
    return Moment(view, growth, story, step, story.shown_at(step).tree)


def trimmed(growth: Growth, risk: str) -> Moment:
    """Return the tree without the branches that save none of this risk."""
    view, story = _pruned(growth, RISK.read(risk))
    item = story.path.at(0)
    return Moment(view, growth, story, story.step_of(item.position), item.tree)


def _pruned(growth: Growth, risk: str) -> tuple[View, PruneStory]:
    view = View(PRUNE, growth.choices).with_options({RISK: risk, SIZES: "all"})
    story = view.story()
    assert isinstance(story, PruneStory)
    return view, story


def importance(growth: Growth, feature: str) -> Moment:
    """Find the feature's largest decrease."""
    return _at_feature(growth, ImportanceStory(growth.trace.tree), feature)


def forest(growth: Growth, feature: str) -> Moment:
    """Find the feature's largest decrease, with a forest beside the tree."""
    story = _importance_view(growth).story()
    assert isinstance(story, ImportanceStory)
    return _at_feature(growth, story, feature)


def among_trees(growth: Growth, options: dict[str, str], event: str, progress: Progress) -> Moment:
    """The `event` is a tree's number, draw, start, residuals, grow or end. `options` are the page's."""
    notices: list[str] = []
    view = View.read(FOREST_PAGE, growth.choices, options, notices).with_options({MEMBER: ""})
    refuse(notices)
    plan, story = plan_of(view), view.story(progress)
    assert isinstance(story, ForestStory)
    story.run.grow_to(plan.trees, progress)
    steps = {name: step for step, name in enumerate(story.opening)} | {"end": len(story) - 1}
    steps |= {str(tree): story.step_of(tree) for tree in range(1, len(story.run.rounds) + 1)}
    return Moment(view, growth, story, steps[event], growth.trace.tree)


def _importance_view(growth: Growth) -> View:
    return View(PREDICT, growth.choices).with_options({PART: "importance"})


def _at_feature(growth: Growth, story: ImportanceStory, feature: str) -> Moment:
    step = story.starts[story.order.index(story.importance.features.index(feature))]
    return Moment(_importance_view(growth), growth, story, step, story.tree)


LATER_MOMENTS = {find.__name__: find for find in (pruning, trimmed, importance, forest)}
