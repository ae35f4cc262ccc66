"""This module asks what is still in doubt about a user's table, with answers of one click."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from cartcore import roles
from cartcore.reading import ReadOptions, Remedy, Table
from cartcore.reading.notes import quoted

from ..workspace import Choices
from .attempt import Attempt
from .profile import remembered

MOST_ANSWERS = 4


class Reply(NamedTuple):
    label: str
    options: ReadOptions
    toggles: str = ""  # a column that starts, or stops, being a feature

    def applied(self, attempt: Attempt) -> Attempt:
        if not (self.toggles and (choices := attempt.choices)):
            return attempt.with_options(self.options)
        wanted = {*choices.features} ^ {self.toggles}
        return Attempt.of(replace(choices, features=tuple(name for name in choices.frame if name in wanted)))


class Doubt(NamedTuple):
    text: str
    answers: list[Reply]


def questions(attempt: Attempt) -> list[Doubt]:
    table, choices, given = attempt.table, attempt.choices, attempt.options
    if table is None or choices is None:
        return []
    found = []
    remedies = defaultdict(list)
    for remedy in (*table.alternatives, *table.remedies, *_target_as_written(table, choices)):
        if remedy.key not in given.declined:
            remedies[remedy.key].append(remedy)
    for first, *others in remedies.values():
        answers = [Reply(remedy.action, remedy.apply(given)) for remedy in (first, *others)][:MOST_ANSWERS]
        found.append(Doubt(first.problem, [*answers, Reply("Keep as it is", first.decline(given))]))
    return [*found, *_first_column(choices, given)]


def _first_column(choices: Choices, given: ReadOptions) -> Iterator[Doubt]:
    """Ask whether the first column is a feature, where it may only number or name the rows."""
    name = choices.frame.columns[0]
    key, is_used = f"the role of {name}", name in choices.features
    doubt = roles.doubt_of_codes if is_used else roles.doubt_of_row_numbers
    if (
        name != choices.target
        and key not in given.declined
        and (problem := remembered(choices, doubt, lambda: doubt(choices.frame)))
    ):
        change = Reply("Leave it out" if is_used else "Use it as a feature", given, toggles=name)
        yield Doubt(
            problem, [change, Reply("Keep as it is", replace(given, declined=given.declined | {key}))]
        )


def _target_as_written(table: Table, choices: Choices) -> Iterator[Remedy]:
    """Offer to read the target as classes. The reader does so unasked only for the one that it proposed."""
    name = choices.target
    if (codes := table.notations[name].like_codes) and name not in table.options.kinds:
        problem = f"{quoted(name)} holds {codes}, but was read as numbers."
        yield Remedy(problem, "Read as classes", kinds={name: "category"}, key=f"the numbers in {name}")
