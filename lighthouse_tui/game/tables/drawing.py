"""Drawing on a random table, and on the tables that it leads to."""

import random
import re
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import NamedTuple

import msgspec

from lighthouse_tui import limits
from lighthouse_tui.dice.expression import extremes
from lighthouse_tui.dice.notation import parse
from lighthouse_tui.dice.rolling import DiceResult, roll
from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.tables.addresses import has_address
from lighthouse_tui.game.tables.row_secrets import (
    DrawnWords,
    is_secret_heading,
    joined,
    with_marks_read,
)
from lighthouse_tui.game.tables.table import RandomTable, TableLink, TableRow
from lighthouse_tui.words import cited, fold, inert, match_name

_EMBEDDED_ROLL = re.compile(r"\[\[([^\[\]]{1,1000})\]\]")
# The depth limit alone would let tables that each draw twice on the next make a million draws.
_STEPS = 5_000
_ROWS_SEARCHED_IN_A_STEP = 1_000
_LETTERS_IN_A_STEP = 100
_ATTEMPTS = 200
_ATTEMPTS_WITHOUT_REPEATS = 20


class Drawn(msgspec.Struct, frozen=True):
    text: str  # for the GM
    shown: str  # without its secret parts
    rolled: DiceResult
    # By table, the places in `rows` of what this draw took out of tables without repeats.
    taken: dict[str, tuple[int, ...]] = {}


class _TablePart(NamedTuple):
    """The part of a table that is drawn on."""

    table: RandomTable
    result_column: int | None = None
    range_column: int = 0

    @property
    def dice(self) -> str:
        several = self.table.range_columns[self.range_column :]
        return several[0].dice if several else self.table.dice

    def holds(self, row: TableRow) -> bool:
        place = self.result_column
        has_words = place is None or any(row.cells[place : place + 1])
        return has_words and row.range_column == self.range_column


def draw(
    table: RandomTable,
    find: Callable[[str], RandomTable | None],
    rng: random.Random,
    faces: Sequence[int] | None = None,
    column: str | None = None,
    out: Mapping[str, Collection[int]] | None = None,
) -> Drawn:
    """Draw once. `find` gives a linked table by name or address; `out` is the rows drawn before."""
    part = _TablePart(table)
    if column is not None:
        if not table.headings:
            raise Refusal(f"{table.name} has only one column.")
        if (place := column_place(table, column)) is not None:
            column = table.headings[place]
        heading = match_name(column, table.headings, f"{table.name} has no column called")
        part = _part_at(table, table.headings.index(heading))
    drawing = _Drawing(find, rng, out or {})
    if drawing.is_used_up(part):
        raise Refusal(f"Every row of {table.name} has been drawn; reshuffle puts them back.")
    rolled, rows = drawing.pick(part, part.dice, faces)
    if not rows:
        if any(
            table.rows[at].low <= rolled.total <= table.rows[at].high for at in drawing.gone(part)
        ):
            raise Refusal(
                f"The {rolled.total} of {table.name} has been drawn. Roll again, or reshuffle."
            )
        raise Refusal(f"{table.name} has nothing for a roll of {rolled.total}.")
    words = drawing.tell(part, rows, depth=1)
    if table.range_columns and (column is None or part.result_column is not None):
        words = words.under(table.range_columns[0].heading)  # the GM did not choose it
    return Drawn(inert(words.whole), inert(words.shown), rolled, drawing.taken)


def column_place(table: RandomTable, column: str) -> int | None:
    """Where the column that a link asks for is among the table's headings."""
    for place, heading in enumerate(table.headings):
        if fold(heading) == fold(column):
            return place
    numbers = [str(number) for number in range(1, len(table.columns) + 1)]
    return len(table.range_columns) + numbers.index(column) if column in numbers else None


def _part_at(table: RandomTable, place: int) -> _TablePart:
    ranges = len(table.range_columns)
    return _TablePart(table, None, place) if place < ranges else _TablePart(table, place - ranges)


class _Drawing:
    def __init__(
        self,
        find: Callable[[str], RandomTable | None],
        rng: random.Random,
        out: Mapping[str, Collection[int]],
    ) -> None:
        self.find = find
        self.rng = rng
        self.out = out
        self.taken: dict[str, tuple[int, ...]] = {}
        self.steps = 0

    def count(self, steps: int) -> None:
        self.steps += steps
        limits.check(self.steps, _STEPS, "dice, rows and lines of text in one draw")

    def roll(self, dice: str, faces: Sequence[int] | None = None) -> DiceResult:
        rolled = roll(parse(dice), self.rng, faces)
        self.count(len(rolled.dice) or 1)
        return rolled

    def gone(self, part: _TablePart) -> set[int]:
        table = part.table
        places = (*self.out.get(table.name, ()), *self.taken.get(table.name, ()))
        return {at for at in places if 0 <= at < len(table.rows)}

    def left(self, part: _TablePart, dice: str) -> list[range]:
        """The totals of each row that has not been drawn, as far as the dice reach."""
        least, most = extremes(parse(dice))
        gone = self.gone(part)
        rows = (row for at, row in enumerate(part.table.rows) if at not in gone and part.holds(row))
        totals = (range(max(row.low, least), min(row.high, most) + 1) for row in rows)
        return list(filter(None, totals))

    def is_used_up(self, part: _TablePart) -> bool:
        return bool(self.gone(part)) and not self.left(part, part.dice)

    def pick(
        self,
        part: _TablePart,
        dice: str,
        faces: Sequence[int] | None = None,
        avoid: Collection[TableRow] = (),
    ) -> tuple[DiceResult, list[TableRow]]:
        """Roll for rows, and again on a gap, unless the dice are real."""
        table, gone = part.table, self.gone(part)
        attempts = _ATTEMPTS if table.repeats else _ATTEMPTS_WITHOUT_REPEATS
        for _ in range(attempts if faces is None else 1):
            self.count(len(table.rows) // _ROWS_SEARCHED_IN_A_STEP)
            rolled = self.roll(dice, faces)
            if places := self.landed(part, rolled.total, gone, avoid):
                break
        if (
            not places
            and (gone or not table.repeats)
            and faces is None
            and (left := self.left(part, dice))
        ):
            # The last cards of a deck could take thousands of rolls to hit.
            (totals,) = self.rng.choices(left, [len(totals) for totals in left])
            total = self.rng.choice(totals)
            rolled = DiceResult(total, (), (), str(total))
            places = self.landed(part, total, gone, avoid)
        if places and not table.repeats:
            self.taken[table.name] = (*self.taken.get(table.name, ()), *places)
        return rolled, [table.rows[at] for at in places]

    def landed(
        self, part: _TablePart, total: int, gone: set[int], avoid: Collection[TableRow]
    ) -> list[int]:
        rows = part.table.rows
        places = [at for at, row in enumerate(rows) if row.low <= total <= row.high]
        self.count(len(places))
        return [
            at for at in places if at not in gone and part.holds(rows[at]) and rows[at] not in avoid
        ]

    def tell(self, part: _TablePart, rows: list[TableRow], depth: int) -> DrawnWords:
        limits.check(depth, limits.DEPTH, "tables drawing on one another")
        told = []
        for row in rows:
            words = self.words(part, row, depth)
            after = (link for link in row.links if link.replaces is None)
            further = joined("; ", (self.follow(link, part, row, depth) for link in after))
            told.append(joined(" → ", (words, further)))
        return joined("; ", told)

    def words(self, part: _TablePart, row: TableRow, depth: int) -> DrawnWords:
        is_whole_row = part.result_column is None
        headings, cells = dict(enumerate(part.table.columns)), []
        for place in range(len(row.cells)):
            if is_whole_row or place == part.result_column:
                heading = headings.get(place, "")
                words = self.cell(part, row, place, depth).under(heading if is_whole_row else "")
                cells.append(words.hidden() if is_secret_heading(heading) else words)
        return joined(" · ", cells)

    def cell(self, part: _TablePart, row: TableRow, place: int, depth: int) -> DrawnWords:
        text, pieces, done = row.cells[place], [], 0
        self.count(len(text) // _LETTERS_IN_A_STEP)
        for link in row.links:
            if link.replaces and link.replaces.cell == place:
                pieces.append(self.with_rolls(text[done : link.replaces.start]))
                pieces.append(self.follow(link, part, row, depth))
                done = link.replaces.stop
        return with_marks_read(joined("", [*pieces, self.with_rolls(text[done:])]))

    def with_rolls(self, text: str) -> DrawnWords:
        return DrawnWords.open(_EMBEDDED_ROLL.sub(self.embedded, text))

    def embedded(self, found: re.Match[str]) -> str:
        if found[1].startswith("one of ") and "|" in found[1]:
            return self.rng.choice(found[1].removeprefix("one of ").split("|"))
        try:
            parse(found[1])
        except Refusal:
            return found[0]  # the brackets are the author's own
        return str(self.roll(found[1]).total)

    def linked(self, link: TableLink) -> RandomTable | None:
        table = self.find(link.table)
        # Another note's table may have taken the name since.
        if link.address and (table is None or not has_address(table, link.address)):
            return self.find(link.address)
        return table

    def follow(self, link: TableLink, home: _TablePart, row: TableRow, depth: int) -> DrawnWords:
        self.count(1)
        table = self.linked(link) if link.table else home.table
        if table is None:
            return DrawnWords.open(f"(import the table {cited(link.table)} to draw on it)")
        part = home if table is home.table else _TablePart(table)
        if link.column and table.headings:
            if (place := column_place(table, link.column)) is not None:
                part = _part_at(table, place)
            elif table.columns:
                return DrawnWords.open(f"({table.name} has no column called {cited(link.column)})")
        seen = {row} if table is home.table else set()
        times = self.roll(link.times_rolled).total if link.times_rolled else link.times
        results = []
        for _ in range(times):
            if self.is_used_up(part):
                results.append(DrawnWords.open(f"(reshuffle {table.name} to draw on it)"))
                break
            _, rows = self.pick(part, link.dice or part.dice, avoid=seen if link.distinct else ())
            if not rows:
                break
            seen.update(rows)
            results.append(self.tell(part, rows, depth + 1))
        nothing = "nothing" if times < 1 else f"(nothing more on {table.name})"
        words = joined(", " if link.replaces else "; ", results or [DrawnWords.open(nothing)])
        # The GM who draws on a secret table in the open means to show it, but not one they reach.
        is_secret = link.is_secret or (table.is_secret and not home.table.is_secret)
        return words.hidden() if is_secret else words
