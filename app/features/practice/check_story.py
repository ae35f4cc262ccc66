"""A typed split, worked in full; and the same split as other tools print it."""

from cartcore.errors import CartError, RuleError
from cartcore.homework import Scored, check_answer, in_other_tools
from cartcore.rules import Rule

from ...display.markup import Child, el
from ...display.panel import LOWER, Panel
from ...display.panels import written
from ...player.story import Column, Frame, Slot
from . import sentences
from .node import Spot, Still
from .panels import row_lists, standings, tool_card

IMPURITY = "Impurity before and after"
CHECK_COLUMNS = (
    Column(1.3, (Slot("tree", "The tree"), Slot("impurity", IMPURITY, LOWER))),
    Column(1.12, (Slot("rows", "The rows"), Slot("arithmetic", "The arithmetic", LOWER))),
    Column(1, (Slot("sides", "The rows on each side"), Slot("ranking", "Where it stands", 16))),
)
TOOLS = ("textbook", "scikit-learn", "rpart")
UNDER_TOOLS = 18
LIBRARY_COLUMNS = (
    Column(1.05, (Slot(TOOLS[0], "A textbook writes"), Slot("arithmetic", "The arithmetic", UNDER_TOOLS))),
    Column(1.05, (Slot(TOOLS[1], "scikit-learn prints"), Slot("impurity", IMPURITY, UNDER_TOOLS))),
    Column(1.2, (Slot(TOOLS[2], "rpart prints"), Slot("tree", "The tree", UNDER_TOOLS))),
)


class CheckStory(Still):
    """`scored` is None until a split has been typed that can be scored."""

    def __init__(self, spot: Spot, split: str, answer: str) -> None:
        self.spot, self.scored = spot, None
        try:
            self.scored = spot.score(split) if split.strip() else None
        except CartError as error:
            frame = self._waiting(sentences.trouble(str(error)))
        else:
            frame = self._worked(self.scored, answer) if self.scored else self._waiting(self._invitation())
        frame["panels"]["tree"] = spot.tree_panel()
        super().__init__(CHECK_COLUMNS, frame)

    def _invitation(self) -> Child:
        if not self.spot.example:
            return el("span", "No feature tells the rows of this node apart. Choose another node.")
        return sentences.asking(self.spot.tree, self.spot.node.id, self.spot.example)

    def _waiting(self, sentence: Child) -> Frame:
        spot = self.spot
        feature = spot.data.features[int((spot.search.counts > 0).argmax())]
        shown: dict[str, Panel] = {
            **spot.at_rest("no split yet"),
            "rows": spot.rows_along(feature).panel,
            "sides": {"title": "The node's rows", "body": row_lists(spot.data, feature, [("", spot.rows)])},
            "ranking": {"body": written.note("Your split's rank among CART's candidates will appear here.")},
        }
        return {"sentence": sentence, "panels": shown}

    def _worked(self, scored: Scored, answer: str) -> Frame:
        spot, feature = self.spot, self.spot.data.columns[scored.rule.feature]
        try:
            verdict = check_answer(scored, answer) if answer.strip() else None
            sentence = sentences.checked(spot.words, scored, verdict)
        except CartError as error:
            sentence = sentences.trouble(str(error))
        view = spot.rows_along(feature)
        groups = [(f"Yes: {scored.yes.text}", scored.yes.rows), (f"No: {scored.no.text}", scored.no.rows)]
        unscored = f"{len(scored.unscored):,} blank, not scored" if len(scored.unscored) else ""
        standing = el("div.standing", sentences.equivalent(scored), standings(spot.leaders, scored))
        shown: dict[str, Panel] = {
            **spot.worked(scored),
            "rows": view.panel | {"marks": spot.marks(view, scored.question)},
            "sides": {"aside": unscored, "body": row_lists(spot.data, feature, groups)},
            "ranking": {"aside": sentences.rank_text(scored), "body": standing},
        }
        return {"sentence": sentence, "panels": shown}


def library_story(spot: Spot, split: str) -> Still:
    """With nothing typed, the node's own split or, at a leaf, its best candidate."""
    shown: dict[str, Panel] = {"tree": spot.tree_panel()}
    try:
        scored = spot.score(split if split.strip() else _own_rule(spot))
    except CartError as error:
        shown |= spot.at_rest("no split yet") | {
            name: {"body": written.note("No split to show.")} for name in TOOLS
        }
        return Still(LIBRARY_COLUMNS, {"sentence": sentences.trouble(str(error)), "panels": shown})
    shown |= spot.worked(scored)
    for name, view in zip(TOOLS, in_other_tools(scored), strict=True):
        shown[name] = {"body": tool_card(view, scored)}
    return Still(
        LIBRARY_COLUMNS, {"sentence": sentences.compared(spot.tree, spot.node.id, scored), "panels": shown}
    )


def _own_rule(spot: Spot) -> Rule:
    if spot.node.split:
        return spot.node.split.rule
    if not spot.leaders:
        raise RuleError("No candidate can split the rows of this node. Choose another node.")
    return spot.leaders[0].candidate.rule
