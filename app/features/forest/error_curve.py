"""The error after each tree, with the other methods' curves faintly behind it."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from cartcore.text import counted, percent_text

from ...display import theme
from ...display.figures.base import Spec, axis, figure, plain, scatter
from ...display.markup import Part, el
from ...display.panel import Panel, Room
from ...display.words.vocabulary import compact_text
from .ensembles import Boosting, EnsembleErrors
from .run import Run

WRONG = "wrong"  # the option that shows the share of wrong rows in place of the log loss
LABEL_ROOM, LABEL_HEIGHT, MARGINS = 104, 16, 44  # in pixels
HIGHEST_SHARE = 1.04  # room for a point at 100%, and for no tick above it
ROUND_TOPS = (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10)


@dataclass(frozen=True)
class Line:
    name: str
    errors: Sequence[float]
    colour: str
    first: int = 1  # the trees at its first point
    is_faint: bool = False
    is_dashed: bool = False


def error_text(error: float, is_share: bool) -> str:
    """A share gets a decimal only where whole percentages would hide the differences."""
    return percent_text(error, 1 if 0 < error < 0.0995 else 0) if is_share else compact_text(error)


def errors_of(run: Run, trees: int) -> list[EnsembleErrors]:
    """Return the errors after each of the first so many trees. Boosting also has them before any tree."""
    start = [run.ensemble.start.errors] if isinstance(run.ensemble, Boosting) else []
    return start + [made.errors for made in run.rounds[:trees]]


def error_panel(run: Run, trees: int, others: Mapping[str, Run]) -> Panel:
    """`others` are finished runs on the same rows, by the names of their methods."""
    is_boosting, has_classes = isinstance(run.ensemble, Boosting), bool(run.data.classes)

    def draw(room: Room) -> Panel:
        by_log_loss = is_boosting and has_classes and not room.options.get(WRONG)
        lines = _own_lines(run, trees, by_log_loss)
        if not by_log_loss:
            lines = [*_other_lines(run, others), *lines]
        title = (
            "Error on rows that the trees did not see"
            if has_classes
            else "Typical miss (RMSE) on unseen rows"
        )
        tools: Panel = {}
        if is_boosting:
            title = "Log loss" if by_log_loss else "Share wrong" if has_classes else "Typical miss (RMSE)"
        if is_boosting and has_classes:
            other = "Show the share wrong" if by_log_loss else "Show the log loss"
            tools = {"tools": el("button.switch", other, type="button", name=WRONG, data_option=WRONG)}
        chart = _chart(lines, run.trees, has_classes and not by_log_loss, room.height - MARGINS)
        return {"title": title, "figure": Part(chart), **tools}

    return {"draw": draw}


def _own_lines(run: Run, trees: int, by_log_loss: bool) -> list[Line]:
    errors = errors_of(run, trees)
    if isinstance(run.ensemble, Boosting):
        training = [each.training_log_loss if by_log_loss else each.training for each in errors]
        held_out = [each.held_out_log_loss if by_log_loss else each.held_out for each in errors]
        return [Line("training", training, theme.MUTED, 0), Line("held out", held_out, theme.ACTIVE, 0)]
    together = "out of bag" if run.ensemble.held_out else counted(trees, "tree")
    return [
        Line("one tree", [errors[-1].alone] * run.trees if trees > 1 else [], theme.MUTED, is_dashed=True),
        Line("held out", [each.held_out for each in errors], theme.BEST),
        Line(together, [each.out_of_bag for each in errors], theme.ACTIVE),
    ]


def _other_lines(run: Run, others: Mapping[str, Run]) -> list[Line]:
    """Boosting has no out-of-bag rows, so it is compared only on the held-out ones."""
    lines = []
    for name, other in others.items():
        errors = [made.errors for made in other.rounds[: run.trees]]
        on_held_out = any(isinstance(each.ensemble, Boosting) for each in (run, other))
        figures = [each.held_out if on_held_out else each.out_of_bag for each in errors]
        lines.append(Line(name, figures, theme.FAINT, is_faint=True))
    return lines


def _chart(lines: list[Line], trees: int, is_share: bool, height: float) -> Spec:
    lines = [line for line in lines if len(line.errors) and not math.isnan(line.errors[-1])]
    top = _round_top(max((float(np.nanmax(line.errors)) for line in lines), default=0))
    top = min(top, HIGHEST_SHARE) if is_share else top
    first = min((line.first for line in lines), default=1)
    heights = _apart([line.errors[-1] for line in lines], top * LABEL_HEIGHT / height, top)
    across = axis(
        first - 0.02 * trees, 1.02 * trees, "Trees", nticks=6, **({"dtick": 1} if trees < 6 else {})
    )
    up = axis(0, top, nticks=6, **({"tickformat": ".1~%"} if is_share else {"exponentformat": "B"}))
    chart = figure([_trace(line, is_share) for line in lines], across, up, left=46, top=10)
    chart["layout"]["margin"]["r"] = LABEL_ROOM
    chart["layout"]["annotations"] = [
        _label(line, at, is_share) for line, at in zip(lines, heights, strict=True)
    ]
    return chart


def _trace(line: Line, is_share: bool) -> Spec:
    errors = [None if math.isnan(each) else float(f"{each:.4g}") for each in line.errors]
    is_plain = line.is_faint or line.is_dashed
    when = "One tree, on average" if line.is_dashed else "After tree %{x}"
    return scatter(
        list(range(line.first, line.first + len(errors))),
        errors,
        "lines" if is_plain or len(errors) > 12 else "lines+markers",
        line={
            "color": line.colour,
            "width": 1.3 if is_plain else 2.2,
            "dash": "dash" if line.is_dashed else "solid",
        },
        marker={"size": 6},
        hoverinfo="all",
        hovertemplate=f"{when}: %{{y:{'.1%' if is_share else '.4~g'}}}<extra></extra>",
    )


def _label(line: Line, height: float, is_share: bool) -> Spec:
    text = plain(f"{line.name}: {error_text(line.errors[-1], is_share)}")
    return {
        "x": line.first + len(line.errors) - 1,
        "y": height,
        "text": text if line.is_faint else f"<b>{text}</b>",
        "font": {"color": theme.MUTED if line.is_faint else line.colour, "size": 12.5},
        "bgcolor": theme.PAGE,  # another line may run behind it
        "borderpad": 0,
        "xanchor": "left",
        "xshift": 5,
        "showarrow": False,
    }


def _round_top(highest: float) -> float:
    """A round top keeps the axis still while the curves grow."""
    highest = highest or 0.09
    power = 10 ** math.floor(math.log10(highest))
    return float(next(each * power for each in (*ROUND_TOPS, 12) if each * power >= 1.04 * highest))


def _apart(heights: list[float], gap: float, top: float) -> list[float]:
    """From the lowest up, each label is lifted clear of the one below. Plotly hides one past `top`."""
    placed, floor = list(heights), gap / 2
    for below, at in enumerate(sorted(range(len(heights)), key=heights.__getitem__)):
        placed[at] = min(max(heights[at], floor), top - gap * (len(heights) - 1 - below))
        floor = placed[at] + gap
    return placed
