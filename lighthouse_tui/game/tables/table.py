"""Random tables, in the one form that every imported format is brought to."""

from operator import attrgetter

from lighthouse_tui.game.state.value import Value
from lighthouse_tui.words import cited, counted, dotted


class CellSpan(Value, frozen=True):
    """The letters from `start` up to `stop` in one cell of a row."""

    cell: int
    start: int
    stop: int


class TableLink(Value, frozen=True):
    """A row's instruction to draw again."""

    table: str = ""  # an exact name; blank for the table that the row is in
    times: int = 1
    distinct: bool = False  # roll again on a row that has come up already
    dice: str = ""  # in place of that table's own
    address: str = ""  # if given, only a table with this address will do
    column: str = ""  # a heading, or a result column's number from 1
    times_rolled: str = ""  # dice, in place of `times`
    replaces: CellSpan | None = None  # without it, the result follows the row's words
    is_secret: bool = False  # it follows the row, from a secret part of it


class TableRow(Value, frozen=True, gc=False):
    """A result for any total from `low` to `high`. Where rows overlap, all of them are drawn."""

    low: int
    high: int
    cells: tuple[str, ...]  # plain text, one for each column; `[[1d6]]` is rolled on each draw
    links: tuple[TableLink, ...] = ()
    range_column: int = 0  # which of the table's columns of ranges `low` and `high` are from

    @property
    def totals(self) -> str:
        return str(self.low) if self.low == self.high else f"{self.low}-{self.high}"


class RangeColumn(Value, frozen=True):
    """One of several sets of ranges for the same results, such as one for each region."""

    heading: str
    dice: str


class RandomTable(Value, frozen=True):
    name: str
    dice: str
    rows: tuple[TableRow, ...]
    columns: tuple[str, ...] = ()  # headings, when there are several result columns
    range_columns: tuple[RangeColumn, ...] = ()  # when there are several
    repeats: bool = True  # if not, a drawn row stays out until the table is reshuffled
    addresses: tuple[str, ...] = ()  # what links call it, and the file that it came from
    is_secret: bool = False  # it lies in a secret part of its note, or is headed as one

    @property
    def headings(self) -> tuple[str, ...]:
        """Every column that a draw may ask for."""
        return (*(column.heading for column in self.range_columns), *self.columns)

    @property
    def ends(self) -> tuple[TableRow, TableRow]:
        """The rows for the lowest and the highest roll, whatever order the file had them in."""
        rows = [row for row in self.rows if not row.range_column]
        return min(rows, key=attrgetter("low")), max(rows, key=attrgetter("high"))

    @property
    def outline(self) -> str:
        """The dice and the first and last rows, in which a GM sees a title taken for a row."""
        first, last = (f"{row.totals} {cited(dotted(*row.cells))}" for row in self.ends)
        return (
            f"{self.name} ({self.dice}): {counted(len(self.rows), 'row')}, from {first} to {last}"
        )


# By likelihood, the lowest face of a d100 that answers a question with yes.
LEAST_FOR_YES = {"certain": 11, "likely": 26, "even": 51, "unlikely": 76, "remote": 91}


def is_twist(face: int) -> bool:
    """Whether the d100's two digits match."""
    return face % 11 == 0 or face == 100
