"""The players' screen, for a second monitor."""

from textual.app import ComposeResult

from lighthouse_tui.tui.panes.consequences import ConsequencesPane
from lighthouse_tui.tui.panes.header import Header
from lighthouse_tui.tui.panes.log import LogPane
from lighthouse_tui.tui.panes.notes import NotesPane
from lighthouse_tui.tui.panes.party import PartyPane
from lighthouse_tui.tui.screens.base import BaseScreen


class PlayersScreen(BaseScreen):
    POLL_SECONDS = 0.25

    def compose(self) -> ComposeResult:
        yield Header()
        yield from (PartyPane(), NotesPane(), LogPane(), ConsequencesPane())

    def on_mount(self) -> None:
        self.call_after_refresh(self.controller.poll)

    def watch_view(self) -> None:
        has_handout = bool(self.view.game and self.view.game.note)
        if has_handout != self.has_class("-handout"):
            self.set_class(has_handout, "-handout")
            before = self.query_one(ConsequencesPane if has_handout else NotesPane)
            self.move_child(self.query_one(LogPane), after=before)
        super().watch_view()
