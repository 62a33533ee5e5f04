"""The party's own tracks: a letter picks one, and the next key moves it."""

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.sheets.tracks import count_on, tracks_of
from lighthouse_tui.game.state.character import PARTY_SHEET
from lighthouse_tui.tui.dialogs.command_form import open_form
from lighthouse_tui.tui.dialogs.context import DialogContext, send
from lighthouse_tui.tui.dialogs.dialog import DIGITS, STEPS, Dialog, clicked_row
from lighthouse_tui.tui.parts import chip
from lighthouse_tui.tui.text import Hint, Line, Span, spread
from lighthouse_tui.words import capital


class PartyTracks(Dialog):
    def __init__(self, context: DialogContext) -> None:
        self._context, self._at = context, 0
        self._tracks = tracks_of(context.campaign, context.rules, PARTY_SHEET)
        if not self._tracks:
            raise Refusal("Nothing is counted for everyone together. “Track” can start something.")
        self.title, self._letters = capital(context.rules.words.party), list[str]()
        for track in self._tracks:
            free = (one for one in track.name.lower() if one.isalpha() and one not in self._letters)
            self._letters.append(next(free, ""))

    def press(self, key: str) -> None:
        fixed = {"who": (PARTY_SHEET,), "track": self._tracks[self._at]}
        if key in self._letters:
            self._at = self._letters.index(key)
        elif (place := clicked_row(key)) is not None:
            self._at = place
        elif key in STEPS:
            self._at = (self._at + STEPS[key]) % len(self._tracks)
        elif key in ("+", "-", *DIGITS):
            send(self._context, "gain", n=int(key if key in DIGITS else f"{key}1"), **fixed)
            self.close()
        elif key == "enter":
            self.close()
            open_form(self._context, "gain", {"n": "-1"}, fixed, self._tracks[self._at].shown)

    def takes(self, letter: str) -> bool:
        return letter in self._letters

    def lines(self, width: int, height: int) -> list[Line]:
        def line(at: int) -> Line:
            track = self._tracks[at]
            level = track.level(count_on(self._context.campaign, PARTY_SHEET, track))
            name = chip(self._letters[at] or " ", track.shown)
            return spread(name, [Span(level)], min(26, width - 2))

        return self.listing(len(self._tracks), self._at, width, height, line)

    def hints(self) -> tuple[Hint, ...]:
        return ("its letter", "Pick"), ("+ -", "By one"), ("1-9", "Add"), ("enter", "Any amount")
