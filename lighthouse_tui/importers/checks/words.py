"""Doubting words that may be odds: in a table's results, and in text that went into no table.

Nothing here changes a reading. The GM is shown the line, and decides.
"""

import re
from collections.abc import Iterator

from lighthouse_tui.importers.grid import Grid, Line
from lighthouse_tui.importers.layout.dice import dice_in_title, totals
from lighthouse_tui.importers.layout.line_parts import has_mark
from lighthouse_tui.importers.layout.ranges import bands_in, is_banded, is_run
from lighthouse_tui.importers.layout.rows import Layout

_ONLY_NUMBERS = re.compile(r"[-–—−+,\s]*+\d[-–—−+,\s\d]*")
_SPREADSHEET_SLIP = re.compile(
    r"#(?:NAME\?|REF!|VALUE!|N/A|DIV/0!|ERROR!)"
    r"|\d\d?-(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)"
)
_RANGE = re.compile(
    r"(?<![a-zA-Z\d/+])(?<!\d[.:])(\d{1,7})(?: ?(?:[-‐‑‒–—―−－~～〜,]|to|or|through) ?(\d{1,7}))?"
    r"(?![a-z\d/]|[.:]\d)([.):] )?"
)
# "1-3", "70%", "x3", "2 in 6", "1/2", a numbered start, a last number, or "(rare)".
_ODDS = re.compile(
    r"\b\d+ ?[-–—] ?\d+\b|\d ?[%％]|\b[x×] ?\d+\W*$|^\d+ ?[x×] |\d[ -]in[ -]\d|\d/\d"
    r"|^[(\[]?\d+[.):\]] |\b\d+[)\]]?$"
    r"|(?i:(?:^|[(\[:,–—-] ?)(?:very )?(?:(?:un)?common|rare)(?:$|[)\]:]))"
)
_SHORT_ENTRY = re.compile(r"[^\W\d][\w'’-]*(?: [\w'’-]+){0,3}")
_ADVICE = "If it is a table, write it as a list with each range first."
_ROWS_SEARCHED = 30
_LINES_BETWEEN_ROWS = 10
_SIGNS_OF_A_TABLE = 4


def doubt_results(layout: Layout) -> list[str]:
    """The doubts about a typed table's results. A program's records are taken as they are."""
    if layout.grid.unit != "line" or layout.grid.keeps_blanks:
        return []
    grid = Grid(layout.grid.name)
    pairs = zip(layout.rows, layout.numbers, strict=True)
    odd = [(row, line) for row, line in pairs if row.cells[1:] or not row.cells[0][:1].isalpha()]
    numeric = [line for row, line in odd if _ONLY_NUMBERS.fullmatch(" ".join(row.cells))]
    slips = [line for row, line in odd if any(map(_SPREADSHEET_SLIP.fullmatch, row.cells))]
    grid.doubt(numeric, "the result on {} is only a number.")
    grid.doubt(slips, "a spreadsheet seems to have made a date or an error of the result on {}.")
    opening = list(zip(layout.rows[:_ROWS_SEARCHED], layout.numbers, strict=False))
    for place in range(len(layout.results)):
        cells = [Line(line, (row.cells[place],)) for row, line in opening]
        if _may_hold_odds(cells, layout):
            grid.doubt(cells[0].number, "the rows from {} on may hold ranges or chances as text.")
            break
    return grid.doubts


def _may_hold_odds(column: list[Line], layout: Layout) -> bool:
    texts = [line.cells[0] for line in column]
    if len(layout.results) > 1:  # a column of plain numbers is prices or the like
        bands = bands_in(texts)
        is_chances = sum(text.endswith("%") for text in texts) == len(texts) and not layout.ranges
        return is_chances or (is_banded(bands) and is_run(bands))
    is_varied = len({re.sub(r"\d", "", text) for text in texts}) > 1  # unlike "Room 1", "Room 2"
    holders = sum(bool(_ODDS.search(text)) for text in texts)
    is_usual = is_varied and 2 * holders >= max(len(texts), 4)
    if layout.ranges:
        return is_usual and any(_run_starts(column))
    return is_usual or any(_run_starts(column)) or (is_varied and _open_with_rising_numbers(texts))


def _open_with_rising_numbers(texts: list[str]) -> bool:
    """As "5 Fog", "20 Rain" and "100 Hail" do, which may be the tops of ranges."""
    numbers = [int(found[1]) for text in texts if (found := re.match(r"(\d{1,7}) [^a-z]", text))]
    return len(numbers) == len(texts) > 2 and numbers == sorted(set(numbers))


def _run_starts(lines: list[Line]) -> Iterator[int]:
    """The line of each 1 from which ranges count upwards, with more signs than prose has."""
    start = top = signs = reached = 0
    for at, line in enumerate(lines):
        for first, last, label in _RANGE.findall(line.cells[0]):
            if int(first) == 1:
                start, top, signs, reached = line.number, 0, 0, at
            if int(first) == top + 1 and at - reached <= _LINES_BETWEEN_ROWS:
                more = 2 if last or label else min(signs, 1)
                if signs < _SIGNS_OF_A_TABLE <= signs + more:
                    yield start
                top, signs, reached = int(last or first), signs + more, at


class LeftOut:
    """Gathers the text that went into no table, and reports any that looks like one."""

    def __init__(self) -> None:
        self._lines: list[Line] = []
        self._headings: list[Line] = []
        self._lists: list[int] = []

    def add(self, paragraph: list[Line], title: str = "") -> None:
        """Add a paragraph. `title` is the heading or the line above it."""
        self._lines += paragraph
        self.add_if_counted(paragraph, title)
        texts = [line.cells[0] for line in paragraph]
        is_marked = len(texts) > 1 and all(has_mark(one) or "%" in one[:5] for one in texts)
        is_short = len(texts) > 2 and all(map(_SHORT_ENTRY.fullmatch, texts))
        if is_marked or is_short or "".join(texts).count("<li>") > 1:
            self._lists.append(paragraph[0].number)

    def add_if_counted(self, lines: list[Line], title: str) -> None:
        """Report these lines if their title names dice with one total for each."""
        if len(lines) > 1 and (dice := dice_in_title(title)) and len(totals(dice)) == len(lines):
            self._lists.append(lines[0].number)

    def add_code(self, lines: list[Line]) -> None:
        """Add a block of code. Programs are full of short lines, so only its ranges count."""
        self._lines += lines

    def add_heading(self, heading: Line, outer: str) -> None:
        """Add a heading. Chapters are numbered too, so it needs a band, or dice in `outer`."""
        found = _RANGE.match(heading.cells[0])
        if found and (found[2] or self._headings or dice_in_title(outer)):
            self._headings.append(heading)

    def notes(self) -> list[str]:
        starts = {*_run_starts(self._lines), *_run_starts(self._headings), *self._lists}
        return [
            f"The text from line {line} on looks like rows, but was left out. {_ADVICE}"
            for line in sorted(starts)
        ]
