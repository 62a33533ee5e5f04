"""A ruleset's options that are used after a roll, and change its result."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from msgspec.structs import replace

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.arguments import DICE, WHO, field, flag, free_text, number, read_text, word
from lighthouse_tui.game.cup import Faces
from lighthouse_tui.game.events.rolls import Rescored
from lighthouse_tui.game.handlers.choices import roller_of
from lighthouse_tui.game.offers import options_after
from lighthouse_tui.game.play import Play
from lighthouse_tui.game.registry import Command, ForPlayers, Given, register
from lighthouse_tui.game.roll_rules import Option
from lighthouse_tui.game.rolls.kinds import kind_of
from lighthouse_tui.game.rolls.options import payments_for
from lighthouse_tui.game.rolls.throw import Fall
from lighthouse_tui.game.rolls.working import Score
from lighthouse_tui.game.ruleset import Ruleset
from lighthouse_tui.game.state.campaign import Choice
from lighthouse_tui.game.state.character import Character
from lighthouse_tui.game.state.outcome import Outcome
from lighthouse_tui.game.state.value import to_plain
from lighthouse_tui.game.tracks import value_of
from lighthouse_tui.game.visibility import known_outcomes
from lighthouse_tui.words import cited, fold, unaccented


def is_free_for(play: Play, outcome: Outcome, who: Character) -> bool:
    """A boon is free to its bearer's side, and a setback to the other."""
    bearer = play.campaign.character(outcome.who)
    is_ally = (bearer.is_foe if bearer else False) == who.is_foe
    return bool(outcome.free) and is_ally == outcome.boon


def nameable(play: Play, given: Given) -> list[str]:
    """What is free comes first, then the words on their sheet, then any other outcome."""
    who, now = given["who"], play.campaign
    known = known_outcomes(now, play.asker)
    here = [one for one in known if not ((b := now.character(one.who)) and b.offstage)]
    free = [one.text for one in here if is_free_for(play, one, who)]
    own = who.lists.get(play.rules.list_giving("option"), ())
    return [*dict.fromkeys([*free, *own, *(one.text for one in here)])]


def _choice_of(play: Play, who: Character, on: int | None) -> tuple[Choice, Score]:
    for choice in reversed(play.campaign.choices):
        is_theirs = who.id in (choice.who, choice.versus) and on in (None, choice.number)
        if is_theirs and choice.score and options_after(play.rules, choice):
            return choice, choice.score
    raise Refusal(f"{who.name} has no roll that is still open to change.")


def _in_full(play: Play, who: Character, text: str) -> str:
    """Any words will do, but the start of something known stands for it."""
    known = [
        one for one in nameable(play, {"who": who}) if unaccented(one).startswith(unaccented(text))
    ]
    same = [one for one in known if unaccented(one) == unaccented(text)]
    return (same or known)[0] if text and (same or len(known) == 1) else text


def _rescored(
    play: Play, option: Option, who: Character, score: Score, reroll: bool, dice: Faces
) -> Score:
    rule = play.rules.roll
    if reroll:
        fall = kind_of(rule).throw(rule, score.plan).own(play.cup, dice)
        return replace(score, dice=fall.dice, kept=fall.kept, total=fall.total)
    if dice:
        raise Refusal("Real dice are for a reroll.")
    if option.score:
        total = value_of(play.campaign, play.rules, who, option.score)
        if total <= score.total:
            raise Refusal(f"{who.name}'s {option.score} of {total} would not beat {score.total}.")
        return replace(score, kept=(), total=total)
    total = score.total + option.adds
    plan = replace(score.plan, modifier=score.plan.modifier + option.adds)
    return replace(score, plan=plan, total=total if rule.cap is None else min(total, rule.cap))


def _use(
    option: Option,
    play: Play,
    who: Character,
    named: str = "",
    reroll: bool = False,
    dice: Faces = None,
    on: int | None = None,
) -> None:
    (choice, old), rule = _choice_of(play, who, on), play.rules.roll
    play.pin(on=choice.number)
    named, reroll = _in_full(play, who, named), reroll or not (option.adds or option.score)
    known = known_outcomes(play.campaign, play.asker)
    frees = [o for o in known if o.text == named and is_free_for(play, o, who)]
    use = f"{option.name} {fold(named)}".strip()
    if use in choice.used and not frees:
        raise Refusal(f"{cited(named or option.name)} has been used on that roll already.")
    if who.id == choice.who:
        score = _rescored(play, option, who, old, reroll, dice)
    elif old.against and option.adds and not reroll:
        score = replace(old, against=replace(old.against, total=old.against.total + option.adds))
    else:
        raise Refusal(f"{who.name} opposed that roll, and can only add to their own side of it.")
    throw, fall = kind_of(rule).throw(rule, score.plan), Fall(score.dice, score.kept, score.total)
    roll = throw.graded(fall, score.against)
    changed = replace(
        choice,
        result=roll.result,
        band="" if roll.band == roll.result else roll.band,
        rating=roll.rating,
        damage=max(0, throw.reading(fall, score.against).value) if rule.target else 0,
        score=score,
        used=choice.used if frees else (*choice.used, use),
    )
    payments = () if frees else payments_for(play.campaign, play.rules, who, [option])
    free = frees[0].id if frees else 0
    event = Rescored(changed, who.ref, option.shown, named, old, roll, score.against, reroll)
    play.record(replace(event, payments=payments, free=free, secret=choice.secret))
    play.data["roll"] = to_plain(roll)


def _summary(option: Option) -> str:
    does = [
        f"add {option.adds}" if option.adds else "",
        f"make {option.score} the score" if option.score else "",
        "roll again" if option.reroll else "",
    ]
    return f"After a roll, {', or '.join(filter(None, does))}."


def _roller(play: Play, values: Mapping[str, Any]) -> object:
    return values.get("who") if values.get("who") == roller_of(play, values) else None


@register
def _commands(rules: Ruleset) -> list[Command]:
    commands = []
    for option in (one for one in rules.options if one.after):
        named = replace(word("named", free_text(read_text, nameable)), typed_as=option.names)
        params = [
            word("who", WHO),
            *([replace(named, label=option.names.title())] if option.names else []),
            *(
                [flag("reroll", "Reroll")]
                if option.reroll and (option.adds or option.score)
                else []
            ),
            *([DICE] if option.reroll else []),
            field("on", number("on", 1)),
        ]
        handler = partial(_use, option)
        own = ForPlayers(tuple(one.name for one in params), _roller)
        commands.append(
            Command(option.name, _summary(option), handler, tuple(params), "Rolls", players=own)
        )
    return commands
