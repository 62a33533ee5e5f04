"""Settling a table's dice, and checking its ranges against them."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import replace
from operator import attrgetter
from typing import NamedTuple

from msgspec import structs

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.tables.row_secrets import is_secret_heading
from lighthouse_tui.game.tables.table import RandomTable, RangeColumn, TableRow
from lighthouse_tui.importers.grid import Grid
from lighthouse_tui.importers.layout.dice import (
    as_digits,
    clean_dice,
    dice_in_title,
    dice_named_in,
    fitting_dice,
    totals,
)
from lighthouse_tui.importers.layout.ranges import OPEN, Band, written
from lighthouse_tui.importers.layout.rows import Layout
from lighthouse_tui.words import cited, counted, listed

_ROLL_THEM = re.compile(r"(?i)\b(?:roll|throw)\b(.{0,20})")
_USUAL_TOPS = {2, 3, 4, 6, 8, 10, 12, 20, 24, 30, 36, 50, 60, 100, 200, 300, 1000}


class Checked(NamedTuple):
    table: RandomTable  # with its links as they were written
    numbers: list[int]  # the line of each row
    doubts: list[str]


def check(layout: Layout, chosen: str = "") -> Checked:
    """The table with its dice. `chosen` is the GM's own, which overrule any that were read."""
    if layout.grid.fault or not layout.rows:
        raise Refusal(layout.grid.fault or "it has no rows that can be rolled.")
    grid = replace(layout.grid, doubts=[*layout.grid.doubts])
    rows: list[TableRow] = []
    numbers: list[int] = []
    range_columns = []
    for column, heading in enumerate(layout.range_columns or [""]):
        own, lines = layout.rows, layout.numbers
        if heading:
            places = [at for at, row in enumerate(own) if row.range_column == column]
            own, lines = [own[at] for at in places], [lines[at] for at in places]
        earlier = len(grid.doubts)
        if layout.ranges:
            named = dice_named_in(heading) or grid.dice
            own = _as_tops(grid, own, lines, chosen or clean_dice(named))
            dice = chosen or _dice_for_ranges(grid, own, lines, named)
            own, lines = _within(own, lines, totals(dice))
        else:
            dice, own = _counted_out(grid, own, lines, chosen)
        _check_coverage(grid, own, lines, dice)
        if heading:
            grid.doubts[earlier:] = [f"under {heading}, {one}" for one in grid.doubts[earlier:]]
        rows += own
        numbers += lines
        range_columns.append(RangeColumn(heading, dice))
    table = RandomTable(
        grid.name,
        range_columns[0].dice,
        tuple(rows),
        layout.columns,
        tuple(range_columns) if layout.range_columns else (),
        grid.repeats,
        tuple(dict.fromkeys(grid.addresses)),
        grid.is_secret or all(map(is_secret_heading, layout.results)),
    )
    return Checked(table, numbers, grid.doubts)


def _as_tops(grid: Grid, rows: list[TableRow], lines: list[int], dice: str) -> list[TableRow]:
    """Read single totals such as 5, 20, 90 and 100 as the tops of ranges that fill a die."""
    is_counted = len(rows) in (1, rows[-1].high)
    if grid.unit != "line" or is_counted or any(row.low != row.high for row in rows):
        return rows
    tops = [row.high for row in rows]
    reach = totals(as_digits(dice or f"1d{min(max(tops[-1], 1), OPEN)}", tops))
    lows = [reach[0], *(top + 1 for top in tops[:-1])]
    is_rising = all(low <= top for low, top in zip(lows, tops, strict=True))
    ends_a_die = tops[-1] == reach[-1] and (dice or tops[-1] in _USUAL_TOPS)
    # With only a few totals missing, or with one short gap, a row has been lost.
    leaps = sum(low < top for low, top in zip(lows, tops, strict=True))
    is_sparse = len(tops) / len(reach) < (0.75 if leaps > 1 else 0.5)
    if not (is_rising and ends_a_die and is_sparse):
        return rows
    grid.doubt(lines[0], "the numbers from {} on were taken as the tops of ranges.")
    return [structs.replace(row, low=low) for row, low in zip(rows, lows, strict=True)]


def _dice_for_ranges(grid: Grid, rows: list[TableRow], lines: list[int], named: str) -> str:
    closed_ends = (end for row in rows for end in (row.low, row.high) if -OPEN < end < OPEN)
    if dice := clean_dice(named):
        return as_digits(dice, closed_ends)
    ends = list(closed_ends) or [OPEN]
    lowest, highest = min(ends), max(ends)
    is_open = any(row.low == -OPEN or row.high == OPEN for row in rows)
    for dice in filter(None, map(dice_named_in, grid.hints)):
        reach = totals(dice := as_digits(dice, ends))
        is_within = reach[0] <= lowest <= highest <= reach[-1]
        if (reach[0], reach[-1]) == (lowest, highest) or (is_open and is_within):
            return dice
    if any(row.low == -OPEN for row in rows):
        lowest = min(lowest, 1)
    dice = fitting_dice(lowest, highest, ends)
    if not clean_dice(dice):
        raise Refusal("no dice fit its ranges.")
    has_bands = any(row.low < row.high for row in rows)
    if named:
        grid.doubts.append(f"{cited(named)} cannot be rolled, so it uses {dice}.")
    elif asked := _asked_for(grid):
        grid.doubt(lines[0], f"{asked} does not fit the ranges from {{}} on, so it uses {dice}.")
    elif dice != f"1d{highest}" or is_open or (has_bands and highest not in _USUAL_TOPS):
        ends_at = [lines[0], lines[-1]]
        grid.doubt(ends_at, f"it names no dice, so it uses {dice} to fit its ranges ({{}}).")
    return dice


def _asked_for(grid: Grid) -> str:
    """The dice that nearby words say to roll. Those of "takes 2d6 damage" are not."""
    found = filter(None, map(_ROLL_THEM.search, grid.hints))
    return next(filter(None, (dice_in_title(one[1]) for one in found)), "")


def _counted_out(
    grid: Grid, rows: list[TableRow], lines: list[int], chosen: str
) -> tuple[str, list[TableRow]]:
    """The dice for rows without ranges, and the rows with one total each."""
    for dice in filter(None, [chosen] if chosen else [grid.dice, *map(dice_named_in, grid.hints)]):
        reach = totals(dice)
        if len(reach) == len(rows):
            if (reach[0], reach[-1]) == (1, len(rows)):
                return dice, rows
            pairs = zip(rows, reach, strict=True)
            return dice, [structs.replace(row, low=total, high=total) for row, total in pairs]
    dice = chosen or f"1d{len(rows)}"
    heading = "".join(grid.header[:1])
    named = grid.dice or dice_in_title(grid.caption) or dice_in_title(heading) or _asked_for(grid)
    if named and not chosen:
        size = counted(len(rows), "row")
        grid.doubt(lines[0], f"{named} does not fit the {size} from {{}} on, so it uses {dice}.")
    return dice, rows


def _within(
    rows: list[TableRow], lines: list[int], reach: Sequence[int]
) -> tuple[list[TableRow], list[int]]:
    """The rows in the dice's own terms: open ends closed, and a die's 0 as its highest face."""
    least, most = reach[0], reach[-1]
    lowest, highest = min(map(attrgetter("low"), rows)), max(map(attrgetter("high"), rows))
    if (lowest, least, highest) == (0, 1, most - 1):
        kept = [at for at, row in enumerate(rows) if row.high > 0]
        zeros = [at for at, row in enumerate(rows) if row.low == 0]
        moved = [structs.replace(rows[at], low=max(rows[at].low, 1)) for at in kept]
        moved += [structs.replace(rows[at], low=most, high=most) for at in zeros]
        return moved, [lines[at] for at in kept + zeros]
    if lowest == -OPEN:
        rows = [structs.replace(r, low=min(least, r.high)) if r.low == -OPEN else r for r in rows]
    if highest == OPEN:
        rows = [structs.replace(r, high=max(most, r.low)) if r.high == OPEN else r for r in rows]
    return rows, lines


def _check_coverage(grid: Grid, rows: list[TableRow], lines: list[int], dice: str) -> None:
    reach = totals(dice)
    least, most = reach[0], reach[-1]
    has_holes = len(reach) <= most - least

    def can_roll(low: int, high: int) -> bool:
        return bisect_left(reach, low) < bisect_right(reach, high)

    gaps: dict[Band, int] = {}
    overlaps: dict[Band, int] = {}
    outside: dict[Band, int] = {}
    covered, last = least - 1, None
    lows = [row.low for row in rows]
    for at in sorted(range(len(rows)), key=lows.__getitem__):
        low, high = lows[at], rows[at].high
        if high < least or low > most or (has_holes and not can_roll(low, high)):
            outside[low, high] = lines[at]
            continue
        if high > most:
            outside[most + 1, high] = lines[at]
        if low > covered + 1:
            gaps[covered + 1, low - 1] = lines[at]
        elif low <= covered and covered >= least:
            overlaps[low, min(high, covered)] = lines[at]
        if high > covered:
            covered, last = high, lines[at]
    if last is None:
        raise Refusal(f"{dice} can roll none of its rows.")
    if covered < most:
        gaps[covered + 1, most] = last
    gaps = {gap: line for gap, line in gaps.items() if can_roll(*gap)}
    findings = (
        (gaps, "there is a gap at {} (beside {{}}); a draw that lands there rolls again."),
        (overlaps, "rows overlap at {} ({{}}); all that match are drawn."),
        (outside, dice + " cannot roll {} ({{}})."),
    )
    for found, sentence in findings:
        grid.doubt(list(found.values()), sentence.format(listed(map(written, found), "and")))
