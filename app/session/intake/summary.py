"""A table and its columns in words and small pictures."""

import html
from collections import defaultdict

from cartcore.reading.notes import listed, quoted
from cartcore.text import counted

from ...display.markup import shortened
from ..workspace import Choices, OwnTable
from .profile import Bar, meanings, profile, reasons_to_leave_out, verdict

LONGEST_NAME = 120
STRAYS_NAMED = 3
STRAYS_IN_TOOLTIP = 30


def outline(choices: Choices) -> str:
    rows, columns = choices.frame.shape
    return f"{counted(rows, 'row')} and {counted(columns, 'column')}"


def announcement(choices: Choices) -> str:
    """What someone who uploads a file on another page needs to know."""
    count = len(notes(choices))
    return (
        f"{choices.title}: predicting {choices.target} from {counted(len(choices.features), 'feature')}, "
        f"to a starting depth of {choices.settings.max_depth}. {' '.join(verdict(choices).notes)}"
        + f" The Data page has {counted(count, 'note')} on what was done."
        * bool(count)
    )


def notes(choices: Choices) -> list[str]:
    read = choices.source.table.notes if isinstance(choices.source, OwnTable) else []
    return [*verdict(choices).notes, *read, *_left_out(choices)]


def _left_out(choices: Choices) -> list[str]:
    used, names = {choices.target, *choices.features}, defaultdict(list)
    for name, reason in reasons_to_leave_out(choices).items():
        if name not in used:
            names[reason].append(name)
    return [f"Left out {listed(group)}: {reason}." for reason, group in names.items()]


def role(choices: Choices, name: str) -> str:
    """Why a column is not a plain feature; empty if it is one."""
    reason = reasons_to_leave_out(choices).get(name)
    if name == choices.target:
        return "Target"
    if name in choices.features:
        return f"Used, though it looks unsuitable: {reason}" if reason else ""
    return f"Left out: {reason}" if reason else "Left out by choice"


def column_html(choices: Choices, name: str) -> str:
    """One column's entry in the list. All of the user's text passes through `_tag`, which escapes it."""
    found, status = profile(choices, name), role(choices, name)
    about = [_tag("name", shortened(name, LONGEST_NAME))]
    about += [_tag("target" if name == choices.target else "why", status)] * bool(status)
    about += [_tag("small", meaning)] if (meaning := meanings(choices).get(name)) else []
    holds = [_tag("values", found.values, found.values)]
    holds.append(_tag("small", counted(found.blanks, "blank") if found.blanks else "No blanks"))
    holds += _strays(choices, name)
    cells = "".join(f"<div>{''.join(parts)}</div>" for parts in (about, holds))
    return f'<div class="data-entry">{cells}{_bars(found.bars, found.kind)}</div>'


def _strays(choices: Choices, name: str) -> list[str]:
    cells = choices.source.table.strays.get(name) if isinstance(choices.source, OwnTable) else None
    if cells is None:
        return []
    found = [f"{quoted(text)} in row {row}" for row, text in cells.head(STRAYS_IN_TOOLTIP).items()]
    more = ", …" * (len(cells) > STRAYS_NAMED)
    text = f"{counted(len(cells), 'stray cell')} made blank: {', '.join(found[:STRAYS_NAMED])}{more}"
    return [_tag("why", text, "\n".join(found))]


def _bars(bars: tuple[Bar, ...], kind: str) -> str:
    tallest = max((bar.rows for bar in bars), default=1)
    drawn = "".join(
        f'<i title="{html.escape(bar.label)}: {counted(bar.rows, "row")}" '
        f'style="--height:{max(bar.rows / tallest, 0.05) if bar.rows else 0:.0%}"></i>'
        for bar in bars
    )
    return f'<div class="data-spread data-{kind}" role="img" aria-label="Distribution">{drawn}</div>'


def notes_html(texts: list[str]) -> str:
    return "".join(_tag("remark", text) for text in texts)


def _tag(style: str, text: str, tooltip: str = "") -> str:
    title = f' title="{html.escape(tooltip)}"' if tooltip else ""
    return f'<div class="data-{style}"{title}>{html.escape(text)}</div>'
