"""Made-up data of any size, in shapes that show what a tree does well and badly."""

from collections.abc import Callable
from dataclasses import dataclass
from numbers import Integral, Real

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .errors import SettingsError

SIZE_RANGE = (4, 5000)
NOISE_RANGE = (0.0, 1.0)
SEED_RANGE = (0, 9999)
ROWS_PER_OUTLIER = 20


@dataclass(frozen=True)
class Recipe:
    """How many rows, the standard deviation of the noise added to them, and which random draw."""

    size: int
    noise: float
    seed: int = 0

    def __post_init__(self) -> None:
        require_within("size", self.size, SIZE_RANGE)
        require_within("noise", self.noise, NOISE_RANGE, Real)
        require_within("seed", self.seed, SEED_RANGE)

    def random(self) -> np.random.RandomState:
        # NumPy never changes this generator's stream, so a shared seed gives everyone the same rows.
        return np.random.RandomState(self.seed)


def require_within(name: str, value: float, limits: tuple[float, float], kind: type = Integral) -> None:
    low, high = limits
    if isinstance(value, bool) or not (isinstance(value, kind) and low <= value <= high):
        number = "a whole number" if kind is Integral else "a number"
        raise SettingsError(f"The {name} must be {number} from {low:g} to {high:,.0f}, not {value!r}.")


def xor(recipe: Recipe) -> pd.DataFrame:
    """Make the corners of a square, with opposite corners in the same class.

    The size is rounded down to a multiple of 4: only with equal corners does no first split gain anything.
    """
    corners = np.tile([[0.0, 0.0], [0.0, 1.0], [1.0, 0.0], [1.0, 1.0]], (recipe.size // 4, 1))
    return _two_classes(corners, corners[:, 0] != corners[:, 1], recipe.noise, recipe.random())


def moons(recipe: Recipe) -> pd.DataFrame:
    """Make two half circles, each with one end in the other's hollow."""
    random = recipe.random()
    angle = random.uniform(0, np.pi, recipe.size)
    points = np.column_stack([np.cos(angle), np.sin(angle)])
    is_lower = np.arange(recipe.size) % 2 == 1
    points[is_lower] = [1, 0.5] - points[is_lower]
    return _two_classes(points, is_lower, recipe.noise, random)


def diagonal(recipe: Recipe) -> pd.DataFrame:
    """Make a square divided along X2 = X1, which a tree can only follow as a staircase."""
    random = recipe.random()
    points = _rounded(random.uniform(0, 4, (recipe.size, 2)))
    return _two_classes(points, points[:, 1] > points[:, 0], recipe.noise, random)


def sine(recipe: Recipe) -> pd.DataFrame:
    """Make one period of a sine wave, with one row in twenty thrown far above or below it."""
    random = recipe.random()
    x = _rounded(np.sort(random.uniform(0, 2 * np.pi, recipe.size)))
    y = np.sin(x) + recipe.noise * random.standard_normal(recipe.size)
    outliers = random.choice(recipe.size, recipe.size // ROWS_PER_OUTLIER, replace=False)
    y[outliers] += random.choice([-1, 1], len(outliers)) * random.uniform(3, 5, len(outliers))
    return pd.DataFrame({"x": x, "y": _rounded(y)})


def _two_classes(
    points: NDArray[np.floating], is_b: NDArray[np.bool_], noise: float, random: np.random.RandomState
) -> pd.DataFrame:
    x1, x2 = _rounded(points + noise * random.standard_normal(points.shape)).T
    return pd.DataFrame({"X1": x1, "X2": x2, "Class": np.where(is_b, "B", "A")})


def _rounded(values: NDArray[np.floating]) -> NDArray[np.floating]:
    """Keep two decimals, so that the sums can be checked by hand. Adding zero turns -0.0 into 0.0."""
    return np.round(values, 2) + 0.0


GENERATORS: dict[str, Callable[[Recipe], pd.DataFrame]] = {
    generator.__name__: generator for generator in (xor, moons, diagonal, sine)
}
