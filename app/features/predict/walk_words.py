"""A row's way down a tree, in words."""

from cartcore.criteria import Summary
from cartcore.dataset import Label
from cartcore.outline import heaviest_first, share_text
from cartcore.rules import Blank
from cartcore.text import counted, number_text, percent_text
from cartcore.tree import Tree
from cartcore.walk import Question, Walk

from ...display import theme
from ...display.figures.bars import share_bar
from ...display.markup import Child, Element, el, shortened
from ...display.words.sentences import rule_text
from ...display.words.vocabulary import Words, capitalised

MOST_CLASSES_LISTED = 5
REGRESSION_FACTS = 4
LONGEST_VALUE = 30


class WalkNarrator:
    """`name` opens a sentence, as "Row 12" does. `actual` is the row's own target, if it has one."""

    def __init__(self, tree: Tree, walk: Walk, name: str, actual: Label | None) -> None:
        self.tree, self.walk, self.name, self.actual, self.words = tree, walk, name, actual, Words(tree)

    def asked(self, question: Question) -> Element:
        opening = "Next, ask " if question.node else f"{self.name} starts at the root. Ask "
        feature, value = shortened(question.rule.feature, 40), shortened(question.value, LONGEST_VALUE)
        is_blank_test = isinstance(question.rule, Blank)
        if question.gap is None or (is_blank_test and question.gap == "blank"):
            reason: list[Child] = [f"Its {feature} is ", el("b", value), ", so the answer is "]
        elif is_blank_test:
            reason = [f"No training row had {feature} = {value}, so it counts as a blank, and the answer is "]
        else:
            gap = f"Its {feature} is blank. "
            if question.gap == "unseen":
                gap = f"No training row here had {feature} = {value}, so it counts as a blank. "
            reason = [gap, *self._stand_in(question)]
        answer = el("b.yes", "yes") if question.yes else el("b.no", "no")
        return el("span", opening, rule_text(question.rule, "active"), "? ", *reason, answer, ".")

    def _stand_in(self, question: Question) -> list[Child]:
        split = self.tree.nodes[question.node].split
        assert split is not None
        if surrogate := question.surrogate:
            agreement = f", which agreed on {percent_text(surrogate.agreement)} of the training rows. "
            value = shortened(question.surrogate_value or "", LONGEST_VALUE)
            rule = rule_text(surrogate.rule.text(yes=not surrogate.flipped))
            return ["Ask the surrogate ", rule, agreement, "With ", el("b", value), ", the answer is "]
        if question.rule.blanks_learned:
            return ["In training, the blanks here fitted best on one side, and it follows them to "]
        takes = "it takes the larger side, "
        if self._sides_are_equal(question):
            takes = "with two sides of equal size it goes to "
        if split.surrogates:
            return [f"No surrogate can answer either, so {takes}"]
        if self.tree.settings.missing == "surrogate":
            return [f"This split has no surrogate, so {takes}"]
        return [f"No training row here was blank, so {takes}"]

    def _sides_are_equal(self, question: Question) -> bool:
        """Among the training rows that could answer the question."""
        node = self.tree.nodes[question.node]
        if node.split and node.split.surrogates:
            return 2 * node.split.surrogates[0].majority == node.split.surrogates[0].asked
        yes, no = (self.tree.nodes[child].summary.rows for child in node.children)
        return yes == no

    def arrived(self) -> Element:
        summary, count = self.tree.nodes[self.walk.leaf].summary, len(self.walk.questions)
        opening = f"After {counted(count, 'question')} it reaches a leaf, which "
        if not count:
            opening = "The tree asks no questions. Its only leaf "
        basis = f"the {self.words.centre} of its {counted(summary.rows, 'training row')}"
        if self.tree.classes:
            basis = f"the class of {summary.counts[int(summary.value)]:,} of its "
            basis += counted(summary.rows, "training row")
            if self.words.weighted:
                basis += ", and the heaviest"
        verdict = el("b.active", f"predicts {self.words.short_prediction(summary)}")
        return el("span", opening, verdict, f": {basis}. ", self._outcome(summary))

    def _outcome(self, summary: Summary) -> Child:
        if self.actual is None:
            return ""
        if not self.tree.classes:
            actual, residual = number_text(float(self.actual)), float(self.actual) - summary.value
            return f"Its real value is {actual}, a residual of {number_text(residual)}."
        if self.actual == self.walk.prediction:
            return el("b.best", "That is right.")
        return el("b.warning", f"That is wrong: it is really {shortened(str(self.actual), 40)}.")

    @property
    def most_holdings(self) -> int:
        """Return the most lines that `holdings` has at any node."""
        return min(len(self.tree.classes), MOST_CLASSES_LISTED) or REGRESSION_FACTS

    def holdings(self, summary: Summary) -> Element:
        """Return the training rows at a node, from which its prediction comes."""
        if not self.tree.classes:
            facts = {"Training rows": f"{summary.rows:,}"}
            facts[capitalised(self.words.centre)] = number_text(summary.value)
            facts[capitalised(self.words.measure)] = number_text(summary.impurity)
            if self.actual is not None:
                facts["This row's real value"] = number_text(float(self.actual))
            lines = [el("tr", el("td", name), el("td", text)) for name, text in facts.items()]
            return el("table.list", el("tbody", *lines))
        largest = heaviest_first(summary)[:MOST_CLASSES_LISTED]
        return el("table.list.shares", el("tbody", *(self._share(summary, position) for position in largest)))

    def _share(self, summary: Summary, position: int) -> Element:
        share, name = summary.counts[position] / summary.rows, str(self.tree.classes[position])
        names = self.words.class_names(24)
        filled = share_bar(share, theme.class_colour(position))
        cells = (
            el("td.uncut", names[position], title=name),
            el("td") if self.words.weighted or max(map(len, names)) > 12 else el("td.meter", filled),
            el("td", counted(summary.counts[position], "row")),
        )
        tag = "tr.best" if position == summary.value else "tr"
        return el(tag, *cells, el("td", share_text(summary, position)))
