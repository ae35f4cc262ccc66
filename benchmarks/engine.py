"""The library beside scikit-learn and pandas."""

import io
import tempfile
import tracemalloc
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
from sklearn.model_selection import GridSearchCV, KFold
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import cartcore as cc
from cartcore.stability import resampled_wins

from . import tables
from .timing import Result, Work, at_most, faster, in_turn, seconds, shown

ALPHAS_SEARCHED = 20
FITS = (
    ("100,000 × 20, depth 8, two classes", 100_000, 2, "gini", 8, 5),
    ("100,000 × 20, depth 8, RSS", 100_000, 0, "squared_error", 8, 5),
    ("100,000 × 20, depth 8, 10 classes", 100_000, 10, "gini", 8, 2),
    ("100,000 × 20, depth 8, entropy", 100_000, 2, "entropy", 8, None),
    ("100,000 × 20, depth 8, absolute deviation", 100_000, 0, "absolute_error", 8, 1),
    ("10,000 × 20, depth 8, 3 classes", 10_000, 3, "gini", 8, 2),
    ("10,000 × 20, depth 8, RSS", 10_000, 0, "squared_error", 8, 2),
)


def fit_frame(frame: pd.DataFrame, settings: cc.Settings) -> cc.Tree:
    """From the frame, as scikit-learn is timed: checking and converting the data count too."""
    return cc.fit(cc.Dataset.from_frame(frame, "y"), settings)


def fits(large: Path | None) -> Iterator[Result]:
    for name, rows, classes, criterion, depth, goal in FITS:
        frame = tables.numeric(rows, classes=classes)
        model = (DecisionTreeClassifier if classes else DecisionTreeRegressor)(
            criterion=criterion, max_depth=depth
        )
        ours = partial(fit_frame, frame, cc.Settings(criterion, depth))
        yield faster(
            f"Fit {name}", *in_turn(ours, partial(model.fit, frame.drop(columns="y"), frame["y"])), goal
        )
    yield from _fully_grown(large)


def _fully_grown(large: Path | None) -> Iterator[Result]:
    """On real tables. scikit-learn is given a column for each level of a category."""
    example, california = cc.load_example("heart"), _california(large)
    heart = "heart", example.frame.rename(columns={example.target: "y"})
    for name, frame, goal, first_predict_goal in (
        (*california, 1, 1),
        (*tables.real(large, "diamonds.csv", "price", 53_940), 0.5, None),
        (*heart, None, None),
    ):
        yield from _one_tree(name, frame, goal, first_predict_goal)
    yield _forest(*heart, RandomForestClassifier(100), 2)
    yield _forest(*california, RandomForestRegressor(20, max_features=1 / 3), 0.7)
    frame, leaves = california[1], 500
    peer = partial(DecisionTreeRegressor(max_leaf_nodes=leaves).fit, _coded(frame), frame["y"])
    ours = partial(fit_frame, frame, cc.Settings(max_leaf_nodes=leaves))
    yield faster(f"Fit {california[0]}, best-first to {leaves} leaves", *in_turn(ours, peer))


def _one_tree(
    name: str, frame: pd.DataFrame, goal: float | None, predict_goal: float | None
) -> Iterator[Result]:
    x, y = _coded(frame), frame["y"]
    kind = DecisionTreeClassifier if cc.Dataset.from_frame(frame, "y").classes else DecisionTreeRegressor
    trees, models = list[cc.Tree](), list[DecisionTreeClassifier | DecisionTreeRegressor]()
    fitting = lambda: trees.append(fit_frame(frame, cc.Settings())), lambda: models.append(kind().fit(x, y))
    yield faster(f"Fit {name}, fully grown", *in_turn(*fitting, rounds=5), goal)
    tree, model = trees[0], models[0]
    first = lambda: trees.pop().predict(frame), lambda: models.pop().predict(x)
    yield faster("The first `predict` of its rows", *in_turn(*first, rounds=5), predict_goal)
    yield faster("Each later `predict`", *in_turn(partial(tree.predict, frame), partial(model.predict, x)))


def _forest(
    name: str, frame: pd.DataFrame, peer: RandomForestClassifier | RandomForestRegressor, goal: float
) -> Result:
    """Each draws its usual share of its own columns at a node."""
    trees, theirs = peer.n_estimators, partial(peer.fit, _coded(frame), frame["y"])
    times = in_turn(lambda: cc.grow_forest(cc.Dataset.from_frame(frame, "y"), trees=trees), theirs)
    return faster(f"A forest of {trees} full trees, {name}", *times, goal)


def _california(large: Path | None) -> tuple[str, pd.DataFrame]:
    return tables.real(large, "california_housing.csv", "median_house_value", 20_640)


def _coded(frame: pd.DataFrame) -> pd.DataFrame:
    return pd.get_dummies(frame.drop(columns="y"))


def pruning(large: Path | None) -> Iterator[Result]:
    name, frame = _california(large)

    def search() -> None:
        x, y = _coded(frame), frame["y"]
        alphas = DecisionTreeRegressor().cost_complexity_pruning_path(x, y).ccp_alphas
        grid = {"ccp_alpha": np.geomspace(np.median(alphas), alphas[-1], ALPHAS_SEARCHED)}
        folds = KFold(10, shuffle=True, random_state=0)
        GridSearchCV(DecisionTreeRegressor(), grid, scoring="neg_mean_squared_error", cv=folds).fit(x, y)

    def as_the_command() -> cc.Tree:
        return cc.fit_and_validate(cc.Dataset.from_frame(frame, "y")).one_se.tree

    def as_the_page(stop_early: bool) -> cc.Tree:
        data = cc.Dataset.from_frame(frame, "y")
        path = cc.pruning_path(cc.Trace(data).tree)
        return cc.cross_validate(path, data, stop_early=stop_early).one_se.tree

    peer = seconds(search)
    work = f"{name} to its 1-SE tree, as `--prune` does (peer: {ALPHAS_SEARCHED} alphas × 10 folds)"
    yield faster(work, seconds(as_the_command), peer, 4)
    yield faster("The same after a full trace, as Prune does", seconds(partial(as_the_page, True)), peer, 4)
    yield faster("The same, trying every size", seconds(partial(as_the_page, False)), peer)


def _many_searches(name: str, data: cc.Dataset) -> Iterator[Result]:
    trace = cc.Trace(data)
    searched = trace.visits[0].searched
    assert searched is not None
    works = {
        f"Trace {name}, fully grown": partial(cc.Trace, data),
        "Validate every size in 10 folds": partial(cc.cross_validate, cc.pruning_path(trace.tree), data),
        "Search its root in 100 resamples": partial(resampled_wins, searched.search),
    }
    for work, ours in works.items():
        duration, peer = in_turn(ours, partial(cc.fit, data))
        yield Result(
            f"{work} (peer: our fit)", shown(duration), shown(peer), f"{duration / peer:.3g}× as much"
        )


def tracing(large: Path | None) -> Iterator[Result]:
    name, frame = _california(large)
    yield from _many_searches("heart", cc.load_example("heart"))
    yield from _many_searches(name, cc.Dataset.from_frame(frame, "y"))
    data, settings = cc.Dataset.from_frame(tables.numeric(100_000), "y"), cc.Settings(max_depth=8)
    building, fitting = in_turn(lambda: cc.Trace(data, settings), lambda: cc.fit(data, settings))
    yield at_most("Build a trace, 100,000 × 20 (peer: our fit)", building, fitting, 1.5)
    tracemalloc.start()
    trace = cc.Trace(data, settings)
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    steps = [*np.random.default_rng(0).integers(len(trace), size=200).tolist(), trace.visits[0].chosen]
    slowest = max(seconds(partial(trace.__getitem__, step)) for step in steps)
    yield at_most(
        f"Slowest of {len(steps)} jumps among {len(trace):,} steps (peer: our fit)", slowest, fitting, 0.05
    )
    goal = "under 50 MB" if held < 50e6 else "under 50 MB: **missed**"
    yield Result("Memory that this trace holds", megabytes(held), goal=goal)


def scaling(_: Path | None) -> Iterator[Result]:
    small, large = (
        partial(fit_frame, tables.numeric(rows), cc.Settings(max_depth=8)) for rows in (100_000, 1_000_000)
    )
    yield at_most("Fit 1,000,000 × 20 (peer: our 100,000 × 20)", *in_turn(large, small), 14)
    table = int(large.args[0].memory_usage().sum())
    tracemalloc.start()
    large()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    yield at_most("Its peak memory, with the table (peer: the table)", peak + table, table, 6, megabytes)
    data = cc.Dataset.from_frame(tables.numeric(20_000, 8), "y")
    few, many = (_working_memory(partial(cc.grow_forest, data, trees=trees)) for trees in (12, 60))
    yield at_most("Working memory of 60 trees on 20,000 rows (peer: 12 trees)", many, few, 1.2, megabytes)


def _working_memory(work: Work) -> int:
    """Return the peak, less what the result holds."""
    tracemalloc.start()
    _result = work()
    held, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak - held


def reading(_: Path | None) -> Iterator[Result]:
    files = {"numbers": tables.numeric(320_000).round(4), "words, dates and numbers": tables.mixed(680_000)}
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table.csv")
        for name, frame in files.items():
            frame.to_csv(path, index=False)
            # Given a path, pandas reads on every core; given bytes, as in an upload, on one.
            peers = lambda: pd.read_csv(io.BytesIO(path.read_bytes())), lambda: pd.read_csv(path)
            ours, *theirs = in_turn(lambda: cc.read_table(path), *peers, rounds=5)
            for how, peer in zip(("bytes", "a path"), theirs, strict=True):
                size = megabytes(path.stat().st_size)
                yield at_most(f"Read {size} of {name} (peer: `read_csv` on {how})", ours, peer, 3)


def awkward(_: Path | None) -> Iterator[Result]:
    for name, (frame, depth) in tables.awkward().items():
        ours, x = partial(fit_frame, frame, cc.Settings(max_depth=depth)), frame.drop(columns="y")
        if len(x.select_dtypes("number").columns) < len(x.columns):
            yield Result(f"Fit {name}", shown(in_turn(ours)[0]), "has no categories")
        else:
            peer = partial(DecisionTreeClassifier(max_depth=depth).fit, x, frame["y"])
            yield faster(f"Fit {name}", *in_turn(ours, peer))


def megabytes(size: float) -> str:
    return f"{size / 1e6:.0f} MB"
