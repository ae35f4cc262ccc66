"""The Practice page's written panels. A button's `command` goes to the page, unless it is a step."""

from collections.abc import Sequence

from cartcore.criteria import Summary
from cartcore.dataset import Dataset
from cartcore.evaluate import ClassMetrics, Metrics, evaluate
from cartcore.features import Feature, Ints
from cartcore.homework import Scored, WordedRule
from cartcore.homework.leaders import Leader
from cartcore.rules import Rule, Subset
from cartcore.text import counted, number_text, percent_text
from cartcore.tree import Tree

from ...display import theme
from ...display.figures.bars import Segment, bar, class_segments
from ...display.markup import Child, Element, el, shortened
from ...display.words.cells import row_texts
from ...display.words.vocabulary import Words, short_rule

LONGEST_NAME, LONGEST_CELL = 18, 9
FEW_LEVELS, LONGEST_SUBSET = 4, 28
MOST_ROWS_BY_HAND, MOST_FEATURES_BY_HAND = 14, 2
# By what a leaf predicts.
ERROR_NAMES = {"class": "Wrong", "median": "Mean absolute error", "mean": "Root mean squared error"}


def button(label: str, command: str | int | None, *tones: str, **attributes: str) -> Element:
    """Make a button, which is disabled if it has no command."""
    acts: dict[str, str | int] = {"disabled": ""} if command is None else {"data_go": command}
    return el(".".join(["button.button", *tones]), label, type="button", **acts, **attributes)


def choice(label: str, command: str | int, chosen: bool, role: str) -> Element:
    """Make a checkbox or a radio button."""
    return button(shortened(label, 24), command, role=role, aria_checked=str(chosen).lower(), title=label)


def buttons(*items: Child) -> Element:
    return el("div.buttons", *items)


def feature_list(features: Sequence[Feature], counts: Ints, current: int) -> Element:
    """List the features in the table's order, which says nothing of their worth."""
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


def rows_by_hand(data: Dataset, rows: Ints) -> Child:
    """List a node's rows, if they are few enough to work by hand. A plot does not give exact values."""
    if len(rows) > MOST_ROWS_BY_HAND or len(data.features) > MOST_FEATURES_BY_HAND:
        return ""

    def line(tag: str, texts: Sequence[str]) -> Element:
        return el("tr", *(el(tag, shortened(text, LONGEST_CELL), title=text) for text in texts))

    head = line("th", ["Row", *data.columns, data.target])
    body = (line("td", row_texts(data, at)) for at in sorted(rows.tolist()))
    return el("table.list.by-hand", el("tbody", head, *body))


def two_sides(words: Words, node: Summary, sides: Sequence[Summary | None]) -> Element:
    """Show what each side holds, without its impurity."""
    lines: list[Child] = []
    for answer, colour, side in zip(("Yes side", "No side"), (theme.YES, theme.NO), sides, strict=True):
        share = side.weight / node.weight if side else 0
        drawn = []
        if side:
            drawn.append(bar(class_segments(side) if side.counts else [Segment(0, 1, colour)], share))
        rest = el("div", style=f"flex:{100 * (1 - share):.1f}")
        caption = el("div.captions", el("span", words.tally(side) if side else ""))
        lines += [el("span", answer), el("div", el("div.bars", *drawn, rest), caption)]
        lines.append(el("b", counted(side.rows if side else 0, "row")))
    return el("div.compare.sides", *lines)


def _standing_row(
    split: Rule | WordedRule, rank: str, score: float, *tones: str, lead: str = "", last: Child | None = None
) -> Element:
    # A long name gives way, since the rows differ in what follows it.
    text, name = str(split), (split.rule if isinstance(split, WordedRule) else split).feature
    brief = shortened(name, LONGEST_NAME) + text.removeprefix(name)
    if isinstance(split, Subset) and len(split.levels) > FEW_LEVELS:
        brief = short_rule(split, LONGEST_SUBSET)  # it counts the levels that it leaves out
    star = "★ " if "best" in tones else ""
    cells = el("td", star + lead + brief, title=text), el("td.muted", rank)
    ends = [] if last is None else [el("td", last)]
    return el(".".join(["tr", *tones]), *cells, el("td", number_text(score)), *ends)


def standings(leaders: Sequence[Leader], scored: Scored) -> Element:
    """List the leaders, with the user's split in its place among them."""
    rows = [
        (leader.rank, _standing_row(*_told(leader, place), *_tones(place)))
        for place, leader in enumerate(leaders)
        if scored.same is None or leader.candidate.rule != scored.same.rule
    ]
    chosen = bool(leaders) and scored.same is not None and scored.same.rule == leaders[0].candidate.rule
    rank = f"rank {scored.rank:,}" if scored.allowed else "barred"
    yours = _standing_row(
        scored.question, rank, scored.score, "current", "best" if chosen else "active", lead="Yours: "
    )
    above = 0 if chosen else sum(each <= scored.rank or not scored.allowed for each, _ in rows)
    listed = [row for _, row in rows]
    return el("table.list.scrolls", el("tbody", *listed[:above], yours, *listed[above:]))


def _tones(place: int) -> list[str]:
    return ["best"] if place == 0 else []


def _told(leader: Leader, place: int) -> tuple[Rule, str, float]:
    rank = "tie" if place and leader.rank == 1 else f"rank {leader.rank:,}"
    return leader.candidate.rule, rank, leader.candidate.score


def offers(leaders: Sequence[Leader], in_use: int | None) -> Element:
    """List the leaders, each with a button that forces it."""
    rows = []
    for place, leader in enumerate(leaders):
        rule, rank, score = _told(leader, place)
        use = button("Use", f"use {place}", aria_label=f"Use {rule}")
        if place == in_use:
            rows.append(_standing_row(rule, rank, score, *_tones(place), "current", last="in use"))
        else:
            rows.append(_standing_row(rule, rank, score, *_tones(place), last=use))
    return el("table.list.offers.scrolls", el("tbody", *rows))


def scoreboard(yours: Tree, carts: Tree, training: Dataset, held_out: Dataset | None) -> Element:
    """Compare the two trees' sizes and errors."""
    trees = yours, carts
    lines = [("Leaves", [f"{len(tree.leaves):,}" for tree in trees])]
    lines.append(("Depth", [f"{tree.depth:,}" for tree in trees]))
    centre = Words(yours).centre
    absolute, error = centre == "median", ERROR_NAMES[centre]
    for name, rows in (("training", training), ("held-out", held_out)):
        if rows is not None:
            texts = [_error_text(evaluate(tree, rows).model, absolute) for tree in trees]
            lines.append((f"{error}, of {counted(len(rows), f'{name} row')}", texts))
    head = el("tr", el("th"), el("th", "Yours"), el("th", "CART's"))
    body = (el("tr", el("td", name, title=name), *(el("td", text) for text in each)) for name, each in lines)
    return el("table.list.scoreboard", el("tbody", head, *body))


def _error_text(metrics: Metrics, absolute: bool) -> str:
    if isinstance(metrics, ClassMetrics):
        return f"{metrics.wrong:,} ({percent_text(1 - metrics.accuracy, 1)})"
    return number_text(metrics.mae if absolute else metrics.rmse)
