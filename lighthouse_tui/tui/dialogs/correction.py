"""What a correction will do, shown before it is made."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from lighthouse_tui.reports.wording.line import LogLine
from lighthouse_tui.tui.dialogs.dialog import CANCEL, STEPS, Dialog
from lighthouse_tui.tui.log_view import drawn_lines
from lighthouse_tui.tui.parts import divider
from lighthouse_tui.tui.text import Hint, Line, Span, wrap

if TYPE_CHECKING:
    from lighthouse_tui.open_campaign.corrections import Correction


class CorrectionPreview(Dialog):
    place = "overlay"
    width = 72

    def __init__(self, correction: "Correction", confirm: Callable[[], None]) -> None:
        self._correction, self._confirm, self._top = correction, confirm, 0
        self.title = "Correct this step?" if correction.now else "Strike this step out?"

    def press(self, key: str) -> None:
        if key in STEPS:
            self._top = max(0, self._top + STEPS[key])
        elif key == "enter":
            self.close()
            self._confirm()

    def _body(self, width: int) -> list[Line]:
        def told(lines: Sequence[LogLine]) -> list[Line]:
            return [drawn for line in lines for drawn in drawn_lines(line, width)]

        one = self._correction
        changes = [line for text in one.changes for line in wrap([Span(f"  {text}")], width, 4)]
        stands = [*one.doubts, *(each.words for each in one.regrades)]
        sections = {
            "It was": told(one.was),
            "It becomes": told(one.now),
            "These go with it": told(one.lost),
            "These stand as they were heard": [
                line for text in stands for line in wrap([Span(f"  {text}")], width, 4)
            ],
            "On the sheet": changes or [(Span("  Nothing changes.", "dim"),)],
        }
        return [
            line
            for title, body in sections.items()
            if body
            for line in (divider(title, width), *body)
        ]

    def height(self, width: int) -> int:
        return len(self._body(width))

    def lines(self, width: int, height: int) -> list[Line]:
        body = self._body(width)
        self._top = max(0, min(self._top, len(body) - height))
        below = len(body) - self._top - height
        self.footnote = f"↓ {below:,} more" if below > 0 else ""
        return body[self._top : self._top + height]

    def summary(self, width: int) -> list[Line]:
        return [(Span("Later rolls stand as the table heard them. Undo takes this back.", "dim"),)]

    def hints(self) -> tuple[Hint, ...]:
        return (("enter", "Do it"), ("↑↓", "Scroll"), CANCEL)
