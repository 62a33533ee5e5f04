"""The players' screen, for a second monitor."""

from textual.app import ComposeResult

from lighthouse_tui.ui.panes.consequences import ConsequencesPane
from lighthouse_tui.ui.panes.header import Header
from lighthouse_tui.ui.panes.log import LogPane
from lighthouse_tui.ui.panes.party import PartyPane
from lighthouse_tui.ui.screens.stage_screen import StageScreen


class PlayersScreen(StageScreen):
    POLL_SECONDS = 0.25

    def compose(self) -> ComposeResult:
        yield Header()
        yield from (PartyPane(), LogPane(), ConsequencesPane())
