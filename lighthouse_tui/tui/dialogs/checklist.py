"""Ticking any number of things in a list."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from lighthouse_tui.tui.dialogs.dialog import DIGITS, STEPS, Dialog, clicked_row, within
from lighthouse_tui.tui.dialogs.keys import KeyTable
from lighthouse_tui.tui.text import Line, Span

Ticked = TypeVar("Ticked")


class Checklist(Dialog, Generic[Ticked]):
    keys = KeyTable("A list to tick")

    def __init__(
        self,
        title: str,
        things: Sequence[Ticked],
        label: Callable[[Ticked], str],
        is_ticked: Callable[[Ticked], bool],
        then: Callable[[list[Ticked]], None],
        verb: str = "Done",
    ) -> None:
        self.title, self._things, self._then, self._verb = title, things, then, verb
        self._labels = [label(one) for one in things]
        self._ticked, self._at = {at for at, one in enumerate(things) if is_ticked(one)}, 0

    @keys.on("enter", lambda self: self._verb, "Goes on with those that are ticked.")
    def _done(self, key: str) -> None:
        self._then([self._things[at] for at in sorted(self._ticked)])
        self.close()

    @keys.on(" ", "Switch", "Ticks the row, or clears it. So does a row's digit.", also=DIGITS)
    def _switch(self, key: str) -> None:
        if key in DIGITS:
            self._at = within(int(key) - 1, self._labels)
        self._ticked ^= {self._at}

    @keys.on("*", "All or none", "Clears every tick or, if there is none, ticks every row.")
    def _switch_all(self, key: str) -> None:
        self._ticked = set() if self._ticked else set(range(len(self._labels)))

    def press_other(self, key: str) -> None:
        if key in STEPS:
            self._at = within(self._at + STEPS[key], self._labels)
        elif (clicked := clicked_row(key)) is not None:
            self._at = within(clicked, self._labels)
            self.press(" ")

    def lines(self, width: int, height: int) -> list[Line]:
        def line(at: int) -> Line:
            return Span("[x] " if at in self._ticked else "[ ] ", "key"), Span(self._labels[at])

        return self.listing(len(self._labels), self._at, width, height, line)
