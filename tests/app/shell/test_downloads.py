"""What Share offers on each page."""

from cartapp.features.played import PLAYED
from cartapp.session.state import Session
from cartapp.session.workspace import Choices
from cartapp.shell.downloads import downloads_on


def test_the_files_of_one_tree_are_not_offered_beside_a_forest():
    session = Session(Choices.of_example("moons"))
    assert "svg" in downloads_on(PLAYED["prune"], session)
    assert list(downloads_on(PLAYED["forest"], session)) == ["player"]
