"""What every dialog provides."""

from collections.abc import Callable, Mapping, Sized
from typing import Literal, Self

from lighthouse_tui.tui.dialogs.keys import Act, Acts, KeyTable, act_for
from lighthouse_tui.tui.parts import more, row, window
from lighthouse_tui.tui.text import Hint, Line

STEPS = {"up": -1, "down": 1, "pageup": -10, "pagedown": 10}
DIGITS = tuple("123456789")
CLOSE: Hint = ("escape", "Close")


class Dialog:
    """A dialog gets every key but Esc. A Refusal is shown, and leaves it as it was."""

    place: Literal["pane", "overlay", "screen", "dock"] = "pane"  # "screen" has no frame
    width = 60  # when it floats
    stands_aside = False  # it floats to the right, which leaves the party in view
    grows = False  # it floats if the chooser has too few rows for it
    keys = KeyTable("")  # the keys that its methods handle
    way_out: Hint = ("escape", "Cancel")
    stays_open = False  # after one of its `acts`
    opened_by = ""  # HELP_KEY or PALETTE_KEY, which then do not open a second one
    title = ""
    purpose = ""  # shown after the title, such as "correcting step 3"
    footnote = ""
    is_closed = False
    copies = False  # Ctrl+C is one of its keys, and does not cancel it
    is_busy = False  # it has `work` to do between keys
    marks: Mapping[int, str] = {}  # a word to set beside an outcome, by its id

    def press(self, key: str) -> None:
        """A printable key arrives as its character, and any other by its name."""
        if act := act_for(self.acts(), key):
            self.do(act)
        elif not self.keys.handle(self, key):
            self.press_other(key)

    def acts(self) -> Acts:
        """The keys that whoever opened it has given it, or that its selected row has."""
        return {}

    def do(self, act: Act) -> None:
        act()
        if not self.stays_open:
            self.close()

    def press_other(self, key: str) -> None:
        """Take a key that has no record: typing, a click, or a move in a list."""

    def takes(self, letter: str) -> bool:
        """Whether a letter counts as itself, and not as its key's place on the keyboard."""
        return False

    def lines(self, width: int, height: int) -> list[Line]:
        raise NotImplementedError

    def listing(
        self, count: int, at: int, width: int, height: int, line_of: Callable[[int], Line]
    ) -> list[Line]:
        """The page of a list that has row `at`. The footnote counts the rest."""
        shown = window(count, at, height)
        self.footnote = more(count - len(shown))
        return [row(line_of(one), width, one == at, f"select:{one}") for one in shown]

    def hints(self) -> tuple[Hint, ...]:
        """The footer's keys, but for the way out."""
        return (*self.keys.offered(self), *self.acts())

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
        """Do a few milliseconds of work. It is called again while `is_busy`."""

    def tick(self) -> bool:
        """Whether the drawing has changed by itself. It is asked twice a second."""
        return False

    def leave(self) -> list[str]:
        """The screen is going. Gives anything that must still be said."""
        return []

    def floating(self) -> Self:
        """Put it over the panes, and not in the chooser."""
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
