"""Four small pictures on the first screen, each of which leads to another part of the app."""

from functools import cache

from cartcore.catalog import find_example

from ...display.figures.thumbnails import map_thumbnail, split_thumbnail, table_thumbnail, tree_thumbnail
from ...display.markup import Element, Part, el
from ...session.growth import Growth, growth_of
from ...session.workspace import FIRST_EXAMPLE, Choices

INTRO = "intro"  # a link with this option shows its tree growing
REAL_EXAMPLE = "penguins"


def example_growth(name: str) -> Growth:
    return growth_of(Choices.of_example(name))


@cache
def invitations() -> Part:
    """They are `live`, so files, notebooks and lectures leave them out."""
    first, real, moons = map(example_growth, (FIRST_EXAMPLE, REAL_EXAMPLE, "moons"))
    table = find_example("heart").frame()[["age", "chol", "disease"]]
    growing = f"./?data={REAL_EXAMPLE}&step={len(real.trace)}&{INTRO}=1"
    return Part(
        el(
            "div.invitations.live",
            _link(split_thumbnail(first.trace.tree), "Start the lessons", "Lessons"),
            _link(tree_thumbnail(real.trace.tree), "See a real tree grow", growing),
            _link(map_thumbnail(moons.data, [moons.trace.tree]), "Draw your own", "./?data=draw"),
            _link(table_thumbnail(table), "Open your file", "Data"),
        )
    )


def _link(picture: Element, label: str, command: str) -> Element:
    return el("button", picture, el("span", label), type="button", data_go=command)
