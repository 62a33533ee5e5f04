"""A Textual screen around a stage: it passes input down, and publishes the view to its panes."""

from typing import ClassVar

from textual import events
from textual.reactive import var
from textual.screen import Screen

from lighthouse_tui.ui.palette import Palette
from lighthouse_tui.ui.panes.canvas import Canvas
from lighthouse_tui.ui.stage import Stage
from lighthouse_tui.ui.view import View


class StageScreen(Screen[None], inherit_bindings=False):
    AUTO_FOCUS = ""
    BLANK = True  # the panes cover it, so drawing it would be wasted
    POLL_SECONDS: ClassVar[float] = 0.5

    view: var[View] = var(View(), init=False)

    def __init__(self, stage: Stage, palette: Palette) -> None:
        super().__init__()
        self.stage, self.palette = stage, palette
        self._is_working = False
        self.set_reactive(StageScreen.view, stage.view())

    def on_mount(self) -> None:
        self.stage.on_change = self.publish
        self.set_interval(self.POLL_SECONDS, lambda: self.stage.poll())

    def publish(self) -> None:
        self.view = self.stage.view()
        if self.view.dialog and self.view.dialog.is_busy and not self._is_working:
            self._is_working = True
            self.set_timer(0.002, self._work)

    def _work(self) -> None:
        self._is_working = False
        self.stage.work()

    def show_all(self) -> None:
        for canvas in self.query(Canvas):
            canvas.show(self.view)

    def retire(self) -> None:
        """Keys and timers that are still on their way must not reach a closed campaign."""
        self.stage.on_change = lambda: None
        self.stage = Stage(self.stage.shell)

    def recolour(self, palette: Palette) -> None:
        self.palette = palette
        self.refresh()

    def overlay_top(self, room: int, height: int) -> int:
        return max(1, (room - height) // 2)

    def on_resize(self) -> None:
        self.show_all()

    def on_key(self, event: events.Key) -> None:
        event.stop()
        event.prevent_default()
        if event.key.startswith("alt+") and event.is_printable:
            self.stage.press("escape")  # a terminal sends the same for Esc and then that letter
        key = "enter" if event.key == "ctrl+j" else event.key
        self.stage.press(event.character if event.character and event.is_printable else key)

    def on_paste(self, event: events.Paste) -> None:
        event.stop()
        self.stage.paste(event.text)

    def point(self, pane: str, key: str) -> None:
        if key == "ctrl+q":
            self.stage.quit()
        else:
            self.stage.point(pane, key)
