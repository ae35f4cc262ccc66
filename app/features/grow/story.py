"""The story of a tree's growth: one step for each event of its trace, in three views."""

from collections.abc import Sequence

from cartcore.catalog import Example
from cartcore.dataset import Dataset
from cartcore.trace import Trace

from ...display.markup import el
from ...display.panel import Panel
from ...display.panels.rows import MOVE_BUTTON
from ...player.screen import Screen
from ...player.story import Frame, Stops, Story, first_view
from .ending import Ending
from .growth import GrowthPictures
from .layouts import ENDING_WITH_MAP, LAYOUTS, ending_layout, step_layout, with_rows_for_ranking
from .map import MapChoice
from .moves import CANDIDATE, DETAILS, FEATURE, JUMPS, SPLIT, GrowMoves
from .opening import opening_panel, opening_sentence
from .place import matching_step
from .step import GrowStep

SMALL_TABLE_CELLS = 100_000


class GrowStory(Story):
    """A bundled `example` says what its rows and columns are. `held_out` rows test the finished tree."""

    columns = LAYOUTS[SPLIT][0]
    details = DETAILS
    jumps = JUMPS

    def __init__(self, trace: Trace, example: Example | None = None, held_out: Dataset | None = None) -> None:
        self.trace, self.tree, self.navigation = trace, trace.tree, GrowMoves(trace)
        self.first_detail = first_view(self.navigation.stops)
        self.row, self.glosses = (example.row, example.glosses) if example else ("row", {})
        self.is_example = example is not None
        self.growth = GrowthPictures(trace, self.glosses)
        self.ending, self.map = Ending(trace, held_out, self.row, not example), MapChoice(self.growth)

    def __len__(self) -> int:
        return len(self.trace)

    def stops(self, detail: int) -> Stops:
        return self.navigation.stops[detail]

    def moves(self, step: int, detail: int = 0) -> dict[str, int]:
        return super().moves(step, detail) | self.navigation.jumps(step, detail)

    def matching_step(self, earlier: Story, step: int) -> int | None:
        return matching_step(earlier.trace, step, self.trace) if isinstance(earlier, GrowStory) else None

    def ticks(self) -> Sequence[int]:
        return self.navigation.openings

    @property
    def small(self) -> bool:
        return super().small and len(self.trace.data) * len(self.trace.data.features) <= SMALL_TABLE_CELLS

    def work_on(self, step: int, seconds: float) -> None:
        if step == len(self) - 1:
            self.ending.unseen(seconds)
        elif 0 <= step < len(self) and (trust := GrowStep(self.growth, step, FEATURE).trust):
            trust.work_on(seconds)

    def frame(self, step: int) -> Frame:
        now = GrowStep(self.growth, step, CANDIDATE)
        is_last = step == len(self) - 1
        panels = {
            "tree": now.tree(),
            "rows": self.map.panel(now, {}, all_rows=True)
            if is_last and self.growth.rows.map
            else now.rows(),
            "curve": now.curve(),
            "ranking": now.ranking(),
            "impurity": now.impurity(),
            "arithmetic": now.arithmetic(),
            "algorithm": now.algorithm(),
        }
        return {"sentence": now.sentence(), "panels": panels}

    def on_screen(self, step: int, detail: int, screen: Screen) -> Frame:
        now = GrowStep(self.growth, step, detail)
        if step == len(self) - 1:
            return self._ending(now, screen) | {"anchor": 0}
        columns = step_layout(self.growth.picture, detail, screen)
        panels = {"tree": now.tree(), "impurity": now.impurity(detail == CANDIDATE)}
        if detail == CANDIDATE:
            panels["rows"] = now.rows_with_curve()
        elif detail == SPLIT:
            panels["rows"] = self.map.panel(now, dict(screen.options))
        elif now.search and now.search.columns:
            panels["ranking"] = now.ranking(with_trust=True)
        else:
            columns, panels["rows"] = with_rows_for_ranking(columns), now.rows()
        sentence, trust = now.sentence(), now.trust if detail == FEATURE or now.is_first_split else None
        if trust and detail == SPLIT:
            sentence = el("span", sentence, trust.doubt())
        if step == 0:
            sentence = opening_sentence(self.trace, self.row, self.glosses.get(self.tree.target, ""))
            panels["impurity"] = opening_panel(self.trace, self.is_example)
            if detail != SPLIT:  # the Split view starts with every row as a dot
                panels["tree"] = self.growth.faint_tree().panel()
        frame: Frame = {"sentence": sentence, "columns": columns, "panels": panels, "anchor": now.node.id}
        return frame | {"provisional": trust is not None and trust.wins is None}

    def _ending(self, now: GrowStep, screen: Screen) -> Frame:
        stage, options = self.growth.stage(None, now.step, dots=True), dict(screen.options)
        columns = ending_layout(stage, bool(self.growth.rows.map or self.map.chosen(options)), screen)
        results = self.ending.results(self.ending.unseen())
        invitation = el(
            "span.invitation",
            el("span", "Click a question to see why" if self.tree.nodes[0].children else ""),
            el("button.switch.primary", "▸ Watch it grow", type="button", data_action="play"),
            MOVE_BUTTON if self.growth.rows.map and columns is not ENDING_WITH_MAP else "",
            self.ending.next_steps() if len(columns) == 1 else "",
        )
        panels: dict[str, Panel] = {
            "tree": stage.panel() | {"aside": invitation},
            "decline": self.ending.impurity_panel(),
            "accuracy": self.ending.accuracy_panel(results),
        }
        if columns is ENDING_WITH_MAP:
            panels["rows"] = self.map.panel(now, options, all_rows=True)
        return {
            "sentence": self.ending.sentence(results, in_full=len(columns) == 1),
            "columns": columns,
            "panels": panels,
            "provisional": results[-1].value is None,
        }
