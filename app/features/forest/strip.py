"""The latest trees in a row, each of which leads to its step."""

from collections.abc import Callable

from ...cache import Cache
from ...display.markup import Child, Part, el
from ...display.panel import Panel, Room
from ...display.words.vocabulary import compact_text
from ...player.screen import STACKED_BELOW
from .scene import THUMBNAIL, Scene
from .tables import TableScene

GAP, SIGN_WIDTH, PADDING = 8, 50, 22  # in pixels
THUMBNAILS_KEPT = 200


class Strip:
    def __init__(self, scene: Scene, step_of: Callable[[int], int]) -> None:
        self.scene, self.step_of, self._thumbnails = scene, step_of, Cache(THUMBNAILS_KEPT)

    def panel(self, trees: int) -> Panel:
        boosting = self.scene.boosting

        def draw(room: Room) -> Panel:
            width = room.width - PADDING - (THUMBNAIL + 30 if boosting else 0)
            count = max(int(width // (THUMBNAIL + GAP + (SIGN_WIDTH if boosting else 0))), 1)
            shown, items = range(max(trees - count, 0) + 1, trees + 1), list[Child]()
            if boosting:
                items = [self._start(), el("span.sign", "+ …\u00a0" if shown.start > 1 else "")]
            for tree in shown:
                items += [el("span.sign", f"+ {boosting.model.rate:g} ×")] if boosting else []
                items.append(self._tree(tree, tree == trees))
            title = "The model is a sum" if boosting else "The trees so far"
            if trees and isinstance(self.scene, TableScene) and room.width >= STACKED_BELOW:
                title += ", with each tree's first question"
            return {"title": title, "body": el("div.members", *items)}

        invitation = el("span.invitation", el("span", "Click one to go to it"))
        return {"aside": invitation if trees > 1 else "", "draw": draw}

    def _start(self) -> Child:
        assert self.scene.boosting is not None
        name = "log-odds" if self.scene.data.classes else "the mean"
        value = el("div.start", el("span", name), el("b", compact_text(self.scene.boosting.model.start)))
        return el("div", value, el("span", "start"), data_go="0")

    def _tree(self, tree: int, is_current: bool) -> Child:
        picture = self._thumbnails.get(tree, lambda: Part(self.scene.thumbnail(tree)))
        tag = "div.current" if is_current else "div"
        return el(tag, picture, el("span", f"{tree:,}"), data_go=self.step_of(tree))
