"""A whole HTML file, which can fetch nothing from the network."""

from ..display.markup import Child, as_html, el

# Whatever a file holds, a browser then lets it fetch nothing. Plotly's WebGL plots need eval.
_NO_NETWORK = (
    "default-src 'none'; style-src 'unsafe-inline'; img-src data: blob:; "
    "script-src 'unsafe-inline' 'unsafe-eval'"
)


def html_page(
    title: str, styles: str, *body: Child, script: str = "", script_files: tuple[str, ...] = ()
) -> str:
    """Write a whole file. `styles` and `script` are not escaped, so users' text has no place in them.

    `script_files` lie beside it, on disk or on the same host.
    """
    policy = f"{_NO_NETWORK} 'self' file:" if script_files else _NO_NETWORK
    lines = [
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">',
        '<link rel="icon" href="data:,">',
        as_html(el("title", title)),
        f"<style>{styles}</style>\n</head>\n<body>",
        *map(as_html, body),
        *(as_html(el("script", src=name, defer="")) for name in script_files),
        *([f'<script type="module">{script}</script>'] if script else []),
        "</body>\n</html>\n",
    ]
    return "\n".join(lines)
