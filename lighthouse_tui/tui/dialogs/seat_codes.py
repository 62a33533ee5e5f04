"""Each player's link, and the table's, as a QR code beside the list of who has joined."""

from collections.abc import Callable
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple
from urllib.parse import urlsplit

from lighthouse_tui.errors import Refusal
from lighthouse_tui.tui.dialogs.dialog import DIGITS, STEPS, Dialog, clicked_row, within
from lighthouse_tui.tui.dialogs.keys import KeyTable
from lighthouse_tui.tui.parts import row, window
from lighthouse_tui.tui.text import Line, Span, fit, wrap

_QUIET_ZONES = (4, 3, 2)  # the standard's, and then less where rows are short
_HALVES = {(0, 0): "█", (0, 1): "▀", (1, 0): "▄", (1, 1): " "}  # the ink is the light part
_INVERTED = str.maketrans("█▀▄ ", " ▄▀█")


class SeatCode(NamedTuple):
    who: int  # 0 for the table
    name: str
    link: str
    is_connected: bool


@lru_cache(maxsize=16)
def code_lines(link: str, width: int, height: int, is_inverted: bool = False) -> list[Line]:
    """Two modules to a cell, which makes them square. No lines if it cannot fit."""
    import segno

    code = segno.make_qr(link, error="L")
    for border in _QUIET_ZONES:
        rows = [tuple(one) for one in code.matrix_iter(border=border)]
        if len(rows) <= min(width, 2 * height):
            pairs = zip_longest(rows[::2], rows[1::2], fillvalue=(0,) * len(rows))
            texts = ("".join(_HALVES[cell] for cell in zip(*two, strict=True)) for two in pairs)
            return [
                (Span(text.translate(_INVERTED) if is_inverted else text, "qr"),) for text in texts
            ]
    return []


class SeatCodes(Dialog):
    keys = KeyTable("The QR codes")
    place, way_out = "screen", ("escape", "Back to the game")

    def __init__(
        self,
        seats: Callable[[], list[SeatCode]],
        copy: Callable[[str], None],
        unseat: Callable[[int], None],
    ) -> None:
        self._seats, self._copy, self._unseat, self._at = seats, copy, unseat, 0
        self._is_inverted = False

    @keys.on(
        "↑↓",
        "Another seat",
        "Shows the next player's code, or the TV's.",
        also=("left", "right", "tab", " "),
    )
    def _turn(self, key: str) -> None:
        self._at = (self._at + STEPS.get(key, -1 if key == "left" else 1)) % len(self._seats())

    @keys.on("c", "Copy the link", "Copies it, to send to someone who cannot scan.")
    def _copy_link(self, key: str) -> None:
        self._copy(self._seat().link)

    @keys.on("i", "Invert", "Swaps black and white, for a light terminal with NO_COLOR set.")
    def _invert(self, key: str) -> None:
        self._is_inverted = not self._is_inverted

    @keys.on("N", "New link", "Shuts that player's old link out at once.")
    def _replace_link(self, key: str) -> None:
        if not (who := self._seat().who):
            raise Refusal("The table's link only watches, and stays as it is.")
        self._unseat(who)

    def press_other(self, key: str) -> None:
        if (place := int(key) - 1 if key in DIGITS else clicked_row(key)) is not None:
            self._at = within(place, self._seats())
        elif key in ("enter", "f2"):
            self.close()

    def _seat(self) -> SeatCode:
        seats = self._seats()
        return seats[within(self._at, seats)]

    def lines(self, width: int, height: int) -> list[Line]:
        seats = self._seats()
        at = within(self._at, seats)
        seat = seats[at]
        code = code_lines(seat.link, width - 24, height, self._is_inverted)
        margin = len(code[0][0].text) if code else 0
        room = min(64, width - margin - 4)
        advice = (
            f"{seat.name} scans this with a phone's camera, on the same Wi-Fi."
            if seat.who
            else "Open this on the table's TV. It only watches."
        )
        if urlsplit(seat.link).hostname in ("127.0.0.1", "::1"):
            advice = "This address reaches only this computer. Phones need its Wi-Fi address."
        advice = advice if code else "Make the window larger to see the code, or type the link."
        below = [(), *wrap([Span(advice)], room), (), *wrap([Span(seat.link, "key")], room)]
        listed = [
            row(_label(seats[n]), room, n == at, f"select:{n}")
            for n in window(len(seats), at, max(1, height - len(below) - 3))
        ]
        side = [(), (Span("Join from a phone", "accent bold"),), (), *listed, *below]
        return [
            (Span(" "), *fit(left, margin), Span("  "), *right)
            for left, right in zip_longest(code, side, fillvalue=())
        ]


def _label(seat: SeatCode) -> Line:
    return Span(seat.name, "bold"), Span("  ◆ joined" if seat.is_connected else "", "success")
