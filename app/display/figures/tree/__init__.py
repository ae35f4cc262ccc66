"""The one drawing of a tree, for every page and file. Start reading at `picture`."""

from .looks import Look, Style, Trial
from .motion import Motion
from .picture import BOXES, ZOOM, Stage, TreePicture

__all__ = ["BOXES", "ZOOM", "Look", "Motion", "Stage", "Style", "TreePicture", "Trial"]
