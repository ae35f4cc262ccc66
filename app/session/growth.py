"""The tree that some choices give, and the results that depend on it."""

from dataclasses import replace

from cartcore.dataset import Dataset
from cartcore.homework import parse_split
from cartcore.limits import MEGABYTE
from cartcore.progress import Progress
from cartcore.rules import Rule, Threshold
from cartcore.sampling import hold_out
from cartcore.trace import Trace

from ..results import Results
from .workspace import Choices, OwnTable

# All visitors share what is made from the bundled examples, so a class costs little more than one student.
SHARED = Results(120 * MEGABYTE)
MOST_BYTES_PER_TREE = 120 * MEGABYTE


class Growth:
    """The tree that some choices give. Raises CartError if they give none."""

    def __init__(self, choices: Choices, progress: Progress | None = None) -> None:
        self.choices, data = choices, choices.dataset()
        self.data, self.held_out = split_rows(data, choices.holdout, choices.holdout_seed)
        forced = forced_rules(data, choices.forced)
        self.trace = trace = Trace(self.data, choices.settings, forced, progress)
        parts = self, choices, choices.frame, self.data, self.held_out, trace, trace.tree, trace.problem
        self.results = Results(MOST_BYTES_PER_TREE, besides=parts)

    @property
    def added_bytes(self) -> int:
        return self.results.bytes_kept + self.trace.added_bytes


def growth_of(choices: Choices, progress: Progress | None = None) -> Growth:
    """Return a `Growth` that is grown only once. The trees of a user's table are kept with that table."""
    results = choices.source.results if isinstance(choices.source, OwnTable) else SHARED
    # As text, since 1 row and the share 1.0 are equal as numbers.
    return results.work_out(repr(choices), lambda report: Growth(choices, report), progress)


def split_rows(data: Dataset, holdout: float, seed: int) -> tuple[Dataset, Dataset | None]:
    """Gives the training rows, and the held-out rows if there are any."""
    return hold_out(data, holdout, seed) if holdout else (data, None)


def forced_rules(data: Dataset, forced: tuple[tuple[str, str], ...]) -> dict[str, Rule | None]:
    return {path: _forced_rule(data, text) if text else None for path, text in forced}


def _forced_rule(data: Dataset, text: str) -> Rule:
    """The text has every digit of a threshold. The builder works out a short form to show."""
    rule = parse_split(data, text).rule
    return replace(rule, printed="") if isinstance(rule, Threshold) else rule
