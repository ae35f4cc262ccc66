"""The page's options, and the forest or boosted model that they ask for. Predict's Importance uses it too."""

from dataclasses import dataclass, replace

from cartcore.dataset import Dataset
from cartcore.errors import CartError, SettingsError
from cartcore.forest import usual_features_per_split
from cartcore.limits import MAX_COLUMNS, MAX_TREE_ROWS, check_trees
from cartcore.progress import Progress
from cartcore.settings import Settings

from ...session.growth import growth_of
from ...session.links import Option, one_of, whole_number
from ...session.pruning import SEED_RANGE
from ...session.view import View
from ...session.workspace import Choices
from .ensembles import Boosting, Ensemble, Voting
from .run import Run

BAGGING, FOREST, BOOSTING = "bagging", "forest", "boosting"
METHODS = {BAGGING: "Bagging", FOREST: "Random forest", BOOSTING: "Boosting"}
TREES_RANGE, DEPTH_RANGE, RATE_RANGE = (1, 1000), (1, 8), (0.001, 1.0)
BOOSTING_DEPTH, BOOSTING_HOLDOUT = 2, 0.25
STARTING_LIMITS = ("max_depth", "max_leaf_nodes", "min_samples_leaf")  # a table may come with these


def _rate(text: str) -> float:
    if not RATE_RANGE[0] <= float(text) <= RATE_RANGE[1]:
        raise SettingsError(f"It must be from {RATE_RANGE[0]:g} to {RATE_RANGE[1]:g}.")
    return float(text)


def _some_of(*allowed: str, text: str) -> str:
    return ",".join(sorted(set(map(one_of(*allowed), text.split(",")))))


def names_in(text: str) -> set[str]:
    """Return the names in an option that lists several."""
    return set(text.split(",")) - {""}


METHOD = Option("method", BAGGING, one_of(*METHODS))
TREES = Option("trees", 100, whole_number(*TREES_RANGE))
DRAWN = Option("drawn", 0, whole_number(1, MAX_COLUMNS))  # 0 is the usual number for the task
FOREST_SEED = Option("forest_seed", 0, whole_number(*SEED_RANGE))
RATE = Option("rate", 0.1, _rate)
DEPTH = Option("depth", 0, whole_number(*DEPTH_RANGE))  # of boosted trees; 0 leaves it to the settings
# These are the limits that the user has set for many trees, though the table started with the same values.
LIMITS = Option("limits", "", lambda text: _some_of(*STARTING_LIMITS, text=text))
BESIDE = Option("beside", "", lambda text: _some_of(*METHODS, text=text))  # other methods' curves
FOREST_OPTIONS = (TREES, DRAWN, FOREST_SEED, LIMITS)


@dataclass(frozen=True)
class Plan:
    """It says how to grow the trees on the rows of `choices`."""

    choices: Choices
    method: str
    settings: Settings
    trees: int
    drawn: int = 0
    seed: int = 0
    rate: float = 0.0

    @classmethod
    def of(cls, view: View, method: str) -> "Plan":
        """The user's own splits belong to one tree, and so play no part."""
        choices, settings = replace(view.choices, forced=()), _settings(view)
        trees, features = view.get(TREES), len(choices.features)
        if trees == TREES.default:  # the usual number is never refused
            trees = min(trees, MAX_TREE_ROWS // len(choices.frame))
        if method == BOOSTING:
            depth = view.get(DEPTH) or min(settings.max_depth or BOOSTING_DEPTH, DEPTH_RANGE[1])
            settings = replace(settings, criterion=None, class_weight=None, max_depth=depth)
            choices = replace(choices, holdout=choices.holdout or BOOSTING_HOLDOUT)
            return cls(choices, method, settings, trees, rate=view.get(RATE))
        drawn = min(view.get(DRAWN), features) or usual_features_per_split(features, choices.task)
        return cls(
            choices, method, settings, trees, drawn if method == FOREST else features, view.get(FOREST_SEED)
        )

    def run(self, progress: Progress | None = None) -> Run:
        """Return the one run that everyone with this plan shares. It may not have grown any tree yet."""
        growth = growth_of(self.choices, progress)
        check_trees(self.trees, len(growth.data))
        key = "run", repr(self.settings), self.trees, self.drawn, self.seed, self.rate
        return growth.results.get(key, lambda: Run(self.ensemble(growth.data, growth.held_out), self.trees))

    def grown(self, trees: int, progress: Progress | None = None) -> Run:
        """Return the run once it has so many trees. Raises CartError if one cannot be grown."""
        run = self.run(progress)
        run.grow_to(trees, progress)
        if len(run.rounds) < trees:
            raise CartError(run.failure)
        return run

    def ensemble(self, data: Dataset, held_out: Dataset | None) -> Ensemble:
        if self.method == BOOSTING:
            return Boosting(data, held_out, self.settings, self.rate)
        return Voting(data, held_out, self.settings, self.drawn, self.seed)


def untouched_limits(choices: Choices) -> set[str]:
    """Return the limits that are still as the table started. They keep one tree small enough to read."""
    return {
        name
        for name in STARTING_LIMITS
        if getattr(choices.settings, name) != getattr(Settings(), name)
        and any(getattr(choices.settings, name) == getattr(start, name) for start in choices.first_settings)
    }


def _settings(view: View) -> Settings:
    lifted = untouched_limits(view.choices) - names_in(view.get(LIMITS))
    return replace(view.choices.settings, **{name: getattr(Settings(), name) for name in lifted})
