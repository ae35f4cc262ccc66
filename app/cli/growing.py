"""From a source and the flags to a tree: grown, pruned if asked, and reported on."""

from argparse import Namespace

import cartcore as cc
from cartcore.cautions import giveaway, giveaway_text
from cartcore.evaluate import ClassMetrics, RegressionMetrics
from cartcore.reading.notes import quoted
from cartcore.settings import SETTINGS
from cartcore.text import counted, fixed_text, number_text, percent_text
from cartcore.validate import BRIER_SCORE, Validation

from ..exports import Material
from .output import tell
from .sources import Source


def grown(source: Source, arguments: Namespace) -> Material:
    training, held_out = divided(source, arguments)
    trace = cc.Trace(training, _settings(arguments))
    tree, pruning = trace.tree, ""
    if arguments.prune:
        path = cc.pruning_path(tree, arguments.risk)
        found = cc.cross_validate(
            path, training, arguments.folds, arguments.seed, loss=arguments.loss, stop_early=True
        )
        tree, pruning = _chosen(found, arguments.prune)
    elif arguments.ccp_alpha is not None:
        tree = cc.prune(tree, arguments.ccp_alpha, arguments.risk)
        sizes = f"from {trace.tree.leaf_count:,} to {counted(tree.leaf_count, 'leaf')}"
        pruning = f"Pruned {sizes} at alpha {arguments.ccp_alpha:g}, with {arguments.risk} as the risk."
    _report(source, tree, pruning, training, held_out)
    if not pruning:
        _tell_ties(trace)
    return Material(
        trace, tree, source.title, source.credit, pruning, arguments.risk, held_out, source.example
    )


def final_tree(source: Source, arguments: Namespace) -> cc.Tree:
    """Return `grown(...).tree`. With --prune, it grows no further than cross-validation looks."""
    if not arguments.prune:
        return grown(source, arguments).tree
    training, held_out = divided(source, arguments)
    found = cc.fit_and_validate(
        training, _settings(arguments), arguments.risk, arguments.folds, arguments.seed, loss=arguments.loss
    )
    tree, pruning = _chosen(found, arguments.prune)
    _report(source, tree, pruning, training, held_out)
    return tree


def divided(source: Source, arguments: Namespace) -> tuple[cc.Dataset, cc.Dataset | None]:
    """Give the training rows, and any that are held out."""
    if arguments.holdout:
        return cc.hold_out(source.data, arguments.holdout, arguments.seed)
    return source.data, None


def _settings(arguments: Namespace) -> cc.Settings:
    given = {name: getattr(arguments, name) for name in SETTINGS}
    return cc.Settings(**{name: value for name, value in given.items() if value is not None})


def _tell_ties(trace: cc.Trace) -> None:
    """Ties are why the order of the columns, or another library, can give another tree."""
    splits = (trace.visits[node.id].searched for node in trace.tree.nodes if node.split)
    if tied := sum(len(searched.search.tied_columns()) > 1 for searched in splits if searched):
        tell(
            f"At {counted(tied, 'node')}, two features tied for the best split. The earlier column was taken."
        )


def _chosen(found: Validation, rule: str) -> tuple[cc.Tree, str]:
    """Return the tree that the rule picks, and a sentence on how it was pruned."""
    chosen, name = (found.minimum, "lowest error") if rule == "min" else (found.one_se, "1-SE rule")
    largest, size = found.path.leaves[found.first], counted(chosen.leaves, "leaf")
    judged = f" of the {found.loss}" if BRIER_SCORE in found.loss else ""
    how = (
        f"by the {name} in {found.folds}-fold cross-validation{judged} "
        f"(alpha {number_text(chosen.alpha, 6)}), with {found.path.risk} as the risk."
    )
    if chosen.leaves == 1 and found.hides_rare_class:
        tell("Counting errors leaves only the root. If a class is rare, try --loss brier.")
    if found.first:
        return chosen.tree, f"Pruned to {size} {how} The error was clearly rising by {largest:,} leaves."
    return chosen.tree, f"Pruned from {largest:,} to {size} {how}"


def _report(
    source: Source, tree: cc.Tree, pruning: str, training: cc.Dataset, held_out: cc.Dataset | None
) -> None:
    if pruning:
        tell(pruning)
    if feature := not source.example and giveaway(tree):
        tell(giveaway_text(quoted(feature), quoted(tree.target)))
    if held_out is not None:
        for name, rows in (("training", training), ("held-out", held_out)):
            found = cc.evaluate(tree, rows)
            tell(
                f"On {counted(len(rows), f'{name} row')}: {_metrics(found.model)}. "
                f"Baseline: {_metrics(found.baseline)}."
            )


def _metrics(found: ClassMetrics | RegressionMetrics) -> str:
    if isinstance(found, ClassMetrics):
        plain, balanced = percent_text(found.accuracy, 1), percent_text(found.balanced_accuracy, 1)
        return f"accuracy {plain}, balanced accuracy {balanced}"
    return f"RMSE {number_text(found.rmse)}, MAE {number_text(found.mae)}, R² {fixed_text(found.r2, 3)}"
