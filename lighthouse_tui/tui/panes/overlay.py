"""A dialog that is too large for the chooser pane, drawn over the other panes."""

from collections.abc import Iterable, Sequence

from textual.geometry import Offset, Region, Size
from textual.strip import Strip

from lighthouse_tui.tui.dialogs.dialog import Dialog
from lighthouse_tui.tui.panes.canvas import Canvas
from lighthouse_tui.tui.parts import framed
from lighthouse_tui.tui.text import Line, fit
from lighthouse_tui.tui.view import View
from lighthouse_tui.words import dotted

WIDE = 160  # the columns from which the notes have a pane of their own
TALL = 30  # the rows from which the upper panes are the taller
_TWO_COLUMNS = 80
_DOCK_HEIGHT = 3


def _lower_rows(screen: Size) -> int:
    """The height of the chooser, as screens/gm.tcss has it."""
    rows = screen.height - _DOCK_HEIGHT - 1
    return rows - (rows * 3 // 5 if screen.height >= TALL else rows // 2)


def floats(dialog: Dialog, screen: Size) -> bool:
    is_cramped = screen.width < 70 or screen.height < 22
    if dialog.grows and dialog.place == "pane" and not is_cramped:
        is_cramped = dialog.least_height(screen.width // 2 - 4) + 2 > _lower_rows(screen)
    return dialog.place in ("overlay", "screen") or (dialog.place == "pane" and is_cramped)


class _Unbroken(Strip):
    """Textual cuts a line wherever two panes beneath it meet, and blanks a wide letter there."""

    def divide(self, cuts: Iterable[int]) -> Sequence[Strip]:
        return [self, *(Strip([], 0) for _ in list(cuts)[1:])]


class Overlay(Canvas):
    _place: Region | None = None

    def show(self, view: View) -> list[Region]:
        place = self._place_for(view.dialog, bool(view.game)) if view.dialog else None
        if place != self._place:
            self._place, self.display = place, place is not None
            if place:
                self.styles.width, self.styles.height = place.size
                self.styles.offset = place.offset
            # Textual can lose track of what a widget covered if it changes and moves at once.
            self.screen.refresh()
        return super().show(view)

    def _place_for(self, dialog: Dialog, has_panes: bool) -> Region | None:
        screen = self.screen.size
        if not floats(dialog, screen):
            return None
        room = screen.height - _DOCK_HEIGHT
        if dialog.place == "screen":
            return Region(0, 0, screen.width, max(1, room))
        if dialog.stands_aside and has_panes and screen.width >= _TWO_COLUMNS:
            left = screen.width // (3 if screen.width >= WIDE else 2)
            width = min(
                screen.width - left, max(left, dialog.width + 4) if dialog.place != "pane" else left
            )
            # It covers the chooser whole, and as much of the log as it needs.
            height = min(room - 1, max(_lower_rows(screen), dialog.height(width - 4) + 2))
            return Region(left, room - height, width, height)
        width = dialog.width + 4 if dialog.width + 12 <= screen.width else screen.width
        height = max(3, min(room - 1, dialog.height(width - 4) + 2))
        top = self.host.overlay_top(room, height)
        return Region((screen.width - width) // 2, top, width, height)

    def corner(self) -> Offset:
        return self._place.offset if self._place else Offset()

    def render_lines(self, crop: Region) -> list[Strip]:
        return [_Unbroken(strip, strip.cell_length) for strip in super().render_lines(crop)]

    def slice_of(self, view: View) -> object:
        return (view.dialog, view.dialog_version) if self.display else None

    def draw(self, view: View, width: int, height: int) -> list[Line]:
        return dialog_frame(view.dialog, width, height) if view.dialog and self.display else []


def dialog_frame(dialog: Dialog, width: int, height: int) -> list[Line]:
    if dialog.place == "screen":
        return [fit(line, width) for line in dialog.lines(width, height)]
    body = dialog.lines(max(1, width - 4), max(1, height - 2))
    return framed(
        dialog.title, body, (width, height), "dialog", dotted(dialog.purpose, dialog.footnote)
    )
