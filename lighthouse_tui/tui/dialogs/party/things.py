"""Using things, putting conditions on people, and defining both."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from lighthouse_tui.errors import Refusal
from lighthouse_tui.forms.sheet import (
    Holding,
    check_step,
    definitions,
    sheet_of,
    steps_of_effect,
    what_it_would_do,
)
from lighthouse_tui.game.language.line import quote_if_needed
from lighthouse_tui.game.rules.rolls import Move
from lighthouse_tui.game.sheets.spells import SPELL, preparable
from lighthouse_tui.game.sheets.things import Held
from lighthouse_tui.game.sheets.tracks import all_tracks
from lighthouse_tui.game.state.character import Character, Item
from lighthouse_tui.game.state.thing import Thing
from lighthouse_tui.game.state.value import PARTY
from lighthouse_tui.tui.dialogs.command_form import CommandForm
from lighthouse_tui.tui.dialogs.context import DialogContext, send
from lighthouse_tui.tui.dialogs.dialog import STEPS, clicked_row
from lighthouse_tui.tui.dialogs.form import Field, Form, Values, switch_text
from lighthouse_tui.tui.dialogs.keys import KeyTable
from lighthouse_tui.tui.dialogs.picker import Pick, Picker
from lighthouse_tui.tui.dialogs.rolling.consequence import aimed
from lighthouse_tui.tui.dialogs.rolling.roll import RollDialog
from lighthouse_tui.tui.dialogs.rolling.spells import prepare_spells, spell_picks
from lighthouse_tui.tui.text import Line, Span, fit, wrap
from lighthouse_tui.words import dotted, listed, match_name

_EDIT, _DISCARD = ("ctrl+e", "Edit"), ("delete", "Remove")
_LEAVING_KEYS = ("enter", "tab", "shift+tab", *STEPS)  # they leave a field
_WHOM = {"its user": "@self", "a target": "@target", "each player": "@players", "each foe": "@foes"}
_USUALLY_ON_A_TARGET = ("damage", "condition", "advantage")
# The fields of a definition that only some sorts of thing have.
_SORTS_BY_FIELD = {
    **dict.fromkeys(("damage", "kind", "traits"), ("item",)),
    **dict.fromkeys(("rating", "until", "boon"), ("condition",)),
    **dict.fromkeys(("uses", "per"), ("ability", "condition")),
}


def use(
    context: DialogContext, who: Character, item: Item | None = None, powers: bool = False
) -> None:
    """Pick a thing to use, each with what it will do. Those with an effect come first."""

    def use_it(one: Holding) -> None:
        if one.needs_target or (who.id == PARTY and one.held and one.held.thing.does):
            aimed(
                context,
                one.name,
                who,
                lambda target: send(context, "use", who=(who,), item=one.held, target=target),
                one.held.thing.does if one.held else "",
            )
        else:
            send(context, "use", who=(who,), item=one.held)

    def cast(move: Move, spell: Thing) -> None:
        context.open(RollDialog(context, {"who": (who,), "move": move, "spell": spell}))

    def is_offered(held: Held) -> bool:
        return (
            held.thing.traits != SPELL and item in (None, held.item) and not (powers and held.item)
        )

    sheet = sheet_of(context.campaign, context.rules, who)
    entries = [one for one in sheet.entries if one.held and is_offered(one.held)]
    spells = [] if item else spell_picks(context, who, cast)
    if not item and preparable(context.campaign, context.rules, who):
        spells.append(Pick("Prepare spells…", partial(prepare_spells, context, who)))
    if item and not entries[0].does:
        use_it(entries[0])
        return
    if not (entries or spells):
        raise Refusal(f"{who.name} has nothing to use.")
    entries.sort(key=lambda one: not (one.is_usable and one.held and one.held.thing.does))
    picks = [Pick(one.label, partial(use_it, one), one.words, verb="Use it") for one in entries]
    picker = Picker(f"{who.name} uses", [*spells, *picks])
    context.open(picker.floating() if any(one.words for one in entries) else picker)


def put_on(context: DialogContext, people: Sequence[Character]) -> None:
    play = context.scratch()
    picks = [
        Pick(
            one.name,
            partial(send, context, "condition", who=people, condition=one),
            dotted(what_it_would_do(play, one, people[0]), one.text),
            {_EDIT: partial(define, context, one)},
            verb="Put it on",
        )
        for one, _ in definitions(play)
        if one.sort == "condition"
    ]
    picks.append(Pick("A new condition…", partial(define, context, Thing("", "condition"))))
    context.open(
        Picker(f"A condition for {listed([o.name for o in people], 'and')}", picks).floating()
    )


def browse(context: DialogContext) -> None:
    picks = [Pick("Define an item, an ability or a condition…", partial(define, context))]
    for one, words in definitions(context.scratch()):
        more = {_DISCARD: partial(send, context, "undefine", thing=one)}
        picks.append(Pick(one.name, partial(define, context, one), words, more, verb="Edit"))
    context.open(Picker("Items, abilities and conditions", picks).floating())


def define(context: DialogContext, thing: Thing | None = None) -> None:
    thing = thing or Thing("")
    form = CommandForm(context, "define", {"afresh": not thing.parts and not thing.moves})
    values = {key: getattr(thing, key, "") for key in (one.name for one in form.command.params)}
    offered = {
        key: switch_text(one) if isinstance(one, bool) else str(one or "")
        for key, one in values.items()
    }
    fields = form.fields(offered | {"tags": " ".join(thing.tags)})
    dialog = _Definition(
        context, thing.name or "Define something", fields, form.submit, "text" if thing.name else ""
    )

    def is_for_its_sort(name: str) -> bool:
        return dialog.values()["sort"] in _SORTS_BY_FIELD[name]

    for field in fields:
        if field.name in _SORTS_BY_FIELD:
            field.applies = partial(is_for_its_sort, field.name)
    context.open(dialog.floating())


class _Definition(Form):
    """A thing's form. Its effect is built by picking from lists, and shown in plain words."""

    keys = KeyTable("Defining something", last=Form.keys)

    def __init__(self, context: DialogContext, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._context = context

    @property
    def _is_on_effect(self) -> bool:
        return self.here.name == "does"

    def _steps(self) -> list[tuple[str, str]]:
        return steps_of_effect(self._context.scratch(), self.field("does").editor.text)

    @keys.on(
        "backspace",
        "Take the last off",
        "Takes away the last thing that it does.",
        also=("delete",),
        when=lambda self: self._is_on_effect,
    )
    def _remove_step(self, key: str) -> None:
        self.here.editor.set("; ".join(text for text, _ in self._steps()[:-1]))

    @keys.on(
        " ",
        "Add something it does",
        "Lists what it can do. So does any typing.",
        when=lambda self: self._is_on_effect,
        takes=lambda self, key: key not in _LEAVING_KEYS and clicked_row(key) is None,
    )
    def _add_step(self, key: str) -> None:
        editor = self.here.editor
        _pick_step(
            self._context, lambda step: editor.set("; ".join(filter(None, (editor.text, step))))
        )

    def paste(self, text: str) -> None:
        if not self._is_on_effect:
            super().paste(text)

    def _line(self, at: int, margin: int, width: int) -> Line:
        if self.fields[at].name != "does":
            return super()._line(at, margin, width)
        said = "; ".join(words for _, words in self._steps())
        label = super()._line(at, margin, width)[0]
        return fit(
            (label, Span(said or "nothing yet", "text" if said else "dim", label.click)), width
        )

    def summary(self, width: int) -> list[Line]:
        return [] if self._is_on_effect else super().summary(width)

    def _hint(self, width: int) -> list[Line]:
        if not self._is_on_effect:
            return super()._hint(width)
        return wrap([Span("; ".join(words for _, words in self._steps()))], width)[:2]


def _pick_step(context: DialogContext, then: Callable[[str], None]) -> None:
    now, rules = context.campaign, context.rules
    pools = sorted((one.name for one in rules.pools), key=rules.harm_pool.__ne__)
    tracks = [one.name for one in all_tracks(now, rules) if not one.hidden]
    conditions = [one.name for one, _ in definitions(context.scratch()) if one.sort == "condition"]
    amount = Field(
        "Amount", "How much", "1", hint="A number, or dice such as 1d8+1.", is_required=True
    )

    def one_of(label: str, options: Sequence[str]) -> Field:
        return Field(
            label,
            label,
            "".join(options[:1]),
            options=lambda _: options,
            completes=True,
            is_required=True,
        )

    def number(text: str) -> Field:
        return Field("N", "How many", text, hint="Below 0 takes away.", is_required=True)

    def words(label: str) -> Field:
        return Field(label, label, is_required=True)

    steps = {
        "Heals, or gives points back": ("heal", pools, [amount, one_of("Of", pools)]),
        "Deals damage, or drains points": ("damage", pools, [amount, one_of("Of", pools)]),
        "Costs points": (
            "spend",
            [*pools, *tracks],
            [one_of("From", [*pools, *tracks]), number("1")],
        ),
        "Moves a track": ("gain", tracks, [one_of("Track", tracks), number("1")]),
        "Puts on a condition": ("condition", conditions, [one_of("Condition", conditions)]),
        "Ends a condition": ("clear", conditions, [one_of("Condition", conditions)]),
        "Gives advantage on the next roll": ("advantage", True, []),
        "Gives an item": ("give", True, [words("Item"), number("1")]),
        "Uses up another item": ("take", True, [words("Item"), number("1")]),
    }

    def ask_for(label: str, command: str, fields: list[Field]) -> None:
        def finish(values: Values) -> None:
            whom = _WHOM[match_name(values.pop("To"), _WHOM, "It cannot be for")]
            step = " ".join([command, whom, *map(quote_if_needed, values.values())])
            check_step(context.scratch(), step)
            then(step)

        whom = one_of("To", [*_WHOM])
        if command in _USUALLY_ON_A_TARGET:
            whom.editor.offer("a target")
        context.open(Form(label, [*fields, whom], finish).floating())

    picks = [
        Pick(label, partial(ask_for, label, name, fields))
        for label, (name, can, fields) in steps.items()
        if can
    ]
    context.open(Picker("What does it do?", picks).floating())
