"""What is still in doubt about a user's table, each as a question with answers of one click."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from cartcore.reading import ReadOptions, Remedy, Table
from cartcore.reading.notes import quoted
from cartcore.reading.peek import western_signs

from ..workspace import Choices
from .attempt import Attempt
from .guesses import with_guess
from .profile import remembered

MOST_ANSWERS = 4
LONGEST_SAMPLE = 24


class Answer(NamedTuple):
    label: str
    options: ReadOptions
    quotes_file: bool = False  # the label is the user's text


class Question(NamedTuple):
    text: str
    answers: list[Answer]


def questions(attempt: Attempt) -> list[Question]:
    table, choices, given = attempt.table, attempt.choices, attempt.options
    if table is None or choices is None:
        return []
    found = list(_encoding(attempt, table, choices))
    remedies = defaultdict(list)
    for remedy in (*table.alternatives, *table.remedies, *_target_as_written(table, choices)):
        if remedy.key not in given.declined:
            remedies[remedy.key].append(remedy)
    for first, *others in remedies.values():
        answers = [Answer(remedy.action, remedy.apply(given)) for remedy in (first, *others)][:MOST_ANSWERS]
        found.append(Question(first.problem, [*answers, Answer("Keep as it is", first.decline(given))]))
    return found


def _encoding(attempt: Attempt, table: Table, choices: Choices) -> Iterator[Question]:
    file = attempt.file
    if file is None or file.options.encoding:
        return
    in_use = table.options.encoding
    if samples := remembered(choices, "signs", lambda: western_signs(file.content, in_use)):
        answers = [
            Answer(_start(sample), with_guess(file.options, "encoding", encoding), quotes_file=True)
            for encoding, sample in zip((in_use, "cp1252"), samples, strict=True)
        ]
        yield Question("The file is not Unicode. Which reads right? The first is in use.", answers)


def _start(sample: str) -> str:
    return sample if len(sample) <= LONGEST_SAMPLE else sample[:LONGEST_SAMPLE] + "…"


def _target_as_written(table: Table, choices: Choices) -> Iterator[Remedy]:
    """The reader does this unasked only for the target that it proposed."""
    name = choices.target
    if (codes := table.written[name].like_codes) and name not in table.options.kinds:
        problem = f"{quoted(name)} holds {codes}, but was read as numbers."
        yield Remedy(problem, "Read as classes", kinds={name: "category"}, key=f"the numbers in {name}")
