"""Finding how a text is divided: its separator and its quotation marks."""

import re
from collections import Counter
from itertools import islice

from ..errors import CartError
from .delimited import HEAD_BYTES, HEAD_ROWS, Delimited
from .options import SEPARATORS

SNIFFED_CHARACTERS = 6_000
_SEP_LINE = re.compile(rb'"?sep=([,;\t|])"?[,;\t ]*(?=\n)', re.IGNORECASE)
_RECORD = re.compile(r'(?:"[^"]*"|[^\n])+')  # a line, or several if quotes join them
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
    return _detect(text, separator or _candidates(text))


def _unwrapped(text: bytes) -> bytes:
    """A spreadsheet that opened a CSV into one column saves each whole line in quotes."""
    first = _QUOTED_LINE.match(text)
    if first and re.search(rb"[,;\t]", first[1]) and not _QUOTED_LINE.sub(b"", text).strip():
        inner = _QUOTED_LINE.sub(lambda line: line[1].replace(b'""', b'"'), text)
        if any(_evenness(Delimited(inner, separator)) == 1 for separator in ",;\t"):
            return inner
    return text


def _lined_up(text: bytes) -> bytes | None:
    """Columns lined up by hand, with as many tabs or spaces as it took. Quotes keep "very weak" one cell."""
    if len(text) > HEAD_BYTES or b'"' in text or not _GAP.search(text, 0, SNIFFED_CHARACTERS):
        return None
    lines = [_GAP.split(line.strip()) if line.strip() else [] for line in text.split(b"\n")]
    widths = {len(cells) for cells in lines if cells}
    if len(widths) != 1 or widths == {1} or any(_evenness(Delimited(text, sign)) == 1 for sign in ",;\t|"):
        return None
    if b"\t\t" not in text and _evenness(Delimited(text, " ")) == 1:
        return None
    return b"\n".join(b" ".join(b'"%s"' % cell for cell in cells) for cells in lines)


def _candidates(text: bytes) -> str:
    """The separators that give most lines one width. Offered others, the sniffer is misled by prose."""
    evenness = {separator: _evenness(Delimited(text, separator)) for separator in SEPARATORS}
    spaces = evenness.pop(" ")
    if spaces > 0.9 and re.search(rb"\d {2,}\d.*\t", text[:1000]):  # aligned columns, with a tab among them
        return " "
    best = max(evenness.values())
    enough = best - 0.15 if best > 0.5 else 0
    signs = "".join(separator for separator, share in evenness.items() if share >= enough)
    # Words with spaces in them can be as even as the commas between them. Decimal commas lie between digits.
    rival = spaces > best or (spaces == best and not re.search(rb"[;\t|]|\D,|,\D", text[:1000]))
    return signs + " " if rival and spaces > 0.5 else signs


def _evenness(source: Delimited) -> float:
    """The share of the first rows that have the commonest number of cells, one excepted."""
    try:
        widths = Counter(len(row.cells) for row in islice(source.rows(HEAD_BYTES), HEAD_ROWS))
    except CartError:
        return 0
    return max((count / widths.total() for width, count in widths.items() if width > 1), default=0)


def _detect(text: bytes, separators: str) -> Delimited:
    from clevercsv import Detector  # slow to load, so left until a file needs it

    sample = _sample(text)
    dialect = Detector().detect(sample, delimiters=separators) if sample else None
    if dialect is None:
        return Delimited(text, separators[0])
    single_quotes = dialect.quotechar == "'" and sample.count("'") > sample.count("\n")
    escape = "\\" if dialect.escapechar == "\\" and dialect.quotechar else None
    separator = dialect.delimiter if dialect.delimiter and dialect.delimiter in separators else separators[0]
    return Delimited(text, separator, "'" if single_quotes else '"', escape)


def _sample(text: bytes) -> str:
    """A few thousand characters, from low enough in a long file that its titles cannot outvote its rows."""
    top = text[:HEAD_BYTES].lstrip(b"\n")[: 20 * SNIFFED_CHARACTERS].decode(errors="ignore")
    records = _RECORD.findall(top)
    records = [record for record in records[: min(HEAD_ROWS, max(40, len(records) - 1))] if record.strip()]
    kept = max(3, SNIFFED_CHARACTERS * len(records) // (sum(map(len, records)) + 1))
    return "\n".join(records[-kept:])[: 5 * SNIFFED_CHARACTERS]
