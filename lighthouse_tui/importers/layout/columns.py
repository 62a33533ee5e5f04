"""Telling which columns of a grid hold ranges. Other numbers, such as prices, are results."""

import re
from itertools import islice

from lighthouse_tui.importers.grid import SAMPLE, Grid, Line, used_columns
from lighthouse_tui.importers.layout.dice import heads_ranges, starts_like_dice
from lighthouse_tui.importers.layout.ranges import (
    Band,
    bands_in,
    is_banded,
    is_roll,
    is_run,
    read_range,
)

MOST_COLUMNS = 100
# What a book prints where a result cannot come up.
_NO_RANGE = re.compile(r"[-‐‑‒–—―−·.x×]*|n/?a", re.IGNORECASE)


def is_blank(cell: str) -> bool:
    return bool(_NO_RANGE.fullmatch(cell))


def range_column(lines: list[Line]) -> int | None:
    """The first column that says what to roll."""
    sample = list(islice((line for line in lines[: 10 * SAMPLE] if len(line.filled) > 1), 50))
    used = used_columns(sample)[:MOST_COLUMNS]
    candidates = []
    for place in used:
        cells = [line.cell(place) for line in sample if not is_blank(line.cell(place))]
        rolls = [cell for cell in cells if is_roll(cell)]
        if not rolls:
            continue
        headings = cells[: cells.index(rolls[0])]
        # Under another result such as "1d6", a number is only a result too.
        is_headed = headings and heads_ranges(headings[-1])
        if is_headed and (place == used[0] or len(headings) == 1 or len(rolls) > len(headings) + 1):
            return place
        has_fraction = headings and any(re.fullmatch(r"1/[2348]", cell) for cell in rolls)
        if 2 * len(rolls) <= len(cells) - len(headings[:1]) or has_fraction:
            continue
        bands = bands_in(dict.fromkeys(rolls))
        # Any two of these signs will do.
        comes_first = place == used[0]
        unlike_a_result = not headings or is_banded(bands)
        counts_up = is_run(bands) and (
            bands[0][0] <= 3 or starts_like_dice(bands[0][0], bands[-1][1])
        )
        if comes_first + unlike_a_result + counts_up >= 2:
            candidates.append(place)
    return candidates[0] if candidates else None


def column_bands(grid: Grid, place: int) -> list[Band]:
    """The sorted ranges of a column that holds little else; none for any other column."""
    sample = [line.cell(place) for line in grid.lines[:SAMPLE] if len(line.filled) > 1]
    cells = [cell for cell in sample if not is_blank(cell)]
    if 4 * sum(map(is_roll, cells)) < 3 * len(cells):
        return []
    return bands_in(line.cell(place) for line in grid.lines)


def range_columns(grid: Grid, first: int) -> list[int]:
    """`first`, and any columns that give other ranges for the same results."""
    head = Line(0, grid.header)
    used = used_columns(grid.lines)
    if len(used) < 3 or not grid.header:
        return [first]
    own = column_bands(grid, first)
    found = []
    for place in used:
        bands = column_bands(grid, place) if place != first else []
        if not bands or not own or not (is_run(bands) or len(bands) == 1):
            continue
        if heads_ranges(head.cell(first)):
            is_ranges = heads_ranges(head.cell(place)) and bands[0][0] <= 4
        else:
            banded = is_banded(bands) + is_banded(own)
            is_ranges = bands[0][0] == own[0][0] and banded + (bands[-1][1] == own[-1][1]) >= 2
        if is_ranges:
            found.append(place)
    places = sorted([first, *found])
    return places if len(places) < len(used) else [first]


def is_line_of_ranges(cells: tuple[str, ...]) -> bool:
    """Whether ranges run along a line. The first cell may be a label."""
    filled = [cell for cell in cells[1:] if not is_blank(cell)]
    if not filled or not all(map(read_range, filled)):
        return False
    has_label = not read_range(cells[0])
    bands = [band for cell in cells for band in read_range(cell)]
    is_enough = (
        len(bands) > 2 or (has_label and heads_ranges(cells[0])) or bands[0][0] < bands[0][1]
    )
    return is_enough and is_run(bands) and bands == sorted(bands)
