"""Take the lowest score of each node that has been searched."""

import numpy as np

from .events import BatchEvent
from .features import Bools, Floats, Ints
from .record import Record
from .search import Candidate, Search, Searches
from .ties import first_best


class Searched(Record, frozen=True):
    """Every candidate of a node has been scored. `steps` and `Trace` unfold this into single events."""

    node: int
    search: Search
    choice: Candidate | None
    forced: bool
    decrease: float  # the choice's gain per row, times the node's share of all rows


class NodesSearched(BatchEvent, frozen=True):
    """These nodes have been searched, and each has taken its best candidate if it has one."""

    searches: Searches
    columns: Ints
    is_found: Bools
    gains: Floats
    decreases: Floats
    root_weights: Floats  # of each node's own tree
    forced: dict[int, Candidate]  # these are taken instead of the best, by position among `nodes`

    def force(self, at: int, candidate: Candidate, decrease: float) -> None:
        self.forced[at], self.decreases[at], self.is_found[at] = candidate, decrease, True

    def searched(self, at: int, node: int) -> Searched:
        """Return the search and the choice at one position among `nodes`. `node` is the id to give it."""
        search, choice = self.searches.of(at, node), self.forced.get(at)
        if choice is None and self.is_found.item(at):
            choice = search.best_of(self.columns.item(at))
        return Searched(node, search, choice, at in self.forced, self.decreases.item(at))


def take_lowest(nodes: Ints, searches: Searches, root_weights: Floats) -> NodesSearched:
    """Of features that tie, the first is taken."""
    criterion, summaries = searches.batch.problem.criterion, searches.batch.summaries
    columns = first_best(searches.costs, criterion.tolerance(summaries)[:, None])
    costs = searches.costs[np.arange(len(nodes)), columns]
    gains = summaries.impurity - criterion.scores(costs, summaries)
    decreases = np.where(gains != 0, summaries.cost - costs, 0) / root_weights
    return NodesSearched(nodes, searches, columns, costs < np.inf, gains, decreases, root_weights, {})
