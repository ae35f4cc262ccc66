"""A view's long work, done in the background so that the page can show what it has meanwhile."""

from typing import Any

import streamlit as st

from ..player.frame_cache import FrameCache
from ..session import state
from ..session.background import Job
from ..session.view import View

FIRST_WAIT_SECONDS = 0.7
POLL_SECONDS = 0.5


def in_background(view: View) -> Job[FrameCache]:
    """Start on the view's frames, in place of any other view's, and give quick work the time to finish."""
    work = state.session().work
    if work.job and work.job[0] == view and not work.job[1].abandoned:
        return work.job[1]
    if work.job:
        work.job[1].cancel()
    job = Job(view.frames)
    work.job = view, job
    job.wait(FIRST_WAIT_SECONDS)
    return job


@st.fragment(run_every=POLL_SECONDS)
def job_progress(job: Job[Any], label: str) -> None:
    """Show a bar that runs the page again when the job ends."""
    if job.wait(0):
        st.rerun()
    st.progress(min(job.share, 1.0), label)
