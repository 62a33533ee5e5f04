"""One search over everything, as the GM types. The notes and the log are read between keys."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache

from lighthouse_tui.game.host import Find
from lighthouse_tui.tui.dialogs.dialog import CLOSE, STEPS, within
from lighthouse_tui.tui.dialogs.finding.palette import having_every_word
from lighthouse_tui.tui.dialogs.keys import KeyTable
from lighthouse_tui.tui.dialogs.picker import Pick, Picker
from lighthouse_tui.tui.parts import window
from lighthouse_tui.tui.text import Line, Span, cells, padded, wrap
from lighthouse_tui.words import on_one_line, unaccented

# What is found so far, best first, and anything to be said of how whole the search is.
Stages = Iterator[tuple[list[Find], str]]
_LEAD = 20  # the letters kept before a match that is far into its line


class Finder(Picker):
    keys = KeyTable("Finding", first=Picker.keys)
    place, width, way_out = "overlay", 110, CLOSE
    placeholder = "Rules, notes, people, gear, tables, the log, or a thing to do."

    def __init__(
        self,
        search: Callable[[str], Stages],
        pick_for: Callable[[Find], Pick],
        others: Callable[[str], Sequence[Pick]],
        search_log: Callable[[str], None] | None = None,
        text: str = "",
        known: Callable[[], Sequence[Pick]] = tuple,
    ) -> None:
        """`others` are listed last. Those for nothing typed can be found by name too.

        `known` gives the rules and commands, which are found by any of their words.
        """
        super().__init__("Find", ())
        self._search, self._pick_for, self._others = search, pick_for, others
        self._search_log, self._known = search_log, cache(known)
        self._entries = [one for one in others("") if not one.is_a_find]
        self._found: list[Find] = []
        self._query.set(text)
        self._start()
        if self._asked:
            self.work()

    def _narrow(self) -> None:
        if self._query.text.strip() != self._asked:
            self._start()

    def _start(self) -> None:
        self._asked = self._query.text.strip()
        self._stages: Stages = self._search(self._asked) if self._asked else iter(())
        self._last = self._others(self._asked)
        words = unaccented(self._asked).split()
        self._named = [
            one
            for one in self._entries
            if words and all(f" {word}" in f" {unaccented(one.name)}" for word in words)
        ]
        self._remark, self._at, self._is_fresh, self.is_busy = "", 0, False, True
        self._titled, self._told = having_every_word(self._known() if words else (), self._asked)
        if self._titled and self._told and self._titled[0].verb != self._told[0].verb == "Read":
            self._titled.insert(0, self._told.pop(0))  # a rule comes before the command it explains
        if not self._asked:
            self._found = []

    def work(self) -> None:
        self.is_busy = False  # so that a refusal stops it
        self._is_fresh = True
        if stage := next(self._stages, None):
            (self._found, self._remark), self.is_busy = stage, True
            self._at = within(self._at, self._rows)

    def tick(self) -> bool:
        """More may be found as the notes are indexed. Once the GM is picking, the list stays."""
        is_waiting = self._remark and not (self.is_busy or self._at)
        if not is_waiting or next(self._search(self._asked))[1] == self._remark:
            return False
        self._start()
        return True

    @property
    def _rows(self) -> list[Find | Pick]:
        """The rows: what was found by name, the finder's own entries, then what by its text."""
        cut = next((at for at, one in enumerate(self._found) if one.rank > 2), len(self._found))
        log = next((at for at, one in enumerate(self._found) if one.rank > 3), len(self._found))
        by_name: list[Find | Pick] = [*self._found[:cut], *self._named, *self._titled]
        return [*by_name, *self._found[cut:log], *self._told, *self._found[log:], *self._last]

    @property
    def count(self) -> int:
        return len(self._rows)

    @property
    def picked(self) -> Pick:
        return self._as_pick(self._rows[self._at])

    def _as_pick(self, one: Find | Pick) -> Pick:
        return one if isinstance(one, Pick) else self._pick_for(one)

    @keys.on(
        "tab",
        "Only the log",
        "Searches the whole log, by words, character and result.",
        when=lambda self: self._search_log,
    )
    def _only_the_log(self, key: str) -> None:
        assert self._search_log
        self._search_log(self._asked)
        self.close()

    def press(self, key: str) -> None:
        if (key in (*STEPS, "enter") or key.startswith("ctrl+")) and not self._is_fresh:
            self.work()  # keys in a burst act on what was typed, and not on what was last drawn
        super().press(key)

    def height(self, width: int) -> int:
        return 100

    def lines(self, width: int, height: int) -> list[Line]:
        rows = self._rows
        picks = {at: self._as_pick(rows[at]) for at in window(len(rows), self._at, height - 2)}
        room = min(width // 3, max((cells(one.name) for one in picks.values()), default=0))

        def line(at: int) -> Line:
            one, pick = rows[at], picks[at]
            kind = one.kind.replace("outcome", "consequence") if isinstance(one, Find) else ""
            name = padded(pick.name, room) if pick.note else pick.name
            return (
                Span(f"{kind:<12}" if self._found else "", "dim"),
                Span(f"{name}  ", "bold" if kind else "text"),
                *self._marked(pick.note),
            )

        listed = self.listing(len(rows), self._at, width, height - 2, line)
        return [*self._heading(width), (), *listed]

    def _marked(self, text: str) -> Line:
        text, words = on_one_line(text)[:1_000], unaccented(self._asked).split()
        plain = unaccented(text)
        at = plain.find(words[0]) if words and len(plain) == len(text) else -1
        if at < 0:
            return (Span(text, "dim"),)
        before, end = text[:at], at + len(words[0])
        before = before if at <= 2 * _LEAD else f"…{before[-_LEAD:]}"
        return Span(before, "dim"), Span(text[at:end], "accent"), Span(text[end:], "dim")

    def summary(self, width: int) -> list[Line]:
        """A remark on the search, or else the selected rule in full, where its row cuts it off."""
        if self._remark:
            return wrap([Span(self._remark, "mixed")], width)[:2]
        one = self._rows[self._at]
        note = on_one_line(one.note)[:1_000] if isinstance(one, Pick) else ""
        return wrap([Span(note, "dim")], width)[:2] if cells(note) > width // 2 else []
