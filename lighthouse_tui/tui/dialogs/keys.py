"""The keys inside dialogs. One record holds a key, its words and its handler.

The same records take the presses, and make the footer and the page of F1.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple, TypeVar

from lighthouse_tui.tui.text import Hint

HELP_KEY, PALETTE_KEY = "f1", "ctrl+p"  # they work in any dialog
_SEVERAL = {
    "↑↓": ("up", "down", "pageup", "pagedown"),
    "←→": ("left", "right"),
    "1-9": tuple("123456789"),
}

Act = Callable[[], None]
Acts = Mapping[Hint, Act]  # keys that are made while playing, each with its label
KeyHandler = TypeVar("KeyHandler", bound=Callable[[Any, str], None])


class Key(NamedTuple):
    """Each of its functions is given the dialog."""

    key: str  # or several, as the footer shows them
    label: str | Callable[[Any], str]  # in the footer; empty keeps it out
    summary: str
    takes: Callable[[Any, str], object]  # whether a press is this key
    when: Callable[[Any], object]  # or else the key does nothing, and is not in the footer
    handler: Callable[[Any, str], None]


class KeyTable:
    def __init__(
        self, title: str, first: "KeyTable | None" = None, last: "KeyTable | None" = None
    ) -> None:
        """A subclass has its parent's keys `first` or `last`. The earliest that works is used."""
        self.title, self._own = title, list[Key]()
        self._first, self._last = first.keys if first else [], last.keys if last else []

    @property
    def keys(self) -> list[Key]:
        return [*self._first, *self._own, *self._last]

    def on(
        self,
        key: str,
        label: str | Callable[[Any], str],
        summary: str,
        also: tuple[str, ...] = (),
        when: Callable[[Any], object] = lambda dialog: True,
        takes: Callable[[Any, str], object] | None = None,
    ) -> Callable[[KeyHandler], KeyHandler]:
        """The decorator that makes a dialog's method the handler of a key.

        `takes` is for keys that cannot be listed here, such as the letters of a game's stats.
        """
        presses = (*(_SEVERAL.get(key) or key.split() or [key]), *also)

        def record(handler: KeyHandler) -> KeyHandler:
            is_mine = takes or (lambda dialog, pressed: pressed in presses)
            self._own.append(Key(key, label, summary, is_mine, when, handler))
            return handler

        return record

    def handle(self, dialog: object, key: str) -> bool:
        """Whether the key has a handler now. If so, that has been run."""
        for one in self.keys:
            if one.takes(dialog, key) and one.when(dialog):
                one.handler(dialog, key)
                return True
        return False

    def _working(self, dialog: object, keys: Iterable[Key]) -> dict[str, Key]:
        found: dict[str, Key] = {}
        for one in keys:
            if one.key not in found and one.when(dialog):
                found[one.key] = one
        return found

    def offered(self, dialog: object) -> tuple[Hint, ...]:
        """The keys for the footer, as the dialog stands."""
        labelled = self._working(dialog, (one for one in self.keys if one.label)).values()
        hints = ((o.key, o.label(dialog) if callable(o.label) else o.label) for o in labelled)
        return tuple(hint for hint in hints if hint[1])

    def explained(self, dialog: object) -> list[tuple[Key, bool]]:
        """Each key once, and whether it works now."""
        working = self._working(dialog, self.keys)
        every = {one.key: one for one in self.keys} | working
        return [(one, one.key in working) for one in every.values()]


def act_for(acts: Acts, key: str) -> Act | None:
    return next((act for hint, act in acts.items() if hint[0] == key), None)
