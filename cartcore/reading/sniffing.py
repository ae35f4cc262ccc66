"""This module finds how a text is divided: its separator and its quotation marks."""

import re
from collections import Counter
from itertools import islice, product

from ..errors import CartError
from . import numbers
from .delimited import HEAD_BYTES, HEAD_ROWS, Delimited
from .options import SEPARATORS

SNIFFED_BYTES = 120_000
JUDGED_ROWS, JUDGED_COLUMNS = 40, 50
_PREFERRED = "\t;|, "  # a comma or a space is likelier than the others to be inside a cell
# What a wrong way to divide the text leaves in a cell.
_DEBRIS = re.compile(r"""[\t;|]|,\S|\\["']|^"|^'.*'$|^'[^-+=@]|["\\]$""")
_CLOSING_QUOTE = re.compile(rb"'(?![^\s,;|])")
_SEP_LINE = re.compile(rb'"?sep=([,;\t|])"?[,;\t ]*(?=\n)', re.IGNORECASE)
_GAP = re.compile(rb"[ \t]{2,}|\t")
_QUOTED_LINE = re.compile(rb'^"((?:[^"\n]|"")*+)"$', re.MULTILINE)
_FENCED = re.compile(rb"(\s*)```\w*(\n.*\n)```\s*", re.DOTALL)


def sniff(text: bytes, separator: str | None) -> Delimited:
    """Find how the text is divided. A `sep=` line or a code fence becomes an empty line."""
    if fenced := _FENCED.fullmatch(text):
        text = fenced[1] + fenced[2]
    if declared := _SEP_LINE.match(text):
        text, separator = text[declared.end() :], separator or declared[1].decode()
    text = _unwrapped(text)
    if separator in (None, " ") and (quoted := _lined_up(text)):
        return Delimited(quoted, " ")
    if separator is None and _is_one_column(text):
        separator = ";"
    return _detect(text, separator or _candidates(text))


def _unwrapped(text: bytes) -> bytes:
    """Take off the quotes that a spreadsheet puts round each line of a CSV that it opened as one column."""
    first = _QUOTED_LINE.match(text)
    if first and re.search(rb"[,;\t]", first[1]) and not _QUOTED_LINE.sub(b"", text).strip():
        inner = _QUOTED_LINE.sub(lambda line: line[1].replace(b'""', b'"'), text)
        if any(_evenness(Delimited(inner, separator)) == 1 for separator in ",;\t"):
            return inner
    return text


def _lined_up(text: bytes) -> bytes | None:
    """Quote the cells of columns that were lined up by hand, so that "very weak" stays one cell."""
    if len(text) > HEAD_BYTES or b'"' in text or not _GAP.search(text, 0, 6_000):
        return None
    lines = [_GAP.split(line.strip()) if line.strip() else [] for line in text.split(b"\n")]
    widths = {len(cells) for cells in lines if cells}
    if len(widths) != 1 or widths == {1} or any(_evenness(Delimited(text, sign)) == 1 for sign in ",;\t|"):
        return None
    if b"\t\t" not in text and _evenness(Delimited(text, " ")) == 1:
        return None
    return b"\n".join(b" ".join(b'"%s"' % cell for cell in cells) for cells in lines)


def _candidates(text: bytes) -> str:
    """Return the separators that give most lines one width."""
    evenness = {separator: _evenness(Delimited(text, separator)) for separator in SEPARATORS}
    spaces = evenness.pop(" ")
    if spaces > 0.9 and re.search(rb"\d {2,}\d.*\t", text[:1000]):  # aligned columns, with a tab among them
        return " "
    best = max(evenness.values())
    if best == spaces == 0:  # one column, or more than the limit, which reading will then report
        return max(evenness, key=lambda sign: text.count(sign.encode(), 0, SNIFFED_BYTES))
    enough = best - 0.15 if best > 0.5 else 0
    signs = "".join(separator for separator, share in evenness.items() if share >= enough)
    # Words with spaces in them can be as even as the commas between them. Decimal commas lie between digits.
    rival = spaces > best or (spaces == best and not re.search(rb"[;\t|]|\D,|,\D", text[:1000]))
    return signs + " " if rival and spaces > 0.5 else signs


def _evenness(source: Delimited) -> float:
    """Return the share of the first rows that have the commonest number of cells, one excepted."""
    try:
        widths = Counter(len(row.cells) for row in islice(source.rows(HEAD_BYTES), HEAD_ROWS))
    except CartError:
        return 0
    return max((count / widths.total() for width, count in widths.items() if width > 1), default=0)


def _detect(text: bytes, separators: str) -> Delimited:
    """Return the way to divide the text that gives even rows of clean cells. The first wins a tie."""
    sample = text[:HEAD_BYTES].lstrip(b"\n")[:SNIFFED_BYTES]
    # Apostrophes are common in prose, so they are quotes only if they wrap about one cell in every line.
    quotes = ['"', "'"] if 2 * len(_CLOSING_QUOTE.findall(sample)) > sample.count(b"\n") else ['"']
    escapes = [None, "\\"] if re.search(rb"\\[\"']", sample) else [None]
    ways = [
        Delimited(text, *way) for way in product(sorted(separators, key=_PREFERRED.find), quotes, escapes)
    ]
    return ways[0] if len(ways) == 1 else max(ways, key=_quality)


def _quality(source: Delimited) -> float:
    try:
        rows = [row.cells for row in islice(source.rows(SNIFFED_BYTES), HEAD_ROWS)]
    except CartError:
        return 0
    cells = [cell.strip() for row in rows[-JUDGED_ROWS:] for cell in row[:JUDGED_COLUMNS]]
    clean = sum(not _DEBRIS.search(cell) or numbers.parse(cell) is not None for cell in cells)
    return _evenness(source) * (clean + 1) / (len(cells) + 1)


def _is_one_column(text: bytes) -> bool:
    """Say whether the only commas are those inside a column of numbers, as in 1,5."""
    name, *lines = text[:SNIFFED_BYTES].decode(errors="ignore").strip().split("\n")[:HEAD_ROWS]
    if re.search("^#|[,;\t|]", name) or numbers.parse(name):
        return False
    with_commas = [line.strip() for line in lines if "," in line]
    numbered = [line.partition(",")[0] for line in lines] == [str(row + 1) for row in range(len(lines))]
    has_row_names = numbered and name.startswith('"')  # as R writes a table of one column
    no_others = not any(re.search("[;\t|]", line) for line in lines)
    return bool(with_commas) and all(map(numbers.parse, with_commas)) and no_others and not has_row_names
