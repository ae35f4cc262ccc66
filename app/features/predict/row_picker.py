"""The rows that can be picked for a walk. They are numbered from 1, as in the table."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property

import numpy as np

from cartcore.dataset import Dataset, Label
from cartcore.errors import CartError
from cartcore.evaluate import evaluate
from cartcore.features import Ints
from cartcore.new_rows import typed_row
from cartcore.reading.typed import as_typed
from cartcore.tree import Tree
from cartcore.walk import walk

from ...display.figures.regions import is_mappable
from ...session.growth import Growth
from ...session.workspace import OwnTable

MOST_FIELDS = 40
BIG_MISS = 0.9  # as a quantile of the residuals' sizes


class RowPicker:
    def __init__(self, growth: Growth, tree: Tree) -> None:
        self.tree, self.training, self.frame = tree, growth.data, growth.choices.frame
        self.count, source = len(self.frame), growth.choices.source
        self.numbers = source.table.rows if isinstance(source, OwnTable) else None
        self.samples = {"training": growth.data} | ({"held-out": growth.held_out} if growth.held_out else {})
        self.held_out: Ints = growth.held_out.source_rows + 1 if growth.held_out else np.arange(0)
        splits = [node.split for node in sorted(tree.nodes, key=lambda node: node.depth) if node.split]
        names = [split.rule.feature for split in splits]
        names += [surrogate.rule.feature for split in splits for surrogate in split.surrogates]
        # The root's feature comes first. A map needs the row's place on both its axes.
        self.asked = list(dict.fromkeys([*growth.data.columns] if is_mappable(growth.data) else names))

    def cells(self, number: int) -> dict[str, str]:
        """Return the row's values of the features that the tree asks about, as one would type them."""
        row = self.frame.iloc[[number - 1]]
        features = [self.training.columns[name].read(row[name]) for name in self.asked]
        return {feature.name: as_typed(feature, feature.values[0]) for feature in features}

    def understood(self, cells: Mapping[str, str]) -> dict[str, str]:
        """Raise CartError for a cell that cannot be read as the training file's cells were."""
        return typed_row(self.tree, cells)

    def fields(self, cells: Mapping[str, str]) -> list[str]:
        """Offer all the features that the tree asks about or, of too many, those on this row's way."""
        if len(self.asked) > MOST_FIELDS:
            with suppress(CartError):  # every field stays, so that the bad one can be mended
                questions = walk(self.tree, self.understood(cells)).questions
                met = {each.rule.feature for q in questions for each in (q, q.surrogate) if each}
                return [name for name in self.asked if name in met]
        return self.asked

    def kind(self, number: int) -> str:
        found = self._find(number)
        kind = f"A {found[0]} row" if found else "A row that was left out"
        if self.numbers is not None and self.numbers[number - 1] != number:  # rows above it were dropped
            kind += f" (row {self.numbers[number - 1]:,} on the Data page)"
        return f"{kind}."

    def actual(self, number: int) -> Label | None:
        if found := self._find(number):
            _, data, place = found
            return data.classes[data.y[place]] if data.classes else float(data.y[place])
        return None

    def _find(self, number: int) -> tuple[str, Dataset, int] | None:
        for name, data in self.samples.items():
            if len(places := np.flatnonzero(data.source_rows == number - 1)):
                return name, data, int(places[0])
        return None

    @cached_property
    def mistakes(self) -> Ints:
        """Return the rows that are predicted wrongly or, for a numeric target, worst."""
        samples = self.samples.values()
        misses = [np.abs(self.tree.values[evaluate(self.tree, data).leaves] - data.y) for data in samples]
        sizes, rows = np.concatenate(misses), np.concatenate([data.source_rows for data in samples])
        least = 0 if self.tree.classes else np.quantile(sizes, BIG_MISS)
        return np.sort(rows[(sizes > 0) & (sizes >= least)]) + 1
