"""What a correction will do, shown before it is made."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from lighthouse_tui.reports.wording.line import LogLine
from lighthouse_tui.tui.dialogs.dialog import Dialog
from lighthouse_tui.tui.dialogs.keys import KeyTable
from lighthouse_tui.tui.dialogs.reader import Reader
from lighthouse_tui.tui.log_view import drawn_lines
from lighthouse_tui.tui.parts import divider
from lighthouse_tui.tui.text import Line, Span, wrap

if TYPE_CHECKING:
    from lighthouse_tui.open_campaign.corrections import Correction


class CorrectionPreview(Reader):
    keys = KeyTable("Checking a correction", last=Reader.keys)
    width, way_out = 72, Dialog.way_out

    def __init__(self, correction: "Correction", confirm: Callable[[], None]) -> None:
        title = "Correct this step?" if correction.now else "Strike this step out?"
        super().__init__(title, self._sections)
        self._correction, self._confirm = correction, confirm

    @keys.on("enter", "Do it", "Makes the correction.")
    def _do_it(self, key: str) -> None:
        self.close()
        self._confirm()

    def press_other(self, key: str) -> None:
        """A stray key must not throw the correction away."""

    def _sections(self, width: int) -> list[Line]:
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

    def summary(self, width: int) -> list[Line]:
        return [(Span("Later rolls stand as the table heard them. Undo takes this back.", "dim"),)]
