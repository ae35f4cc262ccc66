"""Which features the trees rely on: by the decrease in impurity, and by shuffling each column."""

from dataclasses import dataclass

import numpy as np

from cartcore.features import Floats
from cartcore.forest import as_shares
from cartcore.text import fixed_text, number_text, percent_text

from ...display import theme
from ...display.figures.bars import meter
from ...display.markup import el
from ...display.panel import Panel, Room
from ...display.words.vocabulary import Words, compact_text
from ...player.screen import EM, HEADER
from ...player.story import Slot
from .ensembles import Voting
from .run import Run

LINE_HEIGHT, HEADINGS_HEIGHT = 22, 84  # in pixels; the second includes the remark
TITLE = "Which features matter"
FEW_FEATURES = 8


@dataclass(frozen=True, eq=False)
class Reliance:
    """These are means over the trees of a finished run. Boosting leaves no rows out, so it has no `rises`."""

    features: tuple[str, ...]
    trees: int
    decreases: Floats
    rises: Floats | None  # in the share of rows that are wrong, or in the mean squared error
    has_classes: bool

    @classmethod
    def of(cls, run: Run) -> "Reliance":
        voting = run.ensemble if isinstance(run.ensemble, Voting) else None
        rises = voting.rises / voting.tested if voting and voting.tested else None
        decreases = run.tree_decreases.mean(axis=0)
        return cls(tuple(run.data.columns), run.trees, decreases, rises, bool(run.data.classes))

    @property
    def shares(self) -> Floats:
        return as_shares(self.decreases)

    def rise_text(self, column: int) -> str:
        assert self.rises is not None
        rise = float(self.rises[column])
        text = fixed_text(100 * rise, 1) if self.has_classes else compact_text(rise)
        return text if text.startswith("-") else f"+{text}"

    @property
    def rise_meaning(self) -> str:
        return "error, in percentage points" if self.has_classes else "mean squared error"


def importance_slot(run: Run) -> Slot:
    """A short table takes only its own height, and so can share a column."""
    lines = len(run.data.features)
    height = (HEADER + HEADINGS_HEIGHT + (lines + 0.5) * LINE_HEIGHT) / EM
    return Slot("importance", TITLE, round(height, 1) if lines <= FEW_FEATURES else None)


def importance_panel(run: Run) -> Panel:
    found, measure = Reliance.of(run), Words(run.rounds[0].top).measure
    order, shares, rises = np.argsort(-found.decreases, kind="stable").tolist(), found.shares, found.rises
    headings = [f"Decrease in {measure}", *([] if rises is None else ["Rise on shuffling"])]
    remark = "Each split's decrease is credited to its feature."
    if rises is not None:
        remark = (
            "A column is shuffled in the rows that a tree left out. "
            f"The figure is the mean rise in that tree's {found.rise_meaning}."
        )

    def draw(room: Room) -> Panel:
        shown = order[: max(int((room.height - HEADINGS_HEIGHT) // LINE_HEIGHT), 3)]
        lines = [el("tr", el("th", "Feature"), *(el("th.group", name, colspan=2) for name in headings))]
        for column in shown:
            name, mean = found.features[column], f"Mean decrease: {number_text(found.decreases[column])}"
            cells = meter(
                shares[column] / (shares.max() or 1), percent_text(shares[column], 1), theme.YES, mean
            )
            if rises is not None:
                length = max(rises[column], 0) / (max(rises.max(), 0) or 1)
                cells += meter(length, found.rise_text(column), theme.NO, f"Rise in {found.rise_meaning}")
            lines.append(el("tr", el("td", name, title=name), *cells))
        table = el(
            "table.list.reliance"
            + (".roomy" if 2 * len(order) * LINE_HEIGHT < room.height - HEADINGS_HEIGHT else ""),
            el("tbody", *lines),
        )
        aside = f"{len(shown)} of {len(order):,} features" if len(shown) < len(order) else ""
        return {"aside": aside, "body": el("div", table, el("p.remark", remark))}

    return {"title": TITLE, "draw": draw}
