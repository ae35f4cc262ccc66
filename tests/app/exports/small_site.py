"""A site of two lessons and one example, since the whole one takes a while to build."""

from cartapp.exports import site
from cartapp.features.lessons.script import LESSONS
from cartcore.catalog import EXAMPLES

TITLE = "Week <b>1</b>"
LECTURE = f"""
title = "{TITLE}"

[[steps]]
link = "grow?data=mine&step=3"
caption = "Every cut </script> is tried"

[[steps]]
link = "prune?data=eight-points"
enlarged = "tree"

[tables.mine]
name = "mine.csv"
target = "y"
task = "classification"
features = ["x"]
csv = "x,y\\n1.5,a\\n2.5,a\\n3.5,b\\n4.5,b"
"""


def shrink(monkeypatch, lessons=2):
    monkeypatch.setattr(site, "LESSONS", dict(list(LESSONS.items())[:lessons]))
    monkeypatch.setattr(site, "EXAMPLES", {"xor": EXAMPLES["xor"]})
