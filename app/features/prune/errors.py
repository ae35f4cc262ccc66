"""How wrong each tree of a pruning path is, in words and in tables."""

import numpy as np
import pandas as pd

from cartcore.prune import PruningPath
from cartcore.validate import Validation, loss_name

from ...display.words.vocabulary import compact_text


class Errors:
    """Without a `validation`, only the training errors are known."""

    def __init__(self, path: PruningPath, validation: Validation | None) -> None:
        self.path, self.validation = path, validation
        self.name, self.training = loss_name(path.tree), path.risks_by("errors")
        self.verdicts: dict[int, str] = {}  # by position, the minimum first
        if validation:
            minimum, one_se = validation.minimum.position, validation.one_se.position
            both = {minimum: "minimum, 1-SE"}
            self.verdicts = both if minimum == one_se else {minimum: "minimum", one_se: "1-SE"}

    def text(self, error: float) -> str:
        if self.path.tree.classes:
            return f"{abs(error):.1%}"
        return compact_text(0 if error < 1e-12 * self.training[-1] else error)

    def trained(self, position: int) -> str:
        return self.text(self.training[position])

    def validated(self, position: int) -> str:
        assert self.validation is not None
        error, spread = self.validation.errors[position], self.validation.standard_errors[position]
        return f"{self.text(error)} ± {self.text(spread)}"

    def table(self) -> pd.DataFrame:
        path = self.path
        columns = {"Leaves": path.leaves, "alpha": path.alphas, "cp": path.cps}
        columns |= {"Risk": np.maximum(path.risks, 0), "Training error": np.maximum(self.training, 0)}
        if self.validation:
            columns["Cross-validated error"] = self.validation.errors
            columns["Standard error"] = self.validation.standard_errors
            columns["Note"] = np.array([self.verdicts.get(position, "") for position in range(len(path))])
        return pd.DataFrame(columns)
