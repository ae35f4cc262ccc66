"""The story of a tree's growth: one step for each event of its trace, in three views."""

from collections.abc import Sequence

from cartcore.catalog import Example
from cartcore.dataset import Dataset
from cartcore.trace import Trace

from ...display.markup import el
from ...display.panel import Panel
from ...player.screen import STACKED_BELOW, Columns, Screen
from ...player.story import Column, Frame, Slot, Stops, Story, first_view
from .ending import Ending
from .growth import GrowthPictures
from .map import MapChoice
from .moves import CANDIDATE, DETAILS, FEATURE, JUMPS, SPLIT, GrowMoves
from .opening import opening_panel, opening_sentence
from .step import GrowStep

SMALL_TABLE_CELLS = 100_000

TREE, ROWS, IMPURITY = (
    Slot("tree", "The tree"),
    Slot("rows", "The rows"),
    Slot("impurity", "Before and after"),
)
LOW_IMPURITY, RANKING = Slot("impurity", IMPURITY.label, 14), Slot("ranking", "Each feature's best split")
DECLINE, ACCURACY = (
    Slot("decline", "Impurity after each split"),
    Slot("accuracy", "How well it predicts", 16.5),
)
VIEWS: dict[int, Columns] = {
    CANDIDATE: (Column(450, (TREE,)), Column(455, (ROWS,)), Column(328, (IMPURITY,))),
    FEATURE: (Column(440, (TREE, LOW_IMPURITY)), Column(800, (RANKING,))),
    SPLIT: (Column(890, (TREE,)), Column(350, (ROWS, LOW_IMPURITY))),
}
WITHOUT_SEARCH = (VIEWS[FEATURE][0], Column(800, (ROWS,)))
# The panels beside a finished tree give way to it: first they narrow, and then they go.
ENDINGS: tuple[Columns, ...] = (
    (Column(890, (TREE,)), Column(350, (DECLINE, ACCURACY))),
    (Column(1030, (TREE,)), Column(210, (DECLINE, Slot("accuracy", ACCURACY.label, 23)))),
    (Column(1, (TREE,)),),
)
ENDING_WITH_MAP = (Column(520, (TREE,)), Column(380, (ROWS,)), Column(333, (DECLINE, ACCURACY)))


class GrowStory(Story):
    """A bundled `example` says what its rows and columns are. `held_out` rows test the finished tree."""

    columns = VIEWS[SPLIT]
    details = DETAILS
    jumps = JUMPS

    def __init__(self, trace: Trace, example: Example | None = None, held_out: Dataset | None = None) -> None:
        self.trace, self.tree, self.navigation = trace, trace.tree, GrowMoves(trace)
        self.first_detail = first_view(self.navigation.stops)
        self.row, self.glosses = (example.row, example.glosses) if example else ("row", {})
        self.growth = GrowthPictures(trace, self.glosses)
        self.ending, self.map = Ending(trace, held_out, self.row, not example), MapChoice(self.growth)

    def __len__(self) -> int:
        return len(self.trace)

    def stops(self, detail: int) -> Stops:
        return self.navigation.stops[detail]

    def moves(self, step: int, detail: int = 0) -> dict[str, int]:
        return super().moves(step, detail) | self.navigation.jumps(step, detail)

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
        is_unsure = detail == FEATURE and now.trust is not None and now.trust.wins is None
        columns, panels = VIEWS[detail], {"tree": now.tree(), "impurity": now.impurity(detail == CANDIDATE)}
        if detail == CANDIDATE:
            panels["rows"] = now.rows_with_curve()
        elif detail == SPLIT:
            panels["rows"] = self.map.panel(now, dict(screen.options))
        elif now.search and now.search.columns:
            panels["ranking"] = now.ranking(with_trust=True)
        else:
            columns, panels["rows"] = WITHOUT_SEARCH, now.rows()
        sentence = now.sentence()
        if step == 0:
            sentence = opening_sentence(self.trace, self.row, self.glosses.get(self.tree.target, ""))
            panels["impurity"] = opening_panel(self.trace)
            if detail != SPLIT:  # the Split view starts with every row as a dot
                panels["tree"] = self.growth.promise().panel()
        frame: Frame = {"sentence": sentence, "columns": columns, "panels": panels, "anchor": now.node.id}
        return frame | {"provisional": is_unsure}

    def _ending(self, now: GrowStep, screen: Screen) -> Frame:
        stage, options = self.growth.stage(None, now.step, dots=True), dict(screen.options)
        has_map = self.growth.rows.map or self.map.chosen(options)
        layouts = (ENDING_WITH_MAP, *ENDINGS) if has_map else ENDINGS
        usual = Screen(screen.width, screen.height, "", screen.options)
        rooms = [(columns, usual.rooms(columns)["tree"]) for columns in layouts]
        cuts = [(stage.cuts(room), columns) for columns, room in rooms]
        fewest = min((count for count, _ in cuts if count is not None), default=None)
        columns = ENDINGS[1] if fewest is None else next(each for count, each in cuts if count == fewest)
        if screen.width < STACKED_BELOW:
            columns = layouts[0]
        results = self.ending.results(self.ending.unseen())
        invitation = el(
            "span.invitation",
            el("span", "Click a question to see why" if self.tree.nodes[0].children else ""),
            el("button.switch.primary", "▸ Watch it grow", type="button", data_action="play"),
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
