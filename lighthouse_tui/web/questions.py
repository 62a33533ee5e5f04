"""What waits for a player's answer: a call, a threat, an offer, or a result to change."""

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
from lighthouse_tui.forms.own_actions import defence_answers
from lighthouse_tui.forms.roll import Outlook, called_for
from lighthouse_tui.game.adventure.sides import rivals
from lighthouse_tui.game.play import Play
from lighthouse_tui.game.registry import commands_for
from lighthouse_tui.game.results.costs import what_it_does
from lighthouse_tui.game.results.moves import clocks_for, move_of
from lighthouse_tui.game.rules.rolls import Option
from lighthouse_tui.game.rules.ruleset import ChoiceRule
from lighthouse_tui.game.state.call import Call
from lighthouse_tui.game.state.campaign import Choice
from lighthouse_tui.web.roll_forms import DiceBoxes, asked_by, call_title, dice_boxes, outlook
from lighthouse_tui.web.seen import Seen
from lighthouse_tui.words import capital, dotted

_MOST_OPTIONS = 40


class Input(NamedTuple):
    name: str
    label: str
    options: tuple[tuple[str, str], ...] = ()  # values and labels; with none, it is typed
    number: int | None = None  # its first value, if it is one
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
    fold: str = ""  # the words that open those


class Called(NamedTuple):
    handle: str
    title: str
    attempt: str
    fields: dict[str, str]
    outlook: Outlook


def called(seen: Seen, call: Call, handle: str) -> Called:
    terms = called_for(seen.view, seen.rules, call.who)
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
    title, news = (
        dotted(capital(form.result), form.subject),
        "The GM lets you pick." if form.choices else "",
    )
    lead = f"{form.words} {news}".strip()
    if ready := [_ready(play, one) for one in form.costs]:
        own = tuple(one for one in answers if one.command in [o.command for o in ready])
        shown = [*ready, *(one for one in answers if one not in own)]
        return Question(
            handle, title, choice.result, lead, shown, news, own, "The same kinds, your own way"
        )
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


def _defence(play: Play, choice: Choice, handle: str) -> Question | None:
    answers = [_drawn(play, choice, one) for one in defence_answers(play, choice)]
    band = play.rules.roll_named(choice.roll).band(choice.result_name)
    if not (answers and band) or choice.result == "failure":
        return None
    title = f"{play.campaign.name_of(choice.who)} rolls against you: {band.shown}"
    return Question(handle, title, "failure", "You can still add to your defence.", answers, title)


def _drawn(play: Play, choice: Choice, answer: Answer) -> PhoneAnswer:
    """It has a field for each argument that a player may give, and that is not settled."""
    command, rule, me = (
        commands_for(play.rules)[answer.command],
        answer.rule,
        play.sheet(play.asker.who or choice.who),
    )
    assert command.players
    usual, allowed, fields = (
        usual_arguments(play, answer, None),
        command.players.allowed(play, {}),
        [],
    )
    for param in command.params:
        options = list(param.type.options(play, {"who": me} if isinstance(rule, Option) else {}))
        if param.name == "target" and answer.needs_target:
            options = [one.name for one in (*rivals(play.campaign, play.rules, me, True), me)]
        elif param.name == "clock" and answer.needs_clock:
            move = move_of(play.campaign, play.rules, choice)
            options = [one.name for one in clocks_for(play.campaign, move) if not one.secret]
        elif not (param.label and param.name in allowed and rule) or param.needs_several:
            continue
        if isinstance(rule, Option) and param.name != "named":
            continue
        if param.type.value_type is int or param.type.shape == "sum":
            fields.append(Input(param.name, param.label, number=int(usual[param.name] or 1)))
        elif options:
            free = (
                [text for text, is_free in things_to_name(play, me) if is_free]
                if isinstance(rule, Option)
                else []
            )
            shown = (
                play.rules.pool(o).shown
                if param.name == "pool"
                else f"{o} (free)"
                if o in free
                else o
                for o in options
            )
            fields.append(
                Input(
                    param.name,
                    param.label or ("Which track" if param.name == "clock" else "On whom"),
                    tuple(zip(options[:_MOST_OPTIONS], shown, strict=False)),
                )
            )
        else:
            stock = (
                wording(play, choice, rule).lines
                if isinstance(rule, ChoiceRule) and not rule.draws
                else []
            )
            fields.append(Input(param.name, "In your words", hint=stock[0].text if stock else ""))
    note = what_it_does(play, choice, rule) if isinstance(rule, ChoiceRule) else answer.note
    fixed = tuple(
        (name, "yes" if value is True else str(value)) for name, value in answer.fixed.items()
    )
    dice = dice_boxes(reroll_dice(play.rules, choice, answer, me.id))
    return PhoneAnswer(answer.label, answer.command, note, tuple(fields), fixed, dice)
