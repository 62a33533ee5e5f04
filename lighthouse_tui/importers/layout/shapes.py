"""Undoing the ways in which a page lays a table out, until each line is one row of one table."""

import re
from dataclasses import replace
from itertools import pairwise

from lighthouse_tui.importers.grid import SAMPLE, Grid, Line, used_columns
from lighthouse_tui.importers.layout.columns import column_bands, is_line_of_ranges
from lighthouse_tui.importers.layout.dice import dice_in_title, heads_ranges
from lighthouse_tui.importers.layout.ranged_lines import split_numbered
from lighthouse_tui.importers.layout.ranges import (
    bands_in,
    count_joins,
    follows,
    is_run,
    is_unbroken_run,
    read_range,
)

_PLAIN_HEADINGS = {"", "result", "results", "roll", "entry", "text", "description", "outcome"}


def without_empty_columns(grid: Grid) -> Grid:
    used = used_columns(grid.lines)
    if used == list(range(len(used))):
        return grid
    return replace(grid, lines=[line.only(used) for line in grid.lines])


def upright(grid: Grid) -> Grid:
    """Turn a table whose ranges run along the top. It may go on in further bands below."""
    top = grid.top
    if top is None or not is_line_of_ranges(grid.lines[top].cells):
        return grid
    lines = grid.lines[top:]
    reached, starts = bands_in(lines[0].cells)[-1], [0]
    for at, line in enumerate(lines[1:], 1):
        bands = bands_in(line.cells)
        is_all_ranges = all(map(read_range, line.filled[1:]))
        if at > starts[-1] + 1 and is_all_ranges and is_unbroken_run([reached, *bands]):
            reached, starts = bands[-1], [*starts, at]
    below = [line.cell(0) for at, line in enumerate(lines) if at not in starts]
    corner = [lines[0].cell(0), *below[:1]]
    if not below or is_run(bands_in(below)) or is_unbroken_run(bands_in(corner)):
        return grid  # the ranges run down the side as well
    turned = grid.lines[:top]
    for start, stop in pairwise([*starts, len(lines)]):
        band = lines[start:stop]
        for place in range(max(len(line.cells) for line in band)):
            cells = tuple(line.cell(place) for line in band)
            if any(cells):
                turned.append(Line(band[0].number, cells))
    return replace(grid, lines=turned, form="cells")


def with_ranges_parted(grid: Grid) -> Grid:
    """Give a line to each cell, if the cells are whole rows, as in "1. Tern | 4. Patience"."""
    start = int(grid.form == "headed" and not split_numbered(grid.lines[0].cell(0))[0])
    if not all(split_numbered(cell)[0] for one in grid.lines[start:SAMPLE] for cell in one.filled):
        return grid
    cells = ((one.number, cell) for one in grid.lines[start:] for cell in one.filled)
    lines = [Line(number, split_numbered(cell)) for number, cell in cells]
    bands = bands_in(line.cells[0] for line in lines)
    if not is_unbroken_run(bands) or len(bands) < len(lines) or bands[0][0] > 1:
        return grid
    lines.sort(key=lambda line: read_range(line.cells[0]))
    hints = (*grid.lines[0].filled[:start], *grid.hints)
    return replace(grid, lines=lines, form="exact", hints=hints)


def one_under_another(grid: Grid, place: int) -> list[Grid]:
    """Part tables that share a sheet. Another begins where the ranges begin again."""
    starts, lines = [0], grid.lines
    rows = [at for at, line in enumerate(lines) if read_range(line.cell(place))]
    first = read_range(lines[rows[0]].cell(place))[0][0] if rows else 0
    for last, at in pairwise(rows):
        if at == last + 1 and lines[at].number <= lines[last].number + 1:
            continue
        start = _start_of_heading(grid, last + 1, at, place)
        between = lines[start:at]
        low, above = read_range(lines[at].cell(place))[0][0], read_range(lines[last].cell(place))
        reached = above[-1][1]
        begins_again = low <= min(reached, first + 2 if between else first)
        has_risen = reached > min(above[0][0], first)
        earlier = {one.cells for one in lines[starts[-1] : starts[-1] + 10]} if between else set()
        has_own_dice = any(
            one.cells not in earlier and len(one.filled) > 1 and heads_ranges(one.cell(place))
            for one in between
        )
        if (begins_again and has_risen) or (has_own_dice and not follows(reached, low)):
            starts.append(start)
            first = low
    if len(starts) == 1:
        return [grid]
    parts = [lines[start:stop] for start, stop in pairwise([*starts, len(lines)])]
    grids = [replace(grid, lines=parts[0]), *(grid.sibling(lines=part) for part in parts[1:])]
    for one in grids:
        if one is not grids[0]:
            one.dice, one.caption = "", ""
            one.doubt(one.lines[0].number, "it was taken to be another table from {} on.")
        if title := _title(one, place):
            one.name, one.group = title, grid.name
    return grids


def _start_of_heading(grid: Grid, start: int, stop: int, place: int) -> int:
    """Where, between two rows, the text of the first ends and the next table's heading begins."""
    lines = grid.lines
    if grid.form != "typed":
        return start
    for at in range(start, stop):
        has_text_above = at > start or lines[at - 1].cell(place + 1)
        if lines[at].number > lines[at - 1].number + 1 and has_text_above:
            return at
    if stop == start or not lines[stop - 1].cell(place + 1)[:1].islower():
        return max(start, stop - 1)
    return stop - bool(dice_in_title(lines[stop - 1].cell(place + 1)))


def _title(grid: Grid, place: int) -> str:
    for line in grid.lines:
        if read_range(line.cell(place)):
            break
        words = line.filled[0].strip("#: ")
        if len(line.filled) == 1 and telling(re.sub(r"^\d*[dD][\d%]\S* ?", "", words)):
            return words
    return ""


def telling(heading: str) -> str:
    """A heading, unless it is one that any table might have."""
    return "" if heading.casefold() in _PLAIN_HEADINGS else heading


def side_by_side(grid: Grid, place: int) -> list[Grid]:
    """Unfold "d20, Result, d20, Result", which is one table if the ranges go on, or else two."""
    head, width = Line(0, grid.header), len(used_columns(grid.lines))
    if width < 4 or place != 0:
        return [grid]
    starts, bands = [0], {at: column_bands(grid, at) for at in range(width)}
    for at in range(2, width - 1):
        is_headed_so = head.cell(at) == head.cell(0) or heads_ranges(head.cell(at))
        if bands[at] and at > starts[-1] + 1 and (is_headed_so or not head.cell(at)):
            together = sorted(band for start in [*starts, at] for band in bands[start])
            goes_on = count_joins(together) > sum(count_joins(bands[one]) for one in [*starts, at])
            stands_alone = is_run(bands[at]) and bands[at][0][0] <= 3
            if goes_on or stands_alone or (is_headed_so and head.cell(at)):
                starts.append(at)
    blocks = [range(start, stop) for start, stop in pairwise([*starts, width])]
    if len(blocks) == 1:
        return [grid]
    parts = [[cut for line in grid.lines if (cut := line.only(block)).filled] for block in blocks]
    together = sorted(band for start in starts for band in bands[start])
    clashes = sum(before[1] >= after[0] for before, after in pairwise(together))
    if len(set(map(len, blocks))) == 1 and 4 * clashes < len(together) - 1:
        lines = [line for part in parts for line in part]
        return [replace(grid, header=grid.header[: len(blocks[0])], lines=lines)]
    if all(line.cell(start) == line.cell(0) for line in grid.lines for start in starts):
        kept = [at for at in range(width) if at not in starts[1:]]
        lines = [line.only(kept) for line in grid.lines]
        return [replace(grid, header=head.only(kept).cells, lines=lines)]
    grids = [replace(grid), *(grid.sibling(dice="") for _ in blocks[1:])]
    for one, block, part in zip(grids, blocks, parts, strict=True):
        one.header, one.lines, one.caption = head.only(block).cells, part, ""
        if label := telling(head.cell(block[1])):
            one.name = f"{grid.name} ({label})"
    return grids
