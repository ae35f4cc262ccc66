"""A tree, or the part of it that exists at some step, drawn to fit whatever room it is given."""

import re
from collections.abc import Callable, Container, Iterable
from dataclasses import replace
from functools import cached_property

import numpy as np

from cartcore.features import Bools, Ints
from cartcore.groups import rarest_class
from cartcore.tree import Node, Tree

from ....cache import Cache
from ...markup import Child, Part, el
from ...panel import Panel, Room
from ...words.vocabulary import Words, stop_label
from ..base import mark
from ..drawing import Drawing
from .colours import Colours, Legend
from .crowded import LEAST_BAND, crowded_layout, upright_layout
from .hover import hover_points
from .labels import Labeller, TreeFormat
from .layout import DOWNWARDS, FORMATS, Layout, Needs, as_boxes, best_fit
from .looks import Entries, Entry, NodeLook, Trial
from .motion import Motion, flights_of
from .piles import MOST_ROWS, DotPiles, Targets, room_wanted
from .scene import TreeScene

BOXES, RATES, ZOOM = "boxes", "rates", "zoom"  # options that the viewer can switch on
MOST_SPLITS_DRAWN = 200  # the largest; a smaller branch is drawn as one ribbon
MOST_NODES_KEPT_IN_PLACE = 64
MAGNIFICATIONS, LEAST_LEVEL = (1.45, 1.2), 95
LEAST_HEIGHT_KEPT_IN_PLACE = 350  # a lower panel cannot spare the room that is not yet grown into
UNCRAMPED = TreeFormat(True, 12, 190)
ROOMS_KEPT = 6
SCROLLBAR = 12
MOST_LEAVES_ON_A_PHONE, MOST_NODES_UNSCROLLED, ENLARGED_WIDTH = 16, 5, 880

LookOf = Callable[[Node], NodeLook]


class TreePicture:
    """This draws one tree. Leaves in `roomy` keep space for two children. With `targets`, rows can be dots.

    A `steady` tree keeps its finished layout at every stage, even a sideways one, so that it never turns.
    An `upright` one that has no room for all its labels keeps only the first, and still grows downwards.
    An `itemised` one lists each leaf's classes, for a file in which nobody can point at it.
    With `rate_of`, the position of a class, the leaves show its rate in place of their predictions.
    """

    def __init__(
        self,
        tree: Tree,
        roomy: Container[int] = (),
        targets: Targets | None = None,
        steady: bool = False,
        itemised: bool = False,
        rate_of: int | None = None,
        upright: bool = False,
    ) -> None:
        self.upright = upright
        self.tree, self.roomy, self.targets, self.steady = tree, roomy, targets, steady
        self.words, self.colours = Words(tree), Colours(tree, rate_of)
        self.labeller, self._final_layouts = Labeller(self.words, itemised, rate_of), Cache(ROOMS_KEPT)
        self._crowded = Cache(4 * ROOMS_KEPT)
        self.offers_rates = len(tree.classes) == 2 and rate_of is None

    @cached_property
    def legend(self) -> Legend:
        """Make the legend only when it is wanted, since a page may first change the colours' scale."""
        return Legend(self.colours, self.words)

    @cached_property
    def with_rates(self) -> "TreePicture":
        """Return the picture that the viewer gets by switching rates on."""
        picture = TreePicture(
            self.tree, self.roomy, self.targets, self.steady, rate_of=rarest_class(self.tree)
        )
        picture.offers_rates = True
        return picture

    def finished_look(self, node: Node) -> NodeLook:
        tag = "✎" if node.forced else ""
        if node.split:
            return NodeLook(node.split.rule, tag=tag, hint="Your choice" if node.forced else "")
        return NodeLook(is_leaf=True, tag=tag, hint=f"A leaf: {stop_label(node.stop)}" if node.stop else "")

    def stage(
        self,
        look: LookOf | None = None,
        focus: int = 0,
        *,
        shown: Bools | None = None,
        trying: bool = False,
        dots: bool = False,
    ) -> "Stage":
        """Return the tree with its `shown` nodes, or all.

        `focus` keeps its path's labels, and may be `trying`.
        """
        return Stage(self, look or self.finished_look, focus, shown, trying, dots)

    @cached_property
    def by_size(self) -> Ints:
        """Return the nodes that are split, largest first. So a parent comes before its children."""
        splits = np.flatnonzero(self.tree.arrays.is_split)
        return splits[np.argsort(-self.tree.arrays.summaries.rows[splits], kind="stable")]

    def entries(self, opened: Iterable[int], look: LookOf) -> Entries:
        """Return the entries of the root, and of the children of each node in `opened`."""
        nodes = self.tree.nodes
        entries = {0: Entry(0, None, 0, nodes[0].summary, look(nodes[0]))}
        for parent in sorted(opened):
            entries[parent].children = nodes[parent].children
            for child in (nodes[each] for each in nodes[parent].children):
                entries[child.id] = Entry(child.id, parent, child.depth, child.summary, look(child))
        return entries

    def add_would_be(self, entries: Entries, parent: int) -> None:
        entry = entries[parent]
        entry.children = self.tree.nodes[parent].children or (-2 * parent - 1, -2 * parent - 2)
        for child in entry.children:
            entries[child] = Entry(child, parent, entry.depth + 1, entry.summary, NodeLook(), would_be=True)

    def final_layout(
        self, formats: tuple[TreeFormat, ...], width: float, height: float, spare: float
    ) -> Layout | None:
        """Return the finished tree's layout, if it fits. Nodes then keep their places as the tree changes."""

        def make() -> Layout | None:
            if len(self.tree.nodes) > MOST_NODES_KEPT_IN_PLACE:
                return None
            entries = self.entries(self.by_size.tolist(), self.finished_look)
            for leaf in self.tree.leaves:
                if leaf.id in self.roomy:
                    self.add_would_be(entries, leaf.id)
                    entries[leaf.id].on_trial = True
            needs = best_fit(entries, self.labeller, formats, width, height)
            return needs.spread(width, height, spare) if needs and not needs.cuts else None

        return self._final_layouts.get((formats, width, height, spare), make)

    def has_every_label(self, room: Room) -> bool:
        """Even a crowded tree keeps all its labels if there is a line for each."""
        return len(self.tree.nodes) * LEAST_BAND <= room.height + LEAST_BAND or not self.is_crowded(room)

    def is_crowded(self, room: Room) -> bool:
        """Say whether the finished tree has too many labels to set side by side in this room."""

        def find() -> bool:
            if len(self.tree.nodes) > MOST_NODES_KEPT_IN_PLACE:
                return True
            entries = self.entries(self.by_size.tolist(), self.finished_look)
            height = room.height - self.legend.strip_height(room.width)
            return best_fit(entries, self.labeller, FORMATS, room.width, height) is None

        return self._crowded.get((room.width, room.height), find)

    @cached_property
    def leaves_below(self) -> list[int]:
        order, ends = self.tree.branches
        nodes_below = (ends - np.arange(len(order)))[order.argsort()]
        return [(count + 1) // 2 for count in nodes_below.tolist()]


class Stage:
    """A stage is one state of a tree.

    All the candidates at a node share one, and differ only in their trial.
    """

    def __init__(
        self, picture: TreePicture, look: LookOf, focus: int, shown: Bools | None, trying: bool, dots: bool
    ) -> None:
        self.picture, self.tree = picture, picture.tree
        self.look, self.focus, self.trying = look, focus, trying
        self.shown = np.ones(len(self.tree.nodes), dtype=bool) if shown is None else shown
        self.dots = dots and self.tree.nodes[0].summary.rows <= MOST_ROWS
        self.path = [*(node.id for node, _, _ in self.tree.path(focus)), focus]
        self.labeller, self.most_splits = picture.labeller, MOST_SPLITS_DRAWN
        self._drawn = Cache(ROOMS_KEPT)

    @cached_property
    def entries(self) -> Entries:
        picture, shown = self.picture, self.shown
        splits = picture.by_size[shown[picture.tree.arrays.children[picture.by_size, 0]]].tolist()
        opened = {*splits[: self.most_splits], *set(self.path).intersection(splits)}
        entries = picture.entries(opened, self.look)
        for folded in entries.keys() & (set(splits) - opened):
            entries[folded].hidden_leaves = picture.leaves_below[folded] if shown.all() else 0
        if self.trying:
            picture.add_would_be(entries, self.focus)
            entries[self.focus].on_trial = True
        return entries

    def cuts(self, room: Room) -> int | None:
        """Count the labels that must be cut short in this room. Return None if the tree is crowded there."""
        scene, _ = self.drawn(replace(room, options={**room.options, ZOOM: ""}))
        return None if scene.layout.is_crowded else sum(label.is_cut for label, _, _ in scene.labels.values())

    def panel(self, trial: Trial | None = None, motion: Motion | None = None) -> Panel:
        def draw(room: Room) -> Panel:
            stage = self._with_rates if self.picture.offers_rates and room.options.get(RATES) else self
            scene, _ = stage.drawn(room)
            drawn = stage._drawn.get((_place_kept(room), *_key(room)), lambda: stage._panel(room))
            if trial:
                over = scene.trial_drawing(self.focus, trial).as_svg(aria_hidden="true")
                drawn = drawn | {"marks": [mark("drawing", body=over)]}
            return drawn | {"motion": flights_of(scene, motion)} if motion else drawn

        return {"draw": draw}

    @cached_property
    def _with_rates(self) -> "Stage":
        return Stage(self.picture.with_rates, self.look, self.focus, self.shown, self.trying, self.dots)

    def _panel(self, room: Room) -> Panel:
        scene, drawing = self.drawn(room)
        height = max(self._wanted(room).height, room.height)
        zoomed = drawing.width > room.width or drawing.height > height
        centre = scene.layout.position(self.focus)
        if kept := _place_kept(room):
            centre = kept[0] * drawing.width, kept[1] * drawing.height
        meta = {"scrollTo": centre} if zoomed else {}
        tools = [_switch(BOXES, "Boxes", "Draw textbook boxes, with class counts", room)]
        if self.picture.offers_rates:
            meaning = f"Label each leaf with its rate of {self.tree.classes[rarest_class(self.tree)]}"
            tools.insert(0, _switch(RATES, "Rates", meaning, room))
        if scene.layout.is_crowded or (zoomed and room.options.get(ZOOM)):
            tools.append(_switch(ZOOM, "Zoom in", "Show every label, and scroll", room, data_whole=""))
        panel: Panel = {
            "figure": Part(drawing.as_plotly(hover_points(scene, self.picture.words), **meta)),
            "tools": el("span", *tools),
        }
        return panel | {"height": height} if height > room.height else panel

    def drawn(self, room: Room) -> tuple[TreeScene, Drawing]:
        return self._drawn.get(_key(room), lambda: self._with_legend(self._wanted(room)))

    def _wanted(self, room: Room) -> Room:
        """On a phone, a crowded tree takes a line for each label. Enlarged there, it is wide, and scrolls."""
        if room.can_grow and room.is_enlarged and len(self.entries) > MOST_NODES_UNSCROLLED:
            return replace(room, width=ENLARGED_WIDTH, height=room.height - SCROLLBAR)
        if room.can_grow and not (room.is_enlarged or self.picture.upright) and self.picture.is_crowded(room):
            lines = 2 * min(len(self.tree.leaves), MOST_LEAVES_ON_A_PHONE) + 2
            return replace(room, height=max(room.height, lines * LEAST_BAND))
        return self._magnified(room)

    def _magnified(self, room: Room) -> Room:
        """A small tree is drawn for a smaller room. The player then scales it up, type and all."""
        spare = room_wanted(self.tree.nodes[0].summary.rows) if self.dots else 0
        for factor in MAGNIFICATIONS:
            width, height = room.width / factor, room.height / factor
            has_depth = height - spare >= LEAST_LEVEL * (self.tree.depth + 1)
            if has_depth and self.picture.final_layout(DOWNWARDS[:1], width, height, spare):
                return replace(room, width=width, height=height)
        return room

    def _with_legend(self, room: Room) -> tuple[TreeScene, Drawing]:
        """The legend takes a free corner or, if there is none, a strip at the foot."""
        scene = self._scene(room)
        legend, width, height = self.picture.legend, scene.layout.width, scene.layout.height
        occupied = list(scene.occupied())
        for box, rows in legend.corners(width, height):
            if not any(map(box.meets, occupied)):
                drawing = scene.drawing()
                legend.draw(drawing, box.left, box.top, rows)
                return scene, drawing
        strip = legend.strip_height(width)
        scene = self._scene(replace(room, height=room.height - strip))
        drawing = scene.drawing()
        legend.draw(drawing, 0, drawing.height, legend.rows(width - 8))
        drawing.height += strip
        return scene, drawing

    def _scene(self, room: Room) -> TreeScene:
        layout = self._layout(room)
        scene = TreeScene(self.entries, layout, self.labeller, self.picture.colours, self.path)
        if self.dots and self.picture.targets and not self.trying:
            ends = {at: entry.summary for at, entry in self.entries.items() if entry.is_end}
            piles = DotPiles(layout, self.picture.colours, self.picture.targets, ends)
            scene.piles = piles if piles.pitch else None
        return scene

    def _layout(self, room: Room) -> Layout:
        boxes, (width, height) = bool(room.options.get(BOXES)), (room.width, room.height)
        downwards, formats = (as_boxes(each) if boxes else each for each in (DOWNWARDS, FORMATS))
        spare = room_wanted(self.tree.nodes[0].summary.rows) if self.dots and not boxes else 0
        is_whole, steady = self.shown.all() and not self.trying, self.picture.steady
        if steady or (height >= LEAST_HEIGHT_KEPT_IN_PLACE and not is_whole):
            final = self.picture.final_layout(formats if steady else downwards, width, height, spare)
            if final:
                return final
        if needs := best_fit(self.entries, self.labeller, formats, width, height):
            return needs.spread(width, height, 0 if needs.format.sideways else spare)
        if self.picture.upright:
            return upright_layout(self.entries, width, height)
        if room.options.get(ZOOM):
            needs = Needs(self.entries, self.labeller, replace(UNCRAMPED, boxes=boxes))
            least_width, least_height = needs.size()
            return needs.spread(max(least_width, width - SCROLLBAR), max(least_height, height - SCROLLBAR))
        return crowded_layout(self.entries, self.path, width, height, boxes)


def _key(room: Room) -> tuple[float, ...]:
    switches = bool(room.options.get(BOXES)), bool(room.options.get(ZOOM))
    return room.width, room.height, room.can_grow, room.is_enlarged, *switches


def _place_kept(room: Room) -> tuple[float, float] | None:
    """A lecture's step gives as its zoom how far across and down the tree it looks, as in "25% 80%"."""
    found = re.fullmatch(r"(\d{1,3})% (\d{1,3})%", room.options.get(ZOOM, ""))
    return (int(found[1]) / 100, int(found[2]) / 100) if found else None


def _switch(option: str, label: str, meaning: str, room: Room, **attributes: str) -> Child:
    pressed = "true" if room.options.get(option) else "false"
    return el(
        "button.switch",
        label,
        type="button",
        name=option,
        title=meaning,
        data_option=option,
        aria_pressed=pressed,
        **attributes,
    )
