"""Every colour, named by its role. Figures use the CSS names, which the player resolves for light or dark."""

# Each role's colour in the light theme, then in the dark.
ROLES = {
    "page": ("#ffffff", "#0e1117"),
    "text": ("#0f172a", "#f1f5f9"),
    "muted": ("#475569", "#a8b3c4"),
    "faint": ("#94a3b8", "#64748b"),
    "edge": ("#cbd5e1", "#475569"),
    "border": ("#e2e8f0", "#2b3342"),
    "active": ("#7c3aed", "#b9a2fd"),
    "wash": ("#f1ebfe", "#2a2145"),
    "best": ("#137a3a", "#4ade80"),
    "warning": ("#b4400e", "#fdba74"),
    "yes": ("#0072b2", "#56b4e9"),
    "no": ("#b85c00", "#f0b13c"),
}
PAGE, TEXT, MUTED, FAINT, EDGE, BORDER, ACTIVE, WASH, BEST, WARNING, YES, NO = (
    f"var(--cs-{role})" for role in ROLES
)
FONT = "-apple-system, 'Segoe UI', Roboto, 'Helvetica Neue', Arial, sans-serif"

# Okabe and Ito's palette, then some of Tol's. Thirteen colours and twelve shapes pair up in 156 ways.
_CLASS_COLOURS = (
    *"#0072b2 #e69f00 #009e73 #cc79a7 #56b4e9 #d55e00 #999933".split(),
    *"#aa4499 #8a8a8a #6d5fc7 #44aa99 #bb5566 #997700".split(),
)
_CLASS_SHAPES = {
    "circle": "●",
    "square": "■",
    "diamond": "◆",
    "triangle-up": "▲",
    "triangle-down": "▼",
    "cross": "✚",
    "star": "★",
    "x": "✖",
    "circle-open": "○",
    "square-open": "□",
    "diamond-open": "◇",
    "triangle-up-open": "△",
}
# Low to high values of a numeric target: viridis, without its palest end.
SCALE = (
    "#46327e #3f4889 #365c8d #2e6e8e #277f8e #21918c #1fa187 #2db27d #4ac16d #73d056 #a0da39 #c4d72a #e3cf1b"
).split()


def class_colour(position: int) -> str:
    return _CLASS_COLOURS[position % len(_CLASS_COLOURS)]


def class_shape(position: int) -> str:
    return list(_CLASS_SHAPES)[position % len(_CLASS_SHAPES)]


def class_glyph(position: int) -> str:
    return _CLASS_SHAPES[class_shape(position)]


def scale_colour(share: float) -> str:
    """Return the colour of a value that lies this far from the lowest to the highest."""
    return SCALE[max(0, min(int(share * len(SCALE)), len(SCALE) - 1))]


def shade_of(colour: str, strength: float) -> str:
    """Return one of a dozen shades, from a pale grey at no strength to the colour at full strength."""
    strength = round(12 * min(strength, 1)) / 12
    pairs = zip(bytes.fromhex("eeede9"), bytes.fromhex(colour[1:]), strict=True)
    return "#" + bytes(round(pale + strength * (full - pale)) for pale, full in pairs).hex()


def ink_on(colour: str) -> str:
    """Return white or black, whichever reads better on this colour."""
    red, green, blue = ((part / 255) ** 2.2 for part in bytes.fromhex(colour[1:]))
    return "#ffffff" if 0.2126 * red + 0.7152 * green + 0.0722 * blue < 0.19 else "#000000"


def light(colour: str) -> str:
    """Write out a role's colour, for programs that know no CSS variables."""
    role = colour.removeprefix("var(--cs-").removesuffix(")")
    return ROLES[role][0] if role in ROLES else colour


def translucent(colour: str, opacity: float) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return f"rgba({red},{green},{blue},{opacity})"


def variables(dark: bool) -> str:
    """Return the CSS declarations that give the roles their colours."""
    colours = "".join(f"--cs-{role}:{pair[dark]};" for role, pair in ROLES.items())
    return f"{colours}--cs-font:{FONT};"
