"""Picking one thing from a list, which typing narrows."""

from collections.abc import Sequence

import msgspec

from lighthouse_tui.errors import Refusal
from lighthouse_tui.tui.dialogs.dialog import STEPS, Dialog, clicked_row, within
from lighthouse_tui.tui.dialogs.editor import Editor
from lighthouse_tui.tui.dialogs.keys import Act, Acts, KeyTable
from lighthouse_tui.tui.parts import input_box, window
from lighthouse_tui.tui.text import Line, Span, cells, padded, spread, wrap
from lighthouse_tui.words import closeness


class Pick(msgspec.Struct, frozen=True):
    name: str
    act: Act
    note: str = ""
    more: Acts = {}  # what other keys do to it
    key: str = ""  # the one that does it directly
    also: str = ""  # other words that find it
    why_not: str = ""
    verb: str = "Pick"
    detail: str = ""  # above the footer, while it is selected
    is_a_find: bool = False  # Find's search gives it too, so Find does not list it twice


class Picker(Dialog):
    keys = KeyTable("A list")
    placeholder = "Type to narrow the list."
    lists_notes = True  # or else only the selected one's is shown, above the footer

    def __init__(self, title: str, picks: Sequence[Pick], at: int = 0, intro: str = "") -> None:
        self.title, self._all, self._query = title, picks, Editor()
        self._shown, self._at, self._has_typed = list(picks), at, False
        self.intro, self.prompt = intro, ""  # above the list, and above the footer

    @property
    def count(self) -> int:
        return len(self._shown)

    @property
    def picked(self) -> Pick:
        """The selected row, while there is any."""
        return self._shown[self._at]

    @keys.on(
        "enter",
        lambda self: self.picked.verb,
        "Picks the selected row. So does a click.",
        when=lambda self: self.count,
    )
    def _pick(self, key: str) -> None:
        if self.picked.why_not:
            raise Refusal(self.picked.why_not)
        self.do(self.picked.act)

    @keys.on("↑↓", "Move", "Selects a row. Typing narrows the list.", when=lambda self: self.count)
    def _move(self, key: str) -> None:
        self._at = within(self._at + STEPS[key], range(self.count))

    def acts(self) -> Acts:
        return self.picked.more if self.count else {}

    def press(self, key: str) -> None:
        # A Mac prints "delete" on Backspace. After typing it is not Del: held down to rub the
        # typing out, it would go on to delete a row.
        self._has_typed = self._has_typed or bool(self._query.text)
        super().press("delete" if key == "backspace" and not self._has_typed else key)

    def press_other(self, key: str) -> None:
        if (clicked := clicked_row(key)) is not None:
            self._at = within(clicked, range(self.count))
            self.press("enter")
        else:
            self._query.press(key)
            self._narrow()

    def takes(self, letter: str) -> bool:
        return True

    def paste(self, text: str) -> None:
        self._query.insert(text)
        self._narrow()

    def _narrow(self) -> None:
        if (shown := self.matching(self._query.text)) != self._shown:
            self._shown, self._at = shown, 0

    def matching(self, query: str) -> list[Pick]:
        """The best first."""
        ranks = [(closeness(query, one.name, one.also, one.note), one) for one in self._all]
        found = [(rank, bool(one.why_not), one) for rank, one in ranks if rank is not None]
        return [one for *_, one in sorted(found, key=lambda each: each[:2])]

    def _heading(self, width: int) -> list[Line]:
        intro = [*wrap([Span(self.intro)], width), ()] if self.intro else []
        hint = Span("" if self._query.text else self.placeholder, "dim")
        return [*intro, input_box((*self._query.line(width - 1), hint), width)]

    def height(self, width: int) -> int:
        return len(self._heading(width)) + min(20, len(self._all))

    def lines(self, width: int, height: int) -> list[Line]:
        heading = self._heading(width)[: height - 1]
        room = height - len(heading)
        names = (self._shown[at].name for at in window(self.count, self._at, room))
        name_width = min(max(map(cells, names), default=0), width * 3 // 5)
        has_keys = any(pick.key for pick in self._all)

        def line(at: int) -> Line:
            pick = self._shown[at]
            role = "dim" if pick.why_not else "text"
            if not self.lists_notes:
                return spread([Span(pick.name, role)], [Span(f"{pick.key} ", "key")], width - 2)
            return (
                Span(f"{padded(pick.name, name_width)}  " if pick.note else pick.name, role),
                Span(padded(pick.key, 6) if has_keys else "", "key"),
                Span(f"✗ {pick.why_not}" if pick.why_not else pick.note, "dim"),
            )

        rows = self.listing(self.count, self._at, width, room, line)
        return [*heading, *(rows if self.count else [(Span("Nothing matches.", "dim"),)])]

    def summary(self, width: int) -> list[Line]:
        """The selected row's detail, or its note if the row cuts that short, or the prompt."""
        text = self.prompt
        if self.count:
            note = self.picked.why_not or self.picked.note
            is_cut_short = cells(note) > self.width // 2 or not self.lists_notes
            text = self.picked.detail or (note if is_cut_short and (self._at or not text) else text)
        return wrap([Span(text, "dim")], width)[:2] if text else []
