"""From SOURCE and the flags to a dataset."""

import csv
from argparse import Namespace
from collections.abc import Container
from dataclasses import dataclass, replace
from difflib import get_close_matches
from pathlib import Path

import pandas as pd

from cartcore.catalog import EXAMPLES, Example
from cartcore.dataset import Dataset, require_columns
from cartcore.errors import ReadError, SettingsError
from cartcore.reading import SEPARATORS, ReadOptions, Table, read_table

from .output import tell


@dataclass(frozen=True)
class Source:
    data: Dataset
    title: str
    credit: str = ""
    table: Table | None = None


def load(arguments: Namespace) -> Source:
    """A file wins over a bundled example of the same name."""
    path = Path(arguments.source)
    example = None if path.is_file() else EXAMPLES.get(arguments.source)
    recipe = {name: value for name in ("size", "noise") if (value := getattr(arguments, name)) is not None}
    if recipe and not (example and example.recipe):
        raise SettingsError(f"--{next(iter(recipe))} is only for the generated examples.")
    if example:
        frame = example.frame(example.recipe and replace(example.recipe, seed=arguments.seed, **recipe))
        if _options(arguments) != ReadOptions():
            frame = _read(frame.to_csv(index=False).encode(), arguments).frame
        return Source(_dataset(frame, arguments, example), example.title, example.credit)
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
    require_columns(options.kinds, table.frame.columns)
    if arguments.mend and table.remedies:
        for remedy in table.remedies:
            options = remedy.apply(options)
        table = read_table(source, options)
    tell(*table.notes, *(f"With --mend: {remedy.action}." for remedy in table.remedies))
    return table


def _options(arguments: Namespace) -> ReadOptions:
    signs = {name: sign for sign, name in SEPARATORS.items()} | {"\\t": "\t", "space": " "}
    if any("=" not in kind for kind in arguments.kind):
        raise SettingsError("Write --kind as COLUMN=KIND, such as --kind zip=category.")
    words = arguments.blank_words
    as_given = ("encoding", "sheet", "header_row", "units_row", "decimal", "day_first")
    return ReadOptions(
        separator=signs.get(arguments.separator, arguments.separator),
        blank_words=None if words is None else frozenset(_names(words)),
        kinds=dict(kind.rsplit("=", 1) for kind in arguments.kind),
        **{name: getattr(arguments, name) for name in as_given},
    )


def _dataset(frame: pd.DataFrame, arguments: Namespace, example: Example | None = None) -> Dataset:
    target, task = arguments.target, arguments.task
    features = None if arguments.features is None else _names(arguments.features, frame.columns)
    if example and target in (None, example.target):
        target, task = example.target, task or example.task
        features = list(example.features) if features is None else features
    data = Dataset.from_frame(frame, target, features, task)
    guessed = [f'Predicting "{data.target}" by {data.task}. Set --target or --task to change that.']
    tell(*data.notes, *guessed * (target is None))
    return data


def _names(text: str, known: Container[str] = ()) -> list[str]:
    """A list with commas. A name that holds a comma goes in double quotes."""
    if text in known:
        return [text]
    return [
        name.strip()
        for line in csv.reader(text.splitlines(), skipinitialspace=True)
        for name in line
        if name.strip()
    ]
