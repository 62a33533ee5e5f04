"""Lines of text that carry their own ranges, such as "1-3 Fog", as a grid."""

import re
from collections import Counter
from itertools import islice, pairwise

from lighthouse_tui.importers.grid import SAMPLE, Grid, Line
from lighthouse_tui.importers.layout.dice import clean_dice, dice_in_title, starts_like_dice, totals
from lighthouse_tui.importers.layout.line_parts import fill_from_ends, spaced_cells, without_bullet
from lighthouse_tui.importers.layout.ranges import (
    RANGE_IN_TEXT,
    bands_in,
    count_joins,
    follows,
    is_run,
    is_unbroken_run,
    read_range,
)
from lighthouse_tui.importers.progress import paced

# What stands between a range and its text. Text from a PDF can have nothing at all.
_SEPARATOR = (
    r"[.):] [-–—] |[.:](?!\d) ?|\) ?| (?:[-–—=:→]|[-=]>) |[–—](?!\d) ?|-(?![\da-z]) ?| ?\.{3,} ?"
    r"|[．：）、] ?| |(?=[A-Z][a-z])"
)
_NUMBERED = re.compile(rf"\(?(?P<range>{RANGE_IN_TEXT})(?P<separator>{_SEPARATOR})(?P<text>.+)")
_DASHED = re.compile(r"(?P<range>\d+(?:[-–]\d+)?)(?P<separator> [-–—] )(?P<text>.+)")
_INNER_RANGE = re.compile(r"[,;]? (\d+(?:[-–]\d+)?)(?:[.):] | (?![a-z\d]))")


def fill_if_ranged(grid: Grid, entries: list[Line], least: int = 1, may_wrap: bool = True) -> bool:
    """Fill the grid if at least `least` entries have ranges. "3 wolves" is only an entry."""
    starts = (one.cells[0][:1] for one in entries[:SAMPLE])
    has_numbers = len(entries) <= 3 or not all(map(str.isalpha, starts))
    if has_numbers and (cells := spaced_cells(entries)):
        grid.lines = cells
        parted = next(line.number for line in cells if len(line.cells) > 1)
        grid.doubt(parted, "spaces were taken to part the cells from {} on.")
        return True
    pattern = _pattern_for(entries[:SAMPLE])
    sample = _split(Grid(""), entries[:SAMPLE], pattern, may_wrap) if has_numbers else []
    numbered = [line for line in sample if line.cells[0]]
    if len(numbered) < least or not _is_ranged(grid, sample, may_wrap):
        return fill_from_ends(grid, entries, may_have_title=may_wrap)
    if _may_be_counts(numbered) and not _names_dice(grid, sample[: sample.index(numbered[0])]):
        grid.doubt(numbered[0].number, "the numbers from {} on were taken as ranges, not counts.")
    lines = _split(grid, entries, pattern, may_wrap)
    grid.form, grid.lines = "typed", _zipped([line.only([0, 1]) for line in lines])
    return True


def count_typed_joins(entries: list[str]) -> int:
    """How well these lines count upwards, if each starts with its range."""
    return count_joins(bands_in(split_numbered(entry)[0] for entry in entries))


def split_numbered(cell: str) -> tuple[str, str]:
    """The range and the text of "4. Patience"; blanks if it does not start with a range."""
    found = _NUMBERED.fullmatch(cell)
    return (found["range"], found["text"]) if found else ("", "")


def _pattern_for(entries: list[Line]) -> re.Pattern[str]:
    """How to part each line. Where most are like "1 - Fog", "2 - 3 wolves" is row 2."""
    matches = filter(None, (_NUMBERED.fullmatch(line.cells[0]) for line in entries))
    usual = Counter(found["separator"] for found in matches).most_common(1)
    return _DASHED if usual and usual[0][0] in (" - ", " – ", " — ") else _NUMBERED


def _split(grid: Grid, entries: list[Line], pattern: re.Pattern[str], may_wrap: bool) -> list[Line]:
    """Each line as its range, its text and the mark between them, any of which may be blank."""
    lines = []
    for entry in paced(entries):
        text = entry.cells[0]
        bare = without_bullet(text)
        found = pattern.fullmatch(bare) or _NUMBERED.fullmatch(bare)
        if not (found and pattern is _DASHED) and len(bare) < 20 and read_range(bare):
            cells = (bare, "", "")
        elif found and read_range(found["range"]):
            cells = (found["range"], found["text"], found["separator"].strip())
        else:
            cells = ("", text, "")
        lines.append(Line(entry.number, cells))
    first, second, *_ = [*islice((at for at, line in enumerate(lines) if line.cells[0]), 2), 0, 0]
    if second and lines[first].cells[2] in ("-", "–") and not lines[second].cells[2]:
        # "6- Miss" above "7-9 Weak hit".
        roll, text, _ = lines[first].cells
        roll = f"{roll}-" if roll.isdecimal() else roll
        lines[first] = Line(lines[first].number, (roll, text, ""))
    numbered = [at for at, line in enumerate(lines) if line.cells[0] and may_wrap]
    row = lines[first]
    for count, at in enumerate(paced(numbered[1:]), 2):
        line = lines[at]
        if not _is_stray(row, line, [lines[later] for later in numbered[count : count + 2]]):
            row = line
        elif line.cells[1]:
            grid.doubt(line.number, "the number that starts {} was taken as text.")
            lines[at] = Line(line.number, ("", entries[at].cells[0], ""))
        else:
            grid.doubt(line.number, "{} was skipped: it seems to be a page number.")
            lines[at] = Line(line.number, ())
    return _unfolded(grid, [line for line in lines if line.cells])


def _is_stray(row: Line, line: Line, later: list[Line]) -> bool:
    """Whether a line under a row starts with a number only because a sentence was wrapped there."""
    roll, text, mark = line.cells
    if mark:
        return False
    top = read_range(row.cells[0])[-1][1]
    is_out_of_style = bool(row.cells[2]) or (text[:1].islower() and not row.cells[1][:1].islower())
    resumes = (follows(top, read_range(one.cells[0])[0][0]) for one in later)
    if follows(top, read_range(roll)[0][0]):  # it has the next number, but so may the real row
        return is_out_of_style and next(resumes, False)
    is_odd = is_out_of_style or (not text and bool(row.cells[1]))
    if later and follows(read_range(roll)[-1][1], read_range(later[0].cells[0])[0][0]):
        return is_odd and any(resumes)  # the count goes on from it, as after a lost row
    return is_odd or (roll.isdecimal() and any(resumes))


def _is_ranged(grid: Grid, lines: list[Line], may_wrap: bool) -> bool:
    numbered = [line for line in lines if line.cells[0]]
    if not numbered or not any(line.cells[1] for line in lines):
        return False
    first = lines.index(numbered[0])
    names_dice = _names_dice(grid, lines[:first])
    if not names_dice and all(line.cells[0][0] == "+" for line in numbered):
        return False  # "+1 sword"
    bands = bands_in(line.cells[0] for line in numbered)
    is_marked = all(line.cells[2] for line in numbered) and bands[0] != bands[-1]
    is_rising = all(before[1] < after[0] for before, after in pairwise(bands))
    opens_banded = is_rising and any(low == 1 < high for low, high in bands)
    is_nearly_whole = is_rising and bands[0][0] == 1 and 4 * len(bands) >= 3 * bands[-1][1] > 9
    is_counted = is_run(bands) and (names_dice or starts_like_dice(bands[0][0], bands[-1][1]))
    if 2 * len(numbered) > len(lines):
        if is_marked or is_counted or opens_banded or is_nearly_whole:
            return True
    elif may_wrap and is_counted:
        # Most lines are wrapped text, or else a few entries of a plain list start with a number.
        signs = (is_marked or opens_banded or names_dice) + (first < 3) + (len(bands) > 2)
        return signs >= 2
    # The ranges may begin again because another table follows.
    lows = [read_range(line.cells[0])[0][0] for line in numbered]
    again = next((at for at in range(2, len(lows)) if lows[at] < lows[at - 1]), 0)
    if not (may_wrap and is_unbroken_run(bands_in(one.cells[0] for one in numbered[:again]))):
        return False
    return _is_ranged(grid, lines[: lines.index(numbered[again - 1]) + 1], may_wrap)


def _names_dice(grid: Grid, titles: list[Line]) -> bool:
    return bool(grid.dice or any(dice_in_title(line.cells[1]) for line in titles))


def _may_be_counts(numbered: list[Line]) -> bool:
    """Whether the numbers may count things, as in "1 ogre" or in "3 Wolves" above "2 Rats"."""
    if any(line.cells[2] or not line.cells[0].isdecimal() for line in numbered):
        return False
    counts = [int(line.cells[0]) for line in numbered]
    return counts[0] > min(counts) or all(line.cells[1][:1].islower() for line in numbered)


def _unfolded(grid: Grid, lines: list[Line]) -> list[Line]:
    """Part the rows that share a line, as in "1 Tern 4 Patience", if they then count upwards."""
    numbered = [line for line in lines if line.cells[0]]
    crowded = [line for line in numbered[:SAMPLE] if _INNER_RANGE.search(line.cells[1])]
    if 2 * len(crowded) < len(numbered[:SAMPLE]) or not crowded:
        return lines
    parted = []
    for line in lines:
        pieces = _INNER_RANGE.split(line.cells[1]) if line.cells[0] else [line.cells[1]]
        pairs = zip([line.cells[0], *pieces[1::2]], pieces[::2], strict=True)
        parted += [Line(line.number, (roll, text, line.cells[2])) for roll, text in pairs]
    bands = bands_in(line.cells[0] for line in parted)
    top = bands_in(line.cells[0] for line in numbered)[-1][1]
    where = [line.number for line in crowded]
    is_whole = grid.dice and clean_dice(grid.dice) and totals(clean_dice(grid.dice))[-1] <= top
    is_varied = len({line.cells[1] for line in parted}) > 2
    if is_unbroken_run(bands) and is_varied and not is_whole:
        grid.doubt(where, "several rows were found side by side on {}.")
        return parted
    if not is_whole and len(crowded) > 1 and is_run([band for band in bands if band[0] > top]):
        grid.doubt(where, "there may be several rows side by side on {}. Give each its own line.")
    return lines


def _zipped(lines: list[Line]) -> list[Line]:
    """Pair up the lines, if a PDF has given all of the ranges first and then all the results."""
    lone = [at for at, line in enumerate(lines) if not line.cells[1]]
    if len(lone) < 2 or lone[-1] - lone[0] >= len(lone) or len(lines) != lone[-1] + 1 + len(lone):
        return lines
    results = lines[lone[-1] + 1 :]
    if any(line.cells[0] for line in results):
        return lines
    pairs = zip(lone, results, strict=True)
    return lines[: lone[0]] + [
        Line(one.number, (lines[at].cells[0], one.cells[1])) for at, one in pairs
    ]
