"""Tables in CSV files and plain text."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice, takewhile

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.tables.addresses import note_address
from lighthouse_tui.importers.formats.files import lines_of
from lighthouse_tui.importers.formats.markup import with_rolls
from lighthouse_tui.importers.grid import (
    SAMPLE,
    Grid,
    Line,
    WrittenLink,
    heading_key,
    is_rule,
    mark,
    tidy,
)
from lighthouse_tui.importers.layout.columns import range_column
from lighthouse_tui.importers.layout.dice import clean_dice, heads_ranges
from lighthouse_tui.importers.layout.line_parts import BULLET_SIGNS
from lighthouse_tui.importers.layout.plain_lists import read_typed
from lighthouse_tui.importers.layout.ranged_lines import count_typed_joins
from lighthouse_tui.importers.layout.ranges import (
    bands_in,
    count_joins,
    is_roll,
    is_unbroken_run,
    read_range,
)
from lighthouse_tui.importers.progress import paced

# On a tie the earlier wins: the later ones are likelier to be part of the text.
_DELIMITERS = "\t;|,│"
_END = "end of file"
_BULLET_AND_TAB = re.compile(rf"\A\s*[{BULLET_SIGNS}o§*]\t(?=[^\t]*\Z)|\A\s*[•◦▪‣·\uf0b7]\t")
_LABEL_AND_TAB = re.compile(r"\A\s*(\(?(?:[a-zA-Z]|[ivxIVX]+)[.)])\t(?=[^\t]*\Z)")
# Another file's table. Play by the Writing puts a w before one that has ranges.
_FILE_LINK = re.compile(r"(?:\bw)?\{\{ *([^{}\s][^{}\n]{0,99})\}\}")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}\b)")


def read_delimited(text: str, grid: Grid, is_spreadsheet: bool) -> list[Grid]:
    """Fill `grid`, which is named after the file, with cells if the lines have any."""

    def marked(found: re.Match[str]) -> str:
        name = tidy(found[1])
        return mark(grid.links, WrittenLink(name, address=note_address(name), label=name))

    typed = lines_of(_FILE_LINK.sub(marked, text) if "{{" in text else text)
    if "\t" in text:
        # A word processor puts a tab after each bullet or letter.
        typed = [_LABEL_AND_TAB.sub(r"\1 ", _BULLET_AND_TAB.sub("• ", line)) for line in typed]
    delimiter = choose_delimiter(typed, _lines_with_ranges)
    try:
        lines = split_lines(typed, delimiter)
    except Refusal:
        if is_spreadsheet:
            raise
        lines = []  # in a typed list, a quote mark is only a quote mark
    if "[[" in text or " ### " in text:
        lines = [Line(line.number, tuple(map(_result, line.cells))) for line in lines]
    opening = [tidy(line) for line in typed[:SAMPLE]]
    place = range_column(lines)
    if place is not None and not _reads_better_whole(opening, lines, place, delimiter):
        grid.lines = _rejoined(lines, place) if delimiter == "," else lines
        if delimiter == "," and not is_spreadsheet and _are_commas_in_numbers(opening):
            grid.doubt(lines[0].number, "commas such as that on {} were taken to part cells.")
    elif _is_header_without_results(lines):
        grid.fault = "it has no results under its header."
    elif place is None and _has_columns(lines, opening, delimiter):
        grid.lines = lines
    elif is_spreadsheet and all(len(line.filled) == 1 for line in lines):
        return read_typed(grid, [Line(line.number, (line.filled[0],)) for line in lines])
    else:
        entries = enumerate(map(_entry, paced(typed)), 1)
        return read_typed(grid, [Line(number, (entry,)) for number, entry in entries if entry])
    return [grid]


def choose_delimiter(typed: list[str], sense: Callable[[list[Line]], int]) -> str:
    """The delimiter under which the lines make most sense, or else line up best."""

    def merit(delimiter: str) -> tuple[int, int]:
        sample: list[Line] = []
        with suppress(csv.Error):  # the wrong delimiter makes nonsense of the quotes
            sample.extend(islice(_lines(typed, delimiter), SAMPLE))
        widths = Counter(len(line.cells) for line in sample if len(line.cells) > 1)
        return sense(sample), max(widths.values(), default=0)

    return max(_DELIMITERS, key=merit)


def split_lines(typed: list[str], delimiter: str, clean: Callable[[str], str] = tidy) -> list[Line]:
    """The lines that hold anything, numbered as a spreadsheet numbers its rows."""
    try:
        # A quote that is never closed swallows the rest of the file, and this end mark with it.
        *lines, last = _lines([*typed, _END], delimiter, clean)
    except csv.Error as error:
        raise Refusal(
            f"A cell is over the limit of {csv.field_size_limit():,} characters. "
            "Look for a quote mark that is never closed."
        ) from error
    if last.cells != (_END,):
        raise Refusal(f"Line {last.number} opens a quote mark that is never closed.")
    return lines


def _lines(typed: list[str], delimiter: str, clean: Callable[[str], str] = tidy) -> Iterator[Line]:
    # Excel takes a first line of "sep=;" as an instruction, and does not show it.
    if re.fullmatch(r'"?sep=.?"?[,;\t]*', typed[0], flags=re.IGNORECASE):
        typed = typed[1:]
    ended = (f"{line}\n" for line in paced(typed))
    rows = csv.reader(ended, delimiter=delimiter, skipinitialspace=True)
    for number, cells in enumerate(rows, 1):
        line = Line(number, tuple(map(clean, cells)))
        if any(line.cells) and not is_rule("".join(line.cells)):
            yield line


def _result(cell: str) -> str:
    # Foundry's table importers put a description after " ### ".
    return with_rolls(cell.replace(" ### ", ": "))


def _entry(line: str) -> str:
    entry = tidy(line)
    return _result(entry[1:-1] if re.fullmatch('"[^"]*,[^"]*"', entry) else entry)


def _lines_with_ranges(lines: list[Line]) -> int:
    return sum(len(line.filled) > 1 and any(map(is_roll, line.cells)) for line in lines)


def _is_header_without_results(lines: list[Line]) -> bool:
    for line in reversed(lines):
        if len(line.filled) > 1 or not is_roll(line.filled[0]):
            first = line.filled[0]
            return len(line.cells) > 1 and bool(clean_dice(first) or heading_key(first) == "roll")
    return False


def _reads_better_whole(opening: list[str], lines: list[Line], place: int, delimiter: str) -> bool:
    """Whether the delimiter is only a part of the lines, as in "1,2 Fog" or "1,200 crowns"."""
    sample = [line for line in lines[:SAMPLE] if line.number <= SAMPLE]
    parted = [line for line in sample if len(line.filled) > 1]
    bands = bands_in(line.cell(place) for line in parted)
    if delimiter == "," and _are_commas_in_numbers(opening):
        return len(parted) < len(sample) - 1 or not is_unbroken_run(bands) or len(bands) < 3
    if delimiter == "," and len(bands) == len(parted) < len(sample) / 4:
        return True
    return delimiter in ",\t" and count_typed_joins(opening) > count_joins(bands)


def _are_commas_in_numbers(opening: list[str]) -> bool:
    """Whether each line's first comma could mark thousands."""
    return all(_THOUSANDS.match(line, line.index(",")) for line in opening if "," in line)


def _has_columns(lines: list[Line], opening: list[str], delimiter: str) -> bool:
    sample = lines[:SAMPLE]
    is_usual = 2 * sum(len(line.filled) > 1 for line in sample) > len(sample) > 1
    is_sideways = any(sum(map(is_roll, line.cells)) > 2 for line in sample[:2])
    # In a list of phrases, a comma is followed by a space or stands inside a number.
    text = _THOUSANDS.sub("", "\n".join(opening))
    is_prose = delimiter in ",;" and not re.search(f"{delimiter}[^ \n{delimiter}]", text)
    return is_usual and (is_sideways or not is_prose)


def _rejoined(lines: list[Line], place: int) -> list[Line]:
    """Mend typed lines whose commas are not all delimiters: `13,14,Clear, cold`."""
    rows = [one for one in lines[:SAMPLE] if read_range(one.cell(place)) and len(one.filled) > 1]
    above = takewhile(lambda line: line not in rows[:1], lines[:SAMPLE])
    headers = [len(line.cells) for line in above if len(line.filled) > 1]
    folded = sum(any(map(read_range, row.cells[place + 2 : -1])) for row in rows)
    if not rows or (2 * folded >= len(rows) and not headers):
        return lines
    width = max(headers) if headers else min(len(line.cells) for line in rows)
    for at, line in enumerate(lines):
        if len(line.cells) > width and heads_ranges(line.cell(place)):
            width = len(line.cells)  # the header of another table
        elif len(line.cells) > width and read_range(line.cell(place)):
            lines[at] = _narrowed(line, place, width)
    return lines


def _narrowed(line: Line, place: int, width: int) -> Line:
    """The line with spare totals joined to its range, and other spare cells to its last."""
    while len(line.cells) > width and not line.cells[-1]:
        line = line.only(range(len(line.cells) - 1))
    spare = max(len(line.cells) - max(width, place + 2), 0)
    totals = [line.cell(place), *takewhile(str.isdecimal, line.cells[place + 1 :][:spare])]
    # In "3,1,200 crowns" the 1 is no second total, because totals rise.
    if bands_in(totals[1:2]) > bands_in(totals[:1]):
        line = line.spliced(place, len(totals), ",".join(totals))
    if len(line.cells) > width > place + 1:
        text = re.sub(r"(?<=\d), (?=\d{3}\b)", ",", ", ".join(line.cells[width - 1 :]))
        line = line.spliced(width - 1, len(line.cells), text)
    return line
