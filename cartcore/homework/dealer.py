"""Exercises to work by hand: small tables whose trees take the same work, and have one right answer.

Links and lecturers' keys store only a seed. So no change here, or in `sketch` or `draws`, may alter
the table that a seed gives. Another kind of exercise needs another name.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import pandas as pd

from ..dataset import Dataset
from ..errors import SettingsError
from ..generators import SEED_RANGE, require_within
from ..settings import TASKS, Task
from ..trace import Trace
from .draws import ExerciseDraws
from .sketch import Sketch, Targets, draw_points, draw_sketch


class Size(NamedTuple):
    rows: int
    values: int  # of each feature
    candidates: int  # at all the nodes together


# By the task and the number of splits.
SIZES = {
    ("classification", 2): Size(10, 4, 10),
    ("classification", 3): Size(12, 4, 14),
    ("classification", 4): Size(12, 4, 16),
    ("regression", 2): Size(8, 4, 10),
    ("regression", 3): Size(8, 4, 13),
    ("regression", 4): Size(9, 3, 11),
}
SPLITS_RANGE = (2, 4)
STUDENTS_RANGE = (1, 999)
SET_SEED_RANGE = (0, 999_999_999)
FEATURES = ("sun", "water")
CLASSES = ("grows", "wilts")
HEIGHTS = range(2, 31)  # from 2, since a column of 0, 1 and 2 would be read as classes
SKETCHES_OF_POINTS, TARGETS_OF_SKETCH = 20, 10  # how many to try before drawing afresh


@dataclass(frozen=True)
class ExerciseRecipe:
    """A recipe says how many splits the tree has, and which exercise of that size to deal."""

    splits: int = 2
    seed: int = 0

    def __post_init__(self) -> None:
        require_within("number of splits", self.splits, SPLITS_RANGE)
        require_within("seed", self.seed, SEED_RANGE)


@dataclass(frozen=True, eq=False)
class Exercise:
    recipe: ExerciseRecipe
    frame: pd.DataFrame  # the target is last

    @cached_property
    def trace(self) -> Trace:
        """Return the answer, which is what CART grows from the table when it is told nothing else."""
        return Trace(Dataset.from_frame(self.frame))


def deal_exercise(task: Task, recipe: ExerciseRecipe) -> Exercise:
    if task not in TASKS:
        raise SettingsError(f"The task must be classification or regression, not {task!r}.")
    draws = ExerciseDraws(f"exercise {task} {recipe.splits} {recipe.seed}")
    targets = _draw_table(draws, task, recipe.splits)
    points = draws.shuffled(sorted(targets))
    frame = pd.DataFrame(points, columns=list(FEATURES))
    if task == "regression":
        return Exercise(recipe, frame.assign(height=[targets[point] for point in points]))
    return Exercise(recipe, frame.assign(plant=[CLASSES[targets[point]] for point in points]))


def deal_set(students: int, seed: int, task: Task = "classification", splits: int = 2) -> list[Exercise]:
    """Deal each student an exercise, no two with the same tree. A larger set begins with the smaller one."""
    require_within("number of students", students, STUDENTS_RANGE)
    require_within("seed", seed, SET_SEED_RANGE)
    draws = ExerciseDraws(f"set {seed}")
    by_answer: dict[tuple[object, ...], Exercise] = {}
    while len(by_answer) < students:
        exercise = deal_exercise(task, ExerciseRecipe(splits, draws.below(SEED_RANGE[1] + 1)))
        by_answer.setdefault(_answer(exercise), exercise)
    return list(by_answer.values())


def _draw_table(draws: ExerciseDraws, task: Task, splits: int) -> Targets:
    """Draw until a table is fit to set."""
    size, draw_targets = SIZES[task, splits], _draw_heights if task == "regression" else _draw_classes
    while True:
        points = draw_points(draws, size.rows, size.values)
        for _ in range(SKETCHES_OF_POINTS):
            sketch = draw_sketch(draws, points, splits)
            asks_both = len({cut.axis for cut in sketch.cuts}) == len(FEATURES)
            if not asks_both or len(sketch.candidates) != size.candidates:
                continue
            if targets := draw_targets(draws, sketch):
                return targets


def _draw_classes(draws: ExerciseDraws, sketch: Sketch) -> Targets | None:
    for _ in range(TARGETS_OF_SKETCH):
        targets = sketch.targets([draws.below(2) for _ in sketch.leaves])
        rarer = min(map(list(targets.values()).count, (0, 1)))
        if rarer >= len(targets) // 3 and sketch.has_clear_winners(targets):
            return targets
    return None


def _draw_heights(draws: ExerciseDraws, sketch: Sketch) -> Targets | None:
    for _ in range(TARGETS_OF_SKETCH):
        # Heights that are whole steps apart are far more likely to have round means.
        step = draws.one_of((2, 3, 4, 6))
        ladder = HEIGHTS[draws.below(step) :: step]
        if len(ladder) >= len(sketch.leaves):
            targets = sketch.targets(draws.some_of(ladder, len(sketch.leaves)))
            if sketch.has_round_means(targets) and sketch.has_clear_winners(targets):
                return targets
    return None


def _answer(exercise: Exercise) -> tuple[object, ...]:
    """Return the questions and the shape of the tree, so that two students differ in more than leaves."""
    return tuple(str(node.split.rule) if node.split else "" for node in exercise.trace.tree.preorder())
