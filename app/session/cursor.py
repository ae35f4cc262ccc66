"""Where a player stands, and where it goes when its story is replaced."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from ..player.frame_cache import FrameCache, Request


@dataclass
class Cursor:
    """This is what the server knows of a player. The script owns the position, and reports it at rest."""

    name: str
    frames: FrameCache | None = None
    subject: object = None  # what the frames are about
    step: int = 0
    chosen_detail: int | None = None  # by the user or by a link
    seeks: int = 0  # new for each seek, so that the script can tell it from a repeat of the last one
    request: Request = field(default_factory=Request)
    message: bytes | None = None
    options: dict[str, Any] = field(default_factory=dict)
    # Called with a `data-go` that is text, and the step on screen.
    on_command: Callable[[str, int], None] | None = None
    # Called with what the hand has done on a map's pad. It tells whether the whole page must be drawn again.
    on_gestures: Callable[[dict[str, Any]], bool] | None = None

    def frames_of(self, subject: object) -> FrameCache | None:
        return self.frames if subject == self.subject else None

    def follow(self, frames: FrameCache, subject: object, start: int = 0) -> None:
        """Take up these frames. Frames that were made again for the same subject move nobody."""
        is_same, self.subject = subject == self.subject, subject
        if frames is self.frames:
            return
        if self.frames is None:
            self.begin(frames, start)
            return
        earlier, story = self.frames.story, frames.story
        step = self.step if is_same else story.matching_step(earlier, self.step)
        detail = None if step is None else self.request.detail
        if not is_same and 0 < self.step == len(earlier) - 1:
            step = len(story) - 1  # someone who looks at the result wants to see how it changes
        self.begin(frames, start if step is None else step, detail)

    def begin(self, frames: FrameCache, step: int = 0, detail: int | None = None) -> None:
        self.frames = frames
        if detail is None:
            detail = frames.story.first_detail if self.chosen_detail is None else self.chosen_detail
        self.request = replace(self.request, detail=self._valid_detail(detail), serial=0)
        self.seek(step)

    def seek(self, step: int, detail: int | None = None) -> None:
        """Send the player to a step."""
        if detail is not None:
            self.chosen_detail = detail
        self.rest_at(step, self.request.detail if detail is None else detail)
        self.seeks, self.message = secrets.randbits(48), None
        self.request = replace(self.request, step=self.step, moves=(), held=())

    def rest_at(self, step: int, detail: int) -> None:
        assert self.frames is not None
        self.step = min(max(step, 0), len(self.frames.story) - 1)
        if detail != self.request.detail:
            self.chosen_detail = self._valid_detail(detail)
            self.request = replace(self.request, detail=self.chosen_detail)

    def ask(self, request: Request) -> None:
        """The script wants more frames."""
        self.rest_at(self.step, request.detail)
        self.request, self.message = replace(request, detail=self.request.detail), None

    def next_message(self) -> bytes:
        assert self.frames is not None
        if self.message is None:
            seek = {"step": self.step, "count": self.seeks}
            self.message = self.frames.answer(
                self.request, seek=seek, detail=self.request.detail, **self.options
            )
        return self.message

    def _valid_detail(self, detail: int) -> int:
        assert self.frames is not None
        return max(min(detail, len(self.frames.story.details) - 1), 0)
