"""Ticking any number of things in a list."""

from collections.abc import Callable, Iterable, Sequence

from lighthouse_tui.tui.dialogs.dialog import CANCEL, DIGITS, STEPS, Dialog, clicked_row, within
from lighthouse_tui.tui.parts import more, row, window
from lighthouse_tui.tui.text import Hint, Line, Span


class Checklist(Dialog):
    def __init__(
        self,
        title: str,
        labels: Sequence[str],
        ticked: Iterable[int],
        then: Callable[[list[int]], None],
    ) -> None:
        """`ticked`, and what `then` gets, are places in the list."""
        self.title, self._labels, self._then = title, labels, then
        self._ticked, self._at = set(ticked), 0
        self.verb = "Done"

    def press(self, key: str) -> None:
        place = int(key) - 1 if key in DIGITS else clicked_row(key)
        if key in STEPS:
            self._at = within(self._at + STEPS[key], self._labels)
        elif key == " " or place is not None:
            self._at = within(self._at if place is None else place, self._labels)
            self._ticked ^= {self._at}
        elif key == "*":
            self._ticked = set() if self._ticked else set(range(len(self._labels)))
        elif key == "enter":
            self._then(sorted(self._ticked))
            self.close()

    def lines(self, width: int, height: int) -> list[Line]:
        shown = window(len(self._labels), self._at, height)
        self.footnote = more(len(self._labels) - len(shown))
        return [
            row(
                (Span("[x] " if at in self._ticked else "[ ] ", "key"), Span(self._labels[at])),
                width,
                at == self._at,
                f"select:{at}",
            )
            for at in shown
        ]

    def hints(self) -> tuple[Hint, ...]:
        return (("enter", self.verb), (" ", "Switch"), ("*", "All or none"), CANCEL)
