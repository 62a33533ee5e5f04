"""Columns that give the ranges in another way: as two ends, as weights, or as a die to a digit."""

import re
from collections.abc import Sequence
from itertools import pairwise, product
from math import prod

from lighthouse_tui.importers.grid import (
    SAMPLE,
    Grid,
    Line,
    heading_key,
    plain_number,
    used_columns,
)
from lighthouse_tui.importers.layout.columns import is_line_of_ranges, range_column
from lighthouse_tui.importers.layout.dice import (
    dice_named_in,
    digit_dice,
    digit_sides,
    heads_ranges,
    place_values,
)
from lighthouse_tui.importers.layout.ranges import bands_in, is_banded, is_unbroken_run, read_range
from lighthouse_tui.words import cited

_LOW_AND_HIGH = {
    ("min", "max"),
    ("minimum", "maximum"),
    ("from", "to"),
    ("low", "high"),
    ("start", "end"),
}
_CHANCES = {"weight", "chance", "odds", "probability", "frequency", "percent"}
_MOST_TOTALS = 10_000
PAIR = re.compile(r"([1-8]) ?[-–,./; ] ?([1-8])[.):]?")

# A line's number, a range for each die, and its results.
_Entry = tuple[int, Sequence[str], tuple[str, ...]]
# The sides of each die, the headings of the results, and the rows.
_Digits = tuple[list[int], tuple[str, ...], list[_Entry]]


def with_ends_joined(grid: Grid) -> Grid:
    """The grid with one range for "Min, Max", which may have no headings."""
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
        if (is_headed_so and (place == 0 or fit)) or (fit and is_banded(bands)):
            grid.lines = [one.spliced(place, 2, _range(one, place)) for one in grid.lines]
            break
    return grid


def _range(line: Line, place: int) -> str:
    low, high = map(plain_number, line.only([place, place + 1]).cells)
    if low and high and not read_range(low) and not read_range(high):
        return "Roll"
    return " to ".join(filter(None, (low, high)))


def with_weights_as_ranges(grid: Grid) -> Grid:
    """The grid with ranges for a first column headed Weight, or for chances that make 100%."""
    if (top := grid.top) is None:
        return grid
    head = grid.lines[top]
    has_header = not any(re.fullmatch(r"\d+ ?%", cell) for cell in head.cells)
    for place, heading in enumerate(head.cells):
        is_named = heading == "%" or heading_key(heading) in _CHANCES
        if not is_named and not grid.lines[-1].cell(place).endswith("%"):
            continue
        body = grid.lines[top + 1 if has_header else top :]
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
            grid.fill_by_weight([line.only(others) for line in body], weights)
            return grid
        if is_named and any(re.fullmatch(r"[\d.,]+", cell) for cell in cells):
            grid.doubt(
                head.number,
                f"the column {cited(heading)} on {{}} does not set the chances. "
                "To do so it must come first, and hold whole numbers.",
            )
    return grid


def with_digits_joined(grid: Grid) -> Grid:
    """The grid with one range for all of the dice, if it has a range for each, as a d66 may."""
    if (top := grid.top) is None:
        return grid
    for read in (_in_one_cell, _along_two_sides, _in_two_columns):
        found = read(grid, grid.lines[top], grid.lines[top + 1 :])
        if found and prod(found[0]) <= _MOST_TOTALS:
            sides, headings, entries = found
            grid.lines = [line for entry in entries for line in _joined(entry, sides)]
            grid.header, grid.dice, grid.form = ("Roll", *headings), digit_dice(sides), "exact"
            break
    return grid


def _in_one_cell(grid: Grid, head: Line, body: list[Line]) -> _Digits | None:
    """Both dice in a cell: "1-3;4-6" under "1d6;1d6", or all the pairs from "1-1" to "6-6"."""
    sides = digit_sides(head.cell(0))
    if sides and any(re.search("[;/]", line.cell(0)) for line in body[:SAMPLE]):
        entries: list[_Entry] = [
            (line.number, re.split(" ?[;/] ?", line.cell(0)), line.cells[1:]) for line in body
        ]
        return sides, head.cells[1:], entries
    has_header = not PAIR.fullmatch(head.cell(0))
    lines = body if has_header else [head, *body]
    if not 9 <= len(lines) <= 64:
        return None
    pairs = [found.groups() for line in lines if (found := PAIR.fullmatch(line.cell(0)))]
    sides = [max(map(int, digits)) for digits in zip(*pairs, strict=True)]
    if len(pairs) < len(lines) or len(set(pairs)) != prod(sides):
        return None
    entries = [(line.number, pair, line.cells[1:]) for line, pair in zip(lines, pairs, strict=True)]
    return sides, head.cells[1:] if has_header else (), entries


def _along_two_sides(grid: Grid, head: Line, body: list[Line]) -> _Digits | None:
    """A square in which one die picks the row and another the column."""
    corner = head.cell(0)
    if read_range(corner) or not is_line_of_ranges(("d6", *head.cells[1:])) or len(body) > SAMPLE:
        return None
    down, across = bands_in(line.cell(0) for line in body), bands_in(head.cells[1:])
    if not is_unbroken_run(down) or (down[0][0], across[0][0]) != (1, 1):
        return None
    sides = [down[-1][1], across[-1][1]]
    named = {dice_named_in(words) for words in (corner, grid.name)} | {grid.dice}
    if digit_sides(corner) != sides and not named & {digit_dice(sides), "1d{}{}".format(*sides)}:
        # The numbers along the top could as well be levels, or days of travel.
        if sides[1] not in (sides[0], 6) or (corner and sides[0] != sides[1]):
            return None
        grid.doubt(
            head.number, "the numbers on {} were taken as a second die, which picks the column."
        )
    entries: list[_Entry] = [
        (line.number, (line.cell(0), roll), (line.cell(place),))
        for line in body
        for place, roll in enumerate(head.cells)
        if place and roll
    ]
    return sides, (), entries


def _in_two_columns(grid: Grid, head: Line, body: list[Line]) -> _Digits | None:
    """A column for each die. The first die is often written only where it changes."""
    has_header = not read_range(head.cell(1))
    lines = body if has_header else [head, *body]
    if not 4 <= len(lines) <= 2 * SAMPLE or not all(read_range(line.cell(1)) for line in lines):
        return None
    firsts = [lines[0].cell(0)]
    for line in lines[1:]:
        firsts.append(line.cell(0) or firsts[-1])
    if not all(map(read_range, firsts)) or not any(any(line.cells[2:]) for line in lines):
        return None
    seconds: dict[str, list[str]] = {first: [] for first in firsts}
    for first, line in zip(firsts, lines, strict=True):
        seconds[first].append(line.cell(1))
    down, across = bands_in(seconds), [bands_in(cells) for cells in seconds.values()]
    if not is_unbroken_run(down) or down[0][0] != 1 or len(seconds) == len(lines):
        return None
    # The second die starts again, and runs to the same end, under each face of the first.
    is_whole = all(a[1] + 1 == b[0] for bands in across for a, b in pairwise(bands))
    ends = {(bands[0][0], bands[-1][1]) for bands in across}
    if not is_whole or len(ends) > 1 or across[0][0][0] != 1:
        return None
    if has_header and not heads_ranges(head.cell(1)):
        grid.doubt(head.number, "the second column under {} was taken as a second die.")
    entries: list[_Entry] = [
        (line.number, (first, line.cell(1)), line.cells[2:])
        for first, line in zip(firsts, lines, strict=True)
    ]
    return [down[-1][1], across[0][-1][1]], head.cells[2:] if has_header else (), entries


def _joined(entry: _Entry, sides: list[int]) -> list[Line]:
    """A line for each run of totals: "1-2;4-6" is 14-16 and 24-26."""
    number, ranges, results = entry
    faces = [
        [
            (max(low, 1), min(high, size))
            for low, high in read_range(text)
            if low <= size and high > 0
        ]
        for text, size in zip(ranges, sides, strict=False)
    ]
    if len(ranges) != len(sides) or not all(faces):
        return [Line(number, (" by ".join(ranges), *results))]  # to be reported as no range
    leading = [
        [face for low, high in bands for face in range(low, high + 1)] for bands in faces[:-1]
    ]
    bases = [
        sum(map(prod, zip(digits, place_values(sides), strict=False)))
        for digits in product(*leading)
    ]
    return [
        Line(number, (f"{base + low}-{base + high}", *results))
        for base in bases
        for low, high in faces[-1]
    ]
