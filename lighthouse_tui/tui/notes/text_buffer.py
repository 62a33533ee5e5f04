"""Text being edited, on the classes behind Textual's TextArea, which need no widget.

They count code points, so graphemes are added here.
"""

from typing import Any, cast

import regex
from textual.geometry import Offset
from textual.widgets.text_area import (
    Document,
    DocumentNavigator,
    Edit,
    EditHistory,
    Location,
    Selection,
    WrappedDocument,
)

from lighthouse_tui.importers.formats.files import with_line_feeds

# Document would break lines at some control codes, and measure the rest as empty. While they are
# in it, each has a stand-in that no decoded text can hold, and that is drawn as one cell.
_CODES = [*range(9), *range(11, 32), *range(0x7F, 0xA0), 0x2028, 0x2029]
_CODES += [*range(0x202A, 0x202F), *range(0x2066, 0x206A)]
_TO_STAND_INS = {code: 0xD800 + at for at, code in enumerate(_CODES)}
_FROM_STAND_INS = {stand_in: code for code, stand_in in _TO_STAND_INS.items()}
_NEEDS_TRANSLATING = regex.compile(r"[^\P{Cc}\t\n]|[\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_GRAPHEME = regex.compile(r"\X")
_NEXT_WORD, _LAST_WORD = (
    regex.compile(r"\s*(?:\w+|[^\w\s]+|$)"),
    regex.compile(r"(?r)(?:\w+|[^\w\s]+|^)\s*"),
)


def _translated(text: str, table: dict[int, int]) -> str:
    return text.translate(table) if _NEEDS_TRANSLATING.search(text) else text


class TextBuffer:
    def __init__(self, text: str) -> None:
        self.document = Document(_translated(with_line_feeds(text), _TO_STAND_INS))
        self.wrapped = WrappedDocument(self.document)
        self.navigator = DocumentNavigator(self.wrapped)
        self.selection = Selection()
        self.changes = self.width = 0
        self._history = EditHistory(1_000, checkpoint_timer=2, checkpoint_max_characters=40)

    @property
    def text(self) -> str:
        return _translated(self.document.text, _FROM_STAND_INS)

    @property
    def selected(self) -> str:
        return _translated(self.document.get_text_range(*self.selection), _FROM_STAND_INS)

    @property
    def cursor(self) -> Location:
        return self.selection.end

    @property
    def line(self) -> str:
        return self.document[self.cursor[0]]

    def wrap(self, width: int) -> None:
        if width != self.width:
            self.width = width
            self.wrapped.wrap(width)

    def replace(self, text: str, start: Location, end: Location) -> None:
        text = with_line_feeds(text).replace("\0", "")
        edit = Edit(_translated(text, _TO_STAND_INS), start, end, maintain_selection_offset=False)
        self._do(edit)
        self._history.record(edit)

    def insert(self, text: str) -> None:
        self.replace(text.encode(errors="replace").decode(), *self.selection)

    def replace_lines(self, first: int, last: int, lines: list[str]) -> None:
        """With lines made from the document's own."""
        text = _translated("\n".join(lines), _FROM_STAND_INS)
        self.replace(text, (first, 0), (last, len(self.document[last])))

    def replace_all(self, text: str) -> None:
        """As one step to undo, with the cursor where the two first differ."""
        old, new = self.text.split("\n"), text.split("\n")
        if old != new:
            row = next(
                (at for at, (a, b) in enumerate(zip(old, new, strict=False)) if a != b), len(old)
            )
            self._history.checkpoint()
            self.replace(text, (0, 0), self.document.end)
            self.go(self.navigator.clamp_reachable((row, len(text))))

    def undo(self) -> None:
        # TextArea takes its steps from the history in the same way.
        for edit in reversed(self._history._pop_undo() or []):
            old_end = edit._edit_result.end_location if edit._edit_result else edit.bottom
            self._finish(edit, old_end, edit.undo(cast(Any, self)).end_location)
        self._history.checkpoint()

    def redo(self) -> None:
        for edit in self._history._pop_redo() or []:
            self._do(edit, record_selection=False)

    def _do(self, edit: Edit, record_selection: bool = True) -> None:
        self._finish(edit, edit.bottom, edit.do(cast(Any, self), record_selection).end_location)

    def _finish(self, edit: Edit, old_end: Location, new_end: Location) -> None:
        self.wrapped.wrap_range(edit.top, old_end, new_end)
        edit.after(cast(Any, self))
        self.changes += 1

    def record_cursor_width(self) -> None:
        """The column that moving up and down keeps to. `Edit` calls this by name."""
        self.navigator.last_x_offset = self.wrapped.location_to_offset(self.cursor).x

    def go(self, place: Location, selects: bool = False, keeps_column: bool = False) -> None:
        place = self._whole(place)
        self.selection = Selection(self.selection.start if selects else place, place)
        self._history.checkpoint()
        if not keeps_column:
            self.record_cursor_width()

    def _whole(self, place: Location) -> Location:
        """The start of the grapheme that a place is in."""
        row, column = place
        line = self.document[row]
        start = line.rfind(" ", 0, max(0, column - 1)) + 1
        if line[start : column + 1].isascii():
            return place
        ends = (found.end() for found in _GRAPHEME.finditer(line, start, column + 1))
        return row, max((end for end in ends if end <= column), default=start)

    def grapheme_at(self, place: Location) -> str:
        found = _GRAPHEME.match(self.document[place[0]], place[1])
        return found[0] if found else ""

    def left(self) -> Location:
        return self._whole(self.navigator.get_location_left(self.cursor))

    def right(self) -> Location:
        row, column = self.cursor
        if grapheme := self.grapheme_at(self.cursor):
            return row, column + len(grapheme)
        return self.navigator.get_location_right(self.cursor)

    def word_left(self) -> Location:
        row, column = self.cursor
        found = _LAST_WORD.match(self.line, 0, column) if column else None
        return self._whole((row, found.start())) if found else self.left()

    def word_right(self) -> Location:
        row, column = self.cursor
        found = _NEXT_WORD.match(self.line, column)
        return max(self._whole((row, found.end() if found else column)), self.right())

    def rows_away(self, rows: int) -> Location:
        y = self.wrapped.location_to_offset(self.cursor).y + rows
        if y < 0:
            return self.document.start
        if y > self.wrapped.location_to_offset(self.document.end).y:
            return self.document.end
        return self.wrapped.offset_to_location(Offset(self.navigator.last_x_offset, y))
