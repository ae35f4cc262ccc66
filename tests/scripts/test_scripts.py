"""The scripts' own tests, for what needs no browser. Node.js runs them."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest


@pytest.mark.skipif(not shutil.which("node") and not os.environ.get("CI"), reason="needs Node.js")
@pytest.mark.parametrize("file", sorted(Path(__file__).parent.glob("*.test.mjs")), ids=lambda file: file.name)
def test_in_node(file):
    result = subprocess.run(["node", "--test", file], capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stdout
