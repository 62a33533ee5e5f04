"""Searching the whole log, a little between each key, so that the screen never waits for it."""

from collections.abc import Callable, Iterator, Mapping

from lighthouse_tui.game.rules.ruleset import Ruleset, searchable_results
from lighthouse_tui.game.state.campaign import Campaign
from lighthouse_tui.reports.search import Match
from lighthouse_tui.tui.dialogs.dialog import CLOSE, STEPS, within
from lighthouse_tui.tui.dialogs.form import Field, Form
from lighthouse_tui.tui.dialogs.keys import KeyTable
from lighthouse_tui.tui.log_view import drawn_lines
from lighthouse_tui.tui.parts import divider, row
from lighthouse_tui.tui.text import Line, Span
from lighthouse_tui.words import counted

_READ_AHEAD = 200
Slices = Iterator[tuple[float, list[Match]]]
Searcher = Callable[[str, str, str], Slices]


class Search(Form):
    keys = KeyTable("Searching the log", last=Form.keys)
    place, width, way_out = "overlay", 96, CLOSE
    stands_aside = False
    _rest: Slices | None  # None once the whole log has been read

    def __init__(
        self,
        campaign: Campaign,
        rules: Ruleset,
        search: Searcher,
        go_to: Callable[[int], None],
        asked: Mapping[str, str] = {},
    ) -> None:
        names = ["", *(one.name for one in campaign.characters)]
        fields = [
            Field("words", "Words"),
            Field("who", "Character", options=lambda _: names, completes=True),
            Field(
                "result",
                "Result",
                options=lambda _: ("", *searchable_results(rules)),
                completes=True,
            ),
        ]
        for field in fields:
            field.editor.set(asked.get(field.name, ""))
        super().__init__("Search the log", fields, lambda values: None)
        self._search, self._go_to = search, go_to
        self._start()

    def _start(self) -> None:
        self._asked = self.values()
        self._rest = self._search(*self._asked.values())
        self._found: list[Match] = []
        self._done, self._top, self._picked, self.is_busy = 0.0, 0, 0, True

    @keys.on("enter", "Go to it, to correct it", "Puts the log's cursor on that step.")
    def _go(self, key: str) -> None:
        if self.is_busy and not self._found:
            self.work()  # keys in a burst act on what was typed
        if self._found:
            self._go_to(self._found[self._picked].step)
            self.close()

    @keys.on("↑↓", "Move", "Selects a match.")
    def _move(self, key: str) -> None:
        self._picked = within(self._picked + STEPS[key], self._found)
        self.is_busy = self._rest is not None

    def press(self, key: str) -> None:
        super().press(key)
        if self.values() != self._asked:
            self._start()

    def paste(self, text: str) -> None:
        super().paste(text)
        self._start()

    def work(self) -> None:
        self.is_busy = False  # so that a refusal stops it
        if self._rest and (progress := next(self._rest, None)):
            self._done = round(progress[0], 1)  # so that few slices cause a repaint
            self._found += progress[1]
            self.is_busy = len(self._found) < self._picked + _READ_AHEAD
        else:
            self._rest = None

    def height(self, width: int) -> int:
        return 100

    def lines(self, width: int, height: int) -> list[Line]:
        fields = super().lines(width, len(self.fields))
        room = height - len(fields)
        self._top = max(min(self._top, self._picked), self._picked - room)
        while self._top < self._picked and len(self._listing(self._picked + 1, width)) > room:
            self._top += 1
        return [*fields, *self._listing(self._top + room, width)]

    def _hint(self, width: int) -> list[Line]:
        return []

    def _listing(self, end: int, width: int) -> list[Line]:
        lines, where = list[Line](), ""
        for at, match in enumerate(self._found[self._top : end], self._top):
            scene = f"Session {match.clock.session} · Scene {match.clock.scene}"
            if scene != where:
                lines.append(divider(scene, width, "dim"))
            drawn = [one for line in match.lines for one in drawn_lines(line, width - 2)]
            lines += [row(one, width, at == self._picked and not n) for n, one in enumerate(drawn)]
            where = scene
        return lines

    def summary(self, width: int) -> list[Line]:
        found = counted(sum(len(match.lines) for match in self._found), "match", "matches")
        if self.is_busy:
            return [
                (Span(f"Searching… {self._done:.0%}", "accent"), Span(f"  {found} so far", "dim"))
            ]
        more = " so far; scroll for more" if self._rest else ""
        return [(Span(f"{found}{more}, newest first", "dim"),)]
