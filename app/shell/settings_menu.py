"""The header's menu for how the tree grows."""

from dataclasses import replace
from typing import Any

import streamlit as st

from cartcore.settings import CRITERIA, MINIMUMS, row_count
from cartcore.text import counted

from ..display.words.vocabulary import MEASURES, capitalised
from ..session.state import Session
from ..session.workspace import Choices
from ..widgets.binding import bound

LARGEST_COUNT = 10**9
# Setting: (label, help, its part of the menu's title)
COUNTS = {
    "max_depth": ("Maximum depth", "No row is asked more questions than this.", "depth ≤ {}"),
    "max_leaf_nodes": (
        "Maximum leaves",
        "With a limit, the split that gains most is made first.",
        "≤ {} leaves",
    ),
    "min_samples_split": ("Rows needed to split", "A node with fewer rows becomes a leaf.", "split ≥ {}"),
    "min_samples_leaf": (
        "Rows needed in a leaf",
        "A candidate that leaves fewer on a side is barred.",
        "leaf ≥ {}",
    ),
}
MENUS: dict[str, tuple[str, str, dict[Any, str]]] = {
    "thresholds": (
        "Thresholds",
        "Halfway between two values, or at the lower one as many textbooks do. The rows divide alike.",
        {"midpoint": "Midpoints", "observed": "Observed values"},
    ),
    "missing": (
        "Blanks",
        "Try the blanks on each side, or let the most similar split on another feature place them.",
        {"learned": "Learn their side", "surrogate": "Use surrogates"},
    ),
    "require_gain": (
        "When no split gains",
        "Splitting anyway can pay off a level later, as with XOR.",
        {True: "Make a leaf", False: "Split anyway"},
    ),
    "class_weight": (
        "Class weights",
        "Balanced weights make a rare class count as much as a common one.",
        {"": "Every row counts 1", "balanced": "Balanced"},
    ),
}


def settings_menu(session: Session) -> None:
    choices = session.choices
    settings = choices.settings

    def setting(name: str, shown: Any) -> dict[str, Any]:
        def apply(value: Any) -> None:
            changed: dict[str, Any] = {name: None if value == "" else value}
            session.change(settings=replace(session.choices.settings, **changed))

        return bound(f"setting-{name}", shown, apply)

    with st.popover(_summary(choices), key="settings-menu"):
        cells = (cell for _ in range(5) for cell in st.columns(2))
        next(cells).selectbox(
            "Criterion",
            CRITERIA[choices.task],
            format_func=lambda name: capitalised(MEASURES[name][0]),
            help="How the impurity of a node is measured.",
            **setting("criterion", settings.criterion_for(choices.task)),
        )
        next(cells).number_input(
            "Least gain per row",
            0.0,
            step=0.01,
            format="%g",
            help="A split must lower the impurity by this much per row of the whole table.",
            **setting("min_impurity_decrease", float(settings.min_impurity_decrease)),
        )
        for name, (label, meaning, _) in COUNTS.items():
            value, least = getattr(settings, name), MINIMUMS[name]
            shown = value and min(max(row_count(value, len(choices.frame)), least), LARGEST_COUNT)
            empty: Any = None if name.startswith("max_") else "min"
            next(cells).number_input(
                label,
                least,
                LARGEST_COUNT,
                empty,
                help=meaning,
                placeholder="No limit",
                **setting(name, shown),
            )
        for name, (label, meaning, options) in MENUS.items():
            if name != "class_weight" or choices.task == "classification":
                shown = "" if getattr(settings, name) is None else getattr(settings, name)
                next(cells).selectbox(
                    label,
                    list(options),
                    format_func=options.__getitem__,
                    help=meaning,
                    **setting(name, shown),
                )
        if choices.forced:
            st.button(
                f"Clear my {counted(len(choices.forced), 'choice')}",
                on_click=lambda: session.change(forced=()),
            )


def _summary(choices: Choices) -> str:
    settings = choices.settings
    values = {name: getattr(settings, name) for name in COUNTS}
    limits = [
        COUNTS[name][2].format(value)
        for name, value in values.items()
        if value is not None and (name.startswith("max_") or value != MINIMUMS[name])
    ]
    limits += [f"gain ≥ {settings.min_impurity_decrease:g}"] * bool(settings.min_impurity_decrease)
    others = ["your splits"] * bool(choices.forced) + [f"{choices.holdout:.0%} held out"] * bool(
        choices.holdout
    )
    others += ["balanced"] * bool(settings.class_weight) + ["surrogates"] * (settings.missing == "surrogate")
    parts = [
        capitalised(MEASURES[settings.criterion_for(choices.task)][1]),
        *(limits or ["no limits"]),
        *others,
    ]
    return " · ".join(parts[:3]) + " …" * (len(parts) > 3)
