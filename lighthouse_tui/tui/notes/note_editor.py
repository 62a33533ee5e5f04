"""The editor of notes and other long text."""

from collections.abc import Callable
from contextlib import suppress
from typing import ClassVar

from textual.widgets.text_area import Location

from lighthouse_tui.errors import Refusal
from lighthouse_tui.notebook.editing import Editing
from lighthouse_tui.notebook.notebook import Notebook
from lighthouse_tui.notebook.outside_editor import Suspend, edit_outside
from lighthouse_tui.tui.dialogs import keys
from lighthouse_tui.tui.dialogs.dialog import Dialog, clicked_row, within
from lighthouse_tui.tui.notes import markdown_keys
from lighthouse_tui.tui.notes.buffer_lines import CLICK, buffer_lines
from lighthouse_tui.tui.notes.text_buffer import TextBuffer
from lighthouse_tui.tui.parts import divider, row, window
from lighthouse_tui.tui.text import Hint, Line, Span, blank_lines, wrap

_OFFERS = 6
_RECOVERED = "This is typing that was never saved. ^Z goes back to the saved text."


class NoteEditor(Dialog):
    key_table = keys.EDITING
    place = "overlay"
    width = 96
    copies = True
    _clipboard: ClassVar[str] = ""  # shared, so that text can be carried from note to note

    def __init__(
        self,
        editing: Editing,
        notebook: Notebook,
        say: Callable[[str], None],
        copy: Callable[[str], None],
        suspend: Suspend,
        line: int = 0,
    ) -> None:
        """The cursor starts on `line`, from 1, or else at the end."""
        self.editing, self._notebook = editing, notebook
        self._say, self._copy, self._suspend = say, copy, suspend
        self.buffer = buffer = TextBuffer(editing.saved)
        buffer.go(buffer.navigator.clamp_reachable((line - 1, 0)) if line else buffer.document.end)
        if not editing.is_saved:
            buffer.replace_all(editing.text)
        self._notice = "" if editing.is_saved else _RECOVERED
        self._synced = buffer.changes
        self._top, self._height = 0, 20
        self._offers: list[str] = []
        self._offer = 0
        self._draft_problem = ""
        self._refused_at: int | None = None
        self._label()

    def press(self, key: str) -> None:
        changes, offers = self.buffer.changes, self._offers
        self._offers = []
        try:
            if not (offers and self._choose(key, offers)):
                self._act(key)
                if self.buffer.changes != changes and key not in ("ctrl+z", "ctrl+y"):
                    self._offer_links()
        finally:
            if self.buffer.changes != changes:
                self._notice = ""
                self._sync().keep_quick_draft()
            self._label()

    def takes(self, letter: str) -> bool:
        return True

    def paste(self, text: str) -> None:
        self.buffer.insert(text)
        self._offers, self._notice = [], ""
        self._sync().keep_quick_draft()
        self._label()

    def tick(self) -> bool:
        """Keep a draft of any new typing. Gives whether the drawing has changed."""
        before = self._draft_problem, self.footnote
        try:
            self._sync().keep_draft()
            self._draft_problem = ""
        except Refusal as refusal:
            self._draft_problem = str(refusal)
        self._label()
        return before != (self._draft_problem, self.footnote)

    def cancel(self) -> None:
        """Save and close. If saving fails, a second Esc leaves the text as a draft."""
        if self._offers:
            self._offers = []
            return
        try:
            self._save()
        except Refusal as refusal:
            if not self.editing.is_kept:
                raise Refusal(f"{refusal} The text is only here: ^A and ^C copy it.") from refusal
            if self._refused_at != self.buffer.changes:
                self._refused_at = self.buffer.changes
                raise Refusal(f"{refusal} Esc again closes, and keeps a draft.") from refusal
            self._say(f"{self.editing.title} is not saved. Edit it again to get the draft back.")
        self.close()

    def leave(self) -> list[str]:
        """Save for a program that is ending. Gives what to print once the screen has gone."""
        try:
            return list(filter(None, [self._sync().save()]))
        except Refusal as refusal:
            if self.editing.is_kept:
                return [f"{refusal} Edit it again to get the draft back."]
            return [f"{refusal} This is its text:", *self.editing.text.split("\n")]

    def _sync(self) -> Editing:
        if self._synced != self.buffer.changes:
            self.editing.text, self._synced = self.buffer.text, self.buffer.changes
        return self.editing

    def _label(self) -> None:
        is_saved = self._synced == self.buffer.changes and self.editing.is_saved
        self.title, self.footnote = self.editing.title, "✓ saved" if is_saved else "not saved"

    def _save(self) -> None:
        self._take_back(self._sync().save())

    def _hand_over(self) -> None:
        try:
            message = edit_outside(self._sync(), self._suspend)
        except Refusal:
            self._take_back("")  # what was typed there is here now, though it could not be saved
            raise
        self._take_back(message)

    def _take_back(self, message: str) -> None:
        self.buffer.replace_all(self.editing.text)
        self._synced, self._notice, self._draft_problem = self.buffer.changes, "", ""
        self._label()
        if message:
            self._say(message)

    def _act(self, key: str) -> None:
        buffer = self.buffer
        acts: dict[str, Callable[[], None]] = {
            "enter": lambda: markdown_keys.new_line(buffer),
            "tab": lambda: markdown_keys.indent(buffer, 1),
            "shift+tab": lambda: markdown_keys.indent(buffer, -1),
            "backspace": lambda: self._delete(buffer.left()),
            "delete": lambda: self._delete(buffer.right()),
            "ctrl+w": lambda: self._delete(buffer.word_left()),
            "ctrl+delete": lambda: self._delete(buffer.word_right()),
            "ctrl+u": lambda: self._delete((buffer.cursor[0], 0)),
            "ctrl+k": lambda: self._delete(
                max(buffer.right(), (buffer.cursor[0], len(buffer.line)))
            ),
            "ctrl+a": self._select_all,
            "ctrl+c": self._copy_selection,
            "ctrl+x": self._cut,
            "ctrl+v": lambda: buffer.insert(NoteEditor._clipboard or buffer.selected),
            "ctrl+z": buffer.undo,
            "ctrl+y": buffer.redo,
            "ctrl+shift+z": buffer.redo,
            "ctrl+s": self._save,
            "ctrl+o": self._hand_over,
        }
        if len(key) == 1:
            buffer.insert(key)
        elif key in acts:
            acts[key]()
        elif key.startswith(CLICK):
            line, column = map(int, key.removeprefix(CLICK).split("."))
            buffer.go(buffer.navigator.clamp_reachable((line, column)))
        else:
            self._move(key.replace("shift+", "").replace("alt+", "ctrl+"), "shift+" in key)

    def _move(self, key: str, selects: bool) -> None:
        buffer, page = self.buffer, max(1, self._height - 1)
        rows = {"up": -1, "down": 1, "pageup": -page, "pagedown": page}
        moves: dict[str, Callable[[], Location]] = {
            "left": buffer.left,
            "right": buffer.right,
            "ctrl+left": buffer.word_left,
            "ctrl+right": buffer.word_right,
            "home": lambda: buffer.navigator.get_location_home(buffer.cursor),
            "end": lambda: buffer.navigator.get_location_end(buffer.cursor),
            "ctrl+e": lambda: buffer.navigator.get_location_end(buffer.cursor),
            "ctrl+home": lambda: buffer.document.start,
            "ctrl+end": lambda: buffer.document.end,
        }
        if key in ("left", "right") and not selects and not buffer.selection.is_empty:
            buffer.go(sorted(buffer.selection)[key == "right"])
        elif key in moves:
            buffer.go(moves[key](), selects)
        elif key in rows:
            buffer.go(buffer.rows_away(rows[key]), selects, keeps_column=True)
            self._top += rows[key] * key.startswith("page")

    def _delete(self, reach: Location) -> None:
        start, end = self.buffer.selection
        if (start := reach if start == end else start) != end:
            self.buffer.replace("", start, end)

    def _select_all(self) -> None:
        self.buffer.go(self.buffer.document.start)
        self.buffer.go(self.buffer.document.end, selects=True)

    def _copy_selection(self) -> None:
        if not (text := self.buffer.selected):
            raise Refusal("Nothing is selected. Shift and the arrows select; Esc saves and closes.")
        NoteEditor._clipboard = text
        self._copy(text.encode(errors="replace").decode())

    def _cut(self) -> None:
        self._copy_selection()
        self.buffer.insert("")

    def _offer_links(self) -> None:
        if (typed := markdown_keys.open_link(self.buffer)) is not None:
            with suppress(Refusal):
                self._offers = self._notebook.complete(typed, self.editing.path, _OFFERS)
            self._offer = 0

    def _choose(self, key: str, offers: list[str]) -> bool:
        """Whether the key was for the list of links."""
        clicked = clicked_row(key)
        if key in ("up", "down"):
            self._offers = offers
            self._offer = (self._offer + (1 if key == "down" else -1)) % len(offers)
        elif key in ("enter", "tab") or clicked is not None:
            at = self._offer if clicked is None else within(clicked, offers)
            markdown_keys.finish_link(self.buffer, offers[at])
        else:
            return False
        return True

    def height(self, width: int) -> int:
        return 100

    def lines(self, width: int, height: int) -> list[Line]:
        self.buffer.wrap(max(2, width - 1))  # the last cell is for the cursor
        below = self._offer_lines(width, height // 2)
        self._height = room = max(1, height - len(below))
        at = self.buffer.wrapped.location_to_offset
        cursor, last = at(self.buffer.cursor).y, at(self.buffer.document.end).y
        self._top = max(0, cursor - room + 1, min(self._top, cursor, last - room + 1))
        lines = buffer_lines(self.buffer, self._top, room)
        return [*lines, *blank_lines(room - len(lines)), *below]

    def _offer_lines(self, width: int, height: int) -> list[Line]:
        lines = [
            row([Span(self._offers[at])], width, at == self._offer, f"select:{at}")
            for at in window(len(self._offers), self._offer, height - 1)
        ]
        return [divider("Link to", width, "dim"), *lines] if lines else []

    def summary(self, width: int) -> list[Line]:
        notice = (
            Span(self._draft_problem, "failure")
            if self._draft_problem
            else Span(self._notice, "mixed")
        )
        return wrap([notice], width)[:2] if notice.text else []

    def hints(self) -> tuple[Hint, ...]:
        if self._offers:
            return (("enter", "Link"), ("↑↓", "Move"), ("escape", "No link"))
        letters = "szyo" if self.buffer.selection.is_empty else "xcv"
        return (
            *keys.EDITING.hints(*(f"ctrl+{one}" for one in letters)),
            ("escape", "Save and close"),
        )
