"""A list of one subject, with keys above it for what is not one of its members."""

from collections.abc import Sequence

from lighthouse_tui.tui.dialogs.keys import Acts, act_for
from lighthouse_tui.tui.dialogs.picker import Pick, Picker
from lighthouse_tui.tui.parts import chip
from lighthouse_tui.tui.text import Line, flow


class Shelf(Picker):
    def __init__(self, title: str, picks: Sequence[Pick], keys: Acts, intro: str = "") -> None:
        """One of `keys` that is a character, such as +, works only until something is typed."""
        super().__init__(title, picks, intro=intro)
        self._keys = keys
        self.floating().width = 78

    def press(self, key: str) -> None:
        act = act_for(self._keys, key)
        if act and not (len(key) == 1 and self._query.text):
            self.do(act)
        else:
            super().press(key)

    def _heading(self, width: int) -> list[Line]:
        return [*flow([chip(*hint) for hint in self._keys], width), *super()._heading(width)]
