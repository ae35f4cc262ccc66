"""The trees while they grow. `grow` says what happens to their nodes, and the builder does it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from . import limits, stop_rules
from .arrays import Arrays
from .choices import NodesSearched, take_lowest
from .criteria import SummaryArrays
from .draws import Draws, Seeds, child_seeds, drawn_features
from .errors import LimitError, RuleError
from .events import Stop
from .features import Bools, Floats, Ints
from .nodes import STOP_CODES, NodeArrays
from .routing import Questioner
from .rules import Rule, Split
from .runs import Runs, stable_order
from .search import Batch, Problem, Searches, score_rule, split_by
from .tree import Tree

# The user's own choices, by path from the root: "" is the root, "yn" its yes child's no child.
# A rule forces that split, and None forces a leaf.
Forced = Mapping[str, Rule | None]

GROUP_ROWS = 1 << 17  # trees grow together until they have this many rows between them


class NodeStates(Arrays, frozen=True):
    """This is what a node needs only while its tree grows."""

    tree: Ints
    start: Ints  # where its rows start in the builder's `order`
    decrease: Floats  # of the split that it has chosen
    seed: Seeds  # of its draw of features
    is_searched: Bools
    opened: Ints  # these two are its `Turns`, from 1
    closed: Ints


class Builder:
    """A builder grows one tree on all the rows, or one on each of `samples`. `draws` makes those a forest.

    A node is known by its position in `nodes`. Its rows are one slice of `order`, and its split rearranges
    that slice to put the yes side first.
    """

    def __init__(
        self,
        problem: Problem,
        forced: Forced | None = None,
        samples: Sequence[Ints] = (),
        draws: Sequence[Draws] = (),
    ) -> None:
        if not all(isinstance(rule, Rule | None) for rule in (forced or {}).values()):
            raise RuleError("A forced split must be a Threshold, a Subset or a Blank, or None for a leaf.")
        self.problem, self.forced, self.draws = problem, dict(forced or {}), draws
        self.best_first = problem.settings.max_leaf_nodes is not None
        self.most_leaves = problem.settings.max_leaf_nodes or limits.MAX_ROWS + 1
        self.can_refuse = bool(forced)  # a split may raise an error, so none may be tried before its turn
        self.is_ahead = False  # splits are made before their turn, and `Turns` counts the leaves
        self._at_lower_values = replace(problem.settings, thresholds="observed")  # its own rows divide alike
        roots = Batch.of_rows(problem, samples or [np.arange(len(problem.data))])
        self.order, self.roots, self.size = roots.order, np.arange(len(roots)), len(roots)
        self.nodes = NodeArrays.without_splits(self.roots, 0 * self.roots, roots.summaries)
        seeds = (
            np.concatenate([each.root_seed for each in draws]) if draws else np.zeros(self.size, np.uint64)
        )
        unset = (np.zeros(self.size, kind) for kind in (bool, np.int32, np.int32))
        self.states = NodeStates(self.roots, roots.starts, np.zeros(self.size), seeds, *unset)
        self.leaves = np.ones(self.size, dtype=np.int64)  # of each tree
        self._on_the_way = {path[:length] for path in self.forced for length in range(len(path) + 1)}
        self._paths: dict[int, str] = {}  # only of the nodes that are forced, or that are above one
        for root in self.roots.tolist() if self.forced else ():
            self.note_path(root, "")

    def sizes(self, nodes: Ints) -> Ints:
        return self.nodes.summaries.rows[nodes]

    def rows(self, node: int) -> Ints:
        """Return the rows of a node that has not been split."""
        start = self.states.start.item(node)
        return self.order[start : start + self.nodes.summaries.rows.item(node)]

    def note_path(self, node: int, path: str) -> None:
        """Note a new node's path from the root, if that matters to the user's choices."""
        if path in self._on_the_way:
            self._paths[node], self.nodes.forced[node] = path, path in self.forced

    def _forced_among(self, nodes: Ints) -> Iterator[tuple[int, Rule | None]]:
        for at in self.nodes.forced[nodes].nonzero()[0].tolist() if self.forced else ():
            yield at, self.forced[self._paths[nodes.item(at)]]

    def stops_before_search(self, nodes: Ints) -> Ints:
        summaries, depths = self.nodes.summaries[nodes], self.nodes.depth[nodes]
        stops = stop_rules.before_search(self.problem, summaries, depths, self._is_full(nodes))
        for at, rule in self._forced_among(nodes):
            stops[at] = STOP_CODES[None if rule else Stop.FORCED]
        return stops

    def stops_after_search(self, choices: NodesSearched) -> Ints:
        stops = stop_rules.after_search(self.problem, choices)
        stops[list(choices.forced)] = 0
        return stops

    def stops_before_split(self, nodes: Ints) -> Ints:
        """In best-first growth, the tree may have become full while a node waited."""
        return stop_rules.first_that_holds(
            {Stop.MAX_LEAF_NODES: self._is_full(nodes) & ~self.nodes.forced[nodes]}
        )

    def _is_full(self, nodes: Ints) -> Bools:
        return self.leaves[self.states.tree[nodes]] >= self.most_leaves

    def make_leaves(self, nodes: Ints, stops: Ints) -> tuple[Ints, Ints]:
        """Return the nodes that have a stop, and the others."""
        self.nodes.stop[nodes] = stops
        return nodes.compress(stops), nodes.compress(stops == 0)

    def batch(self, nodes: Ints) -> Batch:
        drawn = None
        if self.draws and self.draws[0].features < (features := len(self.problem.data.features)):
            drawn = drawn_features(self.states.seed[nodes], self.draws[0].features, features)
        return Batch(self.problem, self.order, self.states.start[nodes], self.nodes.summaries[nodes], drawn)

    def choose(self, nodes: Ints, searches: Searches) -> NodesSearched:
        """Give each node its lowest candidate, unless another is forced."""
        choices = take_lowest(nodes, searches, self.nodes.summaries.weight[self.states.tree[nodes]])
        if len(found := choices.is_found.nonzero()[0]):
            self.nodes.rules[nodes[found]] = searches.rules(found, choices.columns[found])
        self.force(choices)
        for at, candidate in choices.forced.items():
            self.nodes.rules.give(nodes.item(at), Split(candidate.rule), self.problem.data.features)
        self.states.decrease[nodes], self.states.is_searched[nodes] = choices.decreases, True
        return choices

    def force(self, choices: NodesSearched) -> None:
        for at, rule in self._forced_among(choices.nodes):
            assert rule is not None
            rows, summary = self.rows(choices.nodes.item(at)), choices.searches.batch.summaries.summary(at)
            choices.force(at, score_rule(self.problem, rule, rows, summary), decrease=np.inf)

    def split(self, nodes: Ints) -> Ints:
        """Divide each node's rows by its rule. Return the yes children, and then the no children."""
        problem, data, rules = self.problem, self.problem.data, self.nodes.rules
        for node in () if problem.learns_blanks else nodes.tolist():
            rule = rules.split(node, data.features, problem.settings).rule
            rules.give(node, split_by(problem, rule, self.rows(node)), data.features)
        runs, starts, rules = Runs(self.sizes(nodes)), self.states.start[nodes], rules[nodes]
        rows = self.order.take(runs.counting_from(starts))
        values = problem.matrix.values.take(runs.spread(rules.column * len(data)) + rows)
        questioner = Questioner(rules, data.features, self._at_lower_values)
        no = questioner.says_no(runs.run_of_cell, values, rows, data.columns)
        yes_sizes = runs.sizes - runs.counts(no)
        sides = Runs(np.concatenate([yes_sizes, runs.sizes - yes_sizes]))
        rows, starts = (
            np.concatenate([rows.compress(~no), rows.compress(no)]),
            np.concatenate([starts, starts + yes_sizes]),
        )
        self.order[sides.counting_from(starts)] = rows
        return self._add_children(nodes, starts, problem.summarise_each(rows, sides))

    def _add_children(self, parents: Ints, starts: Ints, summaries: SummaryArrays) -> Ints:
        if not self.is_ahead:
            self.leaves += np.bincount(self.states.tree[parents], minlength=len(self.leaves))
            self.check_size()
        if (needed := self.size + 2 * len(parents)) > len(self.nodes):
            room = min(3 * needed + 100, 2 * len(self.order))
            self.nodes, self.states = self.nodes.with_room(room), self.states.with_room(room)
        nodes, states, both = self.nodes, self.states, np.concatenate([parents, parents])
        new, children = slice(self.size, self.size + len(both)), np.arange(self.size, self.size + len(both))
        self.size = new.stop
        nodes.children[parents] = children.reshape(2, -1).T
        nodes.parent[new], nodes.depth[new], nodes.summaries[new] = both, nodes.depth[both] + 1, summaries
        states.tree[new], states.start[new] = states.tree[both], starts
        if self.draws:
            states.seed[new] = child_seeds(states.seed[parents]).T.ravel()
        for parent in self._paths.keys() & parents.tolist() if self._paths else ():
            for child, answer in zip(nodes.children[parent].tolist(), "yn", strict=True):
                self.note_path(child, self._paths[parent] + answer)
        return children

    def check_size(self) -> None:
        if 2 * self.leaves.max() - 1 > limits.MAX_NODES:
            raise LimitError(
                f"The tree has passed the limit of {limits.MAX_NODES:,} nodes. "
                "Set max_depth or max_leaf_nodes, or raise min_samples_leaf."
            )

    def turns(self) -> tuple[Ints, Ints]:
        """Return when `steps` opens each node, and when it closes it. Of equals, the parent comes first."""
        states = self.states[: self.size]
        return (states.opened, states.closed) if self.best_first else (states.start, states.start)

    def numbering(self) -> Ints:
        """Return the nodes, tree by tree, in the order in which `steps` makes them."""
        made = self.turns()[1].take(self.nodes.parent[: self.size])  # each split adds its two children
        if not self.best_first:
            return stable_order(made)
        nodes = self.states.opened.nonzero()[0]
        return nodes[np.lexsort((made[nodes], self.states.tree[nodes]))]

    def trees(self) -> list[Tree]:
        runs, data = Runs(2 * self.leaves - 1), self.problem.data
        nodes = self.nodes.renumbered(self.numbering(), runs.counting_from(0 * self.roots))
        features = tuple(replace(feature, values=np.empty(0)) for feature in data.features)
        about = features, data.target, data.task, data.classes, self.problem.settings
        return [Tree(nodes[start:end], *about) for start, end in zip(runs.starts, runs.ends, strict=True)]


def in_groups(problem: Problem, samples: Iterable[Ints]) -> Iterator[tuple[Problem, list[Ints]]]:
    """Yield the samples in turn, in groups whose trees can share a builder, each with its problem."""
    group: list[Ints] = []
    shared = problem
    for rows in samples:
        its_own = problem.for_sample(rows)
        if group and (its_own.terms != shared.terms or (len(group) + 1) * len(rows) > GROUP_ROWS):
            yield shared, group
            group = []
        shared = its_own
        group.append(rows)
    if group:
        yield shared, group
