"""The form for a consequence made by hand, which says what it will bear on."""

from lighthouse_tui.forms.choice import tags_of_latest_roll
from lighthouse_tui.game.activities.task import borne_on
from lighthouse_tui.game.results.bite import bite
from lighthouse_tui.game.state.outcome import Outcome
from lighthouse_tui.game.state.value import PARTY
from lighthouse_tui.tui.dialogs.command_form import CommandForm
from lighthouse_tui.tui.dialogs.context import DialogContext
from lighthouse_tui.tui.dialogs.form import Form
from lighthouse_tui.tui.text import Line, Span
from lighthouse_tui.words import dotted, listed


class OutcomeForm(Form):
    """The tags follow the text, or else the bearer's open result, until they are typed in."""

    grows, usual = True, 6

    def __init__(self, context: DialogContext) -> None:
        form, self._context = CommandForm(context, "outcome"), context
        who = context.character().name if context.campaign.present else ""
        fields = form.fields({"who": who, "rating": str(context.rules.outcomes.rating)})
        super().__init__(form.command.shown, fields, form.submit, "text")
        self._offered = ""
        self._follow_words()

    def press(self, key: str) -> None:
        super().press(key)
        self._follow_words()

    def paste(self, text: str) -> None:
        super().paste(text)
        self._follow_words()

    def _follow_words(self) -> None:
        context, values, editor = self._context, self.values(), self.field("tags").editor
        if editor.text == self._offered and self.here.name != "tags":
            tags = borne_on(context.rules, values["text"])
            self._offered = " ".join(tags or tags_of_latest_roll(context.scratch(), values["who"]))
            editor.offer(self._offered)

    def summary(self, width: int) -> list[Line]:
        values, context = self.values(), self._context
        tags = tuple(values["tags"].replace("#", " ").replace(",", " ").split())
        if not (tags or values["toward"]):
            return [
                (Span("It will change no roll by itself. Tags say what it bears on.", "mixed"),)
            ]
        rolls = "all rolls" if "all" in tags or not tags else listed(tags, "and")
        said = f"It bears on {rolls}" + (f" toward {values['toward']}" if values["toward"] else "")
        is_rated = values["rating"] in ("1", "2", "3", "4", "5") and not values["bonus"]
        outcome = Outcome(PARTY, "", int(values["rating"]) if is_rated else 1, bool(values["boon"]))
        return [
            (Span(dotted(said, values["bonus"] or bite(context.campaign, context.rules, outcome))),)
        ]
