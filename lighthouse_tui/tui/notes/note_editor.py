"""The editor of notes and other long text."""

from collections.abc import Callable
from contextlib import suppress
from typing import ClassVar

from lighthouse_tui.errors import Refusal
from lighthouse_tui.notebook.editing.outside_editor import Suspend, edit_outside
from lighthouse_tui.notebook.editing.saving import Editing
from lighthouse_tui.notebook.notebook import Notebook
from lighthouse_tui.storage.drafts import Location
from lighthouse_tui.tui.dialogs.dialog import Dialog, clicked_row, within
from lighthouse_tui.tui.dialogs.keys import KeyTable
from lighthouse_tui.tui.notes import markdown_keys
from lighthouse_tui.tui.notes.buffer_lines import CLICK, row_line
from lighthouse_tui.tui.notes.text_buffer import TAB, TextBuffer
from lighthouse_tui.tui.parts import divider, row, window
from lighthouse_tui.tui.text import Hint, Line, Span, blank_lines, wrap

_OFFERS = 6
_FOR_A_SELECTION = ("ctrl+x", "ctrl+c", "ctrl+v")
_RECOVERED = "This is typing that was never saved. ^Z goes back to the saved text."


class NoteEditor(Dialog):
    keys = KeyTable("Editing a note")
    place = "overlay"
    width = 96
    copies = True
    _clipboard: ClassVar[str] = ""  # shared, so that text can be carried from note to note

    def __init__(
        self,
        editing: Editing,
        notebook: Notebook | None,
        say: Callable[[str], None],
        copy: Callable[[str], None],
        suspend: Suspend,
    ) -> None:
        self.editing, self._notebook = editing, notebook
        self._say, self._copy, self._suspend = say, copy, suspend
        self.buffer, self._typed = TextBuffer(editing.typed), editing.typed
        self.buffer.go(self._typed.end if editing.is_saved else self._typed.last_end)
        self._notice = "" if editing.is_saved else _RECOVERED
        self._top: Location = (0, 0)
        self._height = 20
        self._offers: list[str] = []
        self._offer = 0
        self._draft_problem = ""
        self._refused_at: int | None = None
        self._label()

    def press(self, key: str) -> None:
        changes, offers = self._typed.changes, self._offers
        self._offers = []
        try:
            if not (offers and self._choose(key, offers)):
                super().press(key)
                if self._typed.changes != changes and key not in ("ctrl+z", "ctrl+y"):
                    self._offer_links()
        finally:
            if self._typed.changes != changes:
                self._notice = ""
            self._label()

    def takes(self, letter: str) -> bool:
        return True

    def paste(self, text: str) -> None:
        self.buffer.insert(text.encode(errors="replace").decode())
        self._offers, self._notice = [], ""
        self._label()

    def tick(self) -> bool:
        """Sync the draft of any new typing. Gives whether the drawing has changed."""
        before = self._draft_problem, self.footnote
        try:
            self.editing.keep_draft()
            self._draft_problem = ""
        except Refusal as refusal:
            self._draft_problem = str(refusal)
        self._label()
        return before != (self._draft_problem, self.footnote)

    def cancel(self) -> None:
        """Save and close. If saving fails, a second Esc leaves the text as a draft."""
        if self._offers:
            self._offers = []
            self._label()
            return
        try:
            self._save()
        except Refusal as refusal:
            if not self.editing.is_kept:
                raise Refusal(f"{refusal} The text is only here: ^A and ^C copy it.") from refusal
            if self._refused_at != self._typed.changes:
                self._refused_at = self._typed.changes
                raise Refusal(f"{refusal} Esc again closes, and keeps a draft.") from refusal
            self._say(f"{self.editing.title} is not saved. Edit it again to get the draft back.")
        self.close()

    def leave(self) -> list[str]:
        """Save for a program that is ending. Gives what to print once the screen has gone."""
        try:
            return list(filter(None, [self.editing.save()]))
        except Refusal as refusal:
            if self.editing.is_kept:
                return [f"{refusal} Edit it again to get the draft back."]
            return [f"{refusal} This is its text:", *self.editing.text.split("\n")]

    def _label(self) -> None:
        self.title = self.editing.title
        self.way_out = "escape", "No link" if self._offers else "Save and close"
        self.footnote = "✓ saved" if self.editing.is_saved else "not saved"

    def _save(self) -> None:
        self._store(self.editing.save)

    def _store(self, save: Callable[[], str]) -> None:
        """Saving may change the text, as another editor does, even when it then fails."""
        changes = self._typed.changes
        try:
            message = save()
        finally:
            if self._typed.changes != changes:
                self.buffer.go(self._typed.last_end)
            self._label()
        self._notice = self._draft_problem = ""
        if message:
            self._say(message)

    @keys.on("ctrl+s", "Save", "Saves. Esc saves and closes.")
    def _save_now(self, key: str) -> None:
        self._save()

    @keys.on("ctrl+z", "Undo", "Takes back typing.")
    def _undo(self, key: str) -> None:
        self.buffer.undo()

    @keys.on("ctrl+y", "Redo", "Brings it back.", also=("ctrl+shift+z",))
    def _redo(self, key: str) -> None:
        self.buffer.redo()

    @keys.on("ctrl+o", "Own editor", "Hands it to $VISUAL or $EDITOR.")
    def _edit_outside(self, key: str) -> None:
        self._store(lambda: edit_outside(self.editing, self._suspend))

    @keys.on("ctrl+a", "", "Selects all. Shift with any move selects some.")
    def _select_all(self, key: str) -> None:
        self.buffer.go((0, 0))
        self.buffer.go(self._typed.end, selects=True)

    @keys.on("ctrl+x", "Cut", "Cuts what is selected.")
    def _cut(self, key: str) -> None:
        self._copy_selection(key)
        self.buffer.insert("")

    @keys.on("ctrl+c", "Copy", "Copies it.")
    def _copy_selection(self, key: str) -> None:
        if not (text := self.buffer.selected):
            raise Refusal("Nothing is selected. Shift and the arrows select; Esc saves and closes.")
        NoteEditor._clipboard = text
        self._copy(text.encode(errors="replace").decode())

    @keys.on("ctrl+v", "Paste", "Pastes what was copied here. Your terminal's paste works too.")
    def _paste_copied(self, key: str) -> None:
        self.buffer.insert(NoteEditor._clipboard or self.buffer.selected)

    @keys.on(
        "ctrl+w",
        "",
        "Deletes a word. Ctrl+U and Ctrl+K delete to either end of the line.",
        also=("backspace", "delete", "ctrl+delete", "ctrl+u", "ctrl+k"),
    )
    def _delete(self, key: str) -> None:
        buffer, line = self.buffer, self.buffer.cursor[0]
        reaches: dict[str, Callable[[], Location]] = {
            "backspace": buffer.left,
            "delete": buffer.right,
            "ctrl+w": buffer.word_left,
            "ctrl+delete": buffer.word_right,
            "ctrl+u": lambda: (line, 0),
            "ctrl+k": lambda: max(buffer.right(), (line, len(buffer.line))),
        }
        start, end = buffer.selection
        buffer.replace("", reaches[key]() if start == end else start, end)

    @keys.on("tab", "", "Indents. Shift+Tab outdents.", also=("shift+tab",))
    def _indent(self, key: str) -> None:
        markdown_keys.indent(self.buffer, 1 if key == "tab" else -1)

    @keys.on("enter", "", "Starts a line, and goes on with a list or a quote.")
    def _new_line(self, key: str) -> None:
        markdown_keys.new_line(self.buffer)

    @keys.on(
        "[[",
        "",
        "Offers the names of notes, and after # their headings.",
        takes=lambda self, key: len(key) == 1,
    )
    def _type(self, key: str) -> None:
        self.buffer.insert(key)

    @keys.on(
        "ctrl+←→",
        "",
        "Moves by words. Ctrl+Home and Ctrl+End go to either end.",
        takes=lambda self, key: True,
    )
    def _go(self, key: str) -> None:
        """It takes every key that is left: a click, or a move with or without Shift."""
        if key.startswith(CLICK):
            line, column = map(int, key.removeprefix(CLICK).split("."))
            self.buffer.go((line, column))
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
            "home": lambda: buffer.row_start(buffer.cursor),
            "end": lambda: buffer.row_end(buffer.cursor),
            "ctrl+e": lambda: buffer.row_end(buffer.cursor),
            "ctrl+home": lambda: (0, 0),
            "ctrl+end": lambda: self._typed.end,
        }
        if key in ("left", "right") and not selects and buffer.has_selection:
            buffer.go(min(buffer.selection) if key == "left" else max(buffer.selection))
        elif key in moves:
            buffer.go(moves[key](), selects)
        elif key in rows:
            buffer.go_rows(rows[key], selects)
            if key.startswith("page"):
                self._top = buffer.rows_from(buffer.row_start(self._top), rows[key])[-1]

    def _offer_links(self) -> None:
        if not self._notebook:
            return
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
        buffer, below = self.buffer, self._offer_lines(width, height // 2)
        buffer.width = max(len(TAB), width - 1)  # the last cell is for the cursor
        self._height = room = max(1, height - len(below))
        cursor = buffer.row_start(buffer.cursor)
        highest = buffer.rows_from(cursor, 1 - room)[-1]
        rows = buffer.rows_from(max(highest, min(buffer.row_start(self._top), cursor)), room - 1)
        rows[:1] = buffer.rows_from(rows[0], len(rows) - room)[::-1]  # no room is left unused
        self._top = rows[0]
        lines = [row_line(buffer, start) for start in rows]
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
            return ("enter", "Link"), ("↑↓", "Move")
        has_selection = self.buffer.has_selection
        return tuple(
            one for one in super().hints() if (one[0] in _FOR_A_SELECTION) == has_selection
        )
