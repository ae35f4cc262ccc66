"""A split in the user's own wording, whose yes side may be the engine's no side."""

from dataclasses import dataclass

from ..rules import Rule, Threshold


@dataclass(frozen=True, slots=True)
class WordedRule:
    rule: Rule
    flipped: bool = False  # the user's yes is the rule's no, as in "x > 2"
    bound: str = ""  # the 7 of "x < 7" or "x ≥ 7", which the rule can only put as "x ≤ 6.5"

    def text(self, yes: bool = True) -> str:
        left = yes != self.flipped
        if not (self.bound and isinstance(self.rule, Threshold)):
            return self.rule.text(left)
        parts = self.rule.parts(left)._replace(operator="<" if left else "≥", value=self.bound)
        return f"{parts.feature} {parts.condition}"

    def __str__(self) -> str:
        return self.text()
