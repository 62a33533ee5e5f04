"""The cursor in a text that is being edited, and the rows that the text is wrapped into.

Only the lines that are looked at are wrapped, so a row is known by the location of its start.
"""

from bisect import bisect_right
from functools import lru_cache

import regex

from lighthouse_tui.notebook.editing.typed_text import Selection, TypedText
from lighthouse_tui.storage.drafts import Location
from lighthouse_tui.tui.text import cells
from lighthouse_tui.words import with_line_feeds

TAB = "    "
_STRETCH = 2_000  # a longer line is wrapped a stretch at a time
_LONGEST_WORD = 100
_GRAPHEME = regex.compile(r"\X")
_WORD = regex.compile(r"[^ \t]+ *| +|\t")
_NEXT_WORD = regex.compile(r"\s*(?:\w+|[^\w\s]+|$)")
_LAST_WORD = regex.compile(r"(?r)(?:\w+|[^\w\s]+|^)\s*")


def _width(text: str) -> int:
    return cells(text.replace("\t", TAB))


@lru_cache(maxsize=512)
def _row_starts(text: str, width: int) -> tuple[int, ...]:
    starts, used = [0], 0
    for word in _WORD.finditer(text):
        is_long = _width(word[0]) > width
        for piece in _GRAPHEME.finditer(text, *word.span()) if is_long else (word,):
            size = _width(piece[0])
            if used and used + size > width:
                starts.append(piece.start())
                used = 0
            used += size
    return tuple(starts)


def _stretch_edge(line: str, number: int) -> int:
    at = number * _STRETCH
    if not number or at + _LONGEST_WORD >= len(line):
        return len(line) if number else 0
    return line.find(" ", at, at + _LONGEST_WORD) + 1 or at


class TextBuffer:
    def __init__(self, typed: TypedText) -> None:
        self.typed, self.lines = typed, typed.lines
        self.selection: Selection = ((0, 0), (0, 0))
        self.width = 80
        self._column_kept: int | None = None  # in cells, while the cursor moves up and down

    @property
    def cursor(self) -> Location:
        return self.selection[1]

    @property
    def has_selection(self) -> bool:
        return self.selection[0] != self.selection[1]

    @property
    def selected(self) -> str:
        return self.typed.between(*sorted(self.selection))

    @property
    def line(self) -> str:
        return self.lines[self.cursor[0]]

    def replace(self, text: str, start: Location, end: Location) -> None:
        start, end = sorted((start, end))
        if text or start != end:
            self._select(self.typed.replace(start, end, text, self.selection))

    def insert(self, text: str) -> None:
        self.replace(with_line_feeds(text).replace("\0", ""), *self.selection)

    def undo(self) -> None:
        self._select(*self.typed.undo(self.selection))

    def redo(self) -> None:
        self._select(*self.typed.redo(self.selection))

    def go(self, place: Location, selects: bool = False) -> None:
        place = self._whole(self._within(place))
        self._select(self.selection[0] if selects else place, place)
        self.typed.end_step()

    def go_rows(self, count: int, selects: bool) -> None:
        start = self.row_start(self.cursor)
        wanted = self._column_kept
        if wanted is None:
            wanted = _width(self.line[start[1] : self.cursor[1]])
        rows = self.rows_from(start, count)
        if len(rows) <= abs(count):
            self.go(self.typed.end if count > 0 else (0, 0), selects)
        else:
            (row, column), (_, last) = rows[-1], self.row_end(rows[-1])
            for grapheme in _GRAPHEME.finditer(self.lines[row], column, last):
                if _width(self.lines[row][rows[-1][1] : grapheme.end()]) <= wanted:
                    column = grapheme.end()
            self.go((row, column), selects)
        self._column_kept = wanted

    def _select(self, start: Location, cursor: Location | None = None) -> None:
        self.selection, self._column_kept = (start, cursor or start), None

    def _within(self, place: Location) -> Location:
        row = max(0, min(place[0], len(self.lines) - 1))
        return row, max(0, min(place[1], len(self.lines[row])))

    def row_span(self, place: Location) -> tuple[int, int]:
        """The columns of the row that a place is on. A line's last has one more, for the cursor."""
        line, column = self.lines[place[0]], place[1]
        number = column // _STRETCH
        while number and _stretch_edge(line, number) > min(column, len(line) - 1):
            number -= 1
        first, stop = _stretch_edge(line, number), _stretch_edge(line, number + 1)
        starts = _row_starts(line[first:stop], self.width)
        at = bisect_right(starts, column - first)
        if at < len(starts):
            return first + starts[at - 1], first + starts[at]
        return first + starts[-1], stop + 1 if stop == len(line) else stop

    def row_start(self, place: Location) -> Location:
        place = self._within(place)
        return place[0], self.row_span(place)[0]

    def row_end(self, place: Location) -> Location:
        return self._whole((place[0], self.row_span(place)[1] - 1))

    def rows_from(self, start: Location, count: int) -> list[Location]:
        """The starts of that row and `count` more, as far as the text goes. Negative is upwards."""
        rows = [start]
        while len(rows) <= abs(count):
            row, column = rows[-1]
            if count < 0 and (row or column):
                rows.append(self.row_start(self._before(rows[-1])))
            elif count > 0 and (stop := self.row_span(rows[-1])[1]) <= len(self.lines[row]):
                rows.append((row, stop))
            elif count > 0 and row + 1 < len(self.lines):
                rows.append((row + 1, 0))
            else:
                break
        return rows

    def _before(self, place: Location) -> Location:
        row, column = place
        if column or not row:
            return row, max(0, column - 1)
        return row - 1, len(self.lines[row - 1])

    def _whole(self, place: Location) -> Location:
        """The start of the grapheme that a place is in."""
        row, column = place
        line, start = self.lines[row], self.row_span(place)[0]
        if line[start : column + 1].isascii():
            return place
        ends = (found.end() for found in _GRAPHEME.finditer(line, start, column + 1))
        return row, max((end for end in ends if end <= column), default=start)

    def grapheme_at(self, place: Location) -> str:
        found = _GRAPHEME.match(self.lines[place[0]], place[1])
        return found[0] if found else ""

    def left(self) -> Location:
        return self._whole(self._before(self.cursor))

    def right(self) -> Location:
        row, column = self.cursor
        if grapheme := self.grapheme_at(self.cursor):
            return row, column + len(grapheme)
        return (row + 1, 0) if row + 1 < len(self.lines) else self.cursor

    def word_left(self) -> Location:
        row, column = self.cursor
        found = _LAST_WORD.match(self.line, 0, column) if column else None
        return self._whole((row, found.start())) if found else self.left()

    def word_right(self) -> Location:
        row, column = self.cursor
        found = _NEXT_WORD.match(self.line, column)
        return max(self._whole((row, found.end() if found else column)), self.right())
