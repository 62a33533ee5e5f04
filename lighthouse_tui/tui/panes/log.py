"""The roll log."""

from collections.abc import Sequence

from lighthouse_tui.tui.panes.canvas import Canvas, game_of
from lighthouse_tui.tui.parts import framed, key_reminder
from lighthouse_tui.tui.text import Line, Span, fit, wrap
from lighthouse_tui.tui.view import View
from lighthouse_tui.words import dotted


class LogPane(Canvas):
    FOCUS = "log"
    _numbers: Sequence[int] = ()  # of the step on each row

    def slice_of(self, view: View) -> object:
        game = game_of(view)
        return game.log_version, game.selection.focus == "log"

    def draw(self, view: View, width: int, height: int) -> list[Line]:
        game, room = game_of(view), max(8, width - 4)
        log = game.log_view
        rows = log.window(room, max(0, height - 2), game.selection.focus != "log")
        chosen = log.selected if game.selection.focus == "log" else None
        self._numbers = [block.number for block, _ in rows]
        lines = [_selected(row, room) if block is chosen else row for block, row in rows]
        lines = lines or wrap([Span("Every roll, and what came of it, is kept here.", "dim")], room)
        newer = ""
        if log.scrolled and rows:
            clock = rows[0][0].step.clock
            where = f"session {clock.session}, scene {clock.scene}"
            newer = dotted(where * (width >= 48 or not chosen), f"↓ {log.scrolled:,} newer")
        foot = dotted(f"Enter corrects this (step {chosen.number:,})" if chosen else "", newer)
        foot = foot or key_reminder(game.keys, dice="any dice", draw="tables", note="write a line")
        pane = framed("Roll log", lines, (width, height), self.look(view), foot)
        if (
            top := next((at for at, (one, _) in enumerate(rows) if one is chosen), None)
        ) is not None:
            edge, *rest = pane[top + 1]
            pane[top + 1] = (Span(edge.text[0] + "▸", edge.role), *rest)
        return pane

    def key_at(self, x: int, y: int) -> str:
        number = self._numbers[y - 1] if 0 < y <= len(self._numbers) else 0
        return f"select:{number}" if number else ""


def _selected(row: Line, width: int) -> Line:
    return tuple([Span(span.text, f"{span.role} selected") for span in fit(row, width)])
