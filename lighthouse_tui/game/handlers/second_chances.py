"""A ruleset's options that are used after a roll, and change its result."""

from collections import Counter
from collections.abc import Mapping
from functools import partial
from typing import Any

from msgspec.structs import replace

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.arguments import (
    DICE,
    ON,
    WHO,
    flag,
    free_text,
    read_text,
    word,
)
from lighthouse_tui.game.asks import in_full
from lighthouse_tui.game.cup import Faces
from lighthouse_tui.game.events.rolls import Rescored
from lighthouse_tui.game.handlers.choices import own_choice
from lighthouse_tui.game.play import Play
from lighthouse_tui.game.registry import Command, ForPlayers, Given, register
from lighthouse_tui.game.results.offers import options_after, with_result
from lighthouse_tui.game.roll.dice import Fell, Handful, dealt, throw
from lighthouse_tui.game.roll.grading import Graded, Throw, margin_of, standing
from lighthouse_tui.game.roll.setup import HELP
from lighthouse_tui.game.roll.throwing import purpose_of
from lighthouse_tui.game.roll.working import Cost, Score
from lighthouse_tui.game.rules.formula import worked_out
from lighthouse_tui.game.rules.rolls import Option, RollRule
from lighthouse_tui.game.rules.ruleset import Ruleset
from lighthouse_tui.game.sheets.tracks import sheet_values
from lighthouse_tui.game.state.campaign import Choice
from lighthouse_tui.game.state.character import Character
from lighthouse_tui.game.state.outcome import Outcome
from lighthouse_tui.game.state.value import to_plain
from lighthouse_tui.game.visibility import as_known
from lighthouse_tui.words import cited, fold


def is_free_for(play: Play, outcome: Outcome, who: Character) -> bool:
    bearer = play.campaign.character(outcome.who)
    return bool(outcome.free) and outcome.is_free_to_foes(bearer) == who.is_foe


def nameable(play: Play, given: Given) -> list[str]:
    """What can be invoked: free outcomes, their own aspects, other outcomes, then foes' aspects."""
    who, now = given["who"], play.campaign
    known = as_known(now, play.asker).outcomes
    here = [one for one in known if not ((b := now.character(one.who)) and b.offstage)]
    free = [one.text for one in here if is_free_for(play, one, who)]
    entries, is_gm = play.rules.list_giving("option"), play.asker.role == "gm"
    foes = [o for o in now.present if o.is_foe != who.is_foe and is_gm and not o.secret]
    own, theirs = who.lists.get(entries, ()), [t for o in foes for t in o.lists.get(entries, ())]
    return [*dict.fromkeys([*free, *own, *(o.text for o in here if not o.is_boost), *theirs])]


def _choice_of(play: Play, option: Option, who: Character, on: int | None) -> tuple[Choice, Score]:
    for choice in reversed(play.campaign.choices):
        is_theirs = who.id in (choice.who, choice.versus) and on in (None, choice.number)
        if is_theirs and choice.score and option in options_after(play.rules, choice):
            if HELP in option.tags and option.name in choice.options:
                raise Refusal(f"{who.name} has had help with that roll, and it counts once.")
            return choice, choice.score
    raise Refusal(f"{who.name} has no roll that is still open to change.")


def _foe_who_has(play: Play, who: Character, named: str) -> Character | None:
    """The foe whose aspect is named. A player's guess never matches an NPC's sheet."""
    now, entries = play.campaign, play.rules.list_giving("option")
    bearers = [one.who for one in now.outcomes if one.text == named and not one.secret]
    for one in (one for one in now.present if one.is_foe != who.is_foe and not one.secret):
        is_listed = named in one.lists.get(entries, ()) and not (one.npc and play.by_player)
        if is_listed or one.id in bearers:
            return one
    return None


def _counting(option: Option, score: Score) -> Score:
    """The score with one more use of the option, which the roll's formulas may count."""
    numbers = Counter(dict(score.numbers))
    numbers[option.name] += 1
    return replace(score, numbers=tuple(numbers.items()))


def rethrown(
    rule: RollRule, option: Option, score: Score, opposes: bool = False
) -> list[tuple[Handful, list[int]]]:
    """For each group, the dice that one side's reroll throws, and their places in it."""
    found = []
    handfuls = Throw.of(rule, _counting(option, score).numbers).handfuls
    for dice, fell in zip(handfuls, score.faces, strict=False):
        places = list(range(max(dice.count, len(fell)))) if dice.opposes == opposes else []
        if isinstance(test := option.reroll, str):
            places = [
                at for at in places if at >= len(fell) or worked_out(test, {"face": fell[at]})
            ]
        is_summed = dice.is_summed and option.reroll is True
        found.append((dice._replace(count=len(places), is_summed=is_summed), places))
    return found


def _rerolled(
    play: Play, rule: RollRule, option: Option, score: Score, dice: Faces, opposes: bool
) -> list[Fell]:
    groups, faces = rethrown(rule, option, score, opposes), []
    if opposes and not any(places for _, places in groups):
        raise Refusal("They threw no dice against that roll.")
    typed = dealt(dice, [one for one, _ in groups]) if dice else [None] * len(groups)
    for (group, places), old, real in zip(groups, score.faces, typed, strict=False):
        new = throw(play.cup, group, real, purpose_of(rule, group))
        by_place = dict(enumerate(old)) | dict(zip(places, new, strict=False))
        faces.append(new if {*places} >= {*range(len(old))} else tuple(by_place.values()))
    return faces


def _regraded(
    play: Play,
    option: Option,
    who: Character,
    choice: Choice,
    score: Score,
    faces: list[Fell] | None,
) -> Graded:
    """The roll graded again with an option used on it. `faces` are those of a reroll."""
    rule, fixed = play.rules.roll_named(choice.roll), standing(score)
    if who.id != choice.who:
        if score.against is None or not option.adds:
            raise Refusal(
                f"{who.name} opposed that roll, and can only add to their own side of it."
            )
        rise, same = option.adds, Throw.of(rule, score.numbers)
        if faces:
            rise = same.opposition(faces) - same.opposition(score.faces)
        fixed |= {"total": score.total, "against": score.against + rise}
    elif option.score and not faces:
        fixed["total"] = worked_out(option.score, sheet_values(play.campaign, play.rules, who))
    elif not faces:
        adds = option.adds or 0
        fixed |= {"total": score.total + adds, "added": score.added + adds}
    numbers = _counting(option, score).numbers if faces else score.numbers
    graded = Throw.of(rule, numbers).graded(faces or score.faces, fixed)
    is_replaced = option.score and not faces and who.id == choice.who
    return graded._replace(roll=replace(graded.roll, kept=())) if is_replaced else graded


def _use(
    option: Option,
    play: Play,
    who: Character,
    named: str = "",
    reroll: bool = False,
    dice: Faces = None,
    on: int | None = None,
) -> None:
    choice, old = _choice_of(play, option, who, on)
    play.pin(on=choice.number)
    rule, is_roller = play.rules.roll_named(choice.roll), who.id == choice.who
    known, listed = as_known(play.campaign, play.asker).outcomes, nameable(play, {"who": who})
    barred = [one.text for one in known if one.is_boost and one.text not in listed]
    if (named := in_full(named, [*listed, *barred])) in barred:
        raise Refusal(f"{cited(named)} is the other side's, and cannot be paid for.")
    reroll = reroll or not (option.adds or option.score)
    frees = [o for o in known if o.text == named and is_free_for(play, o, who)]
    use = f"{option.name} {fold(named)}".strip()
    if use in choice.used and not (frees or option.repeats):
        raise Refusal(f"{cited(named or option.name)} has been used on that roll already.")
    if dice and not reroll:
        raise Refusal("Real dice are for a reroll.")
    # As at the roll itself, the players throw the dice that they know of.
    faces = shown = None
    if reroll:
        faces = shown = _rerolled(play, rule, option, choice.seen or old, dice, not is_roller)
        if choice.seen:  # the true roll may have more dice, which stay as they fell, or fewer
            pairs = zip(shown, old.faces, strict=False)
            faces = [(*new, *true[len(new) :])[: len(true)] for new, true in pairs]
    graded = _regraded(play, option, who, choice, old, faces)
    seen = choice.seen and _regraded(play, option, who, choice, choice.seen, shown)
    if option.score and not reroll and is_roller:
        _check_gain(rule, option, who, choice, graded)

    changed = replace(
        with_result(choice, graded.band.key, play.rules),
        rating=graded.roll.rating,
        damage=margin_of(rule, graded.roll),
        score=graded.score,
        seen=seen.score if seen else None,
        used=choice.used if frees else (*choice.used, use),
    )
    costs = [Cost(who.ref, option.does)] if option.does and not frees else []
    if option.hostile and not frees and (foe := _foe_who_has(play, who, named)):
        costs.append(Cost(foe.ref, option.hostile))
    costs += [Cost(choice.who, rule.does)] if reroll and is_roller and rule.does else []
    event = Rescored(
        changed, who.ref, option.shown, named, old.total, graded.roll, graded.against, reroll
    )
    if seen and choice.seen:
        roll = replace(seen.roll, result=graded.roll.result, band=graded.roll.band)
        event = replace(
            event, seen=replace(event, was=choice.seen.total, roll=roll, against=seen.against)
        )
    play.record(
        replace(event, costs=tuple(costs), free=frees[0].id if frees else 0, secret=choice.secret)
    )
    play.data["roll"] = to_plain(graded.roll)


def _check_gain(
    rule: RollRule, option: Option, who: Character, choice: Choice, new: Graded
) -> None:
    ranks = [band.key for band in rule.ranked]
    if choice.result_name in ranks and ranks.index(new.band.key) <= ranks.index(choice.result_name):
        name = option.score.strip("'\"")
        raise Refusal(f"{who.name}'s {name} of {new.roll.total} would not better that result.")


def _summary(option: Option) -> str:
    does = [
        f"add {option.adds}" if option.adds else "",
        f"make {option.score.strip(chr(39))} the score" if option.score else "",
        "roll again" if option.reroll else "",
    ]
    return f"After a roll, {', or '.join(filter(None, does))}."


def _roller_or_defender(play: Play, values: Mapping[str, Any]) -> object:
    choice, who = own_choice(play, values), values.get("who")
    return who if choice and who in (choice.who, choice.versus) else None


@register
def _commands(rules: Ruleset) -> list[Command]:
    commands = []
    for option in (one for one in rules.options if one.after):
        params = [word("who", WHO)]
        if option.names:
            named = word("named", free_text(read_text, nameable), option.names.title())
            params.append(replace(named, typed_as=option.names))
        if option.reroll and (option.adds or option.score):
            params.append(flag("reroll", "Reroll"))
        params += [DICE, ON] if option.reroll else [ON]
        handler = partial(_use, option)
        own = ForPlayers(tuple(one.name for one in params), _roller_or_defender)
        commands.append(
            Command(
                option.name,
                _summary(option),
                handler,
                tuple(params),
                "Rolls",
                players=own,
                is_games_own=True,
            )
        )
    return commands
