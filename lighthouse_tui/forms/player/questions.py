"""What waits for a player's answer: a call, a threat, an offer, or a result to change."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from lighthouse_tui.errors import Refusal
from lighthouse_tui.forms.choice import (
    Answer,
    choice_form,
    reroll_dice,
    things_to_name,
    usual_arguments,
    wording,
)
from lighthouse_tui.forms.player.rolls import DiceBoxes, asked_by, call_title, dice_boxes, outlook
from lighthouse_tui.forms.player.seen import Seen, targets
from lighthouse_tui.forms.roll import Outlook
from lighthouse_tui.game.effects import described, perform
from lighthouse_tui.game.handlers.own_rolls import terms_of
from lighthouse_tui.game.play import Play
from lighthouse_tui.game.registry import Param, commands_for
from lighthouse_tui.game.results.costs import what_it_does
from lighthouse_tui.game.results.moves import clocks_for, move_of
from lighthouse_tui.game.rules.rolls import Option
from lighthouse_tui.game.rules.ruleset import ChoiceRule
from lighthouse_tui.game.state.call import Call
from lighthouse_tui.game.state.campaign import Choice
from lighthouse_tui.game.state.character import Character
from lighthouse_tui.words import capital, dotted

_MOST_OPTIONS = 40


class Input(NamedTuple):
    name: str
    label: str
    options: tuple[tuple[str, str], ...] = ()  # values and labels; with none, it is typed
    number: int | None = None  # the value that it starts with, if it takes a number
    hint: str = ""


class PhoneAnswer(NamedTuple):
    label: str
    command: str
    note: str = ""
    fields: tuple[Input, ...] = ()
    fixed: tuple[tuple[str, str], ...] = ()
    dice: DiceBoxes | None = None


class Question(NamedTuple):
    handle: str
    title: str
    tone: str
    lead: str
    answers: list[PhoneAnswer]
    news: str = ""  # what is announced when it arrives
    folded: tuple[PhoneAnswer, ...] = ()
    fold: str = ""  # the label that opens the folded answers


class Called(NamedTuple):
    handle: str
    title: str
    attempt: str
    fields: dict[str, str]
    outlook: Outlook


def called(seen: Seen, call: Call, handle: str) -> Called:
    terms = terms_of(call, seen.view, seen.rules)
    fields: dict[str, str] = {name: terms[name] for name in ("stat", "move") if name in terms}
    title = call_title(call, seen.rules)
    try:
        ahead = outlook(seen, asked_by(seen, "roll", dict(fields))[0], True)
    except Refusal as refusal:
        ahead = Outlook(problem=str(refusal))
    return Called(handle, title, call.attempt, fields, ahead)


def question(seen: Seen, choice: Choice, handle: str) -> Question | None:
    # A view's choices have no numbers to tell them apart by.
    play = seen.trial().trial(replace(seen.view, choices=(choice,)))
    if seen.me and choice.who != seen.me.id:
        return _defence(play, choice, handle)
    form = choice_form(play, choice)
    if not (answers := [_drawn(play, choice, o) for o in form.answers]):
        return None
    if choice.is_threat:
        title = f"You face {seen.rules.words.amount(choice.damage)}"
        return Question(handle, title, "failure", "Choose how to pay.", answers, title)
    title = dotted(capital(form.result), form.subject)
    news = "The GM lets you pick." if form.choices else ""
    lead = f"{form.words} {news}".strip()
    if ready := [_ready(play, one) for one in form.costs]:
        own = tuple(one for one in answers if one.command in [o.command for o in ready])
        shown = [*ready, *(one for one in answers if one not in own)]
        fold = "The same kinds, your own way"
        return Question(handle, title, choice.result, lead, shown, news, own, fold)
    if picked := [one.label for one in form.of_move if one.is_taken]:
        rest = tuple(one for one in answers if one.command == "pick")
        lead, shown = f"You picked: {'; '.join(picked)}", [o for o in answers if o not in rest]
        fold = "Pick another, if the move allows"
        return Question(handle, title, choice.result, f"{lead} {news}", shown, news, rest, fold)
    return Question(handle, title, choice.result, lead, answers, news)


def _ready(play: Play, cost: Answer) -> PhoneAnswer:
    """A whole cost, which one tap takes."""
    command = commands_for(play.rules)[cost.command]
    assert command.players
    sent = cost.fixed.keys() & {*command.players.allowed(play, {})}
    fixed = [(o.name, o.type.to_text(cost.fixed[o.name])) for o in command.params if o.name in sent]
    return PhoneAnswer(cost.label, cost.command, cost.note, fixed=tuple(fixed))


def _defence_answers(play: Play, choice: Choice) -> list[Answer]:
    """The options that a roll's defender can add to their side, and can pay for."""
    who, found = play.sheet(choice.versus or 0), []
    has_free = any(is_free for _, is_free in things_to_name(play, who))
    for option in play.rules.options:
        if not (option.after and option.adds and (choice.roll or "roll") in option.rolls):
            continue
        is_free = bool(option.names and has_free)
        try:
            perform(play.trial(), "" if is_free else option.does, who)
        except Refusal:
            continue
        price = described(play, option.does, who) + (", unless it is free" if is_free else "")
        note = dotted(f"{option.adds:+} to your defence", price if option.does else "")
        found.append(Answer(option.key, option.shown, option.name, note=note, rule=option))
        if option.reroll is True:
            label = f"{option.shown} to reroll"
            found.append(Answer("", label, option.name, {"reroll": True}, price, option))
    return found


def _defence(play: Play, choice: Choice, handle: str) -> Question | None:
    answers = [_drawn(play, choice, one) for one in _defence_answers(play, choice)]
    band = play.rules.roll_named(choice.roll).band(choice.result_name)
    if not (answers and band) or choice.result == "failure":
        return None
    title = f"{play.campaign.name_of(choice.who)} rolls against you: {band.shown}"
    return Question(handle, title, "failure", "You can still add to your defence.", answers, title)


def _drawn(play: Play, choice: Choice, answer: Answer) -> PhoneAnswer:
    """An answer, with a field for each argument that is left for its player to give."""
    command, rule = commands_for(play.rules)[answer.command], answer.rule
    me = play.sheet(play.asker.who or choice.who)
    assert command.players
    allowed, fields = command.players.allowed(play, {}), []
    for param in command.params:
        is_asked = param.label and param.name in allowed and not param.needs_several
        if param.name == "target" and answer.needs_target:
            fields.append(_one_of(param.name, param.label or "On whom", targets(play, me)))
        elif param.name == "clock" and answer.needs_clock:
            clocks = clocks_for(play.campaign, move_of(play.campaign, play.rules, choice))
            names = [one.name for one in clocks if not one.secret]
            fields.append(_one_of(param.name, param.label or "Which track", names))
        elif is_asked and isinstance(rule, Option) and param.name == "named":
            fields.append(_naming(play, param, me))
        elif is_asked and isinstance(rule, ChoiceRule):
            fields.append(_field_of_choice(play, choice, answer, rule, param))
    note = what_it_does(play, choice, rule) if isinstance(rule, ChoiceRule) else answer.note
    fixed = tuple(
        (name, "yes" if value is True else str(value)) for name, value in answer.fixed.items()
    )
    dice = dice_boxes(reroll_dice(play.rules, choice, answer, me.id))
    return PhoneAnswer(answer.label, answer.command, note, tuple(fields), fixed, dice)


def _one_of(
    name: str, label: str, values: Sequence[str], shown: Callable[[str], str] = str
) -> Input:
    """A field to pick one of the values, or to type in if there are none."""
    options = tuple((one, shown(one)) for one in values[:_MOST_OPTIONS])
    return Input(name, label if options else "In your words", options)


def _naming(play: Play, param: Param, me: Character) -> Input:
    """The field for the thing that an option names, such as an aspect."""
    things = things_to_name(play, me)
    labels = {text: f"{text} (free)" if is_free else text for text, is_free in things}
    return _one_of(param.name, param.label, [*labels], labels.__getitem__)


def _field_of_choice(
    play: Play, choice: Choice, answer: Answer, rule: ChoiceRule, param: Param
) -> Input:
    if param.type.value_type is int or param.type.shape == "sum":
        usual = usual_arguments(play, answer, None)[param.name]
        return Input(param.name, param.label, number=int(usual or 1))
    if not (values := list(param.type.options(play, {}))):
        stock = [] if rule.draws else wording(play, choice, rule).lines
        return Input(param.name, "In your words", hint=stock[0].text if stock else "")
    if param.name == "pool":
        return _one_of(param.name, param.label, values, lambda one: play.rules.pool(one).shown)
    return _one_of(param.name, param.label, values)
