import threading
import time

import pytest

from cartapp.session import background
from cartapp.session.background import Job
from cartcore import DataError


def endless(hear):
    while True:
        hear(0.5)
        time.sleep(0.001)


def test_a_job_tells_its_progress_and_then_its_result():
    halfway, carry_on = threading.Event(), threading.Event()

    def work(hear):
        hear(0.5)
        halfway.set()
        carry_on.wait(30)
        return "done"

    job = Job(work)
    halfway.wait(30)
    assert (job.wait(0), job.share, job.result()) == (False, 0.5, None)
    carry_on.set()
    assert (job.wait(30), job.result()) == (True, "done")


def test_an_error_reaches_the_page():
    def work(hear):
        raise DataError("Too few rows.")

    job = Job(work)
    job.wait(30)
    with pytest.raises(DataError, match="Too few"):
        job.result()


def test_a_cancelled_job_stops_even_if_it_is_waited_on():
    job = Job(endless)
    job.cancel()
    assert job.wait(30)
    assert job.abandoned


def test_a_job_that_nobody_waits_for_stops(monkeypatch):
    monkeypatch.setattr(background, "PATIENCE_SECONDS", 0.01)
    ended = threading.Event()

    def work(hear):
        try:
            endless(hear)
        finally:
            ended.set()

    Job(work)
    assert ended.wait(30)
