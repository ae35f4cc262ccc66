"""What `show` returns. A notebook shows it when it is the last value of a cell, or is passed to `display`."""

import math
from base64 import b64encode
from collections.abc import Sequence
from functools import cached_property
from os import PathLike
from pathlib import Path

import resvg_py

from cartcore.errors import LimitError, SettingsError
from cartcore.trace import Trace
from cartcore.tree import Tree

from ..display.markup import Element, as_html, el
from ..exports.player import story_html
from ..exports.svg import tree_svg
from ..exports.writer import html_page
from ..features.grow.story import GrowStory

# For drawing a cell's steps. A saved file may take longer, and so hold finer ones.
SECONDS_IN_A_CELL, SECONDS_IF_WIDE = 8.0, 2.5
WIDE = 50  # features: too many for anyone to step through all of their candidates
PNG_WIDTH, PNG_HEIGHT = 1600, 2400  # at most, in pixels


class Shown:
    """This is a tree with its title and notes, which can be saved."""

    def __init__(self, tree: Tree, title: str, notes: Sequence[str] = ()) -> None:
        self.tree, self.title, self.notes = tree, title, notes

    @cached_property
    def svg(self) -> str:
        return tree_svg(self.tree, self.title, *self.notes)

    def save(self, path: str | PathLike[str]) -> None:
        """Write the picture to a file that ends in .svg or .png, or a page to one that ends in .html."""
        file = Path(path).expanduser()
        match file.suffix.lower():
            case ".svg":
                file.write_bytes(self.svg.encode())
            case ".png":
                file.write_bytes(self._png())
            case ".html" | ".htm":
                file.write_bytes(self._saved_page().encode())
            case _:
                raise SettingsError(f'End the name in .svg, .png or .html, as in "{file.stem}.svg".')

    def _png(self) -> bytes:
        return resvg_py.svg_to_bytes(self.svg, width=PNG_WIDTH, height=PNG_HEIGHT)

    def _saved_page(self) -> str:
        return html_page(self.title or f"Predicting {self.tree.target}", "", self._image())

    def _image(self, style: str = "") -> Element:
        source = f"data:image/svg+xml;base64,{b64encode(self.svg.encode()).decode()}"
        told = f"A decision tree that predicts {self.tree.target}"
        return el("img", src=source, alt=told, style=f"max-width:100%;{style}")

    def __repr__(self) -> str:
        return repr(self.tree)


class NotebookPicture(Shown):
    def _repr_svg_(self) -> str:
        return self.svg


class NotebookPlayer(Shown):
    """This is the player, which leaves the picture in its place wherever scripts do not run."""

    def __init__(self, trace: Trace, title: str, height: int, notes: Sequence[str] = ()) -> None:
        super().__init__(trace.tree, title, notes)
        self.trace, self.height = trace, height

    @cached_property
    def page(self) -> str:
        """It is made only when shown, so saving the picture of a large tree is quick."""
        return self._page(SECONDS_IF_WIDE if len(self.tree.features) >= WIDE else SECONDS_IN_A_CELL)

    def _saved_page(self) -> str:
        return self._page(math.inf)

    def _page(self, seconds: float) -> str:
        story, picture = GrowStory(self.trace), self._image("max-height:75vh")
        return story_html(story, self.title, notes=self.notes, picture=picture, seconds=seconds)

    def _repr_png_(self) -> bytes:
        """This is for an export to LaTeX or PDF, which would fail on an SVG without Inkscape."""
        return self._png()

    def _repr_html_(self) -> str:
        try:
            # An untrusted notebook drops the frame, which uncovers the picture that lies under it.
            under = self._image(f"grid-area:1/1;max-height:{self.height}px")
            over = el("div", self._frame(), style="grid-area:1/1")
            shown = el("div", under, over, style="display:grid;grid-template-columns:100%")
        except LimitError as error:
            shown = el("div", el("p", str(error)), self._image())
        # One wide character would double the text's size in memory, which marimo limits.
        return as_html(shown).encode("ascii", "xmlcharrefreplace").decode()

    def _frame(self) -> Element:
        """A frame of its own keeps the player's keys, styles and Plotly apart from the notebook's."""
        return el(
            "iframe",
            title=self.title,
            sandbox="allow-scripts allow-downloads",
            allow="fullscreen *; clipboard-write *",
            style=f"display:block;width:100%;height:{self.height}px;border:0;background:white",
            srcdoc=self.page,
        )
