"""One table's tree at every depth, and how its errors on the training and the held-out rows part."""

from dataclasses import replace

from cartcore.errors import CartError, LimitError
from cartcore.text import percent_text

from ...display import theme
from ...display.figures.base import Spec, axis, figure, label, mark, polygons, scatter
from ...display.markup import Part
from ...display.panel import Panel
from ...session.growth import Growth, growth_of
from ...session.workspace import Choices
from .facts import Facts
from .later_moments import growing
from .moment import Moment

MOST_DEPTH = 12
MOST_CELLS = 20_000
# As on the Prune page: the colour, its role in the theme, and the marker.
TRAINING, HELD_OUT = (theme.NO, "no", "circle-open"), (theme.MUTED, "muted", "diamond")


def regrown(growth: Growth, choices: Choices) -> Growth:
    """Return the same table's tree under other choices. One step needs many, so the table must be small."""
    if len(growth.data) * len(growth.data.features) > MOST_CELLS:
        raise LimitError(f"It grows many trees, so its table may have at most {MOST_CELLS:,} cells.")
    return growth_of(choices)


def at_every_depth(moment: Moment) -> list[Moment]:
    """Return the finished trees, from a depth of 1 until a higher limit changes nothing."""
    choices, found = moment.growth.choices, list[Moment]()
    for depth in range(1, MOST_DEPTH + 1):
        growth = regrown(moment.growth, replace(choices, settings=replace(choices.settings, max_depth=depth)))
        if found and growth.trace.tree.depth < depth:
            break
        found.append(growing(growth, len(growth.trace) - 1))
    return found


def errors_by_depth(moment: Moment, in_full: bool = False) -> Panel:
    """The moment's own depth is marked. Beyond it the lines are faint, unless they are wanted in full."""
    if moment.growth.held_out is None or not moment.tree.classes:
        raise CartError("Error by depth needs classes, and some rows held out.")
    every = [Facts(each) for each in at_every_depth(moment)]
    training, held_out = [each.training.error for each in every], [each.held_out.error for each in every]
    depth = min(max(moment.tree.depth, 1), len(every))
    reached = len(every) if in_full else depth
    edges = [[(at + 1.0, errors[at]) for at in range(reached)] for errors in (training, held_out)]
    gap = polygons([edges[0] + edges[1][::-1]], theme.translucent(theme.ROLES["faint"][0], 0.2))
    traces, marks = [gap], [mark("line dashed cut active", (depth, depth))]
    side = "after" if depth <= 2 else "before"
    for name, errors, look in (("training", training, TRAINING), ("held out", held_out, HELD_OUT)):
        traces += [_line(errors, look) | {"opacity": 0.25}, _line(errors[:reached], look)]
        error = errors[depth - 1]
        height = "sunk" if look == TRAINING else "lifted"
        caption = label(f"{name} {percent_text(error)}", "backed", height, side)
        marks.append(mark(f"dot {look[1]}", (depth, depth), (error, error), caption))
    top = 1.15 * max(training + held_out) or 1
    across = axis(0.6, len(every) + 0.4, "Depth", tick0=1, dtick=1)
    up = axis(-0.12 * top, top, "Rows predicted wrongly", tickformat=".0%")
    return {"title": "Error by depth", "figure": Part(figure(traces, across, up, left=58)), "marks": marks}


def _line(errors: list[float], look: tuple[str, str, str]) -> Spec:
    colour, _, symbol = look
    style = {
        "line": {"color": colour, "width": 2.5},
        "marker": {"color": colour, "symbol": symbol, "size": 9},
    }
    return scatter(list(range(1, len(errors) + 1)), errors, "lines+markers", **style)
