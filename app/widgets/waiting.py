"""A page's one piece of long work: shown with its progress, and dropped when a setting changes."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

import streamlit as st

from cartcore.progress import Progress

from ..session import state
from ..session.background import Job
from ..session.growth import Growth

T = TypeVar("T")
FIRST_WAIT_SECONDS = 0.7
POLL_SECONDS = 0.5


def in_background(growth: Growth, key: Hashable, work: Callable[[Progress], T]) -> Job[T]:
    """Starts the work unless it is under way or done, and gives quick work the time to finish."""
    wanted = growth.choices, key
    table_work = state.session().work
    running = table_work.job
    if running and running[0] == wanted and not running[1].abandoned:
        return running[1]
    if running:
        running[1].cancel()
    job = Job(lambda progress: growth.results.get(key, lambda: work(progress)))
    table_work.job = wanted, job
    job.wait(FIRST_WAIT_SECONDS)
    return job


@st.fragment(run_every=POLL_SECONDS)
def job_progress(job: Job[Any], label: str) -> None:
    """A bar that runs the page again when the job ends."""
    if job.wait(0):
        st.rerun()
    st.progress(min(job.share, 1.0), label)
