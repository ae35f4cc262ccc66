"""A column that goes through the editor stays what it was, though the editor holds only its text."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TypeVar

from cartcore import roles
from cartcore.reading import ReadOptions

from ..workspace import Choices, OwnTable
from .profile import kind_of

T = TypeVar("T")


def with_kinds_kept(options: ReadOptions, before: Choices, as_text: OwnTable) -> ReadOptions:
    """Add to the options what the text does not show. `as_text` is the unedited table, read from its text."""
    kinds, orders = dict(options.kinds), dict(options.orders)
    for name, read_as in as_text.table.kinds.items():
        column = before.frame[name]
        if kind_of(column) != read_as:
            kinds[name] = kind_of(column)
        if column.dtype == "category" and column.cat.ordered:
            orders[name] = tuple(map(str, column.cat.categories))
    counts = roles.propose_counts(before.frame) or options.counts
    return replace(options, kinds=kinds, orders=orders, counts=counts)


def renamed_options(options: ReadOptions, new_names: Mapping[str, str]) -> ReadOptions:
    """`new_names` has each column that is still there, by its old name."""

    def renamed(by_column: Mapping[str, T]) -> dict[str, T]:
        return {new_names[name]: value for name, value in by_column.items() if name in new_names}

    return replace(
        options,
        kinds=renamed(options.kinds),
        orders=renamed(options.orders),
        blank_numbers=renamed(options.blank_numbers),
        counts=options.counts and new_names.get(options.counts),
    )


def renamed_choices(before: Choices, as_text: OwnTable, new_names: Mapping[str, str]) -> Choices:
    """Return the choices on the unedited rows, under the new names.

    What a Weka or Orange file declared is left behind, so the roles that it gave count as the user's own.
    """
    frame = before.frame[list(new_names)].rename(columns=new_names)
    frame.attrs = {roles.DECLARED_COUNTS: new_names.get(roles.propose_counts(before.frame) or "", "")}
    return replace(
        before,
        source=OwnTable(as_text.file, replace(as_text.table, frame=frame)),
        target=new_names.get(before.target, ""),
        features=tuple(new_names[name] for name in before.features if name in new_names),
    )
