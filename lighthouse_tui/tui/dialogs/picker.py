"""Picking one thing from a list, which typing narrows."""

from collections.abc import Callable, Mapping, Sequence

import msgspec

from lighthouse_tui.errors import Refusal
from lighthouse_tui.tui.dialogs.dialog import CANCEL, STEPS, Dialog, clicked_row, within
from lighthouse_tui.tui.dialogs.editor import Editor
from lighthouse_tui.tui.parts import input_box, more, row, window
from lighthouse_tui.tui.text import Hint, Line, Span, cells, padded, spread, wrap
from lighthouse_tui.words import closeness

Act = Callable[[], None]


class Pick(msgspec.Struct, frozen=True):
    name: str
    act: Act
    note: str = ""
    more: Mapping[Hint, Act] = {}  # what other keys do to it
    key: str = ""  # the one that does it directly
    also: str = ""  # other words that find it
    why_not: str = ""
    verb: str = "Pick"
    is_a_find: bool = False  # a search comes upon it by itself


def query_box(query: Editor, prompt: str, width: int) -> Line:
    """Where the words that narrow a list are typed. Until then it says what they do."""
    return input_box((*query.line(width - 1), Span("" if query.text else prompt, "dim")), width)


class Picker(Dialog):
    placeholder = "Type to narrow the list."
    lists_notes = True  # or else only the selected one's is shown, above the footer

    def __init__(self, title: str, picks: Sequence[Pick], at: int = 0) -> None:
        self.title, self._all, self._query = title, picks, Editor()
        self._shown, self._at = list(picks), at
        self.stays_open = False  # for a menu that the dialogs it opens come back to
        self.intro, self.prompt = "", ""  # above the list, and above the footer
        self.way_out, self._has_typed = CANCEL, False

    def press(self, key: str) -> None:
        # It is a Mac's "delete". Once it has had typing to rub out, it could be held too long.
        self._has_typed = self._has_typed or bool(self._query.text)
        key = "delete" if key == "backspace" and not self._has_typed else key
        clicked = clicked_row(key)
        if clicked is not None:
            self._at = clicked
        pick = self._shown[self._at] if self._shown else None
        acts = {hint[0]: act for hint, act in pick.more.items()} if pick else {}
        if pick and (key == "enter" or key in acts or clicked is not None):
            if pick.why_not:
                raise Refusal(pick.why_not)
            acts.get(key, pick.act)()
            self.is_closed = self.is_closed or not self.stays_open
        elif key in STEPS:
            self._at = within(self._at + STEPS[key], self._shown)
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
        return [*intro, query_box(self._query, self.placeholder, width)]

    def height(self, width: int) -> int:
        return len(self._heading(width)) + min(20, len(self._all))

    def lines(self, width: int, height: int) -> list[Line]:
        lines = self._heading(width)[: height - 1]
        shown = window(len(self._shown), self._at, height - len(lines))
        longest = max((cells(self._shown[at].name) for at in shown), default=0)
        has_keys = any(pick.key for pick in self._all)
        for at in shown:
            pick = self._shown[at]
            name = (
                padded(pick.name, min(longest, width * 3 // 5)) + "  "
                if pick.note and self.lists_notes
                else pick.name
            )
            key = Span(padded(pick.key, 6) if has_keys else "", "key")
            note = f"✗ {pick.why_not}" if pick.why_not else pick.note
            line: Line = (Span(name, "dim" if pick.why_not else "text"), key, Span(note, "dim"))
            if not self.lists_notes:
                line = spread(line[:1], [Span(f"{pick.key} ", "key")], width - 2)
            lines.append(row(line, width, at == self._at, f"select:{at}"))
        hidden = len(self._shown) - len(shown)
        self.footnote = more(hidden)
        return lines if self._shown else [*lines, (Span("Nothing matches.", "dim"),)]

    def summary(self, width: int) -> list[Line]:
        note = (self._shown[self._at].why_not or self._shown[self._at].note) if self._shown else ""
        is_cut_short = cells(note) > self.width // 2 or not self.lists_notes
        text = note if is_cut_short and (self._at or not self.prompt) else self.prompt
        return wrap([Span(text, "dim")], width)[:2] if text else []

    def hints(self) -> tuple[Hint, ...]:
        if not self._shown:
            return (self.way_out,)
        pick = self._shown[self._at]
        return (("enter", pick.verb), ("↑↓", "Move"), *pick.more, self.way_out)
