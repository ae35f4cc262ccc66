"""Forest, as a page that links, lectures and files can name."""

from collections.abc import Sequence

from cartcore.progress import Progress

from ...display.markup import Element, el
from ...player.story import Story
from ...session.links import Option, whole_number
from ...session.view import Page, Pairs, View
from ...session.workspace import Choices
from .member import MemberStory
from .plan import (
    BAGGING,
    BESIDE,
    BOOSTING,
    DEPTH,
    FOREST,
    FOREST_OPTIONS,
    METHOD,
    METHODS,
    RATE,
    TREES,
    TREES_RANGE,
    Plan,
    names_in,
)
from .story import ForestStory

MEMBER = Option("member", 0, whole_number(*TREES_RANGE))  # the tree that is opened in Grow's views
IN_SITE = {"moons": (BAGGING, BOOSTING), "sine": (BOOSTING,), "heart": (FOREST,), "auto-mpg": (FOREST,)}
OWN_SPLITS_REMARK = "Your own splits play no part here."


def plan_of(view: View) -> Plan:
    return Plan.of(view, view.get(METHOD))


def rivals(view: View) -> dict[str, Plan]:
    """Return the other methods that the view asks to compare, as far as they grow on the same rows."""
    own = plan_of(view)
    plans = {method: Plan.of(view, method) for method in sorted(names_in(view.get(BESIDE)) - {own.method})}
    return {method: plan for method, plan in plans.items() if plan.choices == own.choices}


def switch(chosen: str) -> Element:
    buttons = (
        el(
            "button",
            name,
            type="button",
            data_go=f"method {method}",
            aria_pressed=str(method == chosen).lower(),
        )
        for method, name in METHODS.items()
    )
    return el("div.views.methods.live", *buttons, role="group", aria_label="Method")


def _story(view: View, progress: Progress | None) -> Story:
    plan, example = plan_of(view), view.choices.example
    run = plan.run(progress)
    if number := min(view.get(MEMBER), plan.trees):
        if plan.method == BOOSTING:  # its residuals depend on all the trees before it
            plan.grown(number, progress)
        return MemberStory(run.ensemble.trace(number - 1, progress), run, number, example)
    others = {method: other.grown(other.trees, progress) for method, other in rivals(view).items()}
    remarks = [OWN_SPLITS_REMARK] if view.choices.forced else []
    if plan.method == FOREST and plan.drawn == len(plan.choices.features):
        remarks.append("With every feature at each split, a random forest is bagging.")
    story = ForestStory(run, example.row if example else "row", others, " ".join(remarks))
    story.switch = switch(plan.method)
    return story


def _in_site(choices: Choices) -> Sequence[Pairs]:
    return [((METHOD.name, method),) for method in IN_SITE.get(str(choices.source), ())]


FOREST_PAGE = Page(
    "forest",
    "Forest",
    (METHOD, *FOREST_OPTIONS, RATE, DEPTH, BESIDE, MEMBER),
    _story,
    topic=lambda view: "tree" if view.get(MEMBER) else view.get(METHOD),
    trees=lambda view: view.get(TREES) * (1 + len(names_in(view.get(BESIDE)))),
    in_site=_in_site,
    shows_one_tree=False,
)
