"""Picking a playbook, and the guided form that makes a character from it."""

from collections.abc import Sequence
from functools import partial

from lighthouse_tui.errors import Refusal
from lighthouse_tui.forms.playbook import PlaybookForm
from lighthouse_tui.forms.sheet import sheet_of
from lighthouse_tui.game.rules.books import Playbook
from lighthouse_tui.game.sheets.books import all_playbooks
from lighthouse_tui.tui.dialogs.command_form import open_form
from lighthouse_tui.tui.dialogs.context import DialogContext, send
from lighthouse_tui.tui.dialogs.form import Field, Form, Values
from lighthouse_tui.tui.dialogs.picker import Pick, Picker
from lighthouse_tui.tui.text import Line, Span, wrap
from lighthouse_tui.words import dotted, on_one_line

_PREVIEW_ROWS = 2


def pick_playbook(context: DialogContext) -> None:
    def pick(one: Playbook) -> Pick:
        remove = {("delete", "Remove"): partial(send, context, "unplaybook", playbook=one)}
        more = remove if one in context.campaign.playbooks else {}
        make = partial(make_character, context, one)
        return Pick(one.name, make, on_one_line(one.text), more, verb="Make a character")

    picks = [*map(pick, all_playbooks(context.campaign, context.rules))]
    picks.append(Pick("Import a book…", partial(open_form, context, "import"), "such as a pack"))
    context.open(Picker("Playbooks", picks).floating())


def make_character(context: DialogContext, playbook: Playbook, name: str = "") -> None:
    context.open(_Guided(context, playbook, name).floating())


class _Guided(Form):
    """The sheet that the answers make is shown above them."""

    stands_aside = False  # half of a small screen would cut the options short

    def __init__(self, context: DialogContext, playbook: Playbook, name: str) -> None:
        self._context = context
        self._form = PlaybookForm(context.campaign, context.rules, playbook)
        fields = [Field("name", "Name", name, hint=on_one_line(playbook.text), is_required=True)]
        for at, one in enumerate(self._form.decisions):
            options = ["", *one.options] if one.options and not one.usual else [*one.options]
            hint = one.pick.hint if one.pick else ""
            field = Field(str(at), one.label, one.usual, hint=hint, completes=True)
            field.options, field.about = partial(_always, options), one.options.get
            fields.append(field)
        super().__init__(playbook.name, fields, self._add, "0" if name else "")

    def _answers(self, values: Values) -> list[str]:
        return [values[str(at)] for at in range(len(self._form.decisions))]

    def _add(self, values: Values) -> None:
        sheet = self._form.fields(self._answers(values))
        send(self._context, "add", name=values["name"], sheet=sheet)

    def press(self, key: str) -> None:
        """A stat that is given a number hands its old one to the stat that it displaced."""
        super().press(key)
        answers = self._answers(self.values())
        numbered = [at for at, one in enumerate(self._form.decisions) if one.number is not None]
        if (here := self.at - 1) not in numbered:
            return
        spare = [one for one in self._form.decisions[here].options if one not in answers]
        for at in numbered:
            if at != here and answers[at] == answers[here] and spare:
                self.field(str(at)).editor.offer(spare[0])

    def height(self, width: int) -> int:
        return super().height(width) + _PREVIEW_ROWS + 1

    def lines(self, width: int, height: int) -> list[Line]:
        preview = [*wrap([self._preview()], width), (), ()][:_PREVIEW_ROWS]
        return [*preview, (), *super().lines(width, height - _PREVIEW_ROWS - 1)]

    def _preview(self) -> Span:
        try:
            who = self._form.character(self._answers(self.values()))
        except Refusal as refusal:
            return Span(str(refusal), "mixed")
        sheet = sheet_of(self._context.campaign, self._context.rules, who)
        stats = [one for group in sheet.stats.values() for one in group]
        figures = [f"{one.label} {one.value}" for one in (*stats, *sheet.numbers)]
        return Span(dotted(*(f"{one.label} {one.most}" for one in sheet.pools), *figures), "accent")


def _always(options: Sequence[str], values: Values) -> Sequence[str]:
    return options
