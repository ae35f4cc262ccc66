import pytest

from cartapp.player import priority
from cartapp.player.frame_cache import FrameCache, Request
from cartapp.player.story import Story


class Impatient(Story):
    """Stands in for long work in another thread, by asking to give way in the middle of an answer."""

    columns = ()

    def __len__(self):
        return 1

    def frame(self, step):
        priority.give_way()
        raise KeyError(step)


def test_long_work_pauses_only_while_a_player_is_being_answered(monkeypatch):
    pauses = []
    monkeypatch.setattr(priority.time, "sleep", pauses.append)
    with pytest.raises(KeyError):
        FrameCache(Impatient()).answer(Request())
    priority.give_way()
    assert pauses == [priority.PAUSE_SECONDS]
