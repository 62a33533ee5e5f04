"""The base of every widget: it draws lines, and repaints only those that changed.

A stock widget that changes may have the screen laid out again. These never do.
"""

from typing import ClassVar, Protocol, cast

from textual import events
from textual.geometry import Offset, Region, Size
from textual.strip import Strip
from textual.widget import Widget

from lighthouse_tui.tui.parts import unlit
from lighthouse_tui.tui.text import CARET, Line, Span, blank_lines, cells, width_of, wrap
from lighthouse_tui.tui.theme import Painter
from lighthouse_tui.tui.view import Game, View


class CanvasScreen(Protocol):
    """What a canvas needs of its screen."""

    view: View
    painter: Painter

    def point(self, pane: str, key: str) -> None: ...

    def report(self, error: Exception) -> str: ...

    def overlay_top(self, room: int, height: int) -> int: ...


class Canvas(Widget):
    ALLOW_SELECT = False
    FOCUS: ClassVar[str] = ""  # the name that a click or the wheel gives the focus to

    def __init__(self) -> None:
        super().__init__()
        self.lines: list[Line] = []
        self._room = Size(0, 0)
        self._watched: object = None
        self._drawn: list[Line] = []
        self._shown = self._drawn
        self._is_under_dialog = False

    @property
    def host(self) -> CanvasScreen:
        return cast(CanvasScreen, self.screen)

    def slice_of(self, view: View) -> object:
        """All that `draw` depends on."""
        raise NotImplementedError

    def draw(self, view: View, width: int, height: int) -> list[Line]:
        raise NotImplementedError

    def look(self, view: View) -> str:
        return "focus" if game_of(view).selection.focus == self.FOCUS else ""

    def on_resize(self, event: events.Resize) -> None:
        self._room = event.size  # `size` is worked out afresh each time it is asked for
        if changed := self.show(self.host.view):
            self.screen.refresh(*changed)

    def show(self, view: View) -> list[Region]:
        """Draw the view, and give the parts of the screen that have changed."""
        width, height = self._room
        watched = (self.slice_of(view), width, height)
        if not (width and height):
            return []
        if watched != self._watched:
            self._watched = watched
            try:
                self._drawn = self.draw(view, width, height)
            except Exception as error:  # one broken pane must not take the others down
                self._drawn = wrap([Span(self.host.report(error), "failure")], width)
        elif self._is_under_dialog == bool(view.dialog):
            return []
        self._is_under_dialog = bool(view.dialog)
        lines = unlit(self._drawn) if view.dialog else self._drawn
        if lines is self._shown:
            return []
        self._shown = lines
        old, self.lines = self.lines, [*lines[:height], *blank_lines(height - len(lines))]
        changed = [y for y, line in enumerate(self.lines) if y >= len(old) or line != old[y]]
        if view.dialog:
            self._place_cursor()
        return _runs(changed, width, self.corner()) if changed and old else []

    def _place_cursor(self) -> None:
        """An input method opens its window where the terminal's own cursor is."""
        for y, line in enumerate(self.lines):
            for at, span in enumerate(line):
                if span.role.startswith(CARET):
                    self.app.cursor_position = self.corner() + Offset(width_of(line[:at]), y)

    def corner(self) -> Offset:
        return self.region.offset

    def render_lines(self, crop: Region) -> list[Strip]:
        if not self.lines:  # Textual paints once before it says what size a widget is
            self._room = self.size
            self.show(self.host.view)
        width, strip = self._room.width, self.host.painter.strip
        strips = [
            strip(self.lines[y] if y < len(self.lines) else (), width) for y in crop.line_range
        ]
        if crop.width == width:
            return strips
        # A widget that grows is painted before it is told. A short strip would shift its neighbour.
        return [one.crop_extend(crop.x, crop.right, None) for one in strips]

    def key_at(self, x: int, y: int) -> str:
        """The key that a click there presses."""
        for span in self.lines[y] if 0 <= y < len(self.lines) else ():
            x -= cells(span.text)
            if x < 0:
                return span.click
        return ""

    def on_click(self, event: events.Click) -> None:
        self.host.point(self.FOCUS, self.key_at(event.x, event.y))

    def on_mouse_scroll_up(self) -> None:
        self.host.point(self.FOCUS, "up")

    def on_mouse_scroll_down(self) -> None:
        self.host.point(self.FOCUS, "down")


def game_of(view: View) -> Game:
    assert view.game
    return view.game


def _runs(rows: list[int], width: int, corner: Offset) -> list[Region]:
    """One region for each run of neighbouring rows."""
    regions: list[Region] = []
    for y in (corner.y + row for row in rows):
        top = regions.pop().y if regions and regions[-1].bottom == y else y
        regions.append(Region(corner.x, top, width, y - top + 1))
    return regions
