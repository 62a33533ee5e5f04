"""Answering a result. The ruleset names the choices; each has one of the effects here."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from msgspec.structs import replace

from lighthouse_tui.dice.expression import Expression
from lighthouse_tui.errors import Refusal
from lighthouse_tui.game import offers, suggest
from lighthouse_tui.game.arguments import (
    AMOUNT,
    CLOCK,
    DICE,
    POOL,
    RATING,
    TAGS,
    TEXT,
    WHO,
    field,
    flag,
    number,
    optional,
    word,
)
from lighthouse_tui.game.cup import Faces
from lighthouse_tui.game.events.cast import SentOff
from lighthouse_tui.game.events.characters import EdgeGranted
from lighthouse_tui.game.events.pools import PoolChanged, harm
from lighthouse_tui.game.events.rolls import Answered, Threatened
from lighthouse_tui.game.events.tracks import gain
from lighthouse_tui.game.handlers.clocks import tick
from lighthouse_tui.game.handlers.gear import item_called, wear
from lighthouse_tui.game.handlers.outcomes import DURATION, OUTCOME_OPTIONS, add_outcome
from lighthouse_tui.game.handlers.pools import piercing, roll_amount
from lighthouse_tui.game.handlers.tables import draw_complication
from lighthouse_tui.game.moves import words_of
from lighthouse_tui.game.play import Play
from lighthouse_tui.game.registry import ArgumentType, Command, ForPlayers, Given, Param, register
from lighthouse_tui.game.ruleset import ChoiceRule, Effect, Ruleset
from lighthouse_tui.game.state.campaign import Campaign, Choice
from lighthouse_tui.game.state.character import Character
from lighthouse_tui.game.state.outcome import ProgressClock
from lighthouse_tui.game.state.value import Who
from lighthouse_tui.game.visibility import known_outcomes, own_choices
from lighthouse_tui.words import counted, listed


def _numbers(play: Play, given: Given) -> list[str]:
    return [str(one.number) for one in play.campaign.choices]


ON = field("on", replace(number("on", 1), options=_numbers))  # the number of an older choice


def needs_choice(play: Play) -> str:
    return "" if play.campaign.choices else "There is no open choice to answer."


def open_choice(play: Play, on: int | None) -> Choice:
    for choice in reversed(play.campaign.choices):
        if on in (None, choice.number):
            return choice
    raise Refusal(
        f"Choice {on} is not open: it has been answered, or has lapsed."
        if on
        else needs_choice(play)
    )


def answered_choice(play: Play, on: int | None) -> Choice:
    choice = open_choice(play, on)
    play.pin(on=choice.number)
    return choice


def _choose(name: str, play: Play, /, on: int | None = None, **given: Any) -> None:
    choice = answered_choice(play, on)
    offered = offers.offered(play.rules, choice)
    rule = next((one for one in offered if one.name == name), None)
    if not rule:
        names = listed([*(one.name for one in offered), "skip"])
        raise Refusal(f"{name} is not offered on this {choice.result_name} result. Try {names}.")
    if choice.secret or given.get("secret") or play.sheet(choice.who).secret:
        play.keep_secret()
    apply, _ = _EFFECTS[rule.effect]
    apply(play, choice, rule, **given)
    if rule.takes_out and (who := play.sheet(choice.who)).npc and not who.offstage:
        play.record(SentOff(who.ref))


def _skip(play: Play, on: int | None = None) -> None:
    choice = answered_choice(play, on)
    play.record(Answered(choice, secret=choice.secret))


def _answer(
    play: Play,
    choice: Choice,
    rule: ChoiceRule,
    words: str = "",
    about: int = 0,
    is_sized_by_roll: bool = False,
) -> None:
    # What the roll has earned, such as progress, can still be taken after its price.
    others = offers.usable(play.campaign, play.rules, choice)
    is_owed = choice.result == "mixed" and any(one.keeps_open and one.worth for one in others)
    settles = is_owed and not (rule.keeps_open or choice.offered)
    taken, sized_by = rule.name * (rule.keeps_open or settles), rule.name * is_sized_by_roll
    facts = words, about, taken, settles, rule.buys_success, sized_by
    play.record(Answered(choice, rule.shown, rule.kind, *facts))


def _pick(play: Play, n: int, on: int | None = None) -> None:
    choice = answered_choice(play, on)
    picks = words_of(play.campaign, play.rules, choice)[1:]
    if n > len(picks):
        raise Refusal(f"That result has {counted(len(picks), 'thing')} to pick from.")
    if str(n) in choice.taken:
        raise Refusal("That has been picked already.")
    play.record(Answered(choice, picks[n - 1], taken=str(n), settles=True, secret=choice.secret))


def _payer(play: Play, choice: Choice, who: Character | None) -> Character:
    """The roller, or the one who helped them."""
    roller = play.sheet(choice.who)
    if who and who.id not in (choice.who, choice.helper):
        raise Refusal(f"{who.name} did not help with that roll, so its cost is {roller.name}'s.")
    return who or roller


def _as_known(play: Play) -> Campaign:
    return replace(play.campaign, outcomes=known_outcomes(play.campaign, play.asker))


def _hinder(play: Play, choice: Choice, rule: ChoiceRule, who: Character, **options: Any) -> None:
    if who.id == choice.who:
        raise Refusal(f"{rule.name} falls on someone other than {who.name}.")
    _leave_outcome(play, choice, rule, who, **options)


def _outcome(
    play: Play, choice: Choice, rule: ChoiceRule, who: Character | None = None, **options: Any
) -> None:
    _leave_outcome(play, choice, rule, _payer(play, choice, who), **options)


def _leave_outcome(
    play: Play,
    choice: Choice,
    rule: ChoiceRule,
    who: Character,
    text: str = "",
    complication: str = "",
    **options: Any,
) -> None:
    """Every effect that may leave an outcome. A partial success or a twist needs to be asked."""
    is_boon = options.pop("boon", False) or suggest.makes_boon(rule, choice)
    if not text and rule.draws and not is_boon:
        # Why a table cannot be drawn on is the GM's affair.
        with suppress(*[Refusal] * (play.asker.role != "gm")):
            text = draw_complication(play)
    if not text:
        # Its number moves with every secret roll, so for a player it must not pick the words.
        seen = choice if play.asker.role == "gm" else replace(choice, number=0)
        stock = suggest.suggestions(_as_known(play), play.rules, rule, seen)
        text = stock[0].text if stock else rule.shown
    play.pin(text=text)
    secret = options["secret"] = (
        options.get("secret") or choice.secret or play.sheet(choice.who).secret
    )
    is_timed = any(name in options for name in ("rating", *(one.name for one in DURATION)))
    if rule.effect in ("partial", "twist") and not (is_timed or complication):
        _answer(play, choice, rule, text)
        return
    _answer(play, choice, rule, about=who.id)
    usual, tags = (
        suggest.default_rating(play.rules, choice, rule),
        suggest.default_tags(choice, rule),
    )
    if complication:
        add_outcome(play, who, usual, complication, tags, secret=secret)
    rating = options.pop("rating", usual)
    preset = {"bonus": rule.bonus, "uses": rule.uses, "free": rule.free, "lowers": rule.lowers}
    has_own_clock = any(one.name in options for one in DURATION)
    given: dict[str, Any] = (
        {**preset} | ({"until": rule.until} if rule.until and not has_own_clock else {}) | options
    )
    tags = (*given.pop("tags", tags), *([rule.name] if rule.absorbs else []))
    add_outcome(play, who, rating, text, tuple(dict.fromkeys(tags)), is_boon, **given)


def _usable_items(play: Play, given: Given) -> list[str]:
    who = given.get("who") or play.sheet(open_choice(play, given.get("on")).who)
    return [item.name for item in who.items if item.state != "destroyed"]


def _at_risk(play: Play, given: Given) -> list[str]:
    choice = open_choice(play, given.get("on"))
    return [play.campaign.name_of(who) for who in (choice.who, choice.helper) if who]


def _item(
    play: Play,
    choice: Choice,
    rule: ChoiceRule,
    name: str,
    destroy: bool = False,
    rating: int = 0,
    tags: tuple[str, ...] = (),
    who: Character | None = None,
) -> None:
    who = _payer(play, choice, who)
    name = item_called(play, who, name).name
    item = next((one for one in who.items if one.name == name and one.state != "destroyed"), None)
    if not item:
        raise Refusal(f"{name} is destroyed already.")
    _answer(play, choice, rule, about=who.id)
    worn = wear(play, who, item, "destroyed" if destroy or item.state == "degraded" else "degraded")
    if rating or tags:
        rating = rating or suggest.default_rating(play.rules, choice)
        tags, text = tags or suggest.default_tags(choice), f"Damaged {name}"
        add_outcome(play, who, rating, text, tags, secret=choice.secret, item=worn, until="repair")


def _points(
    play: Play, choice: Choice, rule: ChoiceRule, pool: str, n: int, who: Character | None = None
) -> None:
    who = _payer(play, choice, who)
    _answer(play, choice, rule, about=who.id)
    play.record(PoolChanged(who.ref, pool, -n, "damage"))


def _harm(
    play: Play,
    choice: Choice,
    rule: ChoiceRule,
    amount: Expression,
    dice: Faces = None,
    who: Character | None = None,
    piercing: bool = False,
) -> None:
    who = _payer(play, choice, who)
    _answer(play, choice, rule, about=who.id)
    play.record(replace(harm(play, who.ref, *roll_amount(play, amount, dice)), piercing=piercing))


def _advantage(play: Play, choice: Choice, rule: ChoiceRule, who: Character) -> None:
    if who.id == choice.who:
        raise Refusal(f"{rule.name} goes to someone other than {who.name}.")
    _answer(play, choice, rule, about=who.id)
    play.record(EdgeGranted(who.ref))


def _refund(play: Play, choice: Choice, rule: ChoiceRule) -> None:
    if not choice.pool:
        raise Refusal("No point was spent on that roll.")
    _answer(play, choice, rule)
    play.record(PoolChanged(choice.who, choice.pool, 1, "healing"))


def _tick(play: Play, choice: Choice, rule: ChoiceRule, clock: ProgressClock, n: int = 0) -> None:
    usual = offers.worth(play.rules, rule, choice)
    _answer(play, choice, rule, about=clock.id, is_sized_by_roll=n in (0, usual))
    tick(play, clock, n or usual)


def _gain(
    play: Play, choice: Choice, rule: ChoiceRule, n: int = 0, who: Character | None = None
) -> None:
    who, usual = _payer(play, choice, who), offers.worth(play.rules, rule, choice)
    _answer(play, choice, rule, about=who.id, is_sized_by_roll=n in (0, abs(usual)))
    gain(play, who.ref, {rule.track: (-n if usual < 0 else n) or usual})


def _threaten(play: Play, who: Who, amount: int) -> None:
    if amount > 0:
        pool = play.rules.threat_pool or play.rules.harm_pool
        threat = Choice(play.new_choice_number(who), who, "threat", pool=pool, damage=amount)
        play.record(Threatened(replace(threat, by_player=play.by_player)))


def _hit(play: Play, choice: Choice, rule: ChoiceRule, who: Character, n: int = 0) -> None:
    if not (n := n or choice.damage):
        raise Refusal(f"Say how much {play.rules.words.damage} it deals.")
    _answer(play, choice, rule, about=who.id, is_sized_by_roll=n == choice.damage)
    _threaten(play, who.ref, n)


def _mark(play: Play, choice: Choice, rule: ChoiceRule, n: int = 0) -> None:
    """Whatever it does not pay for is still to be paid."""
    who = play.sheet(choice.who)
    room = offers.room_on(play.campaign, play.rules, who, rule.track)
    if not room or n > room:
        raise Refusal(f"{who.name} has room for only {room} more {rule.track}.")
    paid = min(n or room, choice.damage)
    _answer(play, choice, rule)
    gain(play, who.ref, {rule.track: paid})
    _threaten(play, who.ref, choice.damage - paid)


def _bear(play: Play, choice: Choice, rule: ChoiceRule, **options: Any) -> None:
    who = play.sheet(choice.who)
    if offers.is_filled(_as_known(play), rule, choice):
        raise Refusal(f"{who.name} has a {rule.shown.lower()} already.")
    _leave_outcome(play, choice, rule, who, **options)
    _threaten(play, who.ref, choice.damage - rule.absorbs)


def _absorb(
    play: Play, choice: Choice, rule: ChoiceRule, n: int | None = None, pool: str = ""
) -> None:
    who, pool = play.sheet(choice.who), pool or choice.pool
    held = who.pools[pool].now
    paid = min(held, choice.damage) if n is None else n
    if paid > held:
        raise Refusal(f"{who.name} has only {held} {play.rules.pool(pool).shown}.")
    if paid > choice.damage:
        raise Refusal(f"The threat deals only {choice.damage} damage.")
    _answer(play, choice, rule)
    if paid:
        play.record(PoolChanged(choice.who, pool, -paid, "spending"))
    if paid < choice.damage:
        play.record(harm(play, choice.who, choice.damage - paid))


_WORDS = (optional("text", TEXT), field("rating", RATING, "Rating"), *OUTCOME_OPTIONS)
_ITEM = ArgumentType(str, lambda play, text, given: text, _usable_items)
_HOW_MANY = number("the amount")

FALLS_ON = field("who", WHO.offering(_at_risk), "Falls on")
_WEAR = (flag("destroy", "Destroy"), field("rating", RATING, "Setback"), TAGS)

_EFFECTS: dict[Effect, tuple[Callable[..., None], tuple[Param, ...]]] = {
    "setback": (_outcome, (*_WORDS, FALLS_ON)),
    "boon": (_outcome, (*_WORDS, FALLS_ON)),
    "suggested": (_outcome, (*_WORDS, FALLS_ON)),
    "partial": (_outcome, (*_WORDS, FALLS_ON)),
    "twist": (
        _outcome,
        (_WORDS[0], field("complication", TEXT, "Complication"), *_WORDS[1:], FALLS_ON),
    ),
    "hinder": (_hinder, (word("who", WHO), *_WORDS)),
    "item": (_item, (word("name", _ITEM, "Item"), *_WEAR, FALLS_ON)),
    "points": (_points, (word("pool", POOL), word("n", _HOW_MANY, "How many"), FALLS_ON)),
    "harm": (_harm, (word("amount", AMOUNT), DICE, FALLS_ON)),
    "advantage": (_advantage, (word("who", WHO),)),
    "refund": (_refund, ()),
    "tick": (_tick, (word("clock", CLOCK), optional("n", number("ticks", 1), "How many"))),
    "take": (partial(_absorb, n=0), ()),
    "absorb": (_absorb, (optional("n", _HOW_MANY, "Points"), field("pool", POOL, "From"))),
    "gain": (_gain, (optional("n", number("the amount", 1), "How many"), FALLS_ON)),
    "hit": (_hit, (word("who", WHO), optional("n", number("the amount", 1), "How much"))),
    "mark": (_mark, (optional("n", number("the amount", 1), "How much"),)),
    "bear": (_bear, _WORDS),
}


# What a player may say of a choice. How grave it is, and how long it lasts, are the GM's.
_PLAYERS_SAY: dict[Effect, tuple[str, ...]] = {
    "setback": ("text",),
    "boon": ("text",),
    "suggested": ("text",),
    "partial": ("text",),
    "twist": ("text",),
    "bear": ("text",),
    "hinder": ("who", "text"),
    "item": ("name",),
    "points": ("pool", "n"),
    "harm": ("amount",),
    "advantage": ("who",),
    "hit": ("who",),
    "tick": ("clock",),
    "absorb": ("n",),
    "mark": ("n",),
}


def own_choice(play: Play, values: Mapping[str, Any]) -> Choice | None:
    """The one that a player's request names, if it is theirs to see."""
    theirs = own_choices(play.campaign, play.asker)
    return next((one for one in theirs if one.number == values.get("on")), None)


def roller_of(play: Play, values: Mapping[str, Any]) -> object:
    return choice.who if (choice := own_choice(play, values)) else None


def _for_players(rule: ChoiceRule) -> ForPlayers:
    def owner(play: Play, values: Mapping[str, Any]) -> object:
        choice = own_choice(play, values)
        return choice.who if choice and offers.is_players_to_pick(rule, choice) else None

    counts = () if rule.effect == "absorb" else ("n", "amount")
    return ForPlayers(("on", *_PLAYERS_SAY.get(rule.effect, ())), owner, ("who", "clock"), counts)


@register
def _commands(rules: Ruleset) -> list[Command]:
    answers = [
        Command(
            f"choose {rule.name}",
            f"{rule.shown}, on a {listed(rule.on)} result.",
            partial(_choose, rule.name),
            (*_EFFECTS[rule.effect][1], *(piercing(rules) if rule.effect == "harm" else ()), ON),
            "Choices",
            players=_for_players(rule),
            why_not=needs_choice,
        )
        for rule in rules.choices
    ]
    summary = "Close the choice with no effect."
    skip = Command("choose skip", summary, _skip, (ON,), "Choices", why_not=needs_choice)
    summary, params = (
        "Pick one of the things that a move lists.",
        (word("n", number("a pick", 1)), ON),
    )
    own = ForPlayers(("n", "on"), roller_of)
    pick = Command("pick", summary, _pick, params, "Rolls", players=own, why_not=needs_choice)
    return [*answers, skip, pick]
