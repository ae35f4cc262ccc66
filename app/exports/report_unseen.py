"""The part of the report that says how well the tree does on rows that it has not seen."""

from cartcore.dataset import Dataset
from cartcore.evaluate import ClassMetrics, Metrics
from cartcore.prune import Subtree
from cartcore.text import counted, number_text, percent_text
from cartcore.unseen import FOLDS, Outcome, cross_validated_outcome, outcome_on

from ..display.markup import Element, el
from ..features.predict.group_words import GroupWords, chosen_text, share_text, times_text
from .handout import row, table


def unseen_section(
    words: GroupWords, count: int, item: Subtree, training: Dataset, held_out: Dataset | None
) -> list[Element]:
    """`item` is the tree's place on its pruning path. With no hold-out, the tree is cross-validated."""
    groups, heading = words.groups, el("h2", "How well it does on unseen rows")
    if held_out:
        unseen = outcome_on(held_out, groups, count)
        how = f"The tree was grown without the {counted(len(held_out), 'held-out row')}."
    elif len(training) > 1:
        unseen = cross_validated_outcome(item, training, groups, count)
        how = (
            f"No rows were held out, so the {words.noun}s above flatter. Here each of "
            f"{min(FOLDS, len(training))} parts of the table is predicted by a tree grown on the others."
        )
    else:
        return [heading, el("p", "One row is too few to tell.")]
    outcomes = {"Training rows": outcome_on(training, groups, count), "Unseen rows": unseen}
    columns = _figures(words, count, unseen)
    rows = (row(name, *_figures(words, count, each).values()) for name, each in outcomes.items())
    return [
        heading,
        el("p", el("b", _verdict(words, unseen)), f" {how}"),
        table("unseen", ["", *columns], rows),
    ]


def _figures(words: GroupWords, count: int, outcome: Outcome) -> dict[str, str]:
    """Give the figures of one line of the table, by their headings."""
    chosen = outcome.chosen
    figures = {
        f"Rows in {chosen_text(count).lower()}": share_text(chosen.row_share),
        f"Their {words.noun}": words.figure(chosen.mean),
    }
    if not words.groups.tally.has_negatives:
        figures |= {"× average": times_text(chosen.lift), f"Of {words.whole}": share_text(chosen.share)}
    name = "Predicted right" if words.is_rate else "Typical error (RMSE)"
    return figures | {name: _score(outcome.model), "Always guessing": _score(outcome.baseline)}


def _score(metrics: Metrics) -> str:
    if isinstance(metrics, ClassMetrics):
        return percent_text(metrics.accuracy, 1)
    return number_text(metrics.rmse, 3)


def _verdict(words: GroupWords, unseen: Outcome) -> str:
    chosen, model, baseline = unseen.chosen, unseen.model, unseen.baseline
    if isinstance(model, ClassMetrics) or isinstance(baseline, ClassMetrics):
        if not chosen.rows:
            return "No unseen row falls in the chosen groups, so they are untested."
        if not unseen.finds_the_class:
            return "The chosen groups are not clearly better than rows picked at random."
        return f"The chosen groups have {times_text(chosen.lift)} the average {words.measure}."
    if model.rmse >= baseline.rmse:
        return "The tree is no better than always guessing one number."
    return f"The tree's error is {percent_text(1 - model.rmse / baseline.rmse)} below that of guessing."
