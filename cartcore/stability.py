"""How far a node's winner can be trusted: would other rows choose it, and does chance favour it?"""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from .features import Floats, Ints
from .frontier import BATCH_ROWS
from .grow import score_every_candidate
from .rules import Split
from .search import Batch, Problem, Search
from .ties import as_low_as

RESAMPLES, FEW_RESAMPLES = 100, 20
MANY_CELLS = 1_000_000  # a larger node gets the few
SHUFFLES = 5
MANY_LEVELS = 8
ALIKE = 0.8  # of the rows that guessing the larger side gets wrong, a twin gets at least this share right
MOST_COMPARED = 30


@dataclass(frozen=True)
class Twin:
    """This is another feature, whose best split divides the rows almost as the winner does."""

    column: int
    agreement: float


@dataclass(frozen=True)
class LevelBias:
    """The winner has so many levels that it gains `by_chance` even when the targets are shuffled."""

    levels: int
    by_chance: float


def resample_count(search: Search) -> int:
    return RESAMPLES if search.summary.rows * len(search.counts) <= MANY_CELLS else FEW_RESAMPLES


def resampled_wins(search: Search, seed: int = 0, progress: Callable[[float], None] | None = None) -> Floats:
    """Count how often each feature wins on rows drawn from the node's, with replacement.

    Ties share a win. A resample with nothing to split has no winner, so the wins add up to the contests held.
    """
    rows, random, count = search.rows, np.random.default_rng(seed), resample_count(search)
    wins, together = np.zeros(len(search.counts)), BATCH_ROWS // len(rows) or 1
    for done in range(0, count, together):
        # The class weights and the leaf minimum stay those of the whole table.
        resamples = [np.sort(random.choice(rows, len(rows))) for _ in range(min(together, count - done))]
        batch = Batch.of_rows(search.problem, resamples)
        # In a random forest, a feature that the node did not draw has no candidates, and so cannot win.
        costs = np.where(search.counts > 0, score_every_candidate(batch).costs, np.inf)
        lowest = costs.min(axis=1, keepdims=True)
        tied = as_low_as(costs, lowest, search.problem.criterion.tolerance(batch.summaries)[:, None])
        for winners in tied[(lowest[:, 0] < np.inf) & ~batch.summaries.pure]:
            wins[winners] += 1 / np.count_nonzero(winners)
        if progress:
            progress((done + len(resamples)) / count)
    return wins


def twins(search: Search) -> list[Twin]:
    """Return the winner's twins, the closest first."""
    ranking, rows = search.ranking(most=MOST_COMPARED), search.rows
    if not ranking:
        return []
    won, *others = (
        Split(search.best_of(each).rule).route(search.problem.data.columns, rows)[0] for each in ranking
    )
    larger_side = max(won.mean(), 1 - won.mean())
    found = []
    for column, goes_left in zip(ranking[1:], others, strict=True):
        same = float((goes_left == won).mean())
        agreement = max(same, 1 - same)  # its yes may stand for the winner's no
        if agreement - larger_side >= ALIKE * (1 - larger_side):
            found.append(Twin(column, agreement))
    return sorted(found, key=lambda twin: -twin.agreement)


def level_bias(search: Search, seed: int = 0) -> LevelBias | None:
    """Return None unless the winner would lose to another feature without what it gains by chance."""
    ranking, rows = search.ranking(most=2), search.rows
    feature = search.problem.data.features[ranking[0]] if ranking else None
    if feature is None or feature.kind != "category":
        return None
    levels = len(np.unique(feature.values[rows]))
    if levels < MANY_LEVELS:
        return None
    by_chance, gain = _gain_by_chance(search, ranking[0], rows, seed), search.best_of(ranking[0]).gain
    rival = search.best_of(ranking[1]).gain if len(ranking) > 1 else 0
    return LevelBias(levels, by_chance) if gain - by_chance < max(rival, gain / 2) else None


def _gain_by_chance(search: Search, column: int, rows: Ints, seed: int) -> float:
    random, feature, gains = np.random.default_rng(seed), search.problem.data.features[column], []
    for _ in range(SHUFFLES):
        values = feature.values.copy()
        values[rows] = random.permutation(values[rows])
        shuffled = replace(search.problem.data, features=(replace(feature, values=values),))
        again = score_every_candidate(Batch.of_rows(Problem(shuffled, search.problem.settings), [rows])).of(
            0, search.node
        )
        gains.append(0.0 if again.winner() is None else again.best_of(0).gain)
    return float(np.mean(gains))
