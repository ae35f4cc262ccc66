"""Reading frames as the script would."""

import gzip
import json

from cartapp.display.markup import Part
from cartapp.player.frame_cache import FrameCache


def text_of(child):
    if isinstance(child, Part):
        return text_of(json.loads(child.json))
    if isinstance(child, list):
        separator = "/" if child[0] == "mfrac" else "^" if child[0] == "msup" else ""
        return separator.join(text_of(item) for item in child[1:] if not isinstance(item, dict))
    return child


def figure_of(panel):
    return json.loads(panel["figure"].json)


def unpacked(message):
    return json.loads(gzip.decompress(message))


def sentence(story, step):
    return text_of(story.frame(step)["sentence"])


def written(story, step, panel):
    return text_of(story.frame(step)["panels"][panel]["body"])


def fills_every_panel(story):
    """Encodes each step, as the page would."""
    frames = unpacked(FrameCache(story).recording(range(len(story))))["frames"].values()
    slots = {slot.name for column in story.columns for slot in column.slots}
    return all(frame["panels"].keys() == slots for frame in frames)
