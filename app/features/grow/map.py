"""A map of the rows on any two numeric features, for a table that has more."""

from functools import cached_property

import numpy as np

from cartcore.features import Feature
from cartcore.forest import importance

from ...display.figures.regions import RegionMap
from ...display.markup import Child, Element, Part, el, shortened
from ...display.panel import Panel
from .growth import GrowthPictures
from .step import GrowStep

ACROSS, UP = "across", "up"  # the options that name the map's features, by their columns
NO_MAP = "none"
MOST_OFFERED, MOST_NAMED = 40, 3


class MapChoice:
    def __init__(self, growth: GrowthPictures) -> None:
        self.growth, self.features = growth, growth.trace.data.features
        self.asked = growth.tree.features_asked()

    @cached_property
    def offered(self) -> list[int]:
        """The numeric columns, those that matter most first. Nothing is offered where there is no choice."""
        ranked = np.argsort(-importance(self.growth.tree).decreases, kind="stable").tolist()
        numeric = [column for column in ranked if self.features[column].kind != "category"]
        return numeric[:MOST_OFFERED] if len(numeric) >= 2 and not self.growth.rows.map else []

    def chosen(self, options: dict[str, str]) -> tuple[int, int] | None:
        """Unless the viewer has chosen, the map is shown if it can show the whole tree."""
        if not self.offered or options.get(ACROSS) == NO_MAP:
            return None
        named = {str(column): column for column in self.offered}
        across = named.get(options.get(ACROSS, ""))
        if across is None:
            if not {self.features[column].name for column in self.offered[:2]}.issuperset(self.asked):
                return None
            across = self.offered[0]
        up = named.get(options.get(UP, ""), across)
        return across, up if up != across else next(column for column in self.offered if column != across)

    def panel(self, step: GrowStep, options: dict[str, str], all_rows: bool = False) -> Panel:
        """Return the Split view's rows."""
        growth, pair = self.growth, self.chosen(options)
        regions = growth.rows.map if pair is None else self._regions(pair)
        if regions is None:
            panel = step.rows()
        else:
            view = growth.rows.on_map(regions, 0 if all_rows else step.node.id, *growth.settled(step.step))
            has_cut = step.candidate and not all_rows and regions.shows(step.node.id, step.candidate.rule)
            panel = step.rows(view) if has_cut else view.panel
        return panel | {"body": self._menus(pair)} if self.offered else panel

    def _regions(self, pair: tuple[int, int]) -> RegionMap:
        features: list[Feature] = [self.features[column] for column in pair]
        return self.growth.pieces.get(("map", pair), lambda: self.growth.rows.map_of(features))

    def _menus(self, pair: tuple[int, int] | None) -> Child:
        def make() -> Part:
            if pair is None:
                offer = el(
                    "button.switch",
                    "Map two features",
                    type="button",
                    name=ACROSS,
                    data_option=ACROSS,
                    value=self.offered[0],
                )
                return Part(el("div.map-menus.live", offer))
            menus: list[Child] = [self._menu(ACROSS, pair[0], pair[1]), "×", self._menu(UP, pair[1], pair[0])]
            close = el(
                "button.switch", "No map", type="button", name=ACROSS, data_option=ACROSS, value=NO_MAP
            )
            return Part(el("div", el("div.map-menus.live", *menus, close), self._others(pair)))

        return self.growth.pieces.get(("menus", pair), make)

    def _menu(self, option: str, chosen: int, other: int) -> Element:
        items = (
            el(
                "option",
                shortened(self.features[column].name, 30),
                value=column,
                **({"selected": ""} if column == chosen else {}),
            )
            for column in self.offered
            if column != other
        )
        return el("select", *items, name=option, data_option=option, aria_label=f"The map's feature {option}")

    def _others(self, pair: tuple[int, int]) -> Child:
        mapped = {self.features[column].name for column in pair}
        others = [shortened(name, 16) for name in self.asked if name not in mapped]
        if not others:
            return ""
        more = f" and {len(others) - MOST_NAMED} more" if len(others) > MOST_NAMED else ""
        return el(
            "small.muted",
            f"The tree also asks about {', '.join(others[:MOST_NAMED])}{more}.",
        )
