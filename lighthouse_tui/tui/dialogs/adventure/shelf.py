"""A list of one subject, with keys above it for what is not one of its members."""

from collections.abc import Mapping, Sequence

from lighthouse_tui.tui.dialogs.picker import Act, Pick, Picker
from lighthouse_tui.tui.parts import chip
from lighthouse_tui.tui.text import Hint, Line, flow


class Shelf(Picker):
    def __init__(self, title: str, picks: Sequence[Pick], keys: Mapping[Hint, Act]) -> None:
        """`keys` are marks or named keys. Once there is typing, a mark is more of it."""
        super().__init__(title, picks)
        self._keys = keys
        self.floating().width = 78

    def press(self, key: str) -> None:
        act = next((act for hint, act in self._keys.items() if hint[0] == key), None)
        if act and not (len(key) == 1 and self._query.text):
            act()
            self.close()
        else:
            super().press(key)

    def _heading(self, width: int) -> list[Line]:
        return [*flow([chip(*hint) for hint in self._keys], width), *super()._heading(width)]
