"""Reading frames as the script would."""

import gzip
import json

from cartapp.markup import Part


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
