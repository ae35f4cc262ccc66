import pytest

from cartapp.player import turns
from cartapp.player.reel import Reel, Request
from cartapp.player.story import Story


class Impatient(Story):
    """Stands in for long work in another thread, by asking to give way in the middle of an answer."""

    columns = ()

    def __len__(self):
        return 1

    def frame(self, step):
        turns.give_way()
        raise KeyError(step)


def test_long_work_pauses_only_while_a_player_is_being_answered(monkeypatch):
    pauses = []
    monkeypatch.setattr(turns.time, "sleep", pauses.append)
    with pytest.raises(KeyError):
        Reel(Impatient()).answer(Request())
    turns.give_way()
    assert pauses == [turns.PAUSE_SECONDS]
