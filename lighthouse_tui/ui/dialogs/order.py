"""Setting the turn order, and changing it in mid-fight."""

from typing import TYPE_CHECKING

from lighthouse_tui.commands.line import quote
from lighthouse_tui.ui.dialogs.dialog import CANCEL, STEPS, Dialog, clicked_row
from lighthouse_tui.ui.listing import seated
from lighthouse_tui.ui.text import Hint, Line, Span, row, window

if TYPE_CHECKING:
    from lighthouse_tui.ui.desk import Desk


class OrderDialog(Dialog):
    title = "Turn order"

    def __init__(self, desk: "Desk") -> None:
        desk.character()
        self._desk, self._order, self._at = desk, desk.campaign.order, 0
        everyone = seated(desk.campaign)
        self._names = [one.name for one in everyone]
        standing = [
            one.name for one in everyone if not (one.is_down(desk.rules.harm_pool) or one.secret)
        ]
        self._in = set(self._order.names if self._order else standing)

    def press(self, key: str) -> None:
        last, names = len(self._names) - 1, self._names
        if key in STEPS:
            self._at = max(0, min(last, self._at + STEPS[key]))
        elif key in ("left", "right", *"123456789"):
            place = {"left": self._at - 1, "right": self._at + 1}.get(key)
            place = max(0, min(last, int(key) - 1 if place is None else place))
            names.insert(place, names.pop(self._at))
            self._at = place
        elif key == " " or clicked_row(key) is not None:
            self._at = self._at if key == " " else clicked_row(key) or 0
            self._in ^= {names[self._at]}
        elif key in ("enter", "delete"):
            chosen = [quote(name) for name in names if name in self._in and key == "enter"]
            self._desk.run(f"order {' '.join(chosen)} keep" if chosen else "order off")
            self.close()

    def lines(self, width: int, height: int) -> list[Line]:
        places = {name: at for at, name in enumerate((n for n in self._names if n in self._in), 1)}
        lines = []
        for at in window(len(self._names), self._at, height):
            name = self._names[at]
            state = (
                " ▶ acting"
                if name == self._desk.campaign.acting
                else ""
                if name in places
                else " sits out"
            )
            line = (
                Span(f"{places.get(name, '–'):>2} ", "key"),
                Span(name, "text" if name in places else "dim"),
                Span(state, "dim"),
            )
            lines.append(row(line, width, at == self._at, f"select:{at}"))
        return lines

    def hints(self) -> tuple[Hint, ...]:
        return (
            ("enter", "Done"),
            ("←→", "Earlier, later"),
            ("1-9", "To that place"),
            (" ", "In or out"),
            ("delete", "No order"),
            CANCEL,
        )
