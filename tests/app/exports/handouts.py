"""Tables and readers for the tests of the exports that people look at."""

import re
import xml.etree.ElementTree as ET

import pandas as pd

import cartcore as cc
from cartcore.catalog import EXAMPLES

FEATURE = "<img src=x>"
CATEGORY = "</script>&amp;"
LEVELS = ("<!--", '"]]>$x$')
CLASSES = ("<b>%{x}", "</svg>")
TARGET = "</title><i>"
TITLE = "<u>'a'</u>.csv"


def example_trace(name, **settings):
    return cc.Trace(cc.load_example(name), cc.Settings(**settings) if settings else EXAMPLES[name].settings)


def marked_up_frame():
    """Its tree asks about both features."""
    # Halves, since a first column of 1, 2, 3 would be left out as a row number.
    rows = [(n / 2, LEVELS[n % 2], CLASSES[n > 4 and n % 2]) for n in range(1, 13)]
    return pd.DataFrame(rows, columns=[FEATURE, CATEGORY, TARGET])


def marked_up_trace():
    return cc.Trace(cc.Dataset.from_frame(marked_up_frame(), TARGET, [FEATURE, CATEGORY]))


def body_of(page):
    """The writer closes every tag, so a strict parser can read it."""
    return ET.fromstring(re.search("<body>.*</body>", page, re.DOTALL)[0])


def words_in(element):
    return "".join(element.itertext())


def section(body, heading):
    (found,) = (each for each in body.iter("section") if words_in(each.find(".//h2")).startswith(heading))
    return found


def table_in(element):
    return [[words_in(cell) for cell in line] for line in element.findall(".//tbody/tr")]
