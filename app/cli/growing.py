"""From a source and the flags to a tree: grown, pruned if asked, and reported on."""

from argparse import Namespace
from dataclasses import fields

import cartcore as cc
from cartcore.evaluate import ClassMetrics, RegressionMetrics
from cartcore.text import counted, number_text

from ..exports import Material
from .output import tell
from .sources import Source


def grown(source: Source, arguments: Namespace) -> Material:
    training, held_out = source.data, None
    if arguments.holdout:
        training, held_out = cc.hold_out(source.data, arguments.holdout, arguments.seed)
    given = {field.name: getattr(arguments, field.name) for field in fields(cc.Settings)}
    trace = cc.Trace(
        training, cc.Settings(**{name: value for name, value in given.items() if value is not None})
    )
    tree, pruning = _finish(trace.tree, training, held_out, arguments)
    if tree is trace.tree:
        _tell_ties(trace)
    return Material(trace, tree, source.title, source.credit, pruning, arguments.risk, held_out)


def _tell_ties(trace: cc.Trace) -> None:
    """Ties are why the order of the columns, or another library, can give another tree."""
    splits = (trace.visits[node.id].searched for node in trace.tree.nodes if node.split)
    if tied := sum(len(searched.search.tied_columns()) > 1 for searched in splits if searched):
        tell(
            f"At {counted(tied, 'node')}, two features tied for the best split. The earlier column was taken."
        )


def _finish(
    tree: cc.Tree, training: cc.Dataset, held_out: cc.Dataset | None, arguments: Namespace
) -> tuple[cc.Tree, str]:
    """Prune if asked, and report on the held-out rows. The text says how the tree was pruned."""
    pruning = ""
    if arguments.prune or arguments.ccp_alpha is not None:
        tree, pruning = _pruned(tree, training, arguments)
        tell(pruning)
    if held_out is not None:
        for name, rows in (("training", training), ("held-out", held_out)):
            found = cc.evaluate(tree, rows)
            tell(
                f"On {counted(len(rows), f'{name} row')}: {_metrics(found.model)}. "
                f"Baseline: {_metrics(found.baseline)}."
            )
    return tree, pruning


def _pruned(tree: cc.Tree, training: cc.Dataset, arguments: Namespace) -> tuple[cc.Tree, str]:
    if arguments.prune:
        found = cc.cross_validate(
            cc.pruning_path(tree, arguments.risk), training, arguments.folds, arguments.seed
        )
        chosen, name = (
            (found.minimum, "lowest error") if arguments.prune == "min" else (found.one_se, "1-SE rule")
        )
        pruned, why = (
            chosen.tree,
            f"by the {name} in {found.folds}-fold cross-validation (alpha {number_text(chosen.alpha)})",
        )
    else:
        pruned, why = cc.prune(tree, arguments.ccp_alpha, arguments.risk), f"at alpha {arguments.ccp_alpha:g}"
    sizes = f"from {len(tree.leaves):,} to {counted(len(pruned.leaves), 'leaf')}"
    return pruned, f"Pruned {sizes} {why}, with {arguments.risk} as the risk."


def _metrics(found: ClassMetrics | RegressionMetrics) -> str:
    if isinstance(found, ClassMetrics):
        return f"accuracy {found.accuracy:.1%}, balanced accuracy {found.balanced_accuracy:.1%}"
    return f"RMSE {number_text(found.rmse)}, MAE {number_text(found.mae)}, R² {found.r2:.3f}"
