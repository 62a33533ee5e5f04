"""The bottom three lines: a message or the prompt, then the keys that work now."""

from functools import lru_cache

from lighthouse_tui.tui.panes.canvas import Canvas
from lighthouse_tui.tui.parts import chip, pause_notice
from lighthouse_tui.tui.text import Line, Span, blank_lines, fit, flow, wrap
from lighthouse_tui.tui.view import Footer, View


class Dock(Canvas):
    def slice_of(self, view: View) -> object:
        return view.dialog, view.dialog_version, _message(view), view.hints

    def draw(self, view: View, width: int, height: int) -> list[Line]:
        room, dialog = width - 2, view.dialog
        message = wrap([said], room) if (said := _message(view)) else []
        if dialog and dialog.place == "dock":
            typed, *help_lines = dialog.lines(room, height)
            top = [typed, *(message or help_lines)]
        else:
            top = message or (dialog.summary(room) if dialog else []) or [()]
        lines = [*top, *_footer(view.hints, room, height - len(top))]
        return [(Span(" "), *fit(line, room)) for line in lines]


def _message(view: View) -> Span | None:
    """A pause is shown here while a dialog covers the header."""
    if view.game and view.game.is_paused and view.dialog and view.dialog.place == "screen":
        return pause_notice(view.game.keys)
    return view.message


@lru_cache(maxsize=32)
def _footer(footer: Footer, width: int, height: int) -> list[Line]:
    chips = [chip(key, label, "dim") for key, label in (*footer.keys, *footer.ways_out)]
    while len(lines := flow(chips, width)) > height and len(chips) > 1:
        del chips[max(0, len(chips) - len(footer.ways_out) - 1)]
    return [*blank_lines(height - len(lines)), *lines]
