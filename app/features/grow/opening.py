"""The first screen: what a tree is for, what this one predicts, and what to press."""

from cartcore.text import counted, listed
from cartcore.trace import Trace

from ...display.glossary import term
from ...display.markup import Child, Element, el, shortened, shortened_apart
from ...display.panel import Panel
from ...display.words.vocabulary import Words, compact_text
from .invitations import invitations

MOST_NAMED = 3


def opening_sentence(trace: Trace, row: str, gloss: str) -> Element:
    data = trace.data
    outcomes = gloss or "a number"
    if data.classes:
        names = list(shortened_apart(tuple(map(str, data.classes)), 28))
        outcomes = listed(names, "or") if len(names) <= MOST_NAMED else f"one of {len(names)} classes"
    features = list(shortened_apart(tuple(data.columns), 20))
    sources = listed(features, "and") if len(features) <= MOST_NAMED else counted(len(features), "feature")
    return el(
        "span",
        "A decision tree predicts by asking yes-or-no questions. This one learns from ",
        f"{counted(len(data), row)} to predict ",
        el("b", shortened(data.target, 40)),
        f" ({outcomes}) from {sources}. ",
        el("b.active", "Press Next, or →, to find its first question."),
    )


def opening_panel(trace: Trace, is_example: bool) -> Panel:
    """Someone with a table of their own has found their way, so only an example leads on."""
    words, root = Words(trace.tree), trace.tree.nodes[0].summary
    mixed = "mixed the classes" if root.counts else "spread out the targets"
    measure: Child = term("impurity", words.measure)
    return {
        "title": "How it learns",
        "body": el(
            "div.opening",
            el(
                "p",
                measure,
                f" measures how {mixed} are. It starts at ",
                el("b", compact_text(root.impurity)),
                ".",
            ),
            el(
                "p",
                "The tree tries every question, keeps the one that lowers it most, and repeats on each side.",
            ),
            invitations() if is_example else "",
        ),
    }
