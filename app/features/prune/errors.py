"""How wrong each tree of a pruning path is, in words and in tables."""

import numpy as np
import pandas as pd

from cartcore.features import Floats
from cartcore.folds import is_brier
from cartcore.prune import PruningPath
from cartcore.text import percent_text
from cartcore.validate import Validation, loss_name, training_errors

from ...display.words.vocabulary import compact_text


class Errors:
    """Without a `validation`, only the training errors are known. `held_out` has an error for each tree."""

    def __init__(
        self, path: PruningPath, validation: Validation | None, held_out: Floats | None, loss: str
    ) -> None:
        self.path, self.validation, self.held_out = path, validation, held_out
        self.name, self.training = loss_name(path.tree, loss), training_errors(path, loss)
        self.is_share = bool(path.tree.classes) and not is_brier(path.tree, loss)
        self.verdicts: dict[int, str] = {}  # by position, the minimum first
        if validation and validation.is_settled:
            minimum, one_se = validation.minimum.position, validation.one_se.position
            both = {minimum: "minimum, 1-SE"}
            self.verdicts = both if minimum == one_se else {minimum: "minimum", one_se: "1-SE"}

    def is_validated(self, position: int) -> bool:
        return self.validation is not None and position >= self.validation.first

    def text(self, error: float) -> str:
        if self.is_share:
            return percent_text(abs(error), 1)
        return compact_text(0 if error < 1e-12 * self.training[-1] else error)

    def trained(self, position: int) -> str:
        return self.text(self.training[position])

    def validated(self, position: int) -> str:
        if self.validation is None or position < self.validation.first:
            return "not tried"
        error, spread = self.validation.errors[position], self.validation.standard_errors[position]
        return f"{self.text(error)} ± {self.text(spread)}"

    def table(self) -> pd.DataFrame:
        path = self.path
        columns = {"Leaves": path.leaves, "alpha": path.alphas, "cp": path.cps}
        columns |= {"Risk": np.maximum(path.risks, 0), "Training error": np.maximum(self.training, 0)}
        if self.held_out is not None:
            columns["Held-out error"] = self.held_out
        if self.validation:
            columns["Cross-validated error"] = self.validation.errors
            columns["Standard error"] = self.validation.standard_errors
            columns["Note"] = np.array([self.verdicts.get(position, "") for position in range(len(path))])
        return pd.DataFrame(columns)
