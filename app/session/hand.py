"""What the server has heard of the user's gestures on the map. Unlike the points, this is not kept."""

import secrets
from dataclasses import dataclass, field

from .points import Gesture, Points
from .work import Latest


@dataclass(frozen=True)
class Change:
    gesture: Gesture
    before: Points
    after: Points


@dataclass
class Hand:
    id: str = field(
        default_factory=lambda: secrets.token_hex(8)
    )  # of the frames, which change while this stays
    done: int = 0  # the number of the latest gesture that was finished
    heard: int = 0  # the serial number of the script's latest message
    held: Gesture | None = None  # still under way
    last: Change | None = None
    grown: Latest = field(default_factory=Latest)  # so that a drag grows the earlier tree only once
