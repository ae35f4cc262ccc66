"""The sentences of a replayed scikit-learn tree: what the model did, and why that is not what we would do."""

from cartcore.events import LeafMade, NodeSplit, SplitChosen, Stop
from cartcore.replay import Difference, Reason, Replay
from cartcore.search import Candidate
from cartcore.text import listed, number_text, texts_apart
from cartcore.trace import Trace

from ..markup import Child, Element, el
from .sentences import Narrator, rule_text
from .vocabulary import short_rule

LONGEST_RULE = 40
NAMES = {
    Reason.RANDOM_THRESHOLDS: "random thresholds",
    Reason.FEATURE_DRAW: "a draw of features",
    Reason.FLOAT32: "float32",
    Reason.PRUNING: "pruning",
    Reason.LEAF_LIMIT: "max_leaf_nodes",
    Reason.LEAF_WEIGHT: "min_weight_fraction_leaf",
    Reason.BLANKS: "a column of one value",
    Reason.ONE_HOT: "one-hot encoding",
    Reason.REPEATS: "too few distinct rows",
}


def narrator_of(trace: Trace) -> Narrator:
    return ModelNarrator(trace) if isinstance(trace, Replay) else Narrator(trace)


class ModelNarrator(Narrator):
    def __init__(self, trace: Replay) -> None:
        super().__init__(trace)
        self.model, self.differences, self.is_whole = trace.model, trace.differences, trace.is_whole
        self.leaf_steps = trace.leaf_steps

    def chosen(self, event: SplitChosen) -> Element:
        if not self.tree.nodes[event.node].split:
            return super().chosen(event)  # the next step says why the model made a leaf
        rule, score = rule_text(event.rule, "best"), number_text(event.score)
        if difference := self.differences.get(event.node):
            return el("span", "The model took ", rule, ". ", *self._why_not_ours(difference, event))
        if event.forced:
            same = f", with the lowest {self.words.score}, {score}. It is our best split in other words."
            return el("span", "The model took ", rule, same)
        if event.ties:
            rival = rule_text(event.ties[0].rule)
            lowest = f", with the lowest {self.words.score}, {score}. It could as well have taken "
            return el("span", "The model took ", rule, lowest, rival, ", which ties.")
        return el("span", super().chosen(event), " The model agrees.")

    def why_split(self, event: NodeSplit, choice: Candidate) -> list[Child]:
        if difference := self.differences.get(event.node):
            return self._why_not_ours(difference, choice)
        if choice.gain <= 0:
            return ["No candidate gains anything, but the model splits all the same."]
        return [f"The model took the best candidate, with a gain of {number_text(choice.gain)}."]

    def _why_not_ours(self, difference: Difference, theirs: Candidate | SplitChosen) -> list[Child]:
        (reason,), ours = difference.reasons, difference.ours
        if ours is None:
            return ["These rows all have the same target, but rounding in the model's sums hides that."]
        if reason == Reason.TIE:
            why = "The model tries the features in a random order, so random_state or rounding settles it."
            if ours.rule.feature == theirs.rule.feature:
                why = "In the model, rounding or the order of trying settles it."
            return ["It ties with ", rule_text(ours.rule), f", at {number_text(ours.score)}. {why}"]
        lower, higher = texts_apart(ours.score, theirs.score)
        if reason == Reason.ONE_HOT and theirs.score < ours.score and lower != higher:
            why = "since of so many levels we try only some subsets"
            return ["It beats our best, ", rule_text(ours.rule), f" ({higher} against {lower}), {why}."]
        scores = f" ({lower} against {higher})" if lower != higher else ", which scores the same"
        return ["The best is ", rule_text(ours.rule), f"{scores}, but {self._cause(reason)}."]

    def leaf(self, event: LeafMade) -> Element:
        if event.node not in self.leaf_steps:
            return super().leaf(event)
        step = el("b", number_text(self.leaf_steps[event.node]))
        return el("span", super().leaf(event), " The model replaces that with a step of ", step, ".")

    def why_leaf(self, event: LeafMade) -> str:
        difference = self.differences.get(event.node)
        if difference and difference.ours:
            rule, gain = short_rule(difference.ours.rule, LONGEST_RULE), number_text(difference.ours.gain)
            cause = self._cause(difference.reasons[0], at_leaf=True)
            if len(difference.reasons) > 1:
                cause = f"{listed([NAMES[reason] for reason in difference.reasons], 'or')} stopped the model"
            return f"{rule} would gain {gain}, but {cause}"
        if event.reason == Stop.MAX_DEPTH and not self.is_whole:
            return f"The replay ends at depth {self.tree.depth}"
        return super().why_leaf(event)

    def _cause(self, reason: Reason, at_leaf: bool = False) -> str:
        """Return the clause that follows "The best is this split, but"."""
        model = self.model
        noun = "encoded columns" if model.one_hot else "features"
        drawn = f"{model.features_drawn:,} of the {model.width:,} {noun}"
        draw = f"the model draws {drawn} at each node (max_features), and missed that one"
        return {
            Reason.RANDOM_THRESHOLDS: 'the model tries one random threshold per feature (splitter="random")',
            Reason.FEATURE_DRAW: f"the model drew only {drawn} (max_features)" if at_leaf else draw,
            Reason.FLOAT32: "the values beside that cut are too close for the model, which works in float32",
            Reason.ROUNDING: "the difference is lost as the model rounds its sums",
            Reason.PRUNING: f"the model pruned this branch (ccp_alpha={model.ccp_alpha:g})",
            Reason.LEAF_LIMIT: f"the model spent its {model.settings.max_leaf_nodes} leaves elsewhere",
            Reason.LEAF_WEIGHT: "it leaves a side too light for the model's min_weight_fraction_leaf",
            Reason.BLANKS: "the model skips a column whose values, apart from blanks, are all the same",
            Reason.ONE_HOT: "none of the model's one-hot columns asks that",
            Reason.REPEATS: "the model counts a repeated row once, and so finds too few rows for that",
        }[reason]
