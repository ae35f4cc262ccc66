"""From SOURCE and the flags to a dataset."""

import csv
from argparse import Namespace
from collections.abc import Container
from dataclasses import dataclass, replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import pandas as pd

from cartcore import roles, targets
from cartcore.catalog import EXAMPLES, Example
from cartcore.dataset import Dataset, require_columns
from cartcore.errors import ReadError, SettingsError
from cartcore.generators import GENERATORS
from cartcore.reading import SEPARATORS, Kind, ReadOptions, Table, numbers, read_table
from cartcore.reading.notes import a_few
from cartcore.reading.reader import ALL_REMEDIES

from .output import tell


@dataclass(frozen=True)
class Source:
    data: Dataset
    title: str
    credit: str = ""
    table: Table | None = None
    example: Example | None = None


def load(arguments: Namespace) -> Source:
    """A file wins over a bundled example of the same name."""
    path = Path(arguments.source)
    example = None if path.is_file() else EXAMPLES.get(arguments.source)
    recipe = {name: value for name in ("size", "noise") if (value := getattr(arguments, name)) is not None}
    if recipe and not (example and example.name in GENERATORS):
        raise SettingsError(
            f"--{next(iter(recipe))} is only for the generated examples {', '.join(GENERATORS)}."
        )
    if example:
        frame = example.frame(example.recipe and replace(example.recipe, seed=arguments.seed, **recipe))
        if _options(arguments) != ReadOptions():
            frame = _read(frame.to_csv(index=False).encode(), arguments).frame
        return Source(_dataset(frame, arguments, example), example.title, example.credit, example=example)
    if not path.exists() and not path.suffix:
        close = "".join(f' Did you mean "{name}"?' for name in get_close_matches(path.name, EXAMPLES, n=1))
        raise ReadError(
            f'There is no file or example "{path}".{close} `cartstep examples` lists the examples.'
        )
    table = _read(path, arguments)
    return Source(_dataset(table.frame, arguments), path.name, table=table)


def _read(source: Path | bytes, arguments: Namespace) -> Table:
    options = _options(arguments)
    table = read_table(source, options)
    require_columns([*options.kinds, *options.orders, *options.blank_numbers], table.frame.columns)
    _check_orders(options, table)
    mended = options
    if arguments.mend:
        for remedy in table.remedies:
            mended = remedy.apply(mended)
    mended = replace(mended, kinds=_kind_of_target(table, arguments) | dict(mended.kinds))
    if mended != options:
        table = read_table(source, mended)
    tell(*table.notes, *(f"With --mend: {remedy.action}." for remedy in table.remedies))
    for other in table.alternatives:
        tell(f"With --header-row {other.settings['header_row']}: {other.action}.")
    if any(remedy.problem in table.notes for remedy in table.mended):
        tell("With --no-mend, the table is used as it stands.")
    return table


def _check_orders(options: ReadOptions, table: Table) -> None:
    for name, order in options.orders.items():
        if missing := [level for level in table.columns[name].levels if level not in order]:
            raise SettingsError(f'--order leaves out {a_few(missing)} of "{name}". List every level.')


def _kind_of_target(table: Table, arguments: Namespace) -> dict[str, Kind]:
    """Numbers such as 01 and 1.10 stay as written if they are classes, and only then."""
    if arguments.target is None and arguments.task is None:
        return {}
    named = arguments.target or roles.propose_target(table.frame)
    target, cut = targets.column_and_cut(named, table.frame.columns)
    kinds: dict[str, Kind] = {name: "number" for remedy in table.mended for name in remedy.kinds}
    if target in kinds or (target in table.notations and table.notations[target].like_codes):
        kinds[target] = "number" if arguments.task == "regression" or cut is not None else "category"
    return kinds


def _options(arguments: Namespace) -> ReadOptions:
    words = arguments.blank_words
    orders = {name: tuple(_names(levels)) for name, levels in _pairs(arguments.order, "--order", "A,B,C")}
    kinds: dict[str, Any] = dict.fromkeys(orders, "category") | dict(_pairs(arguments.kind, "--kind", "KIND"))
    blanks: dict[str, tuple[float, ...]] = {}
    for name, text in _pairs(arguments.blank_number, "--blank-number", "NUMBER"):
        if not (values := numbers.readings(text)):
            raise SettingsError(f'--blank-number needs a number, and "{text}" is not one.')
        blanks[name] = (*blanks.get(name, ()), float(values[-1]))
    declined = {ALL_REMEDIES} if arguments.mend is False else set()
    return replace(
        _guesses(arguments, ""),
        blank_words=None if words is None else frozenset(_names(words)),
        kinds=kinds,
        orders=orders,
        blank_numbers=blanks,
        counts=arguments.counts,
        declined=frozenset(declined),
    )


def options_for_new_file(arguments: Namespace) -> ReadOptions:
    return _guesses(arguments, "new_")


def _guesses(arguments: Namespace, prefix: str) -> ReadOptions:
    signs = {name: sign for sign, name in SEPARATORS.items()} | {"\\t": "\t", "space": " "}
    fields = ("encoding", "separator", "sheet", "header_row", "units_row", "decimal", "day_first")
    given = {name: getattr(arguments, prefix + name) for name in fields}
    given["separator"] = signs.get(given["separator"], given["separator"])
    return ReadOptions(**given)


def _pairs(texts: list[str], flag: str, value: str) -> list[tuple[str, str]]:
    if any("=" not in text for text in texts):
        raise SettingsError(f"Write {flag} as COLUMN={value}.")
    # A name may hold an equals sign, and so may a level, as in age=<=30,31..40,>40.
    parts = (text.partition("=") if flag == "--order" else text.rpartition("=") for text in texts)
    return [(name, rest) for name, _, rest in parts]


def _dataset(frame: pd.DataFrame, arguments: Namespace, example: Example | None = None) -> Dataset:
    target, task = arguments.target, arguments.task
    features = None if arguments.features is None else _names(arguments.features, frame.columns)
    column, cut = targets.column_and_cut(target, frame.columns) if target else (target, None)
    if example and column in (None, example.target):
        if cut is None:
            target, task = example.target, task or example.task
        features = list(example.features) if features is None else features
    data = Dataset.from_frame(frame, target, features, task, arguments.counts)
    tell(*data.notes)
    if target is None:
        note = f'Predicting "{data.target}" by {data.task}. Set --target or --task to change that.'
        likely = [] if targets.is_target_clear(frame) else targets.ranked_targets(frame, arguments.source)
        others = [name for name in likely if name not in (data.target, arguments.counts)]
        tell(f"{note} Other likely targets: {a_few(others)}." if others else note)
    return data


def _names(text: str, known: Container[str] = ()) -> list[str]:
    """Read a list with commas. A name that holds a comma goes in double quotes."""
    if text in known:
        return [text]
    return [
        name.strip()
        for line in csv.reader(text.splitlines(), skipinitialspace=True)
        for name in line
        if name.strip()
    ]
