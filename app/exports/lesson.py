"""A lesson or a lecture as an HTML page."""

from ..features.lessons.story import LessonStory
from ..player.frame_cache import FrameCache
from .player import InSite, story_html


def lesson_html(frames: FrameCache, site: InSite | None = None) -> str:
    story = frames.story
    assert isinstance(story, LessonStory)
    return story_html(story, story.title, " ".join(story.credits), site, slides=True)
