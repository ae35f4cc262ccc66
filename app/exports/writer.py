"""Elements as HTML or XML. This is the only escape that the pages and pictures among the exports need."""

import json
import re
from html import escape

from ..display.markup import Child, Part, el

# XML has no way to write these, not even as references.
_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# Whatever a file holds, a browser then lets it fetch nothing. Plotly's WebGL plots need eval.
_NO_NETWORK = (
    "default-src 'none'; style-src 'unsafe-inline'; img-src data: blob:; "
    "script-src 'unsafe-inline' 'unsafe-eval'"
)


def written(child: Child) -> str:
    """What `elements.js` would build, as text. Every tag is closed, so there are no void elements."""
    if isinstance(child, str):
        return escape(_FORBIDDEN.sub("\ufffd", child))
    if isinstance(child, Part):
        return written(json.loads(child.json))
    tag, *classes = child[0].split(".")
    attributes = {"class": " ".join(f"cs-{name}" for name in classes)} if classes else {}
    content = []
    for item in child[1:]:
        if isinstance(item, dict):
            attributes |= item
        else:
            content.append(written(item))
    listed = "".join(f' {name}="{written(str(value))}"' for name, value in attributes.items())
    return f"<{tag}{listed}>{''.join(content)}</{tag}>"


def html_page(title: str, styles: str, *body: Child, script: str = "") -> str:
    """A whole file. `styles` and `script` are written as they are, so users' text has no place in them."""
    lines = [
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f'<meta http-equiv="Content-Security-Policy" content="{_NO_NETWORK}">',
        '<link rel="icon" href="data:,">',
        written(el("title", title)),
        f"<style>{styles}</style>\n</head>\n<body>",
        *map(written, body),
        *([f'<script type="module">{script}</script>'] if script else []),
        "</body>\n</html>\n",
    ]
    return "\n".join(lines)
