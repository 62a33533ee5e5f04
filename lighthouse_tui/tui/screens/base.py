"""A Textual screen around a controller: it passes clicks down, and publishes what panes draw."""

from typing import ClassVar

from textual.reactive import var
from textual.screen import Screen

from lighthouse_tui.tui.controllers.base import Controller
from lighthouse_tui.tui.panes.canvas import Canvas
from lighthouse_tui.tui.theme import Painter
from lighthouse_tui.tui.view import View


class BaseScreen(Screen[None], inherit_bindings=False):
    AUTO_FOCUS = ""
    BLANK = True  # the panes cover it, so drawing it would be wasted
    POLL_SECONDS: ClassVar[float] = 0.5

    view: var[View] = var(View(), init=False)

    def __init__(self, controller: Controller, painter: Painter) -> None:
        super().__init__()
        self.controller, self.painter = controller, painter
        self._is_working = False
        self.set_reactive(BaseScreen.view, controller.view())

    def on_mount(self) -> None:
        self.controller.on_change = self.publish
        self.publish()  # keys may have come already
        self.set_interval(self.POLL_SECONDS, lambda: self.controller.poll())

    def publish(self) -> None:
        self.view = self.controller.view()
        if (seconds := self.controller.rest_seconds) and not self._is_working:
            self._is_working = True
            self.set_timer(seconds, self._work)

    def _work(self) -> None:
        self._is_working = False
        self.controller.work()

    def watch_view(self) -> None:
        self.show_all()

    def show_all(self) -> None:
        """One refresh serves all the panes, since each widget's own would wake a task."""
        canvases = (one for one in self.children if isinstance(one, Canvas))
        if changed := [region for one in canvases for region in one.show(self.view)]:
            self.refresh(*changed)

    def retire(self) -> None:
        """Clicks and timers that are still on their way must not reach a closed campaign."""
        self.controller.on_change = lambda: None
        self.controller = Controller(self.controller.program)

    def recolour(self, painter: Painter) -> None:
        self.painter = painter
        self.refresh()

    def overlay_top(self, room: int, height: int) -> int:
        return max(1, (room - height) // 2)

    def on_resize(self) -> None:
        self.show_all()

    def report(self, error: Exception) -> str:
        return self.controller.report(error)

    def point(self, pane: str, key: str) -> None:
        if key == "ctrl+q":
            self.controller.quit()
        else:
            self.controller.point(pane, key)
