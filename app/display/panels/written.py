"""The written panels of the Grow page: pseudo-code, before and after, the ranking, surrogates."""

from enum import IntEnum
from functools import cache

from cartcore.criteria import Summary
from cartcore.events import Stop
from cartcore.features import Ints
from cartcore.rules import BY_DEFAULT, Split
from cartcore.search import Candidate
from cartcore.text import counted, number_text
from cartcore.trace import Trace
from cartcore.tree import Tree

from .. import theme
from ..figures.tree import bar
from ..figures.tree_shapes import Bars, Segment
from ..markup import Child, Element, Part, el, shortened
from ..words.vocabulary import Words, path_texts

MOST_ROWS_NAMED = 4
MOST_CONDITIONS = 5
LONGEST_CONDITION = 38


class CodeLine(IntEnum):
    OPEN, STOP, FEATURE, CANDIDATE, CHOOSE, SPLIT, LEAF = range(7)


@cache
def pseudo_code(lit: CodeLine, best_first: bool = False, require_gain: bool = True) -> Part:
    condition = "if it beats the node's own" if require_gain else "if there is one"
    lines = (
        "for each open node:",
        "  if a stop rule holds: make a leaf",
        "  for each feature:",
        "    for each candidate: score it",
        "  take the lowest score",
        f"  {condition}: split{', largest gain first' if best_first else ''}",
        "  else: make a leaf",
    )
    shown = (
        el("div.lit", text, aria_current="step") if at == lit else el("div", text)
        for at, text in enumerate(lines)
    )
    return Part(el("div.code", *shown))


def note(text: str) -> Element:
    return el("div.note", text)


def stop_rules(trace: Trace, number: int, step: int) -> Element:
    """What each rule looks at before a search. The one that stopped the node, if any, is lit."""
    node, settings = trace.tree.nodes[number], trace.settings
    summary, decided = node.summary, trace.visits[number].closed == step
    kinds = counted(sum(map(bool, summary.counts)), "class")
    leaves = (
        1 + sum(trace.visits[each.id].closed < step for each in trace.tree.nodes if each.split)
        if settings.max_leaf_nodes
        else 0
    )
    rules = {
        Stop.PURE: (
            "It is pure",
            kinds if summary.counts else "targets equal" if summary.pure else "targets differ",
        ),
        Stop.MAX_DEPTH: ("It is at the depth limit", _of_limit(node.depth, settings.max_depth)),
        Stop.MIN_SAMPLES_SPLIT: (
            f"It has under {trace.problem.min_split:,} rows",
            counted(summary.rows, "row"),
        ),
        Stop.MAX_LEAF_NODES: ("The tree is at its leaf limit", _of_limit(leaves, settings.max_leaf_nodes)),
    }
    lines = [
        el("tr.current.active" if decided and node.stop == stop else "tr", el("td", rule), el("td", fact))
        for stop, (rule, fact) in rules.items()
    ]
    return el("table.list.roomy", el("tbody", el("tr", el("th", "Stop here if…"), el("th", "Here")), *lines))


def _of_limit(count: int, limit: int | None) -> str:
    return "no limit" if limit is None else f"{count:,} of {limit:,}"


def path_list(tree: Tree, node: int) -> Element:
    """The conditions that a node's rows meet, and how many rows are left after each."""
    here, lines = tree.nodes[node], []
    for text in [*reversed(path_texts(tree, node, MOST_CONDITIONS)), "All rows"][:MOST_CONDITIONS]:
        condition = el("td", shortened(text, LONGEST_CONDITION), title=text)
        lines.append(el("tr", condition, el("td.muted", counted(here.summary.rows, "row"))))
        here = tree.nodes[here.parent or 0]
    return el("table.list.scrolls", el("tbody", *reversed(lines)))


def before_and_after(
    words: Words,
    bars: Bars,
    node: Summary,
    candidate: Candidate | None = None,
    sides: tuple[Summary, Summary] | None = None,
    waiting: str = "",
) -> Element:
    """For classes the bars show the rows; for a numeric target, how much error is left."""
    if node.counts:
        before = [bar(bars.of(node))]
        after = [bar(bars.of(side), side.weight / node.weight) for side in sides or ()]
    else:
        before = [bar([Segment(0, 1, theme.FAINT if node.impurity else theme.BORDER)])]
        shares = [side.impurity / (node.impurity or 1) for side in sides or ()]
        rest = [Segment(0, max(1 - sum(shares), 0), theme.BORDER)]
        after = [
            bar(
                [
                    Segment(0, share, colour)
                    for share, colour in zip(shares, (theme.YES, theme.NO), strict=False)
                ]
                + rest
            )
        ]
    lines = _compared("Before", before, [words.contents(node)], number_text(node.impurity))
    if candidate is None or sides is None:
        return el(
            "div.compare",
            *lines,
            *_compared("After", [], [waiting, ""], "–"),
            el("span", "Gain"),
            el("span"),
            el("b", "–"),
        )
    captions = [
        f"{answer}: {words.tally(side, 12)}" for answer, side in zip(("yes", "no"), sides, strict=True)
    ]
    lines += _compared("After", after, captions, number_text(candidate.score))
    worked = (
        f"{number_text(node.impurity)} − {number_text(candidate.score)}"
        if candidate.gain
        else "no improvement"
    )
    return el(
        "div.compare",
        *lines,
        el("span", "Gain"),
        el("span", worked),
        el("b.active", number_text(candidate.gain)),
    )


def _compared(name: str, bars: list[Child], captions: list[str], figure: str) -> list[Child]:
    under = el("div.captions", *(el("span", caption, title=caption) for caption in captions))
    return [el("span", name), el("div", el("div.bars", *bars), under), el("b", figure)]


def ranking_row(name: str, progress: str, score: float | None, go: int, *tones: str) -> Element:
    star = "★ " if "best" in tones else ""
    cells = (
        el("td", star + name, title=name),
        el("td.muted", progress),
        el("td", "–" if score is None else number_text(score)),
    )
    return el(".".join(["tr", *tones]), *cells, data_go=go)


def ranking(rows: list[Child]) -> Element:
    return el("table.list.scrolls", el("tbody", *rows))


def surrogate_table(split: Split, decided_by: Ints, row_numbers: Ints) -> Element:
    """Each stand-in, how well it imitates the split, and the rows that it placed."""

    def placed(by: int) -> Child:
        rows = [str(row) for row in row_numbers[decided_by == by][:200].tolist()]
        count = int((decided_by == by).sum())
        listed = ", ".join(rows[:MOST_ROWS_NAMED]) + (
            f" +{count - MOST_ROWS_NAMED:,}" if count > MOST_ROWS_NAMED else ""
        )
        return el("td", listed or "–", title=", ".join(rows))

    lines = [el("tr", el("th", "Goes to yes if"), el("th", "Agrees on"), el("th", "Places rows"))]
    for number, each in enumerate(split.surrogates, start=1):
        rule = f"{number}. {each.rule.text(yes=not each.flipped)}"
        agreement = f"{each.agreed:,}/{each.asked:,} = {each.agreement:.0%}"
        lines.append(el("tr", el("td", rule, title=rule), el("td", agreement), placed(number)))
    side = "yes" if split.rule.blanks_left else "no"
    lines.append(el("tr", el("td", f"Otherwise the larger side: {side}"), el("td"), placed(BY_DEFAULT)))
    return el("table.list", el("tbody", *lines))
