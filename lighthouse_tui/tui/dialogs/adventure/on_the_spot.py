"""A yes or a no, and the offer to bring on the foes that a draw has named."""

from collections.abc import Callable, Sequence
from functools import partial

from lighthouse_tui.game.sheets.templates import named_in
from lighthouse_tui.game.tables.table import LEAST_FOR_YES
from lighthouse_tui.reports.wording.line import LogLine
from lighthouse_tui.tui.dialogs.context import DialogContext, send
from lighthouse_tui.tui.dialogs.dialog import Dialog
from lighthouse_tui.tui.dialogs.form import ask
from lighthouse_tui.tui.dialogs.menu import Entry, Menu
from lighthouse_tui.tui.parts import chip
from lighthouse_tui.tui.text import Hint, Line, Span, wrap
from lighthouse_tui.words import listed


def yes_or_no(context: DialogContext, question: str = "", public: bool = False) -> None:
    given: dict[str, object] = {"question": question} if question else {}
    given |= {"public": True} if public else {}
    entries = [
        Entry(
            odds[0],
            f"{odds.title():9}{101 - least}% yes (d100: {least}+)",
            partial(send, context, "ask", **given, **{odds: True}),
        )
        for odds, least in LEAST_FOR_YES.items()
    ]
    write = ask("Yes or no?", "Question", partial(yes_or_no, context, public=public), question)
    entries.append(Entry('"', "Write the question, for the log", partial(context.open, write)))
    context.open(
        Menu(question or f"Yes or no? · {'in the open' if public else 'in secret'}", entries)
    )


class Encounter(Dialog):
    """Any other key closes it and is passed on, so that it never holds up play."""

    way_out = ("escape", "Not now")

    def __init__(
        self, context: DialogContext, text: str, foes: str, pass_on: Callable[[str], None]
    ) -> None:
        self._context, self._text, self._pass_on = context, text, pass_on
        self._label = f"Bring on {foes}"

    def press(self, key: str) -> None:
        if key == "enter":
            send(self._context, "bring", text=self._text)
        self.close()
        if key != "enter":
            self._pass_on(key)

    def lines(self, width: int, height: int) -> list[Line]:
        offer = wrap(chip("enter", self._label, "bold"), width)
        return [*wrap([Span(self._text)], width)[: max(0, height - len(offer) - 1)], (), *offer]

    def hints(self) -> tuple[Hint, ...]:
        return (("enter", "Bring them on"),)


def offer_foes(
    context: DialogContext, lines: Sequence[LogLine], pass_on: Callable[[str], None]
) -> Dialog | None:
    """`lines` tell of a draw."""
    text = "; ".join(one.detail for one in lines)
    if not (roles := named_in(context.scratch(), text)):
        return None
    dialog = Encounter(context, text, listed([one.entry for one in roles], "and"), pass_on)
    dialog.title = lines[0].text
    context.open(dialog)
    return dialog
