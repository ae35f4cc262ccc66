"""A page's panel inside a lesson. Its buttons and clicks lead to steps that the lesson does not have."""

import json
from typing import Any, cast

from ...display.figures.base import LEADS_TO_STEP
from ...display.markup import Part
from ...display.panel import Panel

_CONTROL_MARKS = {"data-go", "data-action"}
_PAGE_ONLY_CLASSES = {"live", "invitation"}


def without_controls(panel: Panel, keep_options: bool = False) -> Panel:
    """`keep_options` leaves the switches that only change how the panel is drawn, such as Boxes."""
    marks = _CONTROL_MARKS if keep_options else _CONTROL_MARKS | {"data-option"}
    kept: dict[str, Any] = {}
    for key, value in cast(dict[str, Any], panel).items():
        if key in ("below", "beside"):
            kept[key] = without_controls(value, keep_options)
        elif key == "figure":
            kept[key] = _unclickable(value)
        elif key in ("aside", "tools", "body"):
            kept[key] = _inert(value, marks)
        elif key != "handle":
            kept[key] = value
    return cast(Panel, kept)


def _unclickable(figure: Part) -> Part:
    copy = json.loads(figure.json)
    for trace in copy["data"]:
        if trace.get("meta") == LEADS_TO_STEP:
            del trace["meta"]
    return Part(copy)


def _inert(child: Any, marks: set[str]) -> Any:
    """Without the buttons and menus that have one of the `marks`. Any other element only loses its click."""
    if isinstance(child, Part):
        return Part(_inert(json.loads(child.json), marks))
    if isinstance(child, dict):
        return {name: value for name, value in child.items() if name != "data-go"}
    if not isinstance(child, list):
        return child
    tag, *classes = child[0].split(".")
    attributes = {name for item in child[1:] if isinstance(item, dict) for name in item}
    if _PAGE_ONLY_CLASSES.intersection(classes) or (tag in ("button", "select") and attributes & marks):
        return ""
    return [child[0], *(_inert(item, marks) for item in child[1:])]
