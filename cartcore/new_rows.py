"""This module predicts new rows, which are read as the training file's rows were."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from os import PathLike

import numpy as np
import pandas as pd

from .dataset import require_columns
from .errors import DataError, ReadError
from .features import Bools, Feature
from .groups import Groups
from .reading import NO_HEADER, ReadOptions, Table
from .reading.alike import Evidence, check_percentages, read_alike
from .reading.cells import BLANKS, NO_VALUE, Cells, tidy
from .reading.formulas import count_guarded
from .reading.heading import NO_NAMES
from .reading.notes import a_few, quoted
from .reading.options import given_options
from .reading.second_file import CsvStyle, SecondFile, read_second_file
from .reading.source import load
from .reading.typed import typed_values
from .rules import Rule, Threshold
from .spelling import Spellings
from .targets import column_and_cut
from .text import counted
from .tree import Tree

MOST_LEVELS_NAMED = 5


@dataclass(frozen=True, eq=False)
class Predictions:
    frame: pd.DataFrame  # a row for each of the file's, with its cells as text, then the prediction
    notes: list[str]
    style: CsvStyle  # for `export.frame_csv`, to write it as the file was written
    options: ReadOptions  # how the file was read
    added: tuple[str, ...]  # the names of the columns that the tree added


def predict_file(
    tree: Tree,
    source: str | PathLike[str] | bytes,
    training: Table | None = None,
    options: ReadOptions | None = None,
    shares: bool = False,
    groups: Groups | None = None,
) -> Predictions:
    """Predict each row of a file.

    `training` is the table that the tree grew on. `options` settle what this file leaves in doubt.

    `shares` adds a column for each class, with its share of the row's leaf. The tree's `groups` add the
    number of the row's group, and that group's rate or mean.
    """
    if groups is not None and not (isinstance(groups, Groups) and groups.tree is tree):
        raise DataError("The groups must be Groups(tree, data), of the same tree.")
    if not isinstance(training, Table | None):
        raise ReadError(f"The third argument is the Table from read_table, not {type(training).__name__}.")
    like, given = training.options if training else ReadOptions(), given_options(options)
    asked = set(tree.features_asked())
    file = _opened(load(source), tree, training, given, asked)
    features = _features_in_use(tree, training)
    names = _matching_names(features, file.readable.columns)
    require_columns((name for name in features if name in asked and name not in names), file.readable.columns)

    blank_words = like.blank_words if given.blank_words is None else given.blank_words
    values, notes, cuts = {}, list(file.notes), _largest_cuts(tree)
    for name, own_name in names.items():
        day_first = file.day_first.get(own_name) if given.day_first is None else given.day_first
        evidence = Evidence(
            file.conventions, replace(file.options, blank_words=blank_words, day_first=day_first)
        )
        values[name], remarks = read_alike(file.readable[own_name], features[name], evidence, cuts[name])
        notes += [f"In {quoted(name)}, {remark}." for remark in remarks]
    if training:  # what was done to both files alike is no news
        notes = [note for note in notes if note not in training.notes]
    frame = pd.DataFrame(values, index=file.readable.index)
    notes += filter(None, (_unseen(feature, frame) for feature in tree.read(frame).values()))
    answers, empty = _answers(tree, frame, shares, groups), file.empty_rows()
    if empty.any():
        answers = answers.astype(object).mask(pd.Series(empty))
        notes.append(f"{_rows_named(empty, 'nothing is written')} Such a row gets no prediction.")
    if names and (blank := frame.isna().all(axis=1).to_numpy() & ~empty).any():
        problem = _rows_named(blank, "all that the tree asks about is blank")
        notes.append(f"{problem} The prediction there is the one for blanks.")
    return _with_answers(file, answers, notes, features.values())


def typed_row(tree: Tree, cells: Mapping[str, str]) -> dict[str, str]:
    """Return typed cells in the plain form that `walk` takes. They may be written as in the training file."""
    features, cuts = {feature.name: feature for feature in tree.features}, _largest_cuts(tree)
    return {
        name: _plain_cell(features[name], tidy(text), cuts[name]) if name in features else text
        for name, text in cells.items()
    }


def _plain_cell(feature: Feature, text: str, largest_cut: float) -> str:
    if feature.kind == "category":
        return "" if text in BLANKS else feature.level_for(text)
    if text in NO_VALUE or text in feature.notation.blanks:
        return ""
    value = typed_values(feature, text)[0]
    check_percentages(feature, Cells.of(pd.Series([text])), np.array([value]), largest_cut)
    return "" if value in feature.notation.blank_numbers else feature.text(value)


def _rules(tree: Tree) -> Iterator[Rule]:
    for node in tree.nodes:
        if node.split:
            yield node.split.rule
            yield from (surrogate.rule for surrogate in node.split.surrogates)


def _features_in_use(tree: Tree, training: Table | None) -> dict[str, Feature]:
    used = {rule.feature for rule in _rules(tree)}
    notations = training.notations if training else {}
    return {
        each.name: replace(each, notation=notations.get(each.name, each.notation))
        for each in tree.features
        if each.name in used
    }


def _largest_cuts(tree: Tree) -> dict[str, float]:
    cuts: dict[str, float] = defaultdict(float)
    for rule in _rules(tree):
        if isinstance(rule, Threshold):
            cuts[rule.feature] = max(cuts[rule.feature], abs(rule.threshold))
    return cuts


def _opened(
    content: bytes, tree: Tree, training: Table | None, given: ReadOptions, asked: set[str]
) -> SecondFile:
    """Read the file, and name its columns as the training file's if it has no names of its own."""
    like = training.options if training else ReadOptions()
    file = read_second_file(content, given, asked, like)
    top, names = file.shown.columns, [feature.name for feature in tree.features]
    if asked and given.header_row is None and file.options.header_row and not _matching_names(names, top):
        if not any(cell in feature.position_of for feature in tree.features for cell in top):
            raise DataError(
                f"There is no column {quoted(min(asked, key=names.index))}. The columns are {a_few(top)}. "
                "Use the training file's names or, if that line is data, set the header row to none."
            )
        file = read_second_file(content, replace(given, header_row=NO_HEADER), asked, like)
    return _named_by_place(file, tree, training, given) if file.options.header_row == NO_HEADER else file


def _named_by_place(file: SecondFile, tree: Tree, training: Table | None, given: ReadOptions) -> SecondFile:
    """Give the training file's names to a file that has none. Only the target's column may be missing."""
    names = list(training.frame) if training else [*(each.name for each in tree.features), tree.target]
    width = file.readable.shape[1]
    had_names = not all(re.fullmatch("column [0-9]+", str(name)) for name in names)
    if not (training or had_names):
        return file
    target, _ = column_and_cut(tree.target, set(map(str, names)))
    if width == len(names) - 1 and target in names and (had_names or names[-1] == target):
        names.remove(target)
    if width != len(names):
        raise ReadError(
            f"The file has {counted(width, 'column')} and no names, but the training file has "
            f"{len(names):,}. Add a line of names, or give it the same columns in the same order."
        )
    if not training and given.header_row is None:  # the tree does not know the order of its file's columns
        raise ReadError(
            "The file has no line of names. Add one or, if its columns are "
            f"{a_few(names, 20)} in that order, set its header row to none."
        )
    if not had_names:
        return file
    note = f"There is no row of names, so the columns were taken in order as {a_few(names, 20)}."
    return replace(
        file,
        shown=file.shown.set_axis(names, axis=1),
        readable=file.readable.set_axis(names, axis=1),
        notes=[note if each == NO_NAMES else each for each in file.notes],
    )


def _rows_named(rows: Bools, problem: str) -> str:
    numbers = (np.flatnonzero(rows) + 1).tolist()
    return f"In {counted(len(numbers), 'row')}, {problem}: {a_few(numbers)}."


def _matching_names(wanted: Collection[str], columns: Collection[str]) -> dict[str, str]:
    """Return, for each wanted name, the file's own: the same, or else the only one that is spelt alike."""
    others = Spellings(name for name in columns if name not in wanted)
    found = {name: [name] if name in columns else others.matches(name) for name in wanted}
    return {name: own[0] for name, own in found.items() if len(own) == 1}


def _unseen(feature: Feature, frame: pd.DataFrame) -> str:
    if feature.name not in frame:
        return f'There is no column "{feature.name}", so the surrogates that ask about it were passed over.'
    unseen = frame[feature.name][np.isnan(feature.values)].dropna()
    if unseen.empty:
        return ""
    named = ", ".join(map(quoted, unseen.unique()[:MOST_LEVELS_NAMED]))
    rows = counted(len(unseen), "row")
    return f'In "{feature.name}", {rows} with a new level, such as {named}, went as blanks do.'


def _answers(tree: Tree, values: pd.DataFrame, shares: bool, groups: Groups | None) -> pd.DataFrame:
    columns = {f"predicted {tree.target}": tree.predict(values)}
    if shares:
        weighted = tree.predict_proba(values)
        counts = tree.arrays.summaries.counts[tree.apply(tree.read(values), len(values))]
        real = counts / counts.sum(axis=1, keepdims=True)
        columns |= {f"share of {label}": real[:, at] for at, label in enumerate(tree.classes)}
        if tree.settings.class_weight is not None:
            columns |= {
                f"share of {label} by weight": weighted[:, at] for at, label in enumerate(tree.classes)
            }
    if groups:
        places = groups.places(tree.apply(tree.read(values), len(values)))
        columns |= {"group": places + 1, f"group's {groups.measure}": groups.tally.means[places]}
    return pd.DataFrame(columns, values.index)


def _with_answers(
    file: SecondFile, answers: pd.DataFrame, notes: list[str], features: Iterable[Feature]
) -> Predictions:
    added, style = tuple(answers.columns), file.style
    while any(name in file.shown for name in added):
        added = tuple(f"{name} (new)" for name in added)
    trained_with_commas = any(feature.notation.decimal == "," for feature in features)
    if not file.conventions.decimal_settled and style.separator != "," and trained_with_commas:
        style = style._replace(decimal=",")
    style = style._replace(
        decimal=file.options.decimal or style.decimal, names=style.names and (*style.names, *added)
    )
    frame = pd.concat([file.shown, answers.set_axis(added, axis=1)], axis=1)
    if guards := count_guarded(frame):
        notes.append(
            f"In the saved file, {counted(guards, 'cell')} that a spreadsheet would run as a formula "
            "will have an apostrophe in front. CART Stepper reads such a cell without it."
        )
    return Predictions(frame, notes, style, file.options, added)
