"""The player's script and styles as single texts, for the page and the offline file alike."""

import re
from functools import cache
from importlib.resources import files
from pathlib import Path

from ..display import theme

WEB = Path(__file__).parent / "web"
FEATURES = Path(__file__).parent.parent / "features"
SHEETS = ("frame", "content", "glossary")
# Each comes after those that it imports.
MODULES = "elements buffer options motion plot panels controls keys player".split()


def plotly_folder() -> Path:
    """Where the plotly package keeps plotly.min.js."""
    return Path(str(files("plotly") / "package_data"))


@cache
def script(entry: str) -> str:
    """The modules joined into one, ending with `entry`. Their top-level names must differ."""
    joined = "\n".join((WEB / f"{name}.js").read_text("utf-8") for name in (*MODULES, entry))
    return re.sub(r"^import .*;$|^export (?!default)", "", joined, flags=re.MULTILINE)


@cache
def styles() -> str:
    colours = f".cs-player{{{theme.variables(False)}}}.cs-player[data-theme=dark]{{{theme.variables(True)}}}"
    sheets = [WEB / f"{name}.css" for name in SHEETS] + sorted(FEATURES.glob("*/player.css"))
    return "\n".join([colours, *(sheet.read_text("utf-8") for sheet in sheets)])
