"""This module describes a table and its columns in words and small pictures."""

from collections import defaultdict

from cartcore import roles
from cartcore.reading.notes import a_few, quoted
from cartcore.text import counted

from ...display.markup import Element, as_html, el, shortened
from ..workspace import Choices, OwnTable
from .profile import Bar, meanings, profile, reasons_to_leave_out, verdict

LONGEST_NAME = 120
STRAYS_NAMED = 3
STRAYS_IN_TOOLTIP = 30


def outline(choices: Choices) -> str:
    rows, columns = choices.frame.shape
    return f"{counted(rows, 'row')} and {counted(columns, 'column')}"


def notes(choices: Choices) -> list[str]:
    read = choices.source.table.notes if isinstance(choices.source, OwnTable) else []
    # What the user asked for is listed apart, with its Undo.
    unasked = [note for note in read if not note.endswith(", as asked.")]
    return [*verdict(choices).notes, *unasked, *_left_out(choices)]


def _left_out(choices: Choices) -> list[str]:
    used, names = {choices.target, *choices.features}, defaultdict(list)
    for name, reason in reasons_to_leave_out(choices).items():
        if name not in used and reason != roles.COUNTS:
            names[reason].append(name)
    return [f"Left out {a_few(group)}: {reason}." for reason, group in names.items()]


def role(choices: Choices, name: str) -> str:
    """Say why a column is not a plain feature, or return "" if it is one."""
    reason = reasons_to_leave_out(choices).get(name)
    if name == choices.target:
        return "Target"
    if reason == roles.COUNTS and name not in choices.features:
        return f"Counts: {reason}"
    if name in choices.features:
        return f"Used, though it looks unsuitable: {reason}" if reason else ""
    return f"Left out: {reason}" if reason else "Left out by choice"


def column_html(choices: Choices, name: str) -> str:
    """Return one column's entry in the list."""
    found, status = profile(choices, name), role(choices, name)
    about = [el("div.data-name", shortened(name, LONGEST_NAME))]
    if status:
        about.append(el("div.data-target" if name == choices.target else "div.data-why", status))
    if meaning := meanings(choices).get(name):
        about.append(el("div.data-small", meaning))
    holds = [
        el("div.data-values", found.values, title=found.values),
        el("div.data-small", counted(found.blanks, "blank") if found.blanks else "No blanks"),
        *_strays(choices, name),
    ]
    return as_html(el("div.data-entry", el("div", *about), el("div", *holds), _bars(found.bars, found.kind)))


def _strays(choices: Choices, name: str) -> list[Element]:
    cells = choices.source.table.strays.get(name) if isinstance(choices.source, OwnTable) else None
    if cells is None:
        return []
    found = [f"{quoted(text)} in row {row}" for row, text in cells.head(STRAYS_IN_TOOLTIP).items()]
    text = f"{counted(len(cells), 'stray cell')} made blank: {', '.join(found[:STRAYS_NAMED])}"
    if len(cells) > STRAYS_NAMED:
        text += ", …"
    return [el("div.data-why", text, title="\n".join(found))]


def _bars(bars: tuple[Bar, ...], kind: str) -> Element:
    tallest = max((bar.rows for bar in bars), default=1)
    drawn = []
    for bar in bars:
        height = max(bar.rows / tallest, 0.05) if bar.rows else 0
        drawn.append(
            el("i", title=f"{bar.label}: {counted(bar.rows, 'row')}", style=f"--height:{100 * height:.0f}%")
        )
    return el(f"div.data-spread.data-{kind}", *drawn, role="img", aria_label="Distribution")


def notes_html(texts: list[str]) -> str:
    return "".join(as_html(el("div.data-remark", text)) for text in texts)
