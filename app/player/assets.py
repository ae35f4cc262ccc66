"""The player's script and styles as single texts, for the page and the offline file alike."""

import re
from functools import cache
from importlib.resources import files
from pathlib import Path

from ..display import theme

WEB = Path(__file__).parent / "web"
FEATURES = Path(__file__).parent.parent / "features"
SHEETS = ("frame", "content", "glossary", "picture")


def plotly_folder() -> Path:
    """Where the plotly package keeps plotly.min.js."""
    return Path(str(files("plotly") / "package_data"))


@cache
def script(entry: str, folder: Path = WEB) -> str:
    """Join the module `entry` and all that it imports into one text. Their top-level names must differ."""
    joined = "\n".join(_source(name, folder) for name in _in_order(entry, folder))
    return re.sub(r"^import [^;]*;$|^export (?!default)", "", joined, flags=re.MULTILINE)


def _source(name: str, folder: Path) -> str:
    return (folder / f"{name}.js").read_text("utf-8")


def _in_order(name: str, folder: Path) -> list[str]:
    imported = re.findall(r'^import [^;]*"\./(\w+)\.js";$', _source(name, folder), flags=re.MULTILINE)
    return list(dict.fromkeys([*(each for module in imported for each in _in_order(module, folder)), name]))


@cache
def styles() -> str:
    colours = f".cs-player{{{theme.variables(False)}}}.cs-player[data-theme=dark]{{{theme.variables(True)}}}"
    sheets = [WEB / f"{name}.css" for name in SHEETS] + sorted(FEATURES.glob("*/*.css"))
    return "\n".join([colours, *(sheet.read_text("utf-8") for sheet in sheets)])
