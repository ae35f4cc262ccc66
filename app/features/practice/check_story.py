"""A typed split, worked in full; and the same split as other tools print it."""

from cartcore.errors import CartError, RuleError
from cartcore.homework import Scored, check_answer, in_other_tools
from cartcore.rules import Rule

from ...display.markup import Child, el
from ...display.panel import LOWER, Panel
from ...display.panels import written
from ...player.story import Column, Frame, Slot
from . import sentences
from .node import ChosenNode, SingleFrame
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


class CheckStory(SingleFrame):
    """`scored` is None until a split has been typed that can be scored."""

    def __init__(self, here: ChosenNode, split: str, answer: str) -> None:
        self.here, self.scored = here, None
        try:
            self.scored = here.score(split) if split.strip() else None
        except CartError as error:
            frame = self._waiting(sentences.trouble(str(error)))
        else:
            frame = self._worked(self.scored, answer) if self.scored else self._waiting(self._invitation())
        frame["panels"]["tree"] = here.tree_panel()
        super().__init__(CHECK_COLUMNS, frame)

    def _invitation(self) -> Child:
        if not self.here.example:
            return el("span", "No feature tells the rows of this node apart. Choose another node.")
        return sentences.asking(self.here.tree, self.here.node.id, self.here.example)

    def _waiting(self, sentence: Child) -> Frame:
        here = self.here
        feature = here.data.features[int((here.search.counts > 0).argmax())]
        shown: dict[str, Panel] = {
            **here.at_rest("no split yet"),
            "rows": here.rows_along(feature).panel,
            "sides": {"title": "The node's rows", "body": row_lists(here.data, feature, [("", here.rows)])},
            "ranking": {"body": written.note("Your split's rank among CART's candidates will appear here.")},
        }
        return {"sentence": sentence, "panels": shown}

    def _worked(self, scored: Scored, answer: str) -> Frame:
        here, feature = self.here, self.here.data.columns[scored.rule.feature]
        try:
            verdict = check_answer(scored, answer) if answer.strip() else None
            sentence = sentences.checked(here.words, scored, verdict)
        except CartError as error:
            sentence = sentences.trouble(str(error))
        view = here.rows_along(feature)
        groups = [(f"Yes: {scored.yes.text}", scored.yes.rows), (f"No: {scored.no.text}", scored.no.rows)]
        unscored = f"{len(scored.unscored):,} blank, not scored" if len(scored.unscored) else ""
        standing = el("div.standing", sentences.equivalent(scored), standings(here.leaders, scored))
        shown: dict[str, Panel] = {
            **here.worked(scored),
            "rows": view.panel | {"marks": here.marks(view, scored.question)},
            "sides": {"aside": unscored, "body": row_lists(here.data, feature, groups)},
            "ranking": {"aside": sentences.rank_text(scored), "body": standing},
        }
        return {"sentence": sentence, "panels": shown}


def library_story(here: ChosenNode, split: str) -> SingleFrame:
    """With nothing typed, the node's own split or, at a leaf, its best candidate."""
    shown: dict[str, Panel] = {"tree": here.tree_panel()}
    try:
        scored = here.score(split if split.strip() else _own_rule(here))
    except CartError as error:
        shown |= here.at_rest("no split yet") | {
            name: {"body": written.note("No split to show.")} for name in TOOLS
        }
        return SingleFrame(LIBRARY_COLUMNS, {"sentence": sentences.trouble(str(error)), "panels": shown})
    shown |= here.worked(scored)
    for name, view in zip(TOOLS, in_other_tools(scored), strict=True):
        shown[name] = {"body": tool_card(view, scored)}
    return SingleFrame(
        LIBRARY_COLUMNS, {"sentence": sentences.compared(here.tree, here.node.id, scored), "panels": shown}
    )


def _own_rule(here: ChosenNode) -> Rule:
    if here.node.split:
        return here.node.split.rule
    if not here.leaders:
        raise RuleError("No candidate can split the rows of this node. Choose another node.")
    return here.leaders[0].candidate.rule
