"""Columns that give the ranges in another way: as a lowest and a highest, or as weights."""

import re
from dataclasses import replace
from itertools import accumulate

from lighthouse_tui import limits
from lighthouse_tui.importers.cells import Line, heading_key, plain_number, used_columns
from lighthouse_tui.importers.columns import SAMPLE, range_column
from lighthouse_tui.importers.grid import Grid
from lighthouse_tui.importers.ranges import bands_in, is_unbroken_run, read_range
from lighthouse_tui.words import cited

_LOW_AND_HIGH = {
    ("min", "max"),
    ("minimum", "maximum"),
    ("from", "to"),
    ("low", "high"),
    ("start", "end"),
}
_CHANCES = {"weight", "chance", "odds", "probability", "frequency", "percent"}


def fill_by_weight(grid: Grid, lines: list[Line], weights: list[int]) -> None:
    """Give each line as many faces of one die as its weight."""
    grid.form, grid.dice = "exact", f"1d{sum(weights)}"
    grid.lines = [
        Line(line.number, (f"{total - weight + 1}-{total}", *line.cells))
        for line, weight, total in zip(lines, weights, accumulate(weights), strict=True)
    ]
    if sum(weights) >= limits.NUMBER:
        grid.fault = f"its weights add up to the limit of {limits.NUMBER:,} or more."


def with_ends_joined(grid: Grid) -> Grid:
    """ "Min, Max, Result", with or without those headings."""
    sample = [line for line in grid.lines[:SAMPLE] if len(line.filled) > 1]
    width = len(used_columns(sample))
    for place in range(width - 1 if width > 2 else 0):
        pairs = [tuple(map(heading_key, line.cells[place : place + 2])) for line in sample[:5]]
        is_headed_so = not _LOW_AND_HIGH.isdisjoint(pairs)
        if not (is_headed_so or place == 0):
            continue
        ranges = [_range(line, place) for line in sample if read_range(line.cell(place))]
        bands = bands_in(ranges)
        fit = len(bands) == len(ranges) and is_unbroken_run(bands)
        if (is_headed_so and (place == 0 or fit)) or (
            fit and any(low < high for low, high in bands)
        ):
            lines = [
                Line(
                    one.number,
                    (*one.only(range(place)).cells, _range(one, place), *one.cells[place + 2 :]),
                )
                for one in grid.lines
            ]
            return replace(grid, lines=lines)
    return grid


def _range(line: Line, place: int) -> str:
    low, high = map(plain_number, line.only([place, place + 1]).cells)
    if low and high and not read_range(low) and not read_range(high):
        return "Roll"
    return " to ".join(filter(None, (low, high)))


def with_weights_as_ranges(grid: Grid) -> Grid:
    """A first column headed Weight, or any column of chances that add up to 100%."""
    top = next((at for at, line in enumerate(grid.lines[:SAMPLE]) if len(line.filled) > 1), None)
    if top is None:
        return grid
    head = grid.lines[top]
    has_header = not any(re.fullmatch(r"\d+ ?%", cell) for cell in head.cells)
    for place, heading in enumerate(head.cells):
        is_named = heading == "%" or heading_key(heading) in _CHANCES
        if not is_named and not grid.lines[-1].cell(place).endswith("%"):
            continue
        body = grid.lines[top + has_header :]
        cells = [plain_number(line.cell(place).rstrip("% ")) for line in body]
        weights = [int(cell) for cell in cells if re.fullmatch("[1-9][0-9]{0,3}", cell)]
        others = [at for at in used_columns([head, *body]) if at != place]
        if range_column([line.only(others) for line in grid.lines[:SAMPLE]]) is not None:
            return grid
        # Further along, "Weight" is as likely to be what the thing weighs.
        is_sure = (is_named and place == 0) or (
            sum(weights) == 100 and heading_key(heading) != "weight"
        )
        if is_sure and len(weights) == len(body):
            grid.header = ("Roll", *head.only(others).cells) if has_header else ()
            fill_by_weight(grid, [line.only(others) for line in body], weights)
            return grid
        if is_named and any(re.fullmatch(r"[\d.,]+", cell) for cell in cells):
            grid.doubt(
                head.number,
                f"the column {cited(heading)} on {{}} does not set the chances. "
                "To do so it must come first, and hold whole numbers.",
            )
    return grid
