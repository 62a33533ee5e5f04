"""Reading a note, with its links, dice and tables under the cursor."""

from collections.abc import Callable, Collection, Mapping
from functools import partial

from lighthouse_tui.errors import Refusal
from lighthouse_tui.markdown.links import NoteLink
from lighthouse_tui.notebook.reading.blocks import Checkbox, DiceRoll, TableDraw, Target
from lighthouse_tui.tui.dialogs.dialog import CLOSE, Dialog
from lighthouse_tui.tui.dialogs.keys import Act, Acts, KeyTable
from lighthouse_tui.tui.dialogs.picker import Pick, Picker
from lighthouse_tui.tui.notes.note_view import NoteView
from lighthouse_tui.tui.text import Hint, Line

# What Enter does, by what is under the cursor.
_VERBS: dict[type, str] = {
    NoteLink: "Follow", Checkbox: "Tick, or clear", DiceRoll: "Roll", TableDraw: "Draw in secret",
}  # fmt: skip


def scroll(view: NoteView, key: str) -> bool:
    """Whether the key was one that scrolls."""
    moves = {
        "up": partial(view.scroll, -1), "down": partial(view.scroll, 1),
        "pageup": partial(view.scroll_pages, -1), "pagedown": partial(view.scroll_pages, 1),
        "home": partial(view.scroll_to_end, -1), "end": partial(view.scroll_to_end, 1),
        " ": partial(view.scroll_pages, 1),
    }  # fmt: skip
    if key in moves:
        moves[key]()
    return key in moves


class NoteReader(Dialog):
    keys = KeyTable("Reading a note")
    place, width, way_out = "overlay", 96, CLOSE

    def __init__(
        self,
        view: NoteView,
        open_dialog: Callable[[Dialog], None],
        pass_on: Callable[[str], None],
        game_keys: Collection[str],
        acts: Mapping[Hint, Act] = {},
    ) -> None:
        """Each of `game_keys` closes it and is passed on, so that it never holds up play."""
        self._view, self._open, self._acts = view, open_dialog, acts
        self._pass_on, self._game_keys = pass_on, game_keys
        self._version = view.version

    @property
    def is_busy(self) -> bool:  # type: ignore[override]
        return self._view.is_waiting

    def acts(self) -> Acts:
        return self._acts

    def use(self, target: Target, key: str) -> None:
        """Nothing is done with what a handout's text holds."""

    @keys.on("↑↓", "Scroll", "So do PgUp, PgDn, Home, End and Space.", also=("home", "end", " "))
    def _scroll(self, key: str) -> None:
        scroll(self._view, key)

    @keys.on("tab", "Next link", "Moves among links, boxes, dice and tables.", also=("shift+tab",))
    def _next_target(self, key: str) -> None:
        self._view.move(1 if key == "tab" else -1)

    @keys.on(
        "ctrl+o",
        lambda self: "In the open" if isinstance(self._view.target(), TableDraw) else "",
        "Draws on the table for the players to see. Enter draws in secret.",
    )
    @keys.on(
        "ctrl+s",
        lambda self: "In secret" if isinstance(self._view.target(), DiceRoll) else "",
        "Rolls the dice, and keeps it from the players.",
    )
    @keys.on(
        "enter",
        lambda self: _VERBS.get(type(self._view.target()), ""),
        "Uses the one that Tab has picked. So does a click.",
        takes=lambda self, key: key == "enter" or key.startswith("note:"),
    )
    def _use_target(self, key: str) -> None:
        if not (target := self._view.target(key if key.startswith("note:") else "")):
            raise Refusal("Tab picks a link, a checkbox, dice or a table.")
        self.use(target, key)

    @keys.on(
        "left",
        "Back",
        "To the note before.",
        also=("backspace",),
        when=lambda self: self._view.can_go_back,
    )
    def _back(self, key: str) -> None:
        self._view.back()

    @keys.on("right", "Forward", "To the note after.", when=lambda self: self._view.can_go_forward)
    def _forward(self, key: str) -> None:
        self._view.forward()

    @keys.on("#", "Headings", "Goes to a heading.")
    def _pick_heading(self, key: str) -> None:
        picks = [
            Pick(one.words, partial(self._view.jump, one.lines.start))
            for one in self._view.sections()
        ]
        if not picks:
            raise Refusal("This note has no headings.")
        self._open(Picker("Go to", picks).floating())

    @keys.on("q", "", "Closes it. So do the keys that roll, find, take an exit or take a command.")
    def _close(self, key: str) -> None:
        self.close()

    def press_other(self, key: str) -> None:
        if key in self._game_keys:
            self.close()
            self._pass_on(key)

    def work(self) -> None:
        self._view.wait()

    def tick(self) -> bool:
        was, self._version = self._version, self._view.version
        return was != self._version

    def height(self, width: int) -> int:
        return 100

    def lines(self, width: int, height: int) -> list[Line]:
        lines = self._view.lines(width, height)
        self.title, self.footnote = self._view.title, "↓ more" if self._view.has_more else ""
        return lines
