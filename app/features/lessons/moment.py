"""One step of a real player, to which a lesson's words are tied."""

from dataclasses import dataclass

from cartcore.tree import Tree

from ...player.story import Story
from ...session.growth import Growth
from ...session.view import View
from ...session.workspace import OwnTable


@dataclass(frozen=True)
class Moment:
    view: View
    growth: Growth
    story: Story
    step: int
    tree: Tree  # as finished or, in pruning, as it stands
    node: int = 0
    asked: str = ""  # a candidate as the lesson words it, which may differ from CART's threshold

    @property
    def address(self) -> str:
        """Return the address of this very step on its own page. No link can name a file's own table."""
        return "" if isinstance(self.view.choices.source, OwnTable) else self.view.address(self.step)
