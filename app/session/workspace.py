"""What a visitor has chosen: the table, and all that decides how its tree grows."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import pandas as pd

from cartcore import roles, targets
from cartcore.catalog import AnyRecipe, Example, find_example
from cartcore.dataset import Dataset
from cartcore.limits import MEGABYTE
from cartcore.reading import ReadOptions, Table, read_table
from cartcore.settings import Settings, Task

from ..results import Results

FIRST_EXAMPLE = "eight-points"
PASTED_TABLE = "Pasted table"
STARTING_DEPTH = 4  # for a user's own table, unless it is small
STARTING_LEAF_SHARE = 0.01
MOST_ROWS_GROWN_FULLY = 100
MOST_BYTES_PER_TABLE = 48 * MEGABYTE  # of results


def implied_settings(frame: pd.DataFrame) -> Settings:
    """Give the settings of a link or a lecture's step that names none. Saved ones rely on these."""
    return Settings(max_depth=STARTING_DEPTH if len(frame) > MOST_ROWS_GROWN_FULLY else None)


def starting_settings(frame: pd.DataFrame) -> Settings:
    """Give a new table leaves large enough to trust. A small one may be an exercise, so it grows fully."""
    least = int(float(f"{len(frame) * STARTING_LEAF_SHARE:.2g}") + 0.5)
    return replace(implied_settings(frame), min_samples_leaf=max(least, 1))


@dataclass(frozen=True)
class OwnFile:
    """This is what was uploaded, pasted or typed. Its bytes are kept, to read again with other options."""

    name: str
    content: bytes = field(repr=False)
    options: ReadOptions = field(default_factory=ReadOptions)  # only what was set, without the guesses
    written: bool = False  # by the app, from cells, so nothing of its layout is a guess
    example: str | None = None  # the example that this is a copy of, with a column of another kind
    served: bool = False  # the server was started on it
    drawn: bool = False  # its points were drawn or moved on the map
    first_settings: tuple[Settings, ...] = ()  # if so, those of the table that it was made from

    @property
    def is_uploaded(self) -> bool:
        """Say whether it came as a file. The others are made on the Data page, beside their target."""
        return not self.written and self.name != PASTED_TABLE


@dataclass(frozen=True, eq=False)
class OwnTable:
    file: OwnFile
    table: Table = field(repr=False)
    results: Results = field(init=False, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "results", Results(MOST_BYTES_PER_TABLE, besides=(self, self.table.frame)))

    @classmethod
    def read(cls, name: str, content: bytes, options: ReadOptions | None = None) -> "OwnTable":
        return cls(OwnFile(name, content, options or ReadOptions()), read_table(content, options))

    @property
    def name(self) -> str:
        return self.file.name


@dataclass(frozen=True)
class Choices:
    """The choices are everything that decides how the tree grows."""

    source: str | OwnTable  # a bundled example's name, or the user's table
    target: str
    task: Task
    features: tuple[str, ...]
    settings: Settings
    recipe: AnyRecipe | None = None
    forced: tuple[tuple[str, str], ...] = ()  # a node's path, and its rule as text; no text makes a leaf
    holdout: float = 0.0  # the share of rows kept back from growing and pruning
    holdout_seed: int = 0
    cut: float | None = None  # with a cut, the tree predicts whether the target is above it
    target_is_guess: bool = False  # the user has yet to be asked what to predict

    @classmethod
    def of_example(cls, name: str) -> "Choices":
        example = find_example(name)
        return cls(name, example.target, example.task, example.features, example.settings, example.recipe)

    @classmethod
    def of_table(cls, own: OwnTable) -> "Choices":
        return cls(own, "", "classification", (), starting_settings(own.table.frame)).with_proposed_target()

    @property
    def example(self) -> Example | None:
        return find_example(self.source) if isinstance(self.source, str) else None

    @property
    def title(self) -> str:
        return self.source.name if isinstance(self.source, OwnTable) else find_example(self.source).title

    @property
    def credit(self) -> str:
        return self.example.credit if self.example else ""

    @property
    def predicted(self) -> str:
        """Name what the tree predicts: the target, with its cut if it has one."""
        return targets.cut_text(self.target, self.cut)

    @property
    def first_settings(self) -> tuple[Settings, ...]:
        """Give the settings that this table may have started with, before the user set any."""
        if not isinstance(self.source, OwnTable):
            return (find_example(self.source).settings,)
        return self.source.file.first_settings or (
            starting_settings(self.frame),
            implied_settings(self.frame),
        )

    @cached_property
    def frame(self) -> pd.DataFrame:
        if isinstance(self.source, OwnTable):
            return self.source.table.frame
        return find_example(self.source).frame(self.recipe)

    def with_proposed_target(self) -> "Choices":
        """The proposal for a file is only a guess, unless the file makes its target clear."""
        is_file = isinstance(self.source, OwnTable) and self.source.file.is_uploaded
        is_open = is_file and not targets.is_target_clear(self.frame)
        if is_open and (likely := targets.ranked_targets(self.frame, self.title)):
            return replace(self.with_target(likely[0]), target_is_guess=True)
        return self.with_target(roles.propose_target(self.frame))

    def with_target(self, target: str) -> "Choices":
        """The task and the features are proposed afresh."""
        left_out = roles.left_out(self.frame, target)
        features = tuple(name for name in self.frame.columns if name != target and name not in left_out)
        aimed = replace(self, target=target, features=features, forced=(), cut=None, target_is_guess=False)
        return aimed.with_task(roles.propose_task(self.frame[target]))

    def retargeted(self, target: str) -> "Choices":
        """As `with_target`, but the other columns stay ticked or unticked, as the user left them."""
        proposed = self.with_target(target)
        wanted = {*self.features, *({self.target} & {*proposed.features})} - {target}
        features = tuple(name for name in self.frame.columns if name in wanted)
        return replace(proposed, features=features or proposed.features)

    def with_task(self, task: Task) -> "Choices":
        if task == self.task:
            return self
        settings = replace(self.settings, criterion=None, class_weight=None)
        return replace(self, task=task, settings=settings, cut=None)

    def with_cut(self, cut: float | None) -> "Choices":
        return self if cut is None else replace(self.with_task("classification"), cut=cut)

    def dataset(self) -> Dataset:
        return Dataset.from_frame(self.frame, self.predicted, self.features, self.task)
