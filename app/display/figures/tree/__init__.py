"""The one drawing of a tree, for every page and file. Start reading at `picture`."""

from .colours import Colours
from .highlights import Highlights
from .looks import NodeLook, Style, Trial
from .motion import Motion
from .picture import BOXES, RATES, ZOOM, Stage, TreePicture

__all__ = [
    "BOXES",
    "RATES",
    "ZOOM",
    "Colours",
    "Highlights",
    "Motion",
    "NodeLook",
    "Stage",
    "Style",
    "TreePicture",
    "Trial",
]
