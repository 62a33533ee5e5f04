"""Working out the tables in a grid: their headers, their ranges and their rows."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import chain, zip_longest
from operator import attrgetter

from lighthouse_tui.game.tables.table import TableRow
from lighthouse_tui.importers.checks.names import unique_names
from lighthouse_tui.importers.grid import Grid, Line, unmarked, used_columns
from lighthouse_tui.importers.layout.columns import (
    MOST_COLUMNS,
    is_blank,
    range_column,
    range_columns,
)
from lighthouse_tui.importers.layout.dice import dice_in_title, dice_named_in, heads_ranges
from lighthouse_tui.importers.layout.odds import (
    with_digits_joined,
    with_ends_joined,
    with_weights_as_ranges,
)
from lighthouse_tui.importers.layout.ranges import (
    is_day_count,
    is_roll,
    looks_like_date,
    read_range,
)
from lighthouse_tui.importers.layout.shapes import (
    one_under_another,
    side_by_side,
    telling,
    upright,
    with_ranges_parted,
    without_empty_columns,
)
from lighthouse_tui.importers.progress import paced
from lighthouse_tui.words import cited

_LONGEST_TITLE = 60
_STEPS = (
    without_empty_columns, with_digits_joined, upright, with_ranges_parted, with_ends_joined,
    with_weights_as_ranges,
)  # fmt: skip
_TURNED_INTO_A_DATE = (
    "a range that a spreadsheet has turned into a date. "
    "Format the column as text, type the ranges again and save."
)


@dataclass
class Layout:
    """A table's rows as they were written, before its dice are settled."""

    grid: Grid  # without its lines
    rows: list[TableRow]
    numbers: list[int]  # the line of each row
    results: tuple[str, ...]  # the headings of the result columns, which may be blank
    ranges: tuple[str, ...]  # those of the range columns; none if rows are only counted

    @property
    def columns(self) -> tuple[str, ...]:
        return _headings(self.results)

    @property
    def range_columns(self) -> tuple[str, ...]:
        return _headings(self.ranges)


def _headings(written: tuple[str, ...]) -> tuple[str, ...]:
    named = (heading or f"Column {n}" for n, heading in enumerate(written, 1))
    return tuple(unique_names(named)) if len(written) > 1 else ()


def lay_out(grids: Iterable[Grid]) -> list[Layout]:
    layouts: list[Layout] = []
    for grid, places in chain.from_iterable(map(_straightened, grids)):
        layout = _rows_of(grid, places)
        if layouts and _goes_on(layouts[-1], layout):
            _extend(layouts[-1], layout)
        else:
            layouts.append(layout)
    return layouts


def _straightened(grid: Grid) -> list[tuple[Grid, list[int]]]:
    """Each table in a grid, with a row to a line, and which of its columns hold ranges."""
    if grid.fault or not grid.lines:
        return [(grid, [])]
    if grid.form == "typed":
        return [(_unwrapped(_headed(one, 0)), [0]) for one in one_under_another(grid, 0)]
    for step in _STEPS:
        if grid.form != "exact":
            grid = step(grid)
    if len(used_columns(grid.lines)) > MOST_COLUMNS:
        return [(replace(grid, fault=f"it is over the limit of {MOST_COLUMNS} columns."), [])]
    if grid.form == "exact":
        return [(grid, [0])]
    place = range_column(grid.lines)
    if place is None:
        return [(_headed_without_ranges(grid), [])]
    return [
        (_unwrapped(table), range_columns(table, place))
        for part in one_under_another(grid, place)
        for table in side_by_side(_headed(part, place), place)
    ]


def _headed(grid: Grid, place: int) -> Grid:
    """Take the header and the titles off the top of a table that has ranges."""

    def is_row(line: Line) -> bool:
        if grid.form == "typed":
            return bool(line.cell(place))
        return len(line.filled) > 1 and is_roll(line.cell(place))

    first = next((at for at, line in enumerate(grid.lines) if is_row(line)), len(grid.lines))
    above = grid.lines[:first]
    head = _header_among(above, place)
    start = above.index(head) + 1 if head else first
    while not head and start and is_roll(above[start - 1].cell(place)):
        start -= 1  # a row with no text, to be reported
    titles = [line for line in above[:start] if line is not head]
    spare = [line for line in titles if line is not titles[0] or len(line.filled) > 1]
    lost = [one for one in spare if telling(one.filled[0]) and not heads_ranges(one.filled[0])]
    grid.doubt([one.number for one in lost], "the text on {}, above the first row, was left out.")
    words = [cell for line in reversed(titles) for cell in line.filled]
    header = head.cells if head else ()
    if head and start < first and _is_rest_of_header(head, above[start]):
        words.insert(0, head.cell(place))
        pairs = zip_longest(header, above[start].cells, fillvalue="")
        header, start = tuple(lower or upper for upper, lower in pairs), start + 1
    named = filter(None, (dice_in_title(one) for one in words if len(one) <= _LONGEST_TITLE))
    # The header may be there again after a page break.
    repeated = {line.cells for line in above[:start]}
    body = [line for line in grid.lines[start:] if line.cells not in repeated]
    dice, hints = next(named, grid.dice), (*words, *grid.hints)
    return replace(grid, header=header, lines=body, dice=dice, hints=hints)


def _header_among(lines: list[Line], place: int) -> Line | None:
    """The last line that names the dice over other headings, or else the first of the fullest."""
    named = [line for line in lines if heads_ranges(line.cell(place))]
    wide = [line for line in lines if len(line.filled) > 1]
    both = [line for line in named if len(line.filled) > 1]
    return both[-1] if both else max(wide or named, key=lambda line: len(line.filled), default=None)


def _is_rest_of_header(head: Line, below: Line) -> bool:
    """Whether the line below gives a heading to each column that one above spans."""
    fills_a_blank = any(cell and not head.cell(at) for at, cell in enumerate(below.cells))
    return fills_a_blank and len(below.filled) > 1 and not any(map(is_roll, below.cells))


def _headed_without_ranges(grid: Grid) -> Grid:
    top = grid.top
    if grid.form == "headless" or (grid.form == "cells" and top is None):
        return grid
    if grid.form == "headed" or top is None:
        top = 0
    else:
        grid.doubt(grid.lines[top].number, "{} was taken as the headings.")
        grid.doubt([line.number for line in grid.lines[1:top]], "the text on {} was left out.")
    header = grid.lines[top].cells
    body = [line for line in grid.lines[top + 1 :] if line.cells != header]
    return replace(grid, header=header, lines=body, hints=(*header, *grid.hints))


def _unwrapped(grid: Grid) -> Grid:
    """Join each line that only carries on a sentence to the row above it."""
    # Such a line has text in one cell, and a row has a range and a result.
    if all(len(line.cells) > 1 and line.cells[0] and line.cells[1] for line in grid.lines):
        return grid
    lines: list[Line] = []
    unsure, previous = [], 0
    last_row = next((line.number for line in reversed(grid.lines) if line.cell(0)), 0)
    for line in grid.lines:
        above, text = lines[-1] if lines else line, line.filled[0]
        may_run_on = (
            len(line.filled) == 1 and not is_roll(line.cells[0]) and read_range(above.cells[0])
        )
        place = line.cells.index(text) or len(above.cells) - 1
        is_sure = text[0].islower() or (grid.form == "typed" and not above.cell(place))
        is_among_rows = line.number <= max(last_row, previous + 1)
        if may_run_on and place and (is_sure or (grid.form == "typed" and is_among_rows)):
            lines[-1] = above.run_on(place, text)
            if not is_sure or grid.form != "typed":
                unsure.append(line.number)
            previous = line.number
        else:
            lines.append(line)
            previous = line.number if line.cells[0] else previous
    grid.doubt(unsure, "the text on {} has no range, so it joined the row above.")
    return replace(grid, lines=lines)


def _rows_of(grid: Grid, places: list[int]) -> Layout:
    # A link in a heading is only its words.
    (name, *header), _ = unmarked((grid.name, *grid.header), grid.links)
    head = Line(0, tuple(header))
    used = [1] if grid.keeps_blanks else used_columns(grid.lines)
    results = [at for at in used if at not in places]
    bare = replace(grid, name=name, lines=[])
    layout = Layout(bare, [], [], head.only(results).cells, head.only(places).cells)
    if grid.fault:
        return layout
    if places:
        layout.grid.dice = dice_named_in(layout.ranges[0]) or grid.dice
    start, width = len(places), len(places) + len(results)
    is_in_order = results == list(range(start, width))
    may_be_dates = grid.unit == "line" and len(grid.lines) < 10_000
    for count, line in enumerate(paced(grid.lines), 1):
        if not is_in_order or len(line.cells) != width:
            line = line.only([*places, *results])
        cells, links = (
            unmarked(line.cells[start:], grid.links) if grid.links else (line.cells[start:], ())
        )
        has_words = links or any(cells) or grid.keeps_blanks
        for column, roll in enumerate(line.cells[:start] or [str(count)]):
            bands = read_range(roll)
            is_date = may_be_dates and is_day_count(roll)
            if is_date or not (bands and has_words):
                _pass_over(layout, line, column)
                continue
            for low, high in bands:
                layout.rows.append(TableRow(low, high, cells, links, column))
                layout.numbers.append(line.number)
    return layout


def _pass_over(layout: Layout, line: Line, column: int) -> None:
    """Say why a line gives no row. Its first cells are its ranges."""
    grid, rolls = layout.grid, line.cells[: len(layout.ranges)]
    (roll,), _ = unmarked((line.cell(column),), grid.links)
    if grid.unit == "line" and (looks_like_date(roll) or is_day_count(roll)):
        grid.fault = grid.fault or f"line {line.number} has {cited(roll)}, {_TURNED_INTO_A_DATE}"
    elif read_range(roll):
        grid.doubt(line.number, "{} was skipped: it has no text.")
    elif not is_blank(roll):
        grid.doubt(line.number, f"{{}} was skipped: {cited(roll)} is not a range.")
    elif column == 0 and all(map(is_blank, rolls)):
        grid.doubt(line.number, "{} was skipped: it has no range.")


def _goes_on(first: Layout, second: Layout) -> bool:
    """Whether the second is the rest of the first, parted from it by a page or a paragraph."""
    one, two = first.grid, second.grid
    place = attrgetter("file", "name", "group", "is_secret")
    if place(one) != place(two) or one.unit != "line":
        return False
    if not (first.rows and second.rows and len(first.ranges) <= len(second.ranges) == 1):
        return False
    has_same_headings = second.results == first.results or not any(second.results)
    is_alike = has_same_headings and len(second.results) == len(first.results) and not two.fault
    return is_alike and second.rows[0].low == first.rows[-1].high + 1


def _extend(first: Layout, second: Layout) -> None:
    first.rows += second.rows
    first.numbers += second.numbers
    first.ranges = first.ranges or second.ranges
    first.grid.links = first.grid.links or second.grid.links
    first.grid.doubts += second.grid.doubts
    first.grid.addresses += second.grid.addresses[1:]
