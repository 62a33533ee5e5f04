"""Ending tonight's session: what ends with it, and the experience that it earns."""

from collections.abc import Callable, Sequence

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.sheets.tracks import experience_track
from lighthouse_tui.game.state.character import Character
from lighthouse_tui.game.time import tick
from lighthouse_tui.tui.dialogs.command_form import open_form
from lighthouse_tui.tui.dialogs.context import DialogContext, send
from lighthouse_tui.tui.dialogs.dialog import Dialog
from lighthouse_tui.tui.dialogs.editor import Editor
from lighthouse_tui.tui.parts import chip
from lighthouse_tui.tui.text import Hint, Line, Span, wrap
from lighthouse_tui.words import listed, whole_number

_ENDING_ROWS = 6


class SessionEnd(Dialog):
    title = "End tonight's session"
    place, width = "overlay", 64

    def __init__(
        self, context: DialogContext, leaving: Sequence[Character], then: Callable[[], None]
    ) -> None:
        if context.campaign.downtime:
            raise Refusal("The session has ended already. Next, and then e, starts another.")
        self._context, self._leaving, self._then = context, leaving, then
        self._xp = Editor("0")
        own = (one for one in context.rules.procedures if "session" in one.name)
        self._own = next(own, None)
        self._asks_xp = context.rules.experience or experience_track(
            context.campaign, context.rules
        )

    def press(self, key: str) -> None:
        if key == "enter":
            xp = whole_number(self._xp.text.strip() or "0", "experience")
            given = {"xp": xp, "off": self._leaving}
            send(self._context, "downtime", **{name: one for name, one in given.items() if one})
            self.close()
            self._then()
        elif key == "x" and self._own:
            open_form(self._context, self._own.name)
        elif self._asks_xp and (len(key) > 1 or key.isdecimal()):
            self._xp.press(key)

    def lines(self, width: int, height: int) -> list[Line]:
        now = self._context.campaign
        ending = [f"{one.text} ({now.bearer_name(one.who)})" for one in tick(now, "session")[1]]
        track = experience_track(now, self._context.rules)
        ends = [Span("Ends  ", "dim"), Span(listed(ending, "and") or "nothing")]
        label = f"{track.shown if track else 'Experience'} for each player here  "
        own = [chip("x", self._own.shown)] if self._own else []
        return [
            *wrap(ends, width, 6)[:_ENDING_ROWS],
            *([(), (Span(label, "accent"), *self._xp.line(8))] if self._asks_xp else []),
            *own,
            (),
            (Span("The players' story of the evening comes next, ready to copy.", "dim"),),
        ]

    def hints(self) -> tuple[Hint, ...]:
        return (("enter", "End it"), *([("0-9", "Experience")] if self._asks_xp else []))
