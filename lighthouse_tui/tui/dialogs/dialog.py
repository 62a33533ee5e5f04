"""What every dialog provides."""

from collections.abc import Mapping, Sized
from typing import Literal, Self

from lighthouse_tui.tui.dialogs.keys import KeyTable
from lighthouse_tui.tui.text import Hint, Line

STEPS = {"up": -1, "down": 1, "pageup": -10, "pagedown": 10}
DIGITS = tuple("123456789")
CANCEL: Hint = ("escape", "Cancel")


class Dialog:
    """A dialog gets every key but Esc. A Refusal is shown, and leaves it as it was."""

    place: Literal["pane", "overlay", "screen", "dock"] = "pane"  # all of the screen, with no frame
    width = 60  # when it floats
    stands_aside = False  # it floats to the right, which leaves the party in view
    grows = False  # it floats if the chooser has too few rows for it
    keys = KeyTable("")  # the keys that its methods handle
    key_table: KeyTable | None = None  # the keys that F1 lists
    opened_by = ""  # the key, where it is one that works in any dialog
    title = ""
    purpose = ""  # where that is not the usual one
    footnote = ""
    is_closed = False
    copies = False  # Ctrl+C is one of its keys, and does not cancel it
    is_busy = False  # it has `work` to do between keys
    marks: Mapping[int, str] = {}  # a word to set beside an outcome, by its id

    def press(self, key: str) -> None:
        """A printable key arrives as its character, and any other by its name."""
        if not self.keys.handle(self, key):
            self.press_other(key)

    def press_other(self, key: str) -> None:
        """Take a key that has no record: typing, a click, or a move in a list."""

    def takes(self, letter: str) -> bool:
        """Whether a letter counts as itself, and not as its key's place on the keyboard."""
        return False

    def lines(self, width: int, height: int) -> list[Line]:
        raise NotImplementedError

    def hints(self) -> tuple[Hint, ...]:
        table = self.keys if self.keys.keys else self.key_table
        return (*(table.offered(self) if table else ()), CANCEL)

    def height(self, width: int) -> int:
        return len(self.lines(width, 100))

    def least_height(self, width: int) -> int:
        """The rows without which a dialog that `grows` floats."""
        return self.height(width)

    def summary(self, width: int) -> list[Line]:
        """The dialog's line above the footer."""
        return []

    def paste(self, text: str) -> None:
        """Ignored unless there is somewhere to type: pasted letters must not act as keys."""

    def work(self) -> None:
        """A few milliseconds of it."""

    def tick(self) -> bool:
        """Whether the drawing has changed by itself. It is asked twice a second."""
        return False

    def leave(self) -> list[str]:
        """The screen is going. Gives anything that must still be said."""
        return []

    def floating(self) -> Self:
        """Over the panes, and not in the chooser."""
        self.place, self.width = "overlay", 72
        return self

    def cancel(self) -> None:
        """Esc was pressed."""
        self.close()

    def close(self) -> None:
        self.is_closed = True


def clicked_row(key: str) -> int | None:
    return int(key.removeprefix("select:")) if key.startswith("select:") else None


def within(place: int, members: Sized) -> int:
    """The nearest place that a list has, or 0 if it is empty."""
    return max(0, min(place, len(members) - 1))
