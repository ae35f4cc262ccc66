"""The story of many trees. The first is taken slowly, each later one is a step, and the last step sums up."""

from collections.abc import Mapping

from cartcore.text import counted

from ...display import theme
from ...display.figures.bars import share_bar
from ...display.markup import Child, el
from ...display.panel import Panel
from ...display.panels.rows import MOVE_BUTTON
from ...player.screen import Columns
from ...player.story import Column, Frame, Slot, Story
from .ensembles import Boosting
from .error_curve import error_panel
from .importance import importance_panel, importance_slot
from .lines import LineScene
from .maps import MapScene
from .run import Run
from .scene import Scene
from .sentences import BoostingWords, VotingWords
from .strip import Strip
from .tables import TableScene

OPEN = "open"  # a command for the page, with the number of a tree
MOST_TREES_FETCHED_WHOLE = 120
ROWS, ERRORS = Slot("rows", "All the trees"), Slot("errors", "The error")
UPRIGHT = ((Slot("tree", "The latest tree"), 430), (ROWS, 420), (ERRORS, 385))
STRIP = Slot("members", "The trees so far", 10.2)


class ForestStory(Story):
    """`others` are other methods' finished runs, to compare. A `remark` ends the first sentence."""

    columns: Columns = (Column(1, (Slot("rows", "The trees"),)),)

    def __init__(
        self, run: Run, row: str = "row", others: Mapping[str, Run] | None = None, remark: str = ""
    ) -> None:
        self.run, self.others, ensemble = run, others or {}, run.ensemble
        self.scene: Scene = _scene_of(run, row)
        self.strip = Strip(self.scene, self.step_of)
        self.words: VotingWords | BoostingWords
        self.opening: tuple[str, ...]  # the steps before the first tree is added
        if isinstance(ensemble, Boosting):
            self.words, self.opening = (
                BoostingWords(run, ensemble, row, remark),
                ("start", "residuals", "grow"),
            )
        else:
            self.words, self.opening = VotingWords(run, ensemble, row, remark), ("draw", "grow")

    def __len__(self) -> int:
        return len(self.opening) + self.run.trees + 1

    def step_of(self, tree: int) -> int:
        """Return the step that adds a tree. Trees count from 1."""
        return len(self.opening) + tree - 1

    def tree_at(self, step: int) -> int:
        """Return the latest tree that has grown by this step, or 0."""
        return min(max(step - len(self.opening) + 1, int(step == len(self.opening) - 1)), self.run.trees)

    def matching_step(self, earlier: Story, step: int) -> int | None:
        """A new setting keeps the number of trees. A new table, or another opening, starts again."""
        if not isinstance(earlier, ForestStory) or earlier.opening != self.opening:
            return None
        before, now = earlier.run.data, self.run.data
        is_same_table = before.target == now.target and before.columns.keys() == now.columns.keys()
        return min(step, self.step_of(self.run.trees)) if is_same_table else None

    @property
    def small(self) -> bool:
        return self.run.trees <= MOST_TREES_FETCHED_WHOLE

    def ready(self, step: int) -> bool:
        return self.tree_at(step) <= len(self.run.rounds) or bool(self.run.failure)

    def work_on(self, step: int, seconds: float) -> None:
        self.run.wait_for(self.tree_at(step), seconds)

    def frame(self, step: int) -> Frame:
        tree, trees = self.tree_at(step), self.run.trees
        count = f"Tree {max(tree, 1):,} of {trees:,}" if step < len(self) - 1 else counted(trees, "tree")
        if tree > len(self.run.rounds):
            return self._awaited() | {"count": count}
        if step < len(self.opening):
            sentence, panels = self._opening(self.opening[step])
        elif step < len(self) - 1:
            sentence, panels = self.words.added(tree), {"tree": self._member(tree), **self._whole(tree)}
        else:
            sentence, panels = self.words.ending(), self._ending()
        return {"sentence": sentence, "panels": panels, "columns": self._columns(panels), "count": count}

    def _opening(self, stage: str) -> tuple[Child, dict[str, Panel]]:
        scene, words = self.scene, self.words
        if isinstance(words, BoostingWords) and stage == "start":
            return words.start(), {"rows": scene.start(), "members": self.strip.panel(0)}
        is_table = isinstance(scene, TableScene)
        panels = {"rows": scene.given() if is_table else self._together(0)}
        if scene.boosting:
            panels["members"] = self.strip.panel(0)
        if stage == "grow":
            return words.grown(), panels | {"tree": self._member(1)}
        return words.given(), panels if is_table else panels | {"tree": scene.given()}

    def _member(self, tree: int) -> Panel:
        asks = "Why this split?" if self.run.rounds[tree - 1].leaves == 2 else "Why these splits?"
        why = el("button.switch.primary.live", asks, type="button", name=OPEN, data_go=f"{OPEN} {tree}")
        return self.scene.member(tree) | {"tools": why}

    def _together(self, trees: int) -> Panel:
        panel = self.scene.together(trees)
        return panel | {"tools": MOVE_BUTTON} if self.run.grid else panel

    def _whole(self, trees: int) -> dict[str, Panel]:
        return {
            "rows": self._together(trees),
            "errors": error_panel(self.run, trees, self.others),
            "members": self.strip.panel(trees),
        }

    def _ending(self) -> dict[str, Panel]:
        panels = self._whole(self.run.trees)
        del panels["members"]
        return (
            panels | {"importance": importance_panel(self.run)} if len(self.run.data.features) > 1 else panels
        )

    def _columns(self, panels: Mapping[str, Panel]) -> Columns:
        upright = tuple(Column(width, (slot,)) for slot, width in UPRIGHT if slot.name in panels)
        if "importance" in panels:
            slot = importance_slot(self.run)
            if slot.height:
                return Column(1, (ROWS,)), Column(1, (slot, ERRORS))
            return Column(500, (slot,)), *upright
        return (*upright, Column(0, (STRIP,))) if STRIP.name in panels else upright

    def _awaited(self) -> Frame:
        """The latest tree stands in for a step that is still to come."""
        done, trees = len(self.run.rounds), self.run.trees
        if self.run.failure:
            stopped: Panel = {"title": "The trees stopped growing", "body": el("div.note", self.run.failure)}
            return {
                "sentence": el("span", f"Tree {done + 1:,} could not be grown."),
                "panels": {"rows": stopped},
            }
        progress = share_bar(done / trees, theme.ACTIVE)
        told = f"{done:,} of {counted(trees, 'tree')} have grown. This step will appear when they reach it."
        frame = self.frame(self.step_of(done) if done else 0)
        return frame | {"sentence": el("span.growing", told, progress), "provisional": True, "awaited": True}


def _scene_of(run: Run, row: str) -> Scene:
    if run.grid is None:
        return TableScene(run, row)
    return MapScene(run, row) if run.grid.plot.up else LineScene(run, row)
