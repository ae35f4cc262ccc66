"""Painting a tree that has been laid out: its ribbons, labels and dots, and a trial over them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from cartcore.criteria import Summary

from ... import theme
from ..drawing import Box, Drawing, Paint, Type, box_path
from ..lettering import LINE_SPACING
from .colours import Colours
from .crowded import labels_that_fit
from .labels import BAR, SMALL, SMALL_LINE, Label, Labeller
from .layout import Layout
from .looks import Entries, Entry, Trial
from .piles import DotPiles
from .ribbons import FADED, PALE, SOLID, End, Ribbons, Stripe

RADIUS = 6
TINT = 0.22  # the opacity of its colour on a leaf that is a textbook box
OUTLINES = {
    "plain": Paint(3, theme.PAGE, 1, theme.FAINT, 1),
    "waiting": Paint(3, theme.PAGE, 1, theme.FAINT, 1, dashed=True),
    "path": Paint(4, theme.PAGE, 1, theme.ACTIVE, 1.5),
    "marked": Paint(4, theme.PAGE, 1, theme.WARNING, 2.5),
    "active": Paint(4, theme.PAGE, 1, theme.ACTIVE, 2.5),
    "best": Paint(4, theme.PAGE, 1, theme.BEST, 2.5),
}
INKS = {"active": theme.ACTIVE, "marked": theme.WARNING, "best": theme.BEST, "waiting": theme.MUTED}
BACKING = Paint(2, theme.PAGE, 0.85)  # behind small words that may lie on a ribbon
SMALL_TYPE = Type(SMALL, theme.MUTED)
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


class TreeScene:
    """A scene is a tree with its labels in their places. `path` leads from the root to the active node."""

    def __init__(
        self, entries: Entries, layout: Layout, labeller: Labeller, colours: Colours, path: Sequence[int]
    ) -> None:
        self.entries, self.layout, self.labeller, self.colours = entries, layout, labeller, colours
        self.ribbons = Ribbons(layout, colours, entries[0].summary.rows)
        self.piles: DotPiles | None = None
        self._stripes: dict[int, dict[int, Stripe]] = {}
        if layout.is_crowded:
            self.labels = labels_that_fit(entries, labeller, layout, path)
        else:
            self.labels = {
                at: (labeller.label(entry, layout.format), *layout.position(at))
                for at, entry in entries.items()
                if entry.look.style != "gone"
            }
        self._tell_apart()

    def _tell_apart(self) -> None:
        """Different rules that were cut to the same words get a small number each."""
        rules: dict[tuple[str, ...], list[str]] = defaultdict(list)
        cut = [at for at, (label, _, _) in self.labels.items() if label.is_cut and self.entries[at].look.rule]
        for at in cut:
            label, rule = self.labels[at][0], str(self.entries[at].look.rule)
            if rule not in rules[label.lines + label.answers]:
                rules[label.lines + label.answers].append(rule)
        for at in cut:
            label, x, y = self.labels[at]
            if len(alike := rules[label.lines + label.answers]) > 1:
                number = str(alike.index(str(self.entries[at].look.rule)) + 1).translate(_RAISED)
                self.labels[at] = replace(label, lines=(*label.lines[:-1], label.lines[-1] + number)), x, y

    def end(self, node: int) -> End:
        """Return where a node's ribbon ends. It follows a leaf's label that has slid on."""
        place, may_slide = self.layout.places[node], self.layout.is_crowded and self.layout.format.sideways
        if may_slide and node in self.labels and not self.entries[node].children:
            return End(place.across, self.labels[node][1])
        return End(place.across, place.along)

    def _sides(self, parent: int) -> tuple[Summary, Summary]:
        yes, no = self.entries[parent].children
        return self.entries[yes].summary, self.entries[no].summary

    def stripes(self, node: int) -> dict[int, Stripe]:
        """Return the stripes of the ribbon that leads to a node, by class."""
        if node not in self._stripes:
            parent = self.entries[node].parent or 0
            side = self.entries[parent].children.index(node)
            stripes = self.ribbons.stripes(self.end(parent), self._sides(parent), side, self.end(node))
            self._stripes[node] = {stripe.position: stripe for stripe in stripes}
        return self._stripes[node]

    def drawing(self) -> Drawing:
        drawing = Drawing(self.layout.width, self.layout.height)
        self.ribbons.trunk(drawing, self.entries[0].summary, self.end(0))
        for at, entry in self.entries.items():
            if entry.would_be or entry.on_trial:
                continue
            for side, child in enumerate(entry.children):
                self._branch(drawing, entry, side, self.entries[child])
            if at in self.labels:
                self._label(drawing, entry, *self.labels[at])
            elif entry.is_end:
                self.ribbons.block(drawing, entry.summary, self.end(at), 3)
            if self.piles and entry.is_end:
                self.piles.draw(drawing, at, entry.summary)
        return drawing

    def _branch(self, drawing: Drawing, parent: Entry, side: int, child: Entry) -> None:
        start, stop = self.end(parent.id), self.end(child.id)
        opacity = {"gone": FADED, "waiting": PALE}.get(child.look.style, SOLID)
        self.ribbons.branch(drawing, start, self._sides(parent.id), side, stop, opacity)
        if parent.look.style == "path" and child.look.style in ("path", "active"):
            self._light(drawing, start, stop)

    def _light(self, drawing: Drawing, start: End, stop: End) -> None:
        self.ribbons.line(drawing, Paint(2, "", 1, theme.PAGE, 6), start, stop)
        self.ribbons.line(drawing, Paint(3, "", 1, theme.ACTIVE, 3), start, stop)

    def _label(self, drawing: Drawing, entry: Entry, label: Label, x: float, y: float) -> None:
        style, box = entry.look.style, label.box.moved(x, y)
        if not label.lines:
            self.ribbons.block(drawing, entry.summary, self.end(entry.id), BAR)
        elif entry.look.is_leaf and not self.layout.format.boxes:
            self._leaf(drawing, entry, label, box)
        else:
            _boxed(drawing, label, box, style)
            if entry.look.is_leaf:
                drawing.paint(Paint(5, self.colours.of_leaf(entry.summary), TINT), box_path(box, RADIUS))
        if label.caption:
            caption = label.caption_box.moved(x, y)
            type_ = Type(SMALL, theme.ACTIVE, bold=True) if style == "active" else SMALL_TYPE
            self._caption(drawing, caption, label.caption, type_)
        self._answers(drawing, label, x, y)

    def _answers(self, drawing: Drawing, label: Label, x: float, y: float) -> None:
        for answer, place in zip(label.answers, label.answer_boxes, strict=True):
            self._caption(drawing, place.moved(x, y), [answer], SMALL_TYPE)

    def _caption(self, drawing: Drawing, box: Box, lines: Sequence[str], type_: Type) -> None:
        drawing.paint(BACKING, box_path(box, 4))
        drawing.write(type_, box.x, box.y, *lines)

    def _leaf(self, drawing: Drawing, entry: Entry, label: Label, box: Box) -> None:
        colour, box = self.colours.of_leaf(entry.summary), self._leaf_box(entry, box)
        drawing.paint(Paint(3, colour), box_path(box, RADIUS))
        if entry.look.style in ("active", "marked"):
            _ring(drawing, box, entry.look.style)
        drawing.write(Type(label.format.size, theme.ink_on(colour), bold=True), box.x, box.y, *label.lines)

    def _leaf_box(self, entry: Entry, box: Box) -> Box:
        """Widen a leaf's label to at least its ribbon."""
        if self.layout.format.sideways or self.layout.format.boxes:
            return box
        place, ribbon = self.layout.places[entry.id], entry.summary.rows * self.ribbons.per_row
        band = 2 * min(place.across - place.low, place.high - place.across) - 8
        width = max(box.right - box.left, min(max(ribbon, 80), band))
        return Box.around(box.x, box.y, width, box.bottom - box.top)

    def ring(self, drawing: Drawing, leaf: int) -> None:
        """Draw a ring round a leaf, or a dot at its end if it has no label."""
        if leaf in self.labels:
            label, x, y = self.labels[leaf]
            _ring(drawing, self._leaf_box(self.entries[leaf], label.box.moved(x, y)), "active")
        else:
            drawing.paint(
                Paint(4, theme.ACTIVE), box_path(Box.around(*self.layout.position(leaf), 7, 7), 3.5)
            )

    def lit_drawing(self, node: int) -> Drawing:
        """Draw a node and the way to it from its parent, as they look on an active path."""
        drawing, entry = Drawing(self.layout.width, self.layout.height), self.entries[node]
        if entry.parent is not None:
            self._light(drawing, self.end(entry.parent), self.end(node))
        if node in self.labels:
            lit = replace(entry, look=replace(entry.look, style="path" if entry.children else "active"))
            self._label(drawing, lit, *self.labels[node])
        return drawing

    def trial_drawing(self, node: int, trial: Trial) -> Drawing:
        """Draw a trial to lay over the picture, so that Plotly need not redraw for each candidate."""
        drawing, start = Drawing(self.layout.width, self.layout.height), self.end(node)
        for side, child in enumerate(self.entries[node].children):
            summary, stop = trial.sides[side], self.end(child)
            self.ribbons.branch(drawing, start, trial.sides, side, stop, PALE)
            self.ribbons.block(drawing, summary, stop, BAR)
            if child in self.labels:
                label = self.labeller.open_end(summary, self.layout.format)
                self._caption(
                    drawing, label.caption_box.moved(*self.labels[child][1:]), label.caption, SMALL_TYPE
                )
        label = self.labeller.trial(trial.rule, self.layout.format)
        _, x, y = self.labels[node]
        _boxed(drawing, label, label.box.moved(x, y), trial.tone)
        self._answers(drawing, label, x, y)
        return drawing

    def occupied(self) -> Iterator[Box]:
        """Give boxes that cover all that is drawn, or that a trial may draw."""
        root = self.end(0)
        yield from self.ribbons.outline(End(root.across, 0), root, self.entries[0].summary.rows)
        yield from (label.extent.moved(x, y) for label, x, y in self.labels.values())
        for at, entry in self.entries.items():
            if entry.parent is not None:
                yield from self.ribbons.outline(self.end(entry.parent), self.end(at), entry.summary.rows)
            if self.piles and entry.is_end:
                yield self.piles.box(at, entry.summary)


def _ring(drawing: Drawing, box: Box, style: str) -> None:
    ring = Box(box.left - 2, box.top - 2, box.right + 2, box.bottom + 2)
    drawing.paint(OUTLINES[style]._replace(fill=""), box_path(ring, RADIUS + 2))


def _boxed(drawing: Drawing, label: Label, box: Box, style: str) -> None:
    size, notes = label.format.size, len(label.notes) * SMALL_LINE
    drawing.paint(OUTLINES[style], box_path(box, RADIUS))
    drawing.write(Type(size, INKS.get(style, theme.TEXT), bold=True), box.x, box.y - notes / 2, *label.lines)
    if label.notes:
        drawing.write(SMALL_TYPE, box.x, box.y + len(label.lines) * size * LINE_SPACING / 2, *label.notes)
