"""Hosting services install the requirements and run the entry script. They do not install the app."""

import os
import site
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import expect

from .player import Player
from .support import LOOPBACK, free_port

ROOT = Path(__file__).parents[2]
# These flags skip the .pth files and the working folder, by which Python would find the project.
BARE_PYTHON = [sys.executable, "-u", "-S", "-P"]


def test_streamlit_runs_the_entry_script_with_nothing_of_ours_installed(page):
    options = {"cwd": ROOT, "env": os.environ | {"PYTHONPATH": os.pathsep.join(site.getsitepackages())}}
    assert subprocess.run([*BARE_PYTHON, "-c", "import cartcore"], check=False, **options).returncode
    port = free_port()
    flags = [f"--server.address={LOOPBACK}", f"--server.port={port}", "--browser.gatherUsageStats=false"]
    command = [*BARE_PYTHON, "-m", "streamlit", "run", "app/streamlit_app.py", *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options) as server:
        try:
            assert any(f":{port}" in line for line in server.stdout)
            player = Player.open(page, f"http://{LOOPBACK}:{port}/?data=heart&step=40")
            player.press("ArrowRight")
            player.at(41)
            rows = player.panel("rows").locator(".js-plotly-plot").first  # the curve is below them
            expect(rows.locator(".point")).to_have_count(303)
        finally:
            server.kill()
