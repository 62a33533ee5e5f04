"""Using one of the game's options on a roll that has been made, with what it would come to."""

from functools import partial

from lighthouse_tui.forms.choice import (
    Answer,
    ChoiceForm,
    other_owner,
    reroll_dice,
    second_chances,
    things_to_name,
)
from lighthouse_tui.game.rules.rolls import Option
from lighthouse_tui.game.state.character import Character
from lighthouse_tui.tui.dialogs.context import DialogContext, send
from lighthouse_tui.tui.dialogs.form import ask
from lighthouse_tui.tui.dialogs.picker import Pick, Picker
from lighthouse_tui.tui.dialogs.rolling.real_dice import ask_for_real_dice
from lighthouse_tui.tui.text import Hint
from lighthouse_tui.words import dotted

_REROLL: Hint = ("ctrl+r", "Reroll")


def _what_it_comes_to(option: Option, first: Answer, *reroll: Answer) -> str:
    adding = f"{option.effect} → {first.makes_it}" if first.makes_it else first.note
    return dotted(adding, *(f"a reroll: {one.note}" for one in reroll))


def second_chance(context: DialogContext, form: ChoiceForm, option: Option) -> None:
    play, choice = context.scratch(), form.choice
    first, *reroll = [one for one in form.second_chances if one.rule is option]
    roller = play.sheet(choice.who)

    def use(answer: Answer, who: Character, named: str | None = None) -> None:
        given = {"who": who, "on": choice.number, **answer.fixed} | (
            {"named": named} if named else {}
        )
        is_real = context.habits.uses_real_dice
        dice = reroll_dice(context.rules, choice, answer, who.id) if is_real else []
        if named == "":
            context.open(ask(option.shown, option.names.title(), partial(use, answer, who)))
        elif dice:
            ask_for_real_dice(
                context,
                who.name,
                dice,
                [],
                lambda faces, _: send(context, option.name, **given, **faces),
            )
        else:
            send(context, option.name, **given)

    if not option.names and not reroll:
        use(first, roller)
        return
    picks, detail = [], _what_it_comes_to(option, first, *reroll)
    if not option.names:
        picks = [
            Pick(o.label, partial(use, o, roller), o.note, detail=detail) for o in (first, *reroll)
        ]
    sides = (roller, play.campaign.character(choice.versus)) if option.names else ()
    for who in filter(None, sides):
        if who is not roller:
            first, *reroll = second_chances(play, choice, option, who)
            detail = _what_it_comes_to(option, first, *reroll)
        for text, is_free in (*things_to_name(play, who), ("", False)):
            more = {_REROLL: partial(use, reroll[0], who, text)} if reroll else {}
            owner = other_owner(play, text, who)
            note = dotted(owner, "" if who is roller else f"for {who.name}", "free" * is_free)
            name, verb = text or f"Another {option.names}…", option.effect or "Use it"
            act = partial(use, first, who, text)
            picks.append(Pick(name, act, note, more, verb=verb, detail=detail))
    context.open(Picker(dotted(option.shown, roller.name), picks))
