"""The start screen."""

from textual.app import ComposeResult

from lighthouse_tui.ui.panes.banner import BANNER_HEIGHT, Banner, banner_top
from lighthouse_tui.ui.panes.dock import Dock
from lighthouse_tui.ui.panes.overlay import Overlay
from lighthouse_tui.ui.screens.stage_screen import StageScreen


class StartScreen(StageScreen):
    def compose(self) -> ComposeResult:
        yield Banner()
        yield Dock()
        yield Overlay()

    def overlay_top(self, room: int, height: int) -> int:
        return max(0, min(banner_top(room) + BANNER_HEIGHT, room - height))
