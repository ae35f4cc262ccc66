"""The wheel, built from a copy of the source and used far from the checkout."""

import email
import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
INSTALLED_AS = {"app": "cartapp", "cartcore": "cartcore", "datasets": "cartcore/_data"}

USE_THE_PACKAGE = """
import cartcore
from cartcore.catalog import EXAMPLES
from cartapp.shell import launch
print(cartcore.__file__, launch.__file__, len(EXAMPLES["heart"].frame()), sep="\\n")
"""


def run(*command, cwd, **options):
    result = subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def tracked():
    if not (ROOT / ".git").exists():
        pytest.skip("The wheel is checked against git's list of files, and this is not a clone.")
    return [name for name in run("git", "ls-files", "-z", cwd=ROOT).split("\0") if (ROOT / name).is_file()]


@pytest.fixture(scope="module")
def wheel(tracked, tmp_path_factory):
    source = tmp_path_factory.mktemp("source")
    for name in tracked:
        (source / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, source / name)
    for folder in INSTALLED_AS:
        litter = source / folder / "deep" / "__pycache__" / "stale.pyc"
        litter.parent.mkdir(parents=True)
        litter.touch()
    run(sys.executable, "-c", "from setuptools import build_meta; build_meta.build_wheel('dist')", cwd=source)
    (built,) = (source / "dist").glob("*.whl")
    with zipfile.ZipFile(built) as archive:
        yield archive


def test_the_wheel_holds_every_source_and_data_file_and_nothing_else(wheel, tracked):
    parts = [name.partition("/") for name in tracked]
    expected = {f"{INSTALLED_AS[folder]}/{rest}" for folder, _, rest in parts if folder in INSTALLED_AS}
    assert "cartapp/.streamlit/config.toml" in expected
    assert {name for name in wheel.namelist() if ".dist-info/" not in name} == expected


def test_the_wheel_declares_the_datas_licences_and_carries_their_notices(wheel):
    (metadata,) = (name for name in wheel.namelist() if name.endswith("/METADATA"))
    fields = email.message_from_bytes(wheel.read(metadata))
    assert {"MIT", "BSD-3-Clause", "GPL-3.0-only"} <= set(fields["License-Expression"].split(" AND "))
    assert fields.get_all("Provides-Extra") == ["sklearn"]
    notices = set(re.findall(r"\((licences/.*?)\)", wheel.read("cartcore/_data/README.md").decode()))
    assert len(notices) == 5
    assert {f"datasets/{name}" for name in notices} <= set(fields.get_all("License-File"))


def test_the_installed_package_finds_its_data(wheel, tmp_path):
    site = tmp_path / "site"
    wheel.extractall(site)
    environment = os.environ | {"PYTHONPATH": str(site)}
    core, app, rows = run(sys.executable, "-c", USE_THE_PACKAGE, cwd=tmp_path, env=environment).splitlines()
    assert Path(core).is_relative_to(site)
    assert Path(app).is_relative_to(site)
    assert rows == "303"
