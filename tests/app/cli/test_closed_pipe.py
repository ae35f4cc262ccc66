import errno
import os
import sys

import pytest

from cartapp import cli
from cartapp.cli import commands


@pytest.fixture
def invalid_argument(monkeypatch):
    """What Windows raises when the reader of a pipe has gone."""

    def write(*_):
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(commands, "write", write)


@pytest.mark.usefixtures("invalid_argument", "capfd")
def test_a_closed_pipe_on_windows_ends_quietly(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(os, "dup2", lambda opened, _: os.close(opened))
        patch.setattr(sys, "platform", "win32")
        assert cli.main(["examples"]) == 0


@pytest.mark.usefixtures("invalid_argument")
def test_the_same_error_elsewhere_is_not_hidden(monkeypatch):
    monkeypatch.setattr(sys, "platform", "linux")
    with pytest.raises(OSError, match="Invalid argument"):
        cli.main(["examples"])
