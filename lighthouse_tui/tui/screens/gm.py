"""The GM's screen."""

from textual.app import ComposeResult

from lighthouse_tui.tui.controllers.gm import GmController
from lighthouse_tui.tui.panes.chooser import ChooserPane
from lighthouse_tui.tui.panes.consequences import ConsequencesPane
from lighthouse_tui.tui.panes.dock import Dock
from lighthouse_tui.tui.panes.header import Header
from lighthouse_tui.tui.panes.log import LogPane
from lighthouse_tui.tui.panes.notes import NotesPane
from lighthouse_tui.tui.panes.overlay import TALL, WIDE, Overlay
from lighthouse_tui.tui.panes.party import PartyPane
from lighthouse_tui.tui.screens.base import BaseScreen


class GMScreen(BaseScreen):
    def on_resize(self) -> None:
        self.set_class(self.app.size.height >= TALL, "-tall")
        self.set_class(is_wide := self.app.size.width >= WIDE, "-wide")
        if isinstance(self.controller, GmController):
            self.controller.fit_notes(is_wide)

    def compose(self) -> ComposeResult:
        self.on_resize()  # a breakpoint would apply only after the first paint, and cause another
        self.set_reactive(BaseScreen.view, self.controller.view())
        yield Header()
        yield from (PartyPane(), LogPane(), NotesPane(), ConsequencesPane(), ChooserPane())
        yield Dock()
        yield Overlay()
