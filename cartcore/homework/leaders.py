"""A node's best few candidates with their ranks, to set a split beside or to choose another from."""

from dataclasses import dataclass

import numpy as np

from ..dataset import Dataset
from ..features import Ints
from ..search import Candidate, Problem, Search
from ..settings import Settings
from .scoring import checked_rows, count_lower, search_node

MOST_TIES = 12
RUNNERS_UP = 3  # on the winning feature, besides the ties
MOST_FEATURES = 30


@dataclass(frozen=True, slots=True)
class Leader:
    candidate: Candidate
    rank: int  # 1 if no allowed candidate scores lower


def search_rows(data: Dataset, rows: Ints, settings: Settings) -> Search:
    """Search a node that holds these rows, even if a stop rule would spare it a search."""
    return search_node(Problem(data, settings), checked_rows(data, rows)).search


def leaders(search: Search) -> list[Leader]:
    """List CART's choice, then its ties, its feature's runners-up and each other feature's best."""
    ranking = search.ranking()
    if not ranking:
        return []
    found: list[tuple[float, Candidate]] = []
    costs, ties = [], 0
    for place, column in enumerate(ranking):
        scan = search.scan(column)
        costs.append(scan.allowed_costs)
        tied = scan.ties_with(search.costs[ranking[0]]).tolist()
        indices = tied[: MOST_TIES - ties]
        ties += len(indices)
        if place == 0:
            indices += scan.allowed_costs.argsort(kind="stable")[len(tied) :][:RUNNERS_UP].tolist()
        elif not tied and place < MOST_FEATURES:
            indices.append(scan.best() or 0)
        found += [(scan.costs[index], scan[index]) for index in indices if scan.allowed[index]]
    every = np.concatenate(costs)
    ranked = (Leader(each, count_lower(every, cost, search.tolerance) + 1) for cost, each in found)
    return sorted(ranked, key=lambda leader: leader.rank)
