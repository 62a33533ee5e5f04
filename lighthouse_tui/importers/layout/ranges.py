"""The ways in which people write a row's range."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise

from lighthouse_tui import limits
from lighthouse_tui.importers.grid import plain_number
from lighthouse_tui.words import fold

Band = tuple[int, int]  # the lowest and the highest total

# An open end, as in "10+", until the table's dice are known.
OPEN = limits.NUMBER
_SIGNS = str.maketrans("‐‑‒–—―−〜⚀⚁⚂⚃⚄⚅", "--------123456")
_NUMBER = r"([+-]?[0-9]{1,7})"
_TO = r"(?:--?|to|bis|à|\.\.\.?|~)"
_MORE = r"(?:or|and|&) (?:more|higher|above|greater|over|up)"
_LESS = r"(?:or|and|&) (?:less|lower|below|fewer|under)"
_BETWEEN = re.compile(rf"{_NUMBER}(?: ?{_TO} ?{_NUMBER}%?)?")
_OR_MORE = re.compile(rf"{_NUMBER} ?(?:\+|{_MORE})|(?:>=|≥) ?{_NUMBER}|> ?{_NUMBER}")
_OR_LESS = re.compile(rf"{_NUMBER} ?(?:-|{_LESS})|(?:<=|≤|up to) ?{_NUMBER}|< ?{_NUMBER}")
_AND = re.compile(r" ?(?:[,;&]|\bor\b|\band\b)(?: ?or| ?and)? ?(?=[-+<>≤≥\d])")
# "1,000" is a thousand, but "99,100" is two totals.
_THOUSANDS = re.compile(r"(?<![\d,])([1-9]\d?),(?!100)(\d{3})(?![\d,])")
# Where a range ends in a line of text. `read_range` has the last word on what it matches.
RANGE_IN_TEXT = (
    r"(?:[<>]=?|[≤≥])? ?[+−–-]?\d+"
    rf"(?: ?(?:[‐‑‒–—―−－～〜,&]|{_TO}|or|and) ?[−-]?\d+)*(?:\+| {_MORE}\b| {_LESS}\b)?|[⚀-⚅]"
)
_MONTH = (
    r"(?:jan|ene|gen|f[eé][bv]|m[aä]r|mrz|a[pvb]r|ma[iy]|ju[nli]|a[uog][gûo]|se[pt]|o[ck]t|nov"
    r"|d[eéi][cz])\w{0,6}\.?"
)
_DATE = re.compile(
    rf"(?:\d\d?[-./ ]+{_MONTH}(?:[-./ ]+\d+)?|{_MONTH}[-./ ]+\d+(?:,? \d+)?"
    r"|\d{1,4}[-./]\d\d?[-./]\d{2,4}|\d\d?/\d\d?)(?:[ t]\d\d?:\d\d.*)?"
)


@lru_cache(maxsize=4096)
def read_range(cell: str) -> tuple[Band, ...]:
    """The totals in "7", "01-05", "2 & 12", "10+" or "96–00"; none if it is not a range."""
    if cell.isdecimal() and len(cell) < 7 and (total := int(cell)):
        return ((total, total),)
    if len(cell) > limits.NAME or (cell[:1].isalpha() and cell[:2].lower() != "up"):
        return ()
    low, _, high = cell.replace("–", "-").partition("-")
    if low.isdecimal() and high.isdecimal() and 0 < int(low) <= int(high) < OPEN:
        return ((int(low), int(high)),)
    text = fold(cell).translate(_SIGNS).strip("'=\"").lstrip("([").rstrip(".):]*†")
    text = _THOUSANDS.sub(r"\1\2", text if text.endswith(",00") else plain_number(text))
    bands: list[Band] = []
    for part in _AND.split(text):
        band = _band(part)
        if band is None or not -OPEN <= band[0] <= band[1] <= OPEN:
            return ()
        if bands and bands[-1][1] + 1 == band[0]:
            band = bands.pop()[0], band[1]
        bands.append(band)
    return tuple(bands)


def _band(text: str) -> Band | None:
    if found := _BETWEEN.fullmatch(text):
        first, last = found[1], found[2] or found[1]
        low, high = int(first), int(last)
        # Zeros stand for the top of the die: "00", "96-00", and a d10's "9-0".
        if high == 0 and (low > 0 or last in ("00", "000")):
            high = 10 ** max(len(last), len(str(low)))
            low = low or high
        return low, high
    if found := _OR_MORE.fullmatch(text):
        return int(found[3]) + 1 if found[3] else int(found[1] or found[2]), OPEN
    if found := _OR_LESS.fullmatch(text):
        return -OPEN, int(found[3]) - 1 if found[3] else int(found[1] or found[2])
    return None


def bands_in(cells: Iterable[str]) -> list[Band]:
    """The ranges in these cells, lowest first."""
    return sorted(band for cell in cells for band in read_range(cell))


def follows(before: int, after: int) -> bool:
    """Whether one total comes straight after another, as 21 comes after 16 on a d66."""
    is_next_ten = before > 10 and before % 10 in (4, 6, 8) and after == before - before % 10 + 11
    return after == before + 1 or is_next_ten


def count_joins(bands: list[Band]) -> int:
    return sum(follows(before[1], after[0]) for before, after in pairwise(bands))


def is_run(bands: list[Band]) -> bool:
    """Whether most of these sorted ranges start where the one before ends."""
    return 3 * count_joins(bands) >= 2 * (len(bands) - 1) > 0


def is_unbroken_run(bands: list[Band]) -> bool:
    return count_joins(bands) == len(bands) - 1 > 0


def written(band: Band) -> str:
    return str(band[0]) if band[0] == band[1] else f"{band[0]}–{band[1]}"


def looks_like_date(cell: str) -> bool:
    return len(cell) <= limits.NAME and bool(_DATE.fullmatch(fold(cell)))


def is_day_count(cell: str) -> bool:
    """Whether this is how a spreadsheet shows a date once its format is cleared."""
    return len(cell) == 5 and cell.isdecimal() and cell[0] in "34"


def is_roll(cell: str) -> bool:
    """Whether a cell holds a range, or did until a spreadsheet made a date of it."""
    return bool(read_range(cell)) or looks_like_date(cell)


def is_banded(bands: Iterable[Band]) -> bool:
    """Whether any range covers more than one total."""
    return any(low < high for low, high in bands)
