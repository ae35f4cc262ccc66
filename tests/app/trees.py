"""Tables whose trees are hard to draw."""

import numpy as np
import pandas as pd


def many_classes():
    random = np.random.default_rng(0)
    frame = pd.DataFrame({name: random.integers(0, 120, 480) for name in ("width", "height", "depth")})
    kinds = frame["width"] // 30 * 3 + frame["height"] // 40
    return frame.assign(kind=[f"variety {kind + 1}" for kind in kinds])


def _noisy(names, classes, rows=400):
    random = np.random.default_rng(1)
    frame = pd.DataFrame({name: random.integers(0, 1000, rows) / 4 for name in names})
    score = frame.to_numpy().sum(axis=1) + random.normal(0, 40, rows)
    return frame, np.where(score > np.median(score), *classes)


def long_names():
    """The names differ only in the middle."""
    topics = "teaching", "marking", "feedback"
    names = [
        f"How satisfied were you with the {topic} of this course during the last term" for topic in topics
    ]
    frame, classes = _noisy(names, ("would recommend it to a friend", "would not recommend it to a friend"))
    return frame.assign(verdict=classes)


def chinese_names():
    frame, classes = _noisy(["西瓜的含糖率百分比", "密度", "敲击声音的平均频率测量值"], ("好瓜", "坏瓜"))
    return frame.assign(是否好瓜=classes)


def chain(rows=20):
    """Each split peels off one row."""
    return pd.DataFrame({"x": np.arange(rows), "y": np.where(np.arange(rows) % 2, "odd", "even")})


def noise(rows=520):
    """Grown fully, its tree has over 300 nodes."""
    random = np.random.default_rng(2)
    frame = pd.DataFrame({name: random.integers(0, 500, rows) for name in ("age", "income", "visits")})
    return frame.assign(bought=random.choice(["yes", "no"], rows))


def many_levels():
    random = np.random.default_rng(3)
    methods = ["Bank transfer (automatic)", "Credit card (automatic)", "Electronic check", "Mailed check"]
    frame = pd.DataFrame(
        {
            "PaymentMethod": random.choice(methods, 900),
            "Contract": random.choice(["Month-to-month", "One year", "Two year"], 900),
            "PaperlessBilling": random.choice(["No", "Yes"], 900),
            "Town": random.choice([f"Town number {number}" for number in range(30)], 900),
        }
    )
    chance = 0.2 + 0.3 * (frame["Contract"] == "Month-to-month") + 0.3 * (frame["PaperlessBilling"] == "Yes")
    return frame.assign(Churn=np.where(random.random(900) < chance, "Yes", "No"))
