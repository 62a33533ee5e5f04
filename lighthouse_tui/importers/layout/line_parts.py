"""Parting typed lines into their bullets, odds and words, wherever the odds stand."""

import re
from itertools import accumulate
from string import ascii_lowercase

from lighthouse_tui.importers.grid import SAMPLE, Grid, Line
from lighthouse_tui.importers.layout.columns import is_blank, is_line_of_ranges
from lighthouse_tui.importers.layout.dice import dice_in_title, starts_like_dice, totals
from lighthouse_tui.importers.layout.odds import PAIR
from lighthouse_tui.importers.layout.ranges import (
    RANGE_IN_TEXT,
    bands_in,
    is_banded,
    is_unbroken_run,
    read_range,
)
from lighthouse_tui.words import fold

# Word's bullets are private characters of its symbol fonts.
BULLET_SIGNS = "•◦▪▫■□●○◆◇♦❖‣⁃∙·・►▶▸➢➤→☐✓✔★\uf0a7\uf0b7\uf0d8\uf076\uf0fc"
_BULLET = re.compile(rf"[-*] |[{BULLET_SIGNS}] ?(?=[^\s{BULLET_SIGNS}])")
_LETTER = re.compile(r"\(?([a-zA-Z])\) |([a-z])\. ")
# Any sign or label that could set an entry apart from a title. A quote mark is only speech.
_MARK = re.compile(
    r"""(?:[^\w\s"'“‘„«(\[$£€¥\ufdd0]{1,2}|[(\[]?(?:[^\W_]|[IVXL]+|[ivxl]+|\d+)[.)\]]) """
)
MOST_TITLES = 3
_LONGEST_END = 40
_ROLL = rf"(?P<roll>{RANGE_IN_TEXT})(?P<percent> ?[%％])?"
_BRACKETED = rf"(?P<bracket>[(\[{{（【] ?)?{_ROLL}(?(bracket) ?[)\]}}）】])"
_AT_THE_START = re.compile(rf"{_BRACKETED}(?![\d%％a-z]|[.,/]\d)")
# A dash between the text and the range is no minus sign.
_AT_THE_END = re.compile(rf"(?![-–−+ ])(?<![a-zA-Z\d/+])(?<!\d[.,:]){_BRACKETED}\.?$")
_AFTER_THE_START = re.compile(r"^[).…:：．、=→|\s]*(?:[-–—]*>? )?")
_BEFORE_THE_END = " .…·_:：=→>,;|-–—"


def has_bullet(entry: str) -> bool:
    return bool(_BULLET.match(entry))


def without_bullet(entry: str) -> str:
    found = _BULLET.match(entry)
    return entry[found.end() :] if found else entry


def has_mark(entry: str) -> bool:
    return has_bullet(entry) or bool(_MARK.match(entry))


def letters_as_bullets(entries: list[str]) -> list[str]:
    """The entries with "•" for "a)", if the letters run from a. An initial is part of a name."""
    found = list(map(_LETTER.match, entries))
    letters = "".join((one[1] or one[2]).lower() for one in found if one)
    if len(letters) < 2 or not ascii_lowercase.startswith(letters):
        return entries
    pairs = zip(entries, found, strict=True)
    return [f"• {entry[one.end() :]}" if one else entry for entry, one in pairs]


def fill_from_ends(grid: Grid, entries: list[Line], may_have_title: bool) -> bool:
    """Read "Fog (1-3)" or "70% Fog", if every line is like that and they make a whole roll."""
    for part in (_from_start, _from_end):
        if not all(part(line.cells[0]) for line in entries[MOST_TITLES - 1 :]):
            continue
        for start in range(min(MOST_TITLES, len(entries) - 1)):
            titles = [line.cells[0] for line in entries[:start]]
            rows = [one for line in entries[start:] if (one := part(line.cells[0]))]
            is_title = all(
                dice_in_title(one) or (may_have_title and not part(one)) for one in titles
            )
            dice = next(filter(None, [*map(dice_in_title, titles), grid.dice]), "")
            # After the same word each time, as in "levels 1-4", a number belongs to the text.
            are_labels = part is _from_end and len({fold(text).split()[-1] for _, text in rows}) < 2
            if not is_title or are_labels or len(rows) < len(entries) - start:
                continue
            if rolls := _as_chances(rows, part is _from_end) or _as_ranges(rows, dice):
                cells = [("", title) for title in titles]
                cells += [(roll, text) for roll, (_, text) in zip(rolls, rows, strict=True)]
                grid.form = "typed"
                grid.lines = [
                    Line(one.number, own) for one, own in zip(entries, cells, strict=True)
                ]
                return True
    return False


def _from_start(entry: str) -> tuple[str, str] | None:
    entry = without_bullet(entry)
    found = _AT_THE_START.match(entry)
    return found and _odds_and_text(found, _AFTER_THE_START.sub("", entry[found.end() :]))


def _from_end(entry: str) -> tuple[str, str] | None:
    entry = without_bullet(entry)
    if not (found := _AT_THE_END.search(entry, max(len(entry) - _LONGEST_END, 0))):
        return None
    before = entry[: found.start()]
    text = before.rstrip(_BEFORE_THE_END)
    # One full stop ends a sentence, and several lead the eye to the range.
    return _odds_and_text(found, f"{text}." if before.rstrip() == f"{text}." and text else text)


def _odds_and_text(found: re.Match[str], text: str) -> tuple[str, str] | None:
    odds = found["roll"].strip() + ("%" if found["percent"] else "")
    return (odds, text) if text.strip() and read_range(found["roll"].strip()) else None


def _as_chances(rows: list[tuple[str, str]], are_at_end: bool) -> list[str]:
    """Percentages that add up to 100, as ranges. In "10% off" the percentage is the result."""
    chances = [int(odds[:-1]) if re.fullmatch(r"\d+%", odds) else 0 for odds, _ in rows]
    is_phrase = not are_at_end and any(text[0].islower() for _, text in rows)
    if not all(chances) or sum(chances) != 100 or is_phrase:
        return []
    pairs = zip(chances, accumulate(chances), strict=True)
    return [f"{total - chance + 1}-{total}" for chance, total in pairs]


def _as_ranges(rows: list[tuple[str, str]], dice: str) -> list[str]:
    rolls = [odds.rstrip("%") for odds, _ in rows]
    bands = bands_in(rolls)
    ends = bands[0][0], bands[-1][1]
    fits = dice and (totals(dice)[0], totals(dice)[-1]) == ends
    is_in_order = bands == [band for roll in rolls for band in read_range(roll)]
    is_plain = is_in_order and is_banded(bands) and starts_like_dice(*ends)
    return rolls if is_unbroken_run(bands) and (fits or is_plain) else []


def spaced_cells(entries: list[Line]) -> list[Line]:
    """Part lines that have only spaces between their cells, as a PDF's do. Others give none."""
    if not 2 <= len(entries) <= 2 * SAMPLE:
        return []
    words = [line.cells[0].split() for line in entries]
    first = next((at for at, own in enumerate(words) if own[0][0].isdecimal()), len(words))
    rows, count = words[first:], 0
    lines_match = len(words) <= 3 and len(words[-2]) == len(words[-1]) > 2
    if lines_match and is_line_of_ranges((*words[-2],)):
        first, count = len(words) - 2, len(words[-1]) - 1  # "1-2 3-4 5-6" above "Fog Rain Hail"
    elif len(rows) >= 9 and all(row[1:] and PAIR.fullmatch(row[0]) for row in rows):
        count = 1  # "1-2 Fog" and "2-1 Rain"
    else:  # "1-50 1-80 Empty", under a heading for each column
        while len(rows) > 1 and all(len(row) > count + 1 for row in rows):
            cells = [row[count] for row in rows if not is_blank(row[count])]
            bands = bands_in(cells) if all(map(read_range, cells)) else []
            if not (is_unbroken_run(bands) and bands[0][0] == 1 and is_banded(bands)):
                break
            count += 1
        if count < 2:
            return []
        if first and len(words[first - 1]) >= count:
            first -= 1  # the headings
    parted = zip(entries[first:], words[first:], strict=True)
    return entries[:first] + [
        Line(one.number, (*own[:count], " ".join(own[count:]))) for one, own in parted
    ]
