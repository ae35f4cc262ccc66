"""Seeded tables to time. Real ones are used where a folder of them is given."""

from pathlib import Path

import numpy as np
import pandas as pd


def numeric(rows: int, features: int = 20, classes: int = 0) -> pd.DataFrame:
    """Values that float32 holds exactly, so that scikit-learn sees the same table. The target is "y"."""
    random = np.random.default_rng(0)
    x = random.standard_normal((features, rows), dtype=np.float32).astype(np.float64)
    y = x[0] + x[1] * x[-1] + np.sin(3 * x[features // 2]) + random.standard_normal(rows)
    target = np.digitize(y, np.quantile(y, np.arange(1, classes) / classes)) if classes else y
    return pd.DataFrame({f"x{at}": column for at, column in enumerate(x)} | {"y": target})


def mixed(rows: int) -> pd.DataFrame:
    """Rounded numbers, words and dates, as in a table of sales."""
    random = np.random.default_rng(0)
    frame = numeric(rows, 6).round(2)
    for name, levels in (("region", 5), ("product", 40), ("shop", 8)):
        frame.insert(0, name, pd.Series(random.integers(levels, size=rows)).map(f"{name} {{}}".format))
    frame.insert(0, "day", np.datetime64("2020-01-01") + random.integers(1500, size=rows))
    return frame


def awkward() -> dict[str, tuple[pd.DataFrame, int | None]]:
    """Shapes that nothing was tuned for, each with a depth limit."""
    random = np.random.default_rng(1)
    blanks = numeric(50_000, classes=2)
    blanks.iloc[:, :-1] = blanks.iloc[:, :-1].mask(random.random((50_000, 20)) < 0.4)
    levels = numeric(50_000, 3).assign(town=pd.Series(random.integers(1000, size=50_000)).map("t{}".format))
    levels["y"] += levels.pop("x1").groupby(levels["town"]).transform("first")
    many_classes = numeric(50_000, classes=50)
    many_classes["y"] = many_classes["y"].map("c{}".format)
    return {
        "50,000 × 20, 40% blank": (blanks, 6),
        "50,000 rows, 1,000 levels": (levels[["x0", "x2", "town", "y"]], 6),
        "5,000 × 500": (numeric(5000, 500, 2), 6),
        "50,000 × 20, 50 classes": (many_classes, 6),
        "chain, 2,000 deep": (pd.DataFrame({"x": np.arange(2001) / 2, "y": np.arange(2001) % 2}), None),
    }


def real(folder: Path | None, name: str, target: str, rows: int) -> tuple[str, pd.DataFrame]:
    """The named file with its target renamed "y" or, without the file, a generated table as long."""
    if folder and (folder / name).exists():
        frame = pd.read_csv(folder / name)
        return name, frame.drop(columns=target).assign(y=frame[target])
    return f"generated, {rows:,} rows", mixed(rows).drop(columns="day")
