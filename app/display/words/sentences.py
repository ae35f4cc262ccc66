"""One plain sentence for each step of growing: what is happening, and why."""

from cartcore.criteria import Summary
from cartcore.events import LeafMade, NodeSplit, SplitChosen, Stop
from cartcore.rules import Rule, Subset
from cartcore.search import Candidate, Scan, SubsetScan
from cartcore.text import counted, number_text, percent_text, texts_apart
from cartcore.trace import Trace

from ..markup import Child, Element, el, shortened, shortened_apart
from .vocabulary import Words, capitalised, path_texts, short_rule, side_levels

LONGEST_RULE = 60


def rule_text(rule: Rule | str, tone: str = "") -> Element:
    text = shortened(rule, LONGEST_RULE) if isinstance(rule, str) else short_rule(rule, LONGEST_RULE)
    return el(f"b.{tone}" if tone else "b", text)


def _glossed(gloss: str) -> str:
    """Put what a column means in brackets, to follow a rule."""
    return f" ({gloss})" if gloss else ""


class Narrator:
    def __init__(self, trace: Trace) -> None:
        self.trace, self.tree, self.words = trace, trace.tree, Words(trace.tree)

    def opened(self, node: int) -> Element:
        summary, words = self.tree.nodes[node].summary, self.words
        place: list[Child] = ["Start at the root, with all "]
        if node:
            place = ["Open the node where ", rule_text(path_texts(self.tree, node, 1)[0]), ". It has "]
        facts = f"{counted(summary.rows, 'row')} ({words.tally(summary)})"
        facts += f" and {words.measure} {number_text(summary.impurity)}."
        searched = self.trace.visits[node].searched
        count = int(searched.search.counts.sum()) if searched else 0
        plan = f" Search its {counted(count, 'candidate split')} for the lowest {words.score}."
        return el("span", *place, facts, plan if count else " Does a stop rule hold?")

    def tried(self, candidate: Candidate, leader: Candidate | None, tied: bool, gloss: str = "") -> Element:
        opening: list[Child] = ["Try ", rule_text(candidate.rule, "active"), f"{_glossed(gloss)}. "]
        if not candidate.allowed:
            smaller = counted(min(candidate.left_rows, candidate.right_rows), "row")
            least = self.trace.problem.min_leaf
            return el(
                "span",
                *opening,
                f"It would leave {smaller} on one side, and a leaf needs {least:,}, so it is barred.",
            )
        if candidate.gain > 0:
            outcome = f"{capitalised(self.words.score)} is {number_text(candidate.score)}, "
            outcome += f"a gain of {number_text(candidate.gain)}. "
        else:
            same = (
                "as mixed as before" if self.tree.classes else f"best served by the same {self.words.centre}"
            )
            outcome = f"Each side is {same}, so nothing is gained. "
        return el("span", *opening, outcome, *self._standing(candidate, leader, tied))

    def skimmed(
        self, scan: Scan, best: Candidate, leader: Candidate | None, tied: bool, gloss: str = ""
    ) -> Element:
        """Tell a whole feature's search in one sentence."""
        name = shortened(scan.feature.name, 40) + _glossed(gloss)
        if not best.allowed:
            return el(
                "span", f"Every candidate on {name} leaves a side below the leaf minimum, so all are barred."
            )
        opening = (
            f"Of {len(scan):,} candidates on {name}, the best is "
            if len(scan) > 1
            else f"The only candidate on {name} is "
        )
        if isinstance(scan, SubsetScan) and scan.method == "heuristic":
            opening = f"Of {len(scan):,} groupings of {name} (a heuristic choice), the best is "
        outcome = f", with {self.words.score} {number_text(best.score)}. "
        return el(
            "span", opening, rule_text(best.rule, "active"), outcome, *self._standing(best, leader, tied)
        )

    def _standing(self, candidate: Candidate, leader: Candidate | None, tied: bool) -> list[Child]:
        if leader is None or leader.rule == candidate.rule:
            return [el("b.best", "It takes the lead.")]
        if tied:
            return ["It ties with ", rule_text(leader.rule), ", which came first and stays in the lead."]
        return [rule_text(leader.rule), " stays in the lead."]

    def chosen(self, event: SplitChosen) -> Element:
        rule, score = rule_text(event.rule, "best"), number_text(event.score)
        if event.forced:
            against: list[Child] = []
            if better := event.better:
                against = [" CART would take ", rule_text(better.rule), f", at {number_text(better.score)}."]
            return el("span", "You chose ", rule, f", with {self.words.score} {score}.", *against)
        score, before = texts_apart(event.score, self.tree.nodes[event.node].summary.impurity)
        rival: list[Child] = []
        if event.ties:
            more = f" and {counted(event.tie_count - 1, 'other')}" if event.tie_count > 1 else ""
            earlier = "candidate" if event.ties[0].rule.feature == event.rule.feature else "column"
            rival = [
                " It ties with ",
                rule_text(event.ties[0].rule),
                f"{more}; the earlier {earlier} is taken.",
            ]
        elif event.runners_up:
            runner_up = event.runners_up[0]
            second = number_text(runner_up.score)
            if second == number_text(event.score):
                score, second = texts_apart(event.score, runner_up.score)
            rival = [" The best on another feature is ", rule_text(runner_up.rule), f", at {second}."]
        return el(
            "span", rule, f" has the lowest {self.words.score}: {score}, against {before} before.", *rival
        )

    def split(self, event: NodeSplit, choice: Candidate, gloss: str = "") -> Element:
        (yes, no), rule = event.sides, event.rule
        asked, first, second = rule_text(rule, "best"), "yes", "no"
        if isinstance(rule, Subset) and side_levels(rule):
            asked = rule_text(rule.feature, "best")
            first, second = (
                f"“{level}” {rule.parts(is_yes).blanks}".rstrip()
                for level, is_yes in zip(
                    shortened_apart((*rule.levels, *rule.others), 30), (True, False), strict=True
                )
            )
        shares = f"{_glossed(gloss)}: {counted(yes.rows, 'row')} to {first} and {no.rows:,} to {second}. "
        return el("span", "Split on ", asked, shares, *self.why_split(event, choice))

    def why_split(self, event: NodeSplit, choice: Candidate) -> list[Child]:
        return [self._merit(event, choice)]

    def _merit(self, event: NodeSplit, choice: Candidate) -> str:
        yes, no = event.sides
        if event.forced:
            return "This split is your choice."
        if blanks := yes.rows + no.rows - choice.left_rows - choice.right_rows:
            return f"Surrogate questions placed the {counted(blanks, 'row')} that could not answer."
        if choice.gain <= 0:
            return "It gains nothing now, but the settings allow that, and a later split may."
        if self.tree.classes and yes.value == no.value:
            same = self.words.short_prediction(yes)
            return f"Both sides predict {same}, yet {self.words.measure} falls, as one side is purer."
        if self.trace.settings.max_leaf_nodes and event.node:
            return "Of all the splits that were waiting, it gains the most."
        searched, features = self.trace.visits[event.node].searched, self.trace.data.features
        if searched and len(tied := searched.search.tied_columns()) > 1:
            rival = shortened(features[tied[1]].name, 40)
            return f"It ties with {rival} for the most gain, {number_text(choice.gain)}, and comes first."
        return f"Its gain of {number_text(choice.gain)} is the most that any candidate offers."

    def leaf(self, event: LeafMade) -> Element:
        summary, basis = event.summary, ""
        if not summary.pure:
            basis = self._majority(summary) if self.tree.classes else f", the {self.words.centre}"
        verdict = el("b", f"predicts {self.words.short_prediction(summary)}")
        return el("span", f"{self.why_leaf(event)}, so this is a leaf. It ", verdict, f"{basis}.")

    def why_leaf(self, event: LeafMade) -> str:
        return self.reason(event.reason, event.summary)

    def _majority(self, summary: Summary) -> str:
        count = summary.counts[int(summary.value)]
        if self.words.weighted:
            return f", the heaviest class ({count:,} of {counted(summary.rows, 'row')})"
        tie = ", first of the classes that tie" if summary.counts.count(count) > 1 else ""
        return f"{tie} ({count:,} of {counted(summary.rows, 'row')}, {percent_text(count / summary.rows)})"

    def reason(self, stop: Stop, summary: Summary) -> str:
        """Say why a node is a leaf, in a clause that opens a sentence."""
        settings, problem = self.trace.settings, self.trace.problem
        alike = "are of one class" if self.tree.classes else "have the same target"
        every = "Both" if summary.rows == 2 else f"All {summary.rows:,}"
        return {
            Stop.PURE: f"{every} rows {alike}" if summary.rows > 1 else "Only one row is left",
            Stop.IDENTICAL_ROWS: "No feature tells these rows apart",
            Stop.NO_GAIN: f"No split lowers the {self.words.measure} (a setting can allow one anyway)",
            Stop.MAX_DEPTH: f"The depth limit of {settings.max_depth} is reached",
            Stop.MAX_LEAF_NODES: f"The tree has its limit of {settings.max_leaf_nodes} leaves",
            Stop.MIN_SAMPLES_SPLIT: f"A split needs {problem.min_split:,} rows, not {summary.rows:,}",
            Stop.MIN_SAMPLES_LEAF: f"Every split leaves a side under {problem.min_leaf:,} rows",
            Stop.MIN_IMPURITY_DECREASE: "The gain per row of the whole table is below the minimum of "
            f"{settings.min_impurity_decrease:g}",
            Stop.FORCED: "You stopped here",
            Stop.MODEL: "The model stops here",
            Stop.PRUNED: "Its branch was pruned",
        }[stop]
