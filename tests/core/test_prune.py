"""Weakest-link pruning, against a dynamic program in exact fractions."""

from fractions import Fraction
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cartcore as cc

from .samples import CRITERIA, chain, dataset, noisy, rules_of, task_of


def exact_risks(tree, data, risk):
    risks = {}
    for node, rows in tree.flow(data.columns, len(data)):
        y = [Fraction(int(value)) for value in data.y[rows]]
        if tree.classes:
            counts = [y.count(value) for value in set(y)]
            gini = len(y) - Fraction(sum(count**2 for count in counts), len(y))
            cost = len(y) - max(counts) if risk == "errors" else gini
        elif tree.criterion == "squared_error":
            cost = sum((value - sum(y) / len(y)) ** 2 for value in y)
        else:
            cost = min(sum(abs(value - centre) for value in y) for centre in y)
        risks[node.id] = Fraction(cost) / len(data)
    return risks


def least_risk_by_size(tree, risks):
    tables = {}
    for node in reversed(tree.nodes):
        table = tables[node.id] = {1: risks[node.id]}
        if node.children:
            left, right = (tables[child].items() for child in node.children)
            for size, risk in [(a + b, x + y) for a, x in left for b, y in right]:
                table[size] = min(risk, table.get(size, risk))
    return tables[0]


def exact_path(table):
    """The lower convex hull of risk against size: (alpha, leaves, risk), from the full tree down."""
    size = max(table)
    path = [(0, size, table[size])]
    while size > 1:
        alpha, size = min(((table[s] - table[size]) / (size - s), s) for s in range(1, size))
        path.append((alpha, size, table[size]))
    return path


@settings(max_examples=150)
@given(
    st.lists(st.tuples(st.integers(0, 9), st.integers(0, 3), st.integers(0, 2)), min_size=4, max_size=30),
    st.sampled_from(["gini", "squared_error", "absolute_error"]),
    st.sampled_from(["impurity", "errors"]),
)
def test_the_path_is_the_exact_optimum(rows, criterion, risk):
    a, b, y = zip(*rows, (0, 0, 0), (1, 1, 1), strict=True)
    data = dataset(y, task_of(criterion), a=a, b=b)
    tree = cc.fit(data, cc.Settings(criterion=criterion, require_gain=False))
    risks = exact_risks(tree, data, risk)
    expected = exact_path(least_risk_by_size(tree, risks))
    path = cc.pruning_path(tree, risk)
    assert [item.leaves for item in path] == [leaves for _, leaves, _ in expected]
    for item, (alpha, leaves, least) in zip(path, expected, strict=True):
        assert (item.alpha, item.risk) == pytest.approx((alpha, least), abs=1e-12)
        assert item.cp * risks[0] == pytest.approx(alpha)
        assert sum(risks[node] for node in np.flatnonzero(item.is_leaf)) == least
        assert len(item.tree.leaves) == leaves


@pytest.mark.parametrize("criterion", CRITERIA)
def test_links_show_the_arithmetic_of_the_next_collapse(criterion):
    path = cc.pruning_path(cc.fit(noisy(criterion, 60), cc.Settings(criterion=criterion)))
    for item, following in pairwise(path):
        links = item.links
        assert len(links.nodes) == item.leaves - 1
        assert (links.nodes[0], links.leaves[0]) == (0, item.leaves)
        assert links.branch_risks[0] == pytest.approx(item.risk)
        assert links.costs == pytest.approx((links.leaf_risks - links.branch_risks) / (links.leaves - 1))
        assert links.costs.min() == pytest.approx(following.alpha)
        assert links.costs[links.weakest] == pytest.approx(following.alpha)
        assert sorted(links.nodes[links.weakest]) == following.collapsed.tolist()
        assert (links.leaves[links.weakest] - 1).sum() == item.leaves - following.leaves
    assert len(path[-1].links.nodes) == len(path[0].collapsed) == 0


def test_a_pruned_tree_has_dense_ids_and_predicts_as_its_nodes_did():
    data = noisy("squared_error", blanks=0.1, levels=4)
    full = cc.fit(data, cc.Settings(max_leaf_nodes=40))
    item = cc.pruning_path(full)[-8]
    old_ids, tree = np.flatnonzero(item.alive), item.tree
    assert [node.id for node in tree.nodes] == list(range(2 * item.leaves - 1))
    for node, old in zip(tree.nodes, old_ids, strict=True):
        assert tree.path_code(node.id) == full.path_code(old)
        assert (node.stop == cc.Stop.PRUNED) == (item.is_leaf[old] and bool(full.nodes[old].children))
    assert np.square(tree.predict(data.frame) - data.y).mean() == pytest.approx(item.risk)


def test_tied_links_go_together():
    path = cc.pruning_path(cc.fit(dataset([0.1, 0.2, 10.1, 10.2], "regression", x=range(4))))
    assert [item.leaves for item in path] == [4, 2, 1]
    assert path[1].collapsed.tolist() == [1, 2]


def test_a_split_that_corrects_no_error_goes_at_alpha_zero():
    tree = cc.fit(dataset([0, 0, 0, 1, 0, 0], x=range(6)), cc.Settings(max_depth=1))
    assert [(item.alpha, item.leaves) for item in cc.pruning_path(tree, "errors")] == [(0, 2), (0, 1)]
    assert rules_of(cc.prune(tree, 0, "errors")) == []
    assert rules_of(cc.prune(tree, 0)) == ["x ≤ 2.5"]


def test_prune_takes_the_smaller_tree_at_an_items_own_alpha():
    tree = cc.fit(noisy("gini", 60))
    for larger, item in pairwise(cc.pruning_path(tree)):
        assert len(cc.prune(tree, item.alpha).leaves) == item.leaves
        assert len(cc.prune(tree, item.alpha * 0.999999).leaves) == larger.leaves
    assert len(cc.prune(tree, np.inf).nodes) == 1


def test_an_outlier_does_not_blur_the_small_links():
    tree = cc.fit(dataset([0, 1, 10, 12, 1e15], "regression", x=range(5)))
    assert [item.alpha for item in cc.pruning_path(tree)[:3]] == pytest.approx([0, 0.1, 0.4])


def test_a_single_leaf_and_a_deep_chain():
    (only,) = cc.pruning_path(cc.fit(dataset([3, 3], "regression", x=[1, 2])))
    assert (only.alpha, only.cp, only.leaves, only.risk) == (0, 0, 1, 0)
    path = cc.pruning_path(cc.fit(chain(2000)))
    assert (path[0].tree.depth, path[0].links.leaves[0], path[-1].leaves) == (2000, 2001, 1)


@pytest.mark.parametrize(
    ("alpha", "risk"), [(-1, "errors"), (np.nan, "errors"), ("1", "errors"), (0, "gini")]
)
def test_bad_arguments_are_refused(alpha, risk):
    with pytest.raises(cc.SettingsError):
        cc.prune(cc.fit(chain(3)), alpha, risk)
