"""One split under every measure, beside the one branch for each level of ID3 and C4.5."""

from collections.abc import Mapping

from cartcore.homework import ByLevel, Measured
from cartcore.text import number_text

from ...display.markup import Child, Element, el
from ...display.panel import Panel
from ...display.words.arithmetic import WorkedLine, sums
from ...display.words.criteria import WORDING
from ...display.words.maths import (
    MINUS,
    PLUS,
    TIMES,
    abridged,
    ends,
    fenced,
    formula,
    joined,
    number,
    ratio,
    result,
)
from ...display.words.vocabulary import capitalised

MOST_BRANCHES, MOST_LOGARITHMS = 4, 3


def _name(measured: Measured) -> str:
    """The short names of the measures for classes are whole words, and fit on a phone."""
    wording = WORDING[measured.criterion]
    return capitalised(wording.short) if measured.node.counts else wording.label


def measures_table(own: str, two_way: Mapping[str, Measured], levels: ByLevel | None = None) -> Element:
    """List a split's figures under every measure. `own` is the one that the tree is grown by."""
    groups = [("CART: two branches", two_way)]
    if levels and len(levels.parts) > 2:  # or the figures would be the same
        groups.append((f"ID3: {len(levels.levels):,} branches", levels.measured))
    names = [el("th", name) for _ in groups for name in ("After", "Gain")]
    lines = [el("tr", el("th", "Measure"), el("th", "Before"), *names)]
    if len(groups) > 1:
        lines.insert(
            0, el("tr", el("th", colspan=2), *(el("th.group", name, colspan=2) for name, _ in groups))
        )
    for criterion, measured in two_way.items():
        cells = [el("td", _name(measured)), el("td", number_text(measured.node.impurity))]
        for _, group in groups:
            gain = el(
                "td.active" if levels and criterion == "entropy" else "td", number_text(group[criterion].gain)
            )
            cells += [el("td", number_text(group[criterion].score)), gain]
        lines.append(el("tr.current" if criterion == own else "tr", *cells))
    if levels:
        remark = f"ID3's information gain is {number_text(levels.information_gain)}. "
        remark += f"C4.5's gain ratio is {number_text(levels.gain_ratio)}."
    elif "entropy" in two_way:
        remark = "The tree is grown by the shaded one. The gain by entropy is called the information gain."
    else:
        remark = "The tree is grown by the shaded one."
    return el("div.every-measure", el("table.list", el("tbody", *lines)), el("p.muted", remark))


def before_table(own: str, measured: Mapping[str, Measured]) -> Element:
    """List the node's own figures, while there is no split."""
    lines = [
        el(
            "tr.current" if name == own else "tr",
            el("td", _name(each)),
            el("td", number_text(each.node.impurity)),
        )
        for name, each in measured.items()
    ]
    head = el("tr", el("th", "Measure"), el("th", "Before"))
    remark = el("p.muted", "Type a split to see its score and gain under each.")
    return el("div.every-measure", el("table.list", el("tbody", head, *lines)), remark)


def by_level_arithmetic(levels: ByLevel) -> Panel:
    """Show the working that a book on ID3 or C4.5 shows."""
    entropy, whole = levels.measured["entropy"], sum(levels.parts)
    known = entropy.known.weight
    terms: list[Child] = [
        el("mrow", ratio(branch.weight, known), TIMES, number(branch.impurity))
        for branch in ends(entropy.branches, MOST_BRANCHES)
    ]
    weighted = fenced(*joined(abridged(terms, len(entropy.branches)), PLUS))
    gain: list[Child] = [number(entropy.known.impurity), MINUS, weighted]
    if len(levels.parts) > len(levels.levels):  # there are blanks
        gain = [ratio(known, whole), fenced(*gain, fences="[]")]
    log = el("msub", el("mi", "log"), el("mn", "2"))
    shares = [ratio(part, whole) for part in ends(levels.parts, MOST_LOGARITHMS)]
    logarithms = abridged([el("mrow", share, log, share) for share in shares], len(levels.parts))
    lines: list[WorkedLine] = [
        ("ID3's gain", formula(*gain, *result(levels.information_gain))),
        ("Split information", formula(MINUS, *joined(logarithms, MINUS), *result(levels.split_information))),
        (
            "C4.5's gain ratio",
            formula(ratio(levels.information_gain, levels.split_information), *result(levels.gain_ratio)),
        ),
    ]
    return {"title": "One branch for each level, by entropy", "body": sums(lines)}
