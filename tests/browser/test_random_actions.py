"""Most faults show only at a second action. To look for more, set MONKEY_SEEDS to others, such as "2 3 4"."""

import os

import pytest

from .monkey import Monkey

ONCE = ("depth", "example", "upload", "hold_out", "method", "size", "part", "redo")
TWICE = ("step", "visit", "undo", "back", "reload")


@pytest.mark.parametrize("seed", os.environ.get("MONKEY_SEEDS", "1").split())
def test_header_address_and_picture_agree_whatever_the_order_of_actions(page, server, seed):
    Monkey(page, f"{server}/?data=iris", int(seed)).play(ONCE + TWICE * 2)
