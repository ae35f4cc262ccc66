"""One step of a real player, to which a lesson's words are tied."""

from dataclasses import dataclass
from urllib.parse import urlencode

from cartcore.tree import Tree

from ...player.story import Story
from ...session import links
from ...session.growth import Growth
from ...session.workspace import OwnTable

HOME = "Grow"


@dataclass(frozen=True)
class Moment:
    growth: Growth
    story: Story
    step: int
    tree: Tree  # as finished or, in pruning, as it stands
    node: int = 0
    asked: str = ""  # a candidate as the lesson words it, which may differ from CART's threshold
    page: str = HOME
    options: tuple[tuple[str, str], ...] = ()

    @property
    def address(self) -> str:
        """Of this very step on its own page, from any other page. No link can name a file's own table."""
        if isinstance(self.growth.choices.source, OwnTable):
            return ""
        query = [*links.to_query(self.growth.choices), *self.options, ("step", str(self.step + 1))]
        return f"./{'' if self.page == HOME else self.page.lower()}?{urlencode(query)}"
