"""The bundled examples, as `datasets/catalog.toml` describes them."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pandas as pd

from .dataset import Dataset
from .errors import DataError
from .generators import GENERATORS, Recipe
from .homework import ExerciseRecipe, deal_exercise
from .settings import Settings, Task

# A wheel holds the data inside the package; a clone holds it alongside.
_PACKAGE = Path(__file__).parent
_FOLDER = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parent / "datasets"
AnyRecipe = Recipe | ExerciseRecipe


@dataclass(frozen=True)
class Example:
    """An example is a table with the target, features and settings that best make its point."""

    name: str
    title: str
    group: str
    teaches: str
    credit: str
    target: str
    task: Task
    features: tuple[str, ...]
    columns: Mapping[str, str] = field(hash=False)  # Each column's name and meaning.
    settings: Settings
    recipe: AnyRecipe | None  # The starting recipe of a generated example.
    row: str = "row"  # What one row is.
    glosses: Mapping[str, str] = field(default_factory=dict, hash=False)  # A few words on each unclear name.
    counts: str | None = None  # The column that says how many rows each line stands for.

    def frame(self, recipe: AnyRecipe | None = None) -> pd.DataFrame:
        """Return every column, in a new frame. Only a generated example takes notice of `recipe`."""
        if self.recipe is None:
            return pd.read_csv(_FOLDER / f"{self.name}.csv")
        recipe = recipe or self.recipe
        if type(recipe) is not type(self.recipe):
            raise DataError(f"{self.name!r} is made from {type(self.recipe).__name__}(...), not {recipe!r}.")
        if isinstance(recipe, ExerciseRecipe):
            return deal_exercise(self.task, recipe).frame
        return GENERATORS[self.name](recipe)

    def dataset(self, recipe: AnyRecipe | None = None) -> Dataset:
        return Dataset.from_frame(self.frame(recipe), self.target, self.features, self.task, self.counts)


def _example(name: str, entry: dict[str, Any]) -> Example:
    not_features = entry["target"], entry.get("counts")
    built: dict[str, Any] = {
        "features": tuple(column for column in entry["columns"] if column not in not_features),
        "settings": Settings(**entry.get("settings", {})),
        "recipe": Recipe(**entry["recipe"]) if "recipe" in entry else None,
    }
    if "exercise" in entry:
        built["recipe"] = ExerciseRecipe(**entry.pop("exercise"))
    return Example(name=name, **(entry | built))


EXAMPLES: dict[str, Example] = {
    name: _example(name, entry)
    for name, entry in tomllib.loads((_FOLDER / "catalog.toml").read_text(encoding="utf-8")).items()
}


def find_example(name: str) -> Example:
    if name not in EXAMPLES:
        raise DataError(f"There is no example called {name!r}. Choose from: {', '.join(EXAMPLES)}.")
    return EXAMPLES[name]


def load_example(name: str) -> Dataset:
    """Return a bundled example, with its usual target and features."""
    return find_example(name).dataset()
