"""Panels that are only words: the pseudo-code, a note, a ranked list, the surrogates."""

from enum import IntEnum
from functools import cache

from cartcore.features import Ints
from cartcore.rules import BY_DEFAULT, Split
from cartcore.text import number_text, percent_text

from ..markup import Child, Element, Part, el

MOST_ROWS_NAMED = 4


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
    """List each surrogate, how well it imitates the split, and the rows that it placed."""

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
        agreement = f"{each.agreed:,}/{each.asked:,} = {percent_text(each.agreement)}"
        lines.append(el("tr", el("td", rule, title=rule), el("td", agreement), placed(number)))
    side = "yes" if split.rule.blanks_left else "no"
    lines.append(el("tr", el("td", f"Otherwise the larger side: {side}"), el("td"), placed(BY_DEFAULT)))
    return el("table.list", el("tbody", *lines))
