"""A typed split, worked in full; and the same split as other tools print it."""

from cartcore.errors import CartError, RuleError
from cartcore.homework import Scored, by_level, check_answer, in_other_tools, two_way
from cartcore.homework.measures import under_every_measure
from cartcore.homework.tools import RPART_VERSION, SCIKIT_LEARN_VERSION
from cartcore.rules import Rule

from ...display.markup import Child, el
from ...display.panel import Panel
from ...display.panels import prose
from ...player.story import Column, Frame, Slot
from . import sentences
from .measures import before_table, by_level_arithmetic, measures_table
from .node import ChosenNode, SingleFrame
from .tool_cards import tool_card

LOWER = 12  # the height of the lower panels, in em
CHECK_COLUMNS = (
    Column(1, (Slot("tree", "The tree"), Slot("measures", "Under every measure", LOWER))),
    Column(1, (Slot("rows", "The rows"), Slot("arithmetic", "The arithmetic", LOWER))),
)
TOOLS = ("textbook", "scikit-learn", "rpart")
LIBRARY_COLUMNS = (
    Column(1, (Slot("tree", "The tree"), Slot("rpart", f"rpart {RPART_VERSION} prints", LOWER))),
    Column(
        1,
        (
            Slot("textbook", "A textbook writes"),
            Slot("scikit-learn", f"scikit-learn {SCIKIT_LEARN_VERSION} prints"),
        ),
    ),
)


class CheckStory(SingleFrame):
    """This works and marks a typed split. `scored` is None until there is one that can be scored.

    An answer that `is_left_over` from the last split is marked only if it is right here too.
    """

    def __init__(self, here: ChosenNode, split: str, answer: str, is_left_over: bool = False) -> None:
        self.here, self.scored, self.is_left_over = here, None, is_left_over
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
        measured = under_every_measure(here.trace.problem, here.rows, [here.rows])
        shown: dict[str, Panel] = {
            "rows": here.rows_along(feature).panel,
            "arithmetic": here.own_arithmetic(),
            "measures": {"body": before_table(here.tree.criterion, measured)},
        }
        return {"sentence": sentence, "panels": shown}

    def _worked(self, scored: Scored, answer: str) -> Frame:
        here, measured = self.here, two_way(scored)
        levels = by_level(scored) if scored.best_of_feature else None
        try:
            verdict = check_answer(scored, answer) if answer.strip() else None
            if verdict and (verdict.right or not self.is_left_over):
                sentence = sentences.marked(here.tree, here.node.id, scored, verdict)
            elif levels:
                sentence = sentences.beside_id3(here.words, here.node.id, scored, measured["entropy"], levels)
            else:
                sentence = sentences.checked(here.words, here.node.id, scored)
        except CartError as error:
            sentence = sentences.trouble(str(error))
        view = here.rows_along(here.data.columns[scored.rule.feature])
        arithmetic = here.split_arithmetic(scored)
        if levels and len(levels.levels) > 2:
            arithmetic = by_level_arithmetic(levels)
        shown: dict[str, Panel] = {
            "rows": view.panel | {"marks": here.marks(view, scored.question)},
            "arithmetic": arithmetic,
            "measures": {
                "aside": sentences.rank_text(scored),
                "body": measures_table(scored.criterion, measured, levels),
            },
        }
        return {"sentence": sentence, "panels": shown}


def library_story(here: ChosenNode, split: str) -> SingleFrame:
    """Show a split as other tools print it. With nothing typed, take the node's own or its best candidate."""
    shown: dict[str, Panel] = {"tree": here.tree_panel()}
    try:
        scored = here.score(split if split.strip() else _own_rule(here))
    except CartError as error:
        shown |= {name: {"body": prose.note("No split to show.")} for name in TOOLS}
        return SingleFrame(LIBRARY_COLUMNS, {"sentence": sentences.trouble(str(error)), "panels": shown})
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
