"""A node's impurity before and after a split."""

from cartcore.criteria import Summary
from cartcore.search import Candidate
from cartcore.text import counted, number_text, texts_apart

from .. import theme
from ..figures.bars import Segment, bar, class_segments
from ..figures.points import class_glyph, class_key
from ..markup import Child, Element, el
from ..words import maths
from ..words.vocabulary import Words, capitalised, side_levels

LEGEND_LETTERS, LONGEST_TALLY, MOST_GLYPHS = 600, 48, 8
MOST_DIGITS_WORKED = 14  # longer figures would run into the gain, and they stand just above it


def title(words: Words) -> str:
    return f"{capitalised(words.measure)} before and after"


def legend(words: Words) -> Child:
    """Name every class, for a saved picture. On screen the tree does that."""
    classes = range(len(words.tree.classes))
    return el("div.legend", class_key(words.tree, classes, LEGEND_LETTERS)) if classes else ""


def after_bars(node: Summary, sides: tuple[Summary, Summary]) -> list[Child]:
    """For classes the bars show the rows; for a numeric target, how much error is left on each side."""
    if node.counts:
        return [bar(class_segments(side), side.weight / node.weight) for side in sides]
    yes, no = (side.impurity / (node.impurity or 1) for side in sides)
    removed = max(1 - yes - no, 0)
    return [bar([Segment(0, yes, theme.YES), Segment(0, no, theme.NO), Segment(0, removed, theme.BORDER)])]


def on_its_own(words: Words, node: Summary) -> Element:
    """Show a node's impurity when no split is in question."""
    return el(
        "div.compare", *_line("Here", _before_bars(node), [_caption(words, node)], number_text(node.impurity))
    )


def before_and_after(
    words: Words, node: Summary, candidate: Candidate, sides: tuple[Summary, Summary]
) -> Element:
    names = side_levels(candidate.rule) or ("yes", "no")
    before, after = texts_apart(node.impurity, candidate.score)
    captions = [_caption(words, side, answer) for answer, side in zip(names, sides, strict=True)]
    worked: Child = "none"
    if candidate.gain and len(before + after) > MOST_DIGITS_WORKED:
        worked = "before − after"
    elif candidate.gain:
        worked = maths.formula(
            *maths.difference(node.impurity, candidate.score), maths.result(candidate.gain)[0]
        )
    return el(
        "div.compare",
        *_line("Before", _before_bars(node), [_caption(words, node)], before),
        *_line("After", after_bars(node, sides), captions, after),
        el("span", "Gain"),
        el("span.worked", worked),
        el("b.active", number_text(candidate.gain)),
        legend(words),
    )


def _before_bars(node: Summary) -> list[Child]:
    if node.counts:
        return [bar(class_segments(node))]
    return [bar([Segment(0, 1, theme.FAINT if node.impurity else theme.BORDER)])]


def _caption(words: Words, summary: Summary, name: str = "") -> Element:
    """Say what some rows hold. If that is long, each class goes by its glyph in the legend."""
    name, tally = name or counted(summary.rows, "row"), words.tally(summary)
    present = [(position, count) for position, count in enumerate(summary.counts) if count]
    if len(tally) <= LONGEST_TALLY or words.weighted or len(present) > MOST_GLYPHS:
        return el("span", f"{name}: {tally}")
    counts = (el("span.key", f"{count:,} ", class_glyph(position)) for position, count in present)
    return el("span.long-key", f"{name}:", *counts, title=tally)


def _line(name: str, bars: list[Child], captions: list[Element], figure: str) -> list[Child]:
    under = el("div.captions.paired" if len(captions) > 1 else "div.captions", *captions)
    return [el("span", name), el("div", el("div.bars", *bars), under), el("b", figure)]
