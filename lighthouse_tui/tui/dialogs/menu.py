"""A short list of things to do, each with its letter."""

from collections.abc import Callable, Sequence

import msgspec

from lighthouse_tui.errors import Refusal
from lighthouse_tui.tui.dialogs.dialog import STEPS, Dialog, clicked_row
from lighthouse_tui.tui.parts import chip
from lighthouse_tui.tui.text import Hint, Line, Span, wrap


class Entry(msgspec.Struct, frozen=True):
    letter: str
    label: str
    act: Callable[[], None]
    why_not: str = ""
    inner: "Sequence[Entry]" = ()  # of the menu that it opens, whose letters work from here too


class Menu(Dialog):
    """What cannot be done now is not listed, and its letter says why."""

    stands_aside = grows = True

    def __init__(self, title: str, entries: Sequence[Entry]) -> None:
        self.title, self._at = title, 0
        self._listed = [one for one in entries if not one.why_not] or entries
        known = [*self._listed, *(each for one in entries for each in one.inner), *entries]
        known.sort(key=lambda one: bool(one.why_not))
        self._by_letter = {one.letter: one for one in reversed(known)}

    def press(self, key: str) -> None:
        place = self._at if key == "enter" else clicked_row(key)
        if key in STEPS:
            self._at = (self._at + STEPS[key]) % len(self._listed)
        elif entry := self._by_letter.get(key) if place is None else self._listed[place]:
            if entry.why_not:
                raise Refusal(f"{entry.label}: {entry.why_not}")
            self.do(entry.act)
        elif len(key) == 1:
            raise Refusal(f"{key} is not in this menu. Press a letter that is shown.")

    def lines(self, width: int, height: int) -> list[Line]:
        def line(at: int) -> Line:
            one = self._listed[at]
            name = chip(one.letter, one.label) if one.letter else (Span(f"  {one.label}"),)
            return (*name, *self._beside(one))

        return self.listing(len(self._listed), self._at, width, height, line)

    def summary(self, width: int) -> list[Line]:
        beside = self._beside(self._listed[self._at])[1:]
        return wrap(beside, width)[:2] if beside else []

    def _beside(self, entry: Entry) -> Line:
        """The reason that an entry cannot be done, or the keys that it leads to."""
        if entry.why_not:
            return Span("  "), Span(entry.why_not, "dim")
        usable = [o for o in entry.inner if not o.why_not and self._by_letter[o.letter] is o]
        return tuple(span for o in usable for span in (Span("  "), *chip(o.letter, o.label, "dim")))

    def hints(self) -> tuple[Hint, ...]:
        return (("its letter", "Do it"), ("↑↓", "Move"), ("enter", "Pick"))
