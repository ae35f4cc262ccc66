"""Reading frames as the script would."""

import gzip
import json
import re
from base64 import b64decode
from html import unescape

from cartapp.display.markup import Part
from cartapp.display.panel import Room, drawn_in
from cartapp.player.frame_cache import FrameCache, Position

USUAL_ROOM = Room(880, 540)
MOST_PANELS = 4


def text_of(child):
    if isinstance(child, Part):
        return text_of(json.loads(child.json))
    if isinstance(child, list):
        separator = "/" if child[0] == "mfrac" else "^" if child[0] == "msup" else ""
        return separator.join(text_of(item) for item in child[1:] if not isinstance(item, dict))
    return child


def figure_of(panel, room=USUAL_ROOM):
    return json.loads(drawn_in(panel, room)["figure"].json)


def labels_of(panel, room=USUAL_ROOM):
    """Every text of a drawing."""
    traces = figure_of(panel, room)["data"]
    return [unescape(text.replace("<br>", "")) for trace in traces for text in trace.get("text", [])]


def unpacked(message):
    return json.loads(gzip.decompress(message))


def recording_in(page):
    """The message that an offline page holds."""
    return b64decode(re.search('id="recording">([^<]*)', page)[1])


def frames_in(message, detail=0):
    """By step."""
    views = [view for view in unpacked(message)["views"] if view["detail"] == detail]
    return {int(step): frame for view in views for step, frame in view["frames"].items()}


def walk(story, detail=0, move="next"):
    steps = [0]
    while (step := story.moves(steps[-1], detail)[move]) != steps[-1]:
        steps.append(step)
    return steps


def sentence(story, step):
    return text_of(story.frame(step)["sentence"])


def written(story, step, panel):
    return text_of(drawn_in(story.frame(step)["panels"][panel], USUAL_ROOM)["body"])


def fills_every_panel(story):
    """Encodes each step of each view, as the page would. No view may have more than four panels."""
    frames = FrameCache(story)
    positions = [Position(step, detail) for detail in frames.details for step in walk(story, detail)]
    message = unpacked(frames.recording(positions))
    for frame in (frame for view in message["views"] for frame in view["frames"].values()):
        slots = {
            slot["name"] for column in message["parts"][frame["columns"]["part"]] for slot in column["slots"]
        }
        if frame["panels"].keys() != slots or len(slots) > MOST_PANELS:
            return False
    return True
