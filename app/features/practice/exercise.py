"""New exercise: one of the catalogue's, so that the address brings it back like any other example."""

import random
from dataclasses import replace

from cartcore.generators import SEED_RANGE
from cartcore.homework import ExerciseRecipe

from ...session.workspace import Choices

EXAMPLE_FOR = {"classification": "exercise", "regression": "exercise-regression"}


def new_exercise(current: Choices) -> Choices:
    """Choose an exercise for the task in use. After another exercise, it has as many splits as that one."""
    last = current.recipe if isinstance(current.recipe, ExerciseRecipe) else ExerciseRecipe()
    seed = random.choice([seed for seed in range(SEED_RANGE[1] + 1) if seed != last.seed])
    return replace(Choices.of_example(EXAMPLE_FOR[current.task]), recipe=replace(last, seed=seed))
