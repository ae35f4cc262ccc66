"""CART's search done the slow way: every candidate listed in full and scored in exact fractions."""

import math
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations
from statistics import median

FOR_CLASSES = ("gini", "entropy", "misclassification")


class Oracle:
    """`columns` maps names to lists with None for a blank; `weights` maps classes to fractions."""

    def __init__(self, columns, y, criterion, weights, learns_blanks):
        self.columns, self.y, self.criterion = columns, y, criterion
        self.weights, self.learns_blanks = weights, learns_blanks
        self.cost = cache(self._cost)

    def masses(self, rows):
        counts = Counter(self.y[row] for row in rows)
        return {label: count * self.weights[label] for label, count in sorted(counts.items())}

    def prediction(self, rows):
        y = [Fraction(self.y[row]) for row in rows]
        if self.criterion in FOR_CLASSES:
            masses = self.masses(rows)
            return max(masses, key=masses.get)
        return sum(y) / len(y) if self.criterion == "squared_error" else median(y)

    def _cost(self, rows):
        if self.criterion in ("squared_error", "absolute_error"):
            centre, power = self.prediction(rows), 2 if self.criterion == "squared_error" else 1
            return sum(abs(self.y[row] - centre) ** power for row in rows)
        masses = self.masses(rows).values()
        total = sum(masses)
        if self.criterion == "gini":
            return total * (1 - sum((mass / total) ** 2 for mass in masses))
        if self.criterion == "misclassification":
            return total - max(masses)
        return -sum(mass * math.log2(mass / total) for mass in masses)  # the one figure that is no fraction

    def equal(self, one, other):
        return abs(one - other) <= (1e-10 if self.criterion == "entropy" else 0)

    def gain(self, sides):
        left, right = sides
        return self.cost(left | right) - self.cost(left) - self.cost(right)

    def quoted(self, cost, rows):
        """A cost in the units that the engine reports."""
        return cost / sum(self.masses(rows).values()) if self.criterion in FOR_CLASSES else cost

    def partitions(self, name, rows):
        """Every way that a question on one feature can part the rows, each as a set of its two sides."""
        column = self.columns[name]
        known = frozenset(row for row in rows if column[row] is not None)
        values, blanks = sorted({column[row] for row in known}), rows - known
        if values and isinstance(values[0], str):
            choices = [choice for size in range(1, len(values)) for choice in combinations(values, size)]
        else:
            choices = [values[:size] for size in range(1, len(values))]
        lefts = [frozenset(row for row in known if column[row] in choice) for choice in choices]
        if not self.learns_blanks:
            return {frozenset([left, known - left]) for left in lefts}
        lefts += [left | blanks for left in lefts] + ([blanks] if blanks and known else [])
        return {frozenset([left, rows - left]) for left in lefts}

    def sides(self, rule, rows):
        """The yes and no rows that one of the engine's rules is scored on, read from its fields alone."""
        column = self.columns[rule.feature]
        if not self.learns_blanks:
            rows = frozenset(row for row in rows if column[row] is not None)

        def says_yes(value):
            if value is None:
                return rule.blanks_left
            return value <= rule.threshold if hasattr(rule, "threshold") else value in rule.levels

        left = frozenset(row for row in rows if says_yes(column[row]))
        return left, rows - left
