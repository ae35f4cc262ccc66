"""The part of the report that says how well the tree does on rows that it has not seen."""

from cartcore.cautions import is_hardly_better
from cartcore.dataset import Dataset
from cartcore.evaluate import ClassMetrics, Metrics
from cartcore.prune import Subtree
from cartcore.text import counted, percent_text
from cartcore.unseen import FOLDS, Outcome, cross_validated_outcome, outcome_on

from ..display.markup import Child, Element, el
from ..features.predict.group_words import GroupWords, chosen_text, share_text, times_text
from .handout import row, table


def on_unseen_rows(
    words: GroupWords, count: int, item: Subtree, training: Dataset, held_out: Dataset | None
) -> tuple[Child, list[Element]]:
    """Give a verdict for the top of the page, and the figures behind it.

    `item` is the tree's place on its pruning path. With no hold-out, the tree is cross-validated.
    """
    groups = words.groups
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
        return "", [el("p", "One row is too few to tell.")]
    outcomes = {"Training rows": outcome_on(training, groups, count), "Unseen rows": unseen}
    columns = _figures(words, count, unseen)
    rows = (row(name, *_figures(words, count, each).values()) for name, each in outcomes.items())
    return _verdict(words, unseen), [el("p", how), table("unseen", ["", *columns], rows)]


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
    return figures | {name: _score(words, outcome.model), "Always guessing": _score(words, outcome.baseline)}


def _score(words: GroupWords, metrics: Metrics) -> str:
    if isinstance(metrics, ClassMetrics):
        return percent_text(metrics.accuracy, 1)
    return words.figure(metrics.rmse)


def _verdict(words: GroupWords, unseen: Outcome) -> Child:
    chosen, model, baseline = unseen.chosen, unseen.model, unseen.baseline
    if len(words.groups) == 1:
        return ""
    if isinstance(model, ClassMetrics) or isinstance(baseline, ClassMetrics):
        if not chosen.rows:
            return el("b.warning", "No unseen row falls in the chosen groups, so they are untested.")
        if not unseen.finds_the_class:
            return el("b.warning", "On unseen rows, the chosen groups are not clearly better than chance.")
        return f"On unseen rows, the chosen groups have {times_text(chosen.lift)} the average {words.noun}."
    if model.rmse >= baseline.rmse or is_hardly_better(model.rmse, baseline.rmse):
        how = "no" if model.rmse >= baseline.rmse else "hardly"
        return el("b.warning", f"On unseen rows, the tree is {how} better than always guessing one number.")
    avoided = percent_text(1 - model.rmse / baseline.rmse)
    return f"On unseen rows, the tree's error is {avoided} below that of guessing."
