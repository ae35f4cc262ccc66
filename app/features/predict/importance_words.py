"""Feature importance as a table of bars, and the arithmetic behind one figure in it."""

from collections.abc import Sequence

import pandas as pd

from cartcore.forest import Importance
from cartcore.text import counted, listed, number_text, percent_text
from cartcore.tree import Tree

from ...display import theme
from ...display.figures.bars import meter
from ...display.markup import Child, el, shortened
from ...display.panel import Panel
from ...display.words.arithmetic import WorkedLine
from ...display.words.maths import (
    MINUS,
    PLUS,
    TIMES,
    abridged,
    ends,
    exact,
    fenced,
    formula,
    fraction,
    joined,
    number,
    percentage,
    ratio,
    result,
)
from ...display.words.vocabulary import Words, limits_in_brief
from ...session.view import View
from ..forest.importance import Reliance
from ..forest.plan import FOREST, Plan

FEW_FEATURES, MOST_FEATURES = 7, 15
MOST_TERMS = 4
LONGEST_NAME = 60
SURROGATE_REMARK = (
    "These count the blanks, once surrogates have placed them. The gains on Grow leave them out."
)


def importance_table(
    words: Words,
    own: Importance,
    forest: Reliance | None,
    about_forest: str,
    order: Sequence[int],
    steps: Sequence[int],
    rank: int,
) -> Panel:
    """List the features in `order`, round the one at `rank`. `steps` says where a click on each leads."""
    names = ["This tree", *([f"Forest of {forest.trees:,}"] if forest else [])]
    lines = [el("tr", el("th", "Feature"), *(el("th.group", name, colspan=2) for name in names))]
    longest = max(own.shares.max(), forest.shares.max() if forest else 0) or 1
    first = max(min(rank - MOST_FEATURES // 2, len(order) - MOST_FEATURES), 0)
    for place, column in enumerate(order[first : first + MOST_FEATURES], start=first):
        name, share = own.features[column], own.shares[column]
        cells = [el("td", shortened(name, LONGEST_NAME), title=name)]
        cells += meter(
            share / longest,
            percent_text(share, 1),
            theme.ACTIVE,
            f"Decrease: {number_text(own.decreases[column])}",
        )
        if forest:
            share = forest.shares[column]
            mean = f"Mean decrease: {number_text(forest.decreases[column])}"
            cells += meter(share / longest, percent_text(share, 1), theme.YES, mean)
        lines.append(el("tr.current" if place == rank else "tr", *cells, data_go=steps[place]))
    few = len(order) <= FEW_FEATURES
    table = el("table.list.shares.importance" + (".roomy" if few else ""), el("tbody", *lines))
    remarks = [SURROGATE_REMARK] if words.tree.settings.missing == "surrogate" else []
    if few and forest:
        remarks.append(about_forest)
    return {
        "title": f"Share of the decrease in {words.measure}",
        "aside": f"{MOST_FEATURES} of {len(order):,} features" if len(order) > MOST_FEATURES else "",
        "body": el("div", table, *(el("p.remark", remark) for remark in remarks)),
    }


def forest_text(view: View) -> str:
    """Say how the forest beside the tree is grown."""
    plan = Plan.of(view, FOREST)
    limits = limits_in_brief(plan.settings)
    how = f"with {listed(limits, 'and')}" if limits else "fully"
    return (
        f"Each tree of the forest grows {how}, on training rows "
        "drawn with replacement. Each of its nodes may ask only about a fresh draw of "
        f"{plan.drawn:,} of the {counted(len(plan.choices.features), 'feature')}."
        + (" Your own splits play no part in it." if view.choices.forced else "")
    )


def importance_figures(own: Importance, forest: Reliance | None) -> pd.DataFrame:
    """Return the figures behind the bars, for every feature."""
    columns = {"Feature": own.features, "Splits": [len(made) for made in own.splits]}
    table = pd.DataFrame(columns).assign(Decrease=own.decreases, Share=own.shares)
    if forest:
        table["Forest: mean decrease"], table["Forest: share"] = forest.decreases, forest.shares
    return table.sort_values("Decrease", ascending=False, kind="stable")


def decrease_lines(tree: Tree, own: Importance, column: int, place: int) -> list[WorkedLine]:
    """Return one split's decrease, the sum over its feature's splits, and that sum's share of all."""
    made, total = own.splits[column], float(own.decreases[column])
    terms = abridged([number(decrease) for _, decrease in ends(made, MOST_TERMS)], len(made))
    lines = [
        ("This split", formula(*_decrease(tree, made[place][0]), *result(made[place][1]))),
        (
            f"Sum of {counted(len(made), 'split')}",
            formula(*joined(terms, PLUS), *(result(total) if len(made) > 1 else ())),
        ),
    ]
    if whole := float(own.decreases.sum()):
        lines.append(("Share of all", formula(ratio(total, whole), *percentage(float(own.shares[column])))))
    return lines


def _decrease(tree: Tree, at: int) -> list[Child]:
    node, weight = tree.nodes[at].summary, tree.nodes[0].summary.weight
    sides = [tree.nodes[child].summary for child in tree.nodes[at].children]
    if not tree.classes:
        left = joined([number(each.impurity) for each in (node, *sides)], MINUS)
        return [fraction(el("mrow", *left), number(weight))]
    after = [el("mrow", ratio(side.weight, node.weight), TIMES, exact(side.impurity)) for side in sides]
    return [ratio(node.weight, weight), fenced(*joined([exact(node.impurity), *after], MINUS))]
