"""The Practice page's written panels. A button's `order` goes to the page, unless it is a step."""

from collections.abc import Sequence

from cartcore.criteria import Summary
from cartcore.dataset import Dataset
from cartcore.evaluate import ClassMetrics, Metrics, evaluate
from cartcore.features import Feature, Ints
from cartcore.homework import Question, Scored, ToolView
from cartcore.homework.leaders import Leader
from cartcore.rules import Rule
from cartcore.text import counted, exact_text, number_text
from cartcore.tree import Tree

from ...display import theme
from ...display.figures.tree import bar
from ...display.figures.tree_shapes import Bars, Segment
from ...display.markup import Child, Element, el, shortened
from ...display.words import maths
from ...display.words.maths import MINUS, TIMES, formula, number, result
from ...display.words.vocabulary import Words

MOST_ROWS_LISTED = 60
LONGEST_NAME = 18


def button(label: str, order: str | int | None, *tones: str, **attributes: str) -> Element:
    """Without an order it is disabled."""
    acts: dict[str, str | int] = {"disabled": ""} if order is None else {"data_go": order}
    return el(".".join(["button.button", *tones]), label, type="button", **acts, **attributes)


def choice(label: str, order: str | int, chosen: bool, role: str) -> Element:
    """A checkbox or a radio button."""
    return button(shortened(label, 24), order, role=role, aria_checked=str(chosen).lower(), title=label)


def buttons(*items: Child) -> Element:
    return el("div.buttons", *items)


def feature_list(features: Sequence[Feature], counts: Ints, current: int) -> Element:
    """In the table's order, which says nothing of their worth."""
    items = [
        el(
            "button.option",
            el("span", feature.name),
            el("small", feature.kind if count else "no split here"),
            type="button",
            title=feature.name,
            aria_pressed=str(column == current).lower(),
            **({"data_go": f"feature {column}"} if count else {"disabled": ""}),
        )
        for column, (feature, count) in enumerate(zip(features, counts.tolist(), strict=True))
    ]
    return el("div.scrolls", *items)


def two_sides(words: Words, bars: Bars, node: Summary, sides: Sequence[Summary | None]) -> Element:
    """What each side holds, without its impurity."""
    lines: list[Child] = []
    for answer, colour, side in zip(("Yes side", "No side"), (theme.YES, theme.NO), sides, strict=True):
        share = side.weight / node.weight if side else 0
        drawn = [bar(bars.of(side) if side.counts else [Segment(0, 1, colour)], share)] if side else []
        rest = el("div", style=f"flex:{100 * (1 - share):.1f}")
        caption = el("div.captions", el("span", words.tally(side) if side else ""))
        lines += [el("span", answer), el("div", el("div.bars", *drawn, rest), caption)]
        lines.append(el("b", counted(side.rows if side else 0, "row")))
    return el("div.compare.sides", *lines)


def _standing_row(
    split: Rule | Question, rank: str, score: float, *tones: str, last: Child | None = None
) -> Element:
    # A long name gives way, since the rows differ in what follows it.
    text, name = str(split), (split.rule if isinstance(split, Question) else split).feature
    brief = "★ " * ("best" in tones) + shortened(name, LONGEST_NAME) + text[len(name) :]
    cells = el("td", brief, title=text), el("td.muted", rank)
    ends = [] if last is None else [el("td", last)]
    return el(".".join(["tr", *tones]), *cells, el("td", number_text(score)), *ends)


def standings(leaders: Sequence[Leader], scored: Scored) -> Element:
    """The leaders, with the user's split in its place among them."""
    rows = [
        (leader.rank, _standing_row(*_told(leader, place), *["best"] * (place == 0)))
        for place, leader in enumerate(leaders)
        if scored.same is None or leader.candidate.rule != scored.same.rule
    ]
    chosen = bool(leaders) and scored.same is not None and scored.same.rule == leaders[0].candidate.rule
    rank = f"yours · rank {scored.rank:,}" if scored.allowed else "yours · barred"
    yours = _standing_row(scored.question, rank, scored.score, "current", "best" if chosen else "active")
    above = 0 if chosen else sum(each <= scored.rank or not scored.allowed for each, _ in rows)
    listed = [row for _, row in rows]
    return el("table.list.scrolls", el("tbody", *listed[:above], yours, *listed[above:]))


def _told(leader: Leader, place: int) -> tuple[Rule, str, float]:
    rank = "tie" if place and leader.rank == 1 else f"rank {leader.rank:,}"
    return leader.candidate.rule, rank, leader.candidate.score


def offers(leaders: Sequence[Leader], in_use: int | None) -> Element:
    """The leaders, each with a button that forces it."""
    rows = []
    for place, leader in enumerate(leaders):
        rule, rank, score = _told(leader, place)
        use = button("Use", f"use {place}", aria_label=f"Use {rule}")
        tones = ["best"] * (place == 0) + ["current"] * (place == in_use)
        rows.append(_standing_row(rule, rank, score, *tones, last="in use" if place == in_use else use))
    return el("table.list.offers.scrolls", el("tbody", *rows))


def row_lists(data: Dataset, feature: Feature, groups: Sequence[tuple[str, Ints]]) -> Element:
    """Each group's rows, numbered as in the table, with their value of `feature` and their target."""

    def line(row: int) -> Element:
        target = str(data.classes[data.y[row]]) if data.classes else exact_text(data.y[row])
        cells = f"{data.source_rows[row] + 1:,}", feature.text(feature.values[row]), target
        return el("tr", *(el("td", cell, title=cell) for cell in cells))

    def listing(heading: str, rows: Ints) -> Element:
        first = rows[feature.values[rows].argsort(kind="stable")[:MOST_ROWS_LISTED]]
        names = el("tr", *(el("th", name, title=name) for name in ("Row", feature.name, data.target)))
        table = el("table", el("tbody", names, *map(line, first.tolist())))
        more = f"and {len(rows) - len(first):,} more, listed below" if len(first) < len(rows) else ""
        return el("div", el("b", heading, title=heading), table, el("small.muted", more))

    return el("div.row-lists.scrolls", *(listing(heading, rows) for heading, rows in groups))


def scoreboard(yours: Tree, carts: Tree, training: Dataset, held_out: Dataset | None) -> Element:
    """The two trees' sizes and errors."""
    trees = yours, carts
    lines = [("Leaves", [f"{len(tree.leaves):,}" for tree in trees])]
    lines.append(("Depth", [f"{tree.depth:,}" for tree in trees]))
    absolute = yours.criterion == "absolute_error"
    error = "Wrong" if yours.classes else "Mean absolute error" if absolute else "Root mean squared error"
    for name, rows in (("training", training), ("held-out", held_out)):
        if rows is not None:
            texts = [_error_text(evaluate(tree, rows).model, absolute) for tree in trees]
            lines.append((f"{error}, of {counted(len(rows), f'{name} row')}", texts))
    head = el("tr", el("th"), el("th", "Yours"), el("th", "CART's"))
    body = (el("tr", el("td", name, title=name), *(el("td", text) for text in each)) for name, each in lines)
    return el("table.list.scoreboard", el("tbody", head, *body))


def _error_text(metrics: Metrics, absolute: bool) -> str:
    if isinstance(metrics, ClassMetrics):
        return f"{metrics.confusion.sum() - metrics.confusion.trace():,} ({1 - metrics.accuracy:.1%})"
    return number_text(metrics.mae if absolute else metrics.rmse)


def tool_card(view: ToolView, scored: Scored) -> Element:
    """What a tool prints, what that means, and how it follows from the textbook's figures."""
    workings = _workings(view.tool, scored)
    items = [
        el(
            "div",
            el("code", figure.printed),
            formula(*workings[at], *result(figure.value)) if at in workings else "",
            el("div.muted", figure.meaning),
        )
        for at, figure in enumerate(view.figures)
    ]
    return el("div.tool", *items, el("p", view.note))


def _workings(tool: str, scored: Scored) -> dict[int, list[Child]]:
    """By the figure's position."""
    node, gain = scored.node, number(scored.gain)
    if tool == "Textbook":
        return {1: [number(node.impurity), MINUS, number(scored.score)]}
    if tool == "scikit-learn":
        boxes = () if node.counts else (node, scored.yes.summary, scored.no.summary)
        return {at: [maths.ratio(box.impurity, box.rows)] for at, box in enumerate(boxes)}
    if not node.counts:
        return {0: [maths.ratio(scored.gain, node.impurity)]} if node.impurity else {}
    in_nats: list[Child] = [TIMES, el("mtext", "ln 2")] if scored.criterion == "entropy" else []
    return {0: [number(node.weight), TIMES, gain, *in_nats]}
