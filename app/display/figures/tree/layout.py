"""Where each node stands, so that every label is legible. `crowded` takes over when that is impossible.

The tree runs *along* one axis, from the root to the leaves. *Across* the other, each branch has a band
of its own, which its children share. So no two labels can meet.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from ..drawing import Box
from .labels import SMALL_LINE, Label, Labeller, TreeFormat
from .looks import Entries

MARGIN = 4
TRUNK = 18  # the length of the root's ribbon before its label
# Each pair is for a tree that grows downwards, then for one that grows sideways.
GAP_ACROSS, GAP_ALONG = (5, 1.6), (14, 8)
MOST_THICKNESS, MOST_LEVEL, MOST_BAND = (190, 110), (160, 250), (230, 90)

DOWNWARDS = (
    TreeFormat(False, 14, 200, notes=True),
    TreeFormat(False, 13, 150, notes=True),
    TreeFormat(False, 13, 130),
    TreeFormat(False, 12, 100, answers="under"),
    TreeFormat(False, 12, 100, answers="under", stacked=True),
    TreeFormat(False, 12, 100, answers="under", brief=True),
)
SIDEWAYS = (
    TreeFormat(True, 13, 230, notes=True),
    TreeFormat(True, 13, 200),
    TreeFormat(True, 12, 190),
    *(
        TreeFormat(True, 12, width, lines, answers="first")
        for width in (190, 150, 125, 105)
        for lines in (3, 2)
    ),
    TreeFormat(True, 12, 105, answers="first", brief=True),
    TreeFormat(True, 12, 84, answers="first", brief=True),
    TreeFormat(True, 12, 84, 2, answers="first", brief=True),
)
FORMATS = DOWNWARDS + SIDEWAYS


@dataclass(frozen=True)
class NodePlace:
    across: float
    along: float
    low: float  # the band
    high: float


@dataclass(frozen=True)
class Layout:
    format: TreeFormat
    width: float
    height: float
    places: dict[int, NodePlace]
    thickness: float  # of the root's ribbon
    is_crowded: bool = False  # labels may meet, so some have to give way

    def point(self, across: float, along: float) -> tuple[float, float]:
        return (along, across) if self.format.sideways else (across, along)

    def position(self, node: int) -> tuple[float, float]:
        return self.point(self.places[node].across, self.places[node].along)


class Needs:
    """This measures the room that a tree needs in one format."""

    def __init__(self, entries: Entries, labeller: Labeller, format_: TreeFormat) -> None:
        self.entries, self.format, self.way = entries, format_, int(format_.sideways)
        self.labels: dict[int, Label] = {at: labeller.label(entry, format_) for at, entry in entries.items()}
        # Turned so that left and right lie across, and top and bottom along.
        self.extents = {at: self._turned(label.extent) for at, label in self.labels.items()}
        depth = max(entry.depth for entry in entries.values())
        before, after, self.ends = ([0.0] * (depth + 1) for _ in range(3))
        for at, entry in entries.items():
            extent, far = self.extents[at], after if entry.children else self.ends
            before[entry.depth] = max(before[entry.depth], -extent.top)
            far[entry.depth] = max(far[entry.depth], extent.bottom)
        self.start = MARGIN + max(before[0] + TRUNK, 2 * TRUNK)
        gap = (
            MARGIN if format_.answers == "under" else GAP_ALONG[self.way]
        )  # the ribbons show behind the answers
        self.steps = [after[level] + gap + before[level + 1] for level in range(depth)]

    def _turned(self, box: Box) -> Box:
        return Box(box.top, box.left, box.bottom, box.right) if self.format.sideways else box

    @property
    def cuts(self) -> int:
        return sum(label.is_cut for label in self.labels.values())

    def levels(self, least_step: float = 0) -> list[float]:
        levels = [self.start]
        for step in self.steps:
            levels.append(levels[-1] + max(step, least_step))
        return levels

    def length(self, least_step: float = 0) -> float:
        return max(map(sum, zip(self.levels(least_step), self.ends, strict=True))) + MARGIN

    def bands(self, thickness: float = 0, least_band: float = 0) -> dict[int, float]:
        """Return the width of each branch's band."""
        bands: dict[int, float] = {}
        all_rows = self.entries[0].summary.rows
        for at, entry in reversed(self.entries.items()):
            own = self.extents[at].right - self.extents[at].left
            if entry.children:
                bands[at] = max(own + GAP_ACROSS[self.way], sum(bands[child] for child in entry.children))
            else:
                ribbon = thickness * entry.summary.rows / all_rows
                bands[at] = max(max(own, ribbon) + GAP_ACROSS[self.way], least_band)
        return bands

    def breadth(self, thickness: float = 0, least_band: float = 0) -> float:
        return self.bands(thickness, least_band)[0] + 2 * MARGIN

    def size(self) -> tuple[float, float]:
        """Return the least width and height."""
        return (self.length(), self.breadth()) if self.way else (self.breadth(), self.length())

    def spread(self, width: float, height: float, spare: float = 0) -> Layout:
        """Spread the tree over this room. `spare` is kept free beyond the leaves, as far as there is any."""
        breadth, length = (height, width) if self.way else (width, height)
        most = 0.0 if self.format.boxes else min(MOST_THICKNESS[self.way], 0.36 * breadth)
        thickness = max(_largest(most, lambda each: self.breadth(each) <= breadth), min(most, 24))
        least_band = _largest(MOST_BAND[self.way], lambda each: self.breadth(thickness, each) <= breadth)
        bands = self.bands(thickness, least_band)
        if bands[0] + 2 * MARGIN > breadth:
            bands = self.bands()
        length -= min(spare, max(length - self.length(3 * SMALL_LINE), 0) / 2)
        levels = self.levels(_largest(MOST_LEVEL[self.way], lambda each: self.length(each) <= length))
        places = self._places(bands, levels, (breadth - bands[0]) / 2)
        return Layout(self.format, width, height, places, thickness)

    def _places(self, bands: dict[int, float], levels: list[float], start: float) -> dict[int, NodePlace]:
        edges = {0: (start, start + bands[0])}
        for at, entry in self.entries.items():
            if entry.children:
                (low, high), (yes, no) = edges[at], entry.children
                middle = low + (high - low) * bands[yes] / (bands[yes] + bands[no])
                edges[yes], edges[no] = (low, middle), (middle, high)
        places: dict[int, NodePlace] = {}
        for at, entry in reversed(self.entries.items()):
            (low, high), extent, gap = edges[at], self.extents[at], GAP_ACROSS[self.way] / 2
            ends = [places[child].across for child in entry.children] or [low, high]
            across = min(max(sum(ends) / 2, low + gap - extent.left), high - gap - extent.right)
            places[at] = NodePlace(across, levels[entry.depth], low, high)
        return places


def _largest(most: float, fits: Callable[[float], bool]) -> float:
    """Return the largest amount up to `most` that fits, or else 0."""
    if fits(most):
        return most
    low, high = 0.0, most
    for _ in range(9):
        middle = (low + high) / 2
        low, high = (middle, high) if fits(middle) else (low, middle)
    return low


def _fitting(
    entries: Entries, labeller: Labeller, formats: tuple[TreeFormat, ...], width: float, height: float
) -> Iterator[Needs]:
    ends = (len(entries) + 1) // 2
    for format_ in formats:
        if ends * SMALL_LINE <= height if format_.sideways else ends * 2 * SMALL_LINE <= width:
            needs = Needs(entries, labeller, format_)
            least_width, least_height = needs.size()
            if least_width <= width and least_height <= height:
                yield needs


def best_fit(
    entries: Entries, labeller: Labeller, formats: tuple[TreeFormat, ...], width: float, height: float
) -> Needs | None:
    """Find the first format that fits with no label cut or, failing that, the one with the fewest cuts."""
    best: Needs | None = None
    for needs in _fitting(entries, labeller, formats, width, height):
        if not needs.cuts:
            return needs
        if best is None or needs.cuts < best.cuts:
            best = needs
    return best


def as_boxes(formats: tuple[TreeFormat, ...]) -> tuple[TreeFormat, ...]:
    boxed = (replace(each, boxes=True, notes=False, stacked=False, brief=False) for each in formats)
    return tuple(dict.fromkeys(boxed))
