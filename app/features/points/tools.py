"""The board's buttons, and what the script needs in order to follow the hand."""

from typing import Any

from ...display import theme
from ...display.figures.points import class_glyph
from ...display.markup import Child, Element, el, shortened_apart
from ...session.hand import Hand
from ...session.intake.sheet import MOST_ROWS
from ...session.points import ADD, CLEAR, ERASE, MOVE, Board, Points

LONGEST_NAME = 10
DONE, METHOD, SAVE, WHY = "done", "method", "save", "why"  # commands for the page


def command(label: str, target: str, meaning: str, is_primary: bool = False) -> Element:
    tag = "button.switch.primary" if is_primary else "button.switch"
    return el(tag, label, type="button", name=target, title=meaning, data_go=target)


def toolbar(board: Board) -> Element:
    """The script keeps the chosen tool, and marks its button."""

    def tool(name: str, meaning: str, *label: Child) -> Element:
        return el("button.button", *label, type="button", name=name, title=meaning, data_tool=name)

    spray = "Click to add a point, or drag to spray"
    names = shortened_apart(board.classes, LONGEST_NAME)
    adders = [
        tool(f"{ADD} {name}", spray, class_glyph(position), f"Add {names[position]}")
        for position, name in enumerate(board.classes)
    ]
    for number, word in zip(board.extremes, ("low", "high"), strict=False):
        adders.append(tool(f"{ADD} {number}", f"{spray}, with {board.target} = {number}", f"Add {word}"))
    if board.next_class:
        adders.append(
            tool(f"{ADD} {board.next_class}", f"Add points of a new class, {board.next_class}", "+ Class")
        )
    return el(
        "div.point-tools",
        tool(MOVE, "Drag a point", "Move"),
        *(adders or [tool(f"{ADD} ", spray, "Add")]),
        tool(ERASE, "Click a point, or drag over several", "Erase"),
        tool(CLEAR, "Erase every point", "Clear"),
        role="group",
        aria_label="Tools",
    )


def pad(board: Board, points: Points, hand: Hand) -> dict[str, Any]:
    """`points` are those from before any gesture that is still under way. web/pad.js reads this."""
    classes = (*board.classes, *filter(None, [board.next_class]))
    return {
        "points": [[point.x, point.y, point.outcome] for point in points if None not in (point.x, point.y)],
        "axes": [
            {"low": axis.low, "high": axis.high, "step": 10.0**-axis.decimals} for axis in (board.x, board.y)
        ],
        "looks": [[name, theme.class_glyph(at), theme.class_colour(at)] for at, name in enumerate(classes)],
        "firstTool": MOVE if points else f"{ADD} {(*board.classes, *board.extremes, '')[0]}",
        "room": MOST_ROWS - len(points),
        "done": hand.done,
        "heard": hand.heard,
    }
