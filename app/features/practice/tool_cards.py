"""What a textbook, scikit-learn and rpart print for one split."""

from cartcore.homework import Scored, ToolView

from ...display.markup import Child, Element, el
from ...display.words.maths import MINUS, PLUS, TIMES, formula, joined, number, ratio, result


def tool_card(view: ToolView, scored: Scored) -> Element:
    """Show what a tool prints, what that means, and how it is worked out."""
    workings = _workings(view, scored)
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


def _workings(view: ToolView, scored: Scored) -> dict[int, list[Child]]:
    """Return the working of each figure that has one, by the figure's position."""
    if view.measured is None:
        return {}
    node, sides, gain = view.measured.node, view.measured.branches, view.measured.gain
    if view.tool == "Textbook":
        workings: dict[int, list[Child]] = {1: [number(node.impurity), MINUS, number(scored.score)]}
        terms = [number(side.impurity) for side in sides]
        if node.counts:
            terms = [
                el("mrow", ratio(side.weight, node.weight), TIMES, number(side.impurity)) for side in sides
            ]
        if not len(scored.unscored):  # with blanks left out, the two sides alone do not give the score
            workings[0] = joined(terms, PLUS)
        return workings
    if view.tool == "scikit-learn":
        boxes = () if node.counts else (node, *sides)
        return {at: [ratio(box.impurity, box.rows)] for at, box in enumerate(boxes)}
    if not node.counts:
        return {0: [ratio(gain, scored.node.impurity)]} if scored.node.impurity else {}
    in_nats: list[Child] = [TIMES, el("mtext", "ln 2")] if scored.criterion == "entropy" else []
    return {0: [number(node.weight), TIMES, number(gain), *in_nats]}
