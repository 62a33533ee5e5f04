"""Reading a note, with its links, dice and tables under the cursor."""

from collections.abc import Callable, Mapping
from functools import partial

from lighthouse_tui.errors import Refusal
from lighthouse_tui.markdown.links import NoteLink
from lighthouse_tui.notebook.reading.blocks import Checkbox, DiceRoll, TableDraw, Target
from lighthouse_tui.tui.dialogs import keys
from lighthouse_tui.tui.dialogs.dialog import Dialog
from lighthouse_tui.tui.dialogs.picker import Pick, Picker
from lighthouse_tui.tui.listing import BRING_KEY, EXIT_KEYS, TREASURE_KEY
from lighthouse_tui.tui.notes.note_view import NoteView
from lighthouse_tui.tui.text import Hint, Line

# What Enter does, and the keys that do it for another audience.
_USES: dict[type, tuple[str, ...]] = {
    NoteLink: ("Follow",),
    Checkbox: ("Tick, or clear",),
    DiceRoll: ("Roll", "ctrl+s"),
    TableDraw: ("Draw in secret", "ctrl+o"),
}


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
    key_table = keys.READING
    place = "overlay"
    width = 96

    def __init__(
        self,
        view: NoteView,
        use: Callable[[Target, str], None],
        acts: Mapping[str, Callable[[], None]],
        open_dialog: Callable[[Dialog], None],
        pass_on: Callable[[str], None],
    ) -> None:
        """`r`, `/` and `:` close it and are passed on, so that it never holds up play."""
        self._view, self._use, self._open, self._pass_on = view, use, open_dialog, pass_on
        self._acts = {keys.READING.hints(key)[0]: act for key, act in acts.items()}
        self._version = view.version

    @property
    def is_busy(self) -> bool:  # type: ignore[override]
        return self._view.is_waiting

    def offer(self, hint: Hint, act: Callable[[], None]) -> None:
        self._acts[hint] = act

    def press(self, key: str) -> None:
        view, acts = self._view, {hint[0]: act for hint, act in self._acts.items()}
        if scroll(view, key):
            return
        if key in ("tab", "shift+tab"):
            view.move(1 if key == "tab" else -1)
        elif key in ("enter", "ctrl+s", "ctrl+o") or key.startswith("note:"):
            if not (target := view.target(key if key.startswith("note:") else "")):
                raise Refusal("Tab picks a link, a checkbox, dice or a table.")
            self._use(target, key)
        elif key in ("left", "backspace"):
            view.back()
        elif key == "right":
            view.forward()
        elif key == "#":
            self._pick_heading()
        elif key in acts:
            acts[key]()
            self.is_closed = key in ("p", "t", "m")
        elif key in ("r", "/", ":", "q", *EXIT_KEYS, TREASURE_KEY, BRING_KEY):
            self.close()
            if key != "q":
                self._pass_on(key)

    def _pick_heading(self) -> None:
        picks = [
            Pick(one.words, partial(self._view.jump, one.lines.start))
            for one in self._view.sections()
        ]
        if not picks:
            raise Refusal("This note has no headings.")
        self._open(Picker("Go to", picks).floating())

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

    def hints(self) -> tuple[Hint, ...]:
        view, table = self._view, keys.READING
        hints = [*table.hints("↑↓", "tab")]
        if use := _USES.get(type(view.target())):
            hints += [("enter", use[0]), *(table.hints(use[1]) if use[1:] else ())]
        hints += table.hints("left") if view.can_go_back else ()
        hints += table.hints("right") if view.can_go_forward else ()
        return (*hints, *self._acts, *table.hints("#"), ("escape", "Close"))
