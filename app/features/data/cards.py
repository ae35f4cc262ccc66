"""The question "What should the tree predict?", with a card for each column."""

from collections.abc import Iterable

from cartcore import roles, targets
from cartcore.text import counted, exact_text, percent_text

from ...display import theme
from ...display.markup import Child, Element, el, shortened
from ...session.intake.profile import Bar, profile, reasons_to_leave_out, remembered
from ...session.intake.summary import notes, outline
from ...session.workspace import Choices

LONGEST_NAME = 80


def question(choices: Choices) -> Element:
    """Give the whole screen. The likely columns come first, and those that seem unsuitable last."""
    likely = remembered(choices, "likely", lambda: targets.ranked_targets(choices.frame, choices.title))
    others = sorted(
        (name for name in choices.frame.columns if name not in likely),
        key=lambda name: bool(_doubt(choices, name)),
    )
    lead = f"{shortened(choices.title, 48)} has {outline(choices)}"
    if count := len(notes(choices)):
        lead += f", and {counted(count, 'note')} on the Data page"
    lead += ". Choose a column, and watch the tree grow from the others."
    return el(
        "div",
        el("header", el("h1", "What should the tree predict?"), el("p", lead)),
        _section(choices, "likely", "Likely", likely),
        _section(choices, "others", "The other columns", others) if others else "",
    )


def _doubt(choices: Choices, name: str) -> str:
    """Say why a column seems unsuitable as the target. It is empty for any other column."""
    kind, column = profile(choices, name).kind, choices.frame[name]
    if reason := reasons_to_leave_out(choices).get(name):
        return reason
    if kind == "category" and targets.has_too_many_classes(column):
        return f"{column.nunique():,} classes, too many to predict"
    return "dates, which a tree cannot predict" if kind == "date" else ""


def _section(choices: Choices, kind: str, title: str, names: list[str]) -> Element:
    cards = el("div.cards", *(_card(choices, name) for name in names), style=f"--count:{len(names)}")
    return el(f"section.{kind}", el("h2", title), cards)


def _card(choices: Choices, name: str) -> Element:
    """A card names its column by its place, since a browser may change the spaces in a name."""
    column, found = choices.frame[name], profile(choices, name)
    place, reason = str(choices.frame.columns.get_loc(name)), _doubt(choices, name)
    bars, colours = found.bars, [theme.FAINT] * len(found.bars)
    holds = f"a number, {found.values}"
    can_cut = found.kind == "number" and not reason and column.nunique() > 2
    if not reason and roles.propose_task(column) == "classification":
        bars, count = tuple(bar for bar in bars if bar.rows), column.nunique()
        holds = counted(count, "class")
        if count == len(bars) == 2:
            bars, colours = tuple(sorted(bars)), [theme.class_colour(0), theme.class_colour(1)]
            holds = f"{bars[0].label} or {bars[1].label}"
    about = reason or holds
    choose = el(
        "button.choose",
        el("b", shortened(name, LONGEST_NAME)),
        el("small", about),
        _spread(bars, colours),
        type="button",
        title=f"{name}: {about}",
        data_column=place,
    )
    cut: Child = ""
    if can_cut:
        label = f"{name} above a cut"
        cut = el("button.cut", "above a cut", type="button", aria_label=label, data_column=place, data_cut="")
    return el("div.card.unsuitable" if reason else "div.card", choose, cut, data_name=name)


def _spread(bars: tuple[Bar, ...], colours: Iterable[str]) -> Element:
    tallest = max((bar.rows for bar in bars), default=1)
    drawn = (
        el("i", style=f"height:{percent_text(max(bar.rows / tallest, 0.02))};background:{colour}")
        for bar, colour in zip(bars, colours, strict=False)
    )
    return el("span.spread", *drawn)


def cut_preview(choices: Choices, name: str, cut: float) -> Element:
    """Show how a cut divides the rows. Raise CartError if it leaves one side empty."""
    rows = targets.above_cut(choices.frame[name], cut).value_counts()
    sides = f"{exact_text(cut)} or less", f"above {exact_text(cut)}"
    bar, lines = [], []
    for place, (answer, side) in enumerate(zip(targets.CUT_CLASSES, sides, strict=True)):
        count, share = int(rows[answer]), percent_text(rows[answer] / rows.sum())
        bar.append(el("i", style=f"flex:{count};background:{theme.class_colour(place)}"))
        lines.append(
            el("span", el("b", answer), f": {side}", el("small", f"{counted(count, 'row')}, {share}"))
        )
    return el("div.cut-preview", el("div", *bar), el("div", *lines))
