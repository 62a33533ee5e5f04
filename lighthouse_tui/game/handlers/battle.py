"""Battles in which the players act in any order, and then the GM takes a turn."""

import re
from typing import Any

from msgspec.structs import replace

from lighthouse_tui import limits
from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.adventure.sides import rivals
from lighthouse_tui.game.arguments import (
    DICE,
    TARGET,
    TEXT,
    WHO,
    field,
    free_text,
    named,
    number,
    one_of,
    optional,
    read_text,
    word,
)
from lighthouse_tui.game.cup import Faces
from lighthouse_tui.game.events import battle as events
from lighthouse_tui.game.events.battle import NO_BATTLE, current_battle
from lighthouse_tui.game.events.pools import PoolChanged
from lighthouse_tui.game.handlers.outcomes import add_outcome
from lighthouse_tui.game.handlers.strikes import deal
from lighthouse_tui.game.handlers.things import use
from lighthouse_tui.game.play import Play
from lighthouse_tui.game.registry import ArgumentType, ForPlayers, Given, topic
from lighthouse_tui.game.results.bite import revival_bite
from lighthouse_tui.game.rules.ruleset import BattleRule, Ruleset
from lighthouse_tui.game.sheets.strikes import ranges_of
from lighthouse_tui.game.sheets.things import Held, abilities, weapons
from lighthouse_tui.game.state.character import Character
from lighthouse_tui.words import listed, match_word

command = topic("Battles")


def _has_battles(rules: Ruleset) -> bool:
    return rules.battle is not None


def _needs_battle(play: Play) -> str:
    return "" if play.campaign.battle else NO_BATTLE


def _rule(play: Play) -> BattleRule:
    assert play.rules.battle
    return play.rules.battle


def _moves(play: Play, given: Given) -> tuple[str, ...]:
    enemy: Character = given["enemy"]
    return enemy.lists.get(play.rules.list_giving("move"), ())


def _reach(play: Play, given: Given) -> list[str]:
    """The ranges at which an enemy's weapons deal Harm."""
    armed = weapons(play.campaign, play.rules, given["enemy"])
    return [*dict.fromkeys(name for one in armed for name in ranges_of(play.rules, one))]


def _read_range(play: Play, text: str, given: Given) -> str:
    name = match_word(text, play.rules.ranges, "a range")
    if (reach := _reach(play, given)) and name not in reach:
        raise Refusal(f"{given['enemy'].name} deals Harm only at {listed(reach)} range.")
    return name


def _players(play: Play, given: Given) -> list[str]:
    return [one.name for one in play.campaign.party]


def _targets(play: Play, given: Given) -> list[str]:
    others = rivals(play.campaign, play.rules, given["enemy"], True)
    return [one.name for one in others if not one.is_down(play.rules.harm_pool)]


_ENEMY = named(
    "No enemy that is still standing is called",
    lambda play, given: [
        one for one in play.campaign.characters if one.npc and not one.is_down(play.rules.harm_pool)
    ],
)
_POWER = named(
    "They have no Power called",
    lambda p, given: abilities(p.campaign, p.rules, given["who"]),
    "name",
)
_DROP = one_of("a drop that is left", lambda p, given: [*dict.fromkeys(current_battle(p).drops)])
_IN_BATTLE = {"when": _has_battles, "why_not": _needs_battle}


@command("battle", title="Start a battle", also="fight combat", when=_has_battles)
def begin_battle(play: Play) -> None:
    """Start a battle. It ends with the scene."""
    battle = play.campaign.battle
    if battle and battle.round == 1 and not battle.acted:  # Harm or a Power may have begun it
        play.say("The battle has begun.")
    else:
        play.record(events.BattleBegan())


@command("battle off", title="End the battle", also="fight combat", **_IN_BATTLE)
def end_battle(play: Play) -> None:
    """End the battle, and stay in the scene."""
    play.record(events.BattleEnded())


@command("acted", [word("who", WHO)], key="M", label="Mark acted", **_IN_BATTLE)
def acted(play: Play, who: Character) -> None:
    """Mark someone as having acted this round, or take the mark off."""
    play.record(events.ActedMarked(who.ref, who.id not in current_battle(play).acted))


@command(
    "power",
    [
        word("who", WHO),
        word("power", _POWER),
        field("cost", number("cost"), "Cost"),
        replace(TARGET, label="Target"),
        DICE,
    ],
    key="W",
    label="Power",
    players=ForPlayers(("who", "power", "target"), refers=("target",)),
    when=lambda rules: rules.battle and rules.list_giving("power"),
)
def use_power(play: Play, who: Character, power: Held, cost: int | None = None, **aim: Any) -> None:
    """Use a Power. It is paid for, is never rolled, and takes no action."""
    if cost is not None:
        priced = re.sub(r"^(spend @self \S+) \d+", rf"\1 {cost}", power.thing.does)
        power = power._replace(thing=replace(power.thing, does=priced))
    use(play, (who,), power, **aim)


@command(
    "activate",
    [
        word("enemy", _ENEMY),
        optional("move", free_text(read_text, _moves)),
        replace(
            field("target", WHO.offering(_targets), "Harm to"),
            hint="Empty harms nobody. ← and → pick someone.",
        ),
        replace(
            field("at", ArgumentType(str, _read_range, _reach), "Range", "range"),
            usual=lambda play, given: next(iter(_reach(play, given)), ""),
            needs_several=True,
        ),
    ],
    key="E",
    label="Activate enemy",
    **_IN_BATTLE,
)
def activate(
    play: Play, enemy: Character, move: str = "", target: Character | None = None, at: str = ""
) -> None:
    """An enemy makes a Move. Name a target, and it deals its Harm for that range, or its best."""
    play.record(events.Activated(enemy.ref, move))
    if target:
        if not play.rules.attack or not play.rules.attack.harm:
            raise Refusal(f"Enemies have no Harm in {play.rules.title}. Use damage instead.")
        deal(play, (enemy,), target, ranges=(at,) if at else ())


@command(
    "gmturn",
    [optional("change", TEXT, "What changes"), DICE],
    key="B",
    label="GM's turn",
    **_IN_BATTLE,
)
def gm_turn(play: Play, change: str = "", dice: Faces = None) -> None:
    """The GM's turn: roll a drop for each enemy killed, and start the next round."""
    killed, table = current_battle(play).killed, _rule(play).drops
    limits.check(len(killed), limits.DICE, "dice in one roll")
    faces = play.cup.roll(len(killed), table[-1].high, dice)
    play.record(events.GmTurnBegan(change))
    for who, face in zip(killed, faces, strict=True):
        play.record(events.Dropped(who, face, next(row.pool for row in table if face <= row.high)))
    play.record(events.RoundBegan())


@command(
    "share",
    [word("who", WHO.offering(_players)), word("drop", _DROP)],
    key="H",
    label="Share drop",
    **_IN_BATTLE,
)
def share(play: Play, who: Character, drop: str) -> None:
    """Hand one of the drops to a character."""
    if who.is_fallen_npc(play.rules.harm_pool):
        raise Refusal(f"{who.name} has fallen, and picks nothing up.")
    if who.pools[drop].is_full:
        play.say(f"{who.name}'s {play.rules.pool(drop).shown} is full, so the drop is left.")
        return
    play.record(events.DropShared(who.ref, drop, _rule(play).drop_worth))
    if who.is_down(play.rules.harm_pool) and not play.sheet(who.id).is_down(play.rules.harm_pool):
        _penalise(play, who)


def _penalise(play: Play, who: Character, words: str = "") -> None:
    rule = _rule(play)
    add_outcome(play, who, rule.penalty_rating, words or rule.penalty, ("all",))
    play.say(f"The penalty is {revival_bite(play.campaign, play.rules)}.")


@command(
    "revive",
    [word("who", WHO), optional("penalty", TEXT), field("power", _POWER, "Or loses Power")],
    key="U",
    label="Revive",
    when=_has_battles,
)
def revive(play: Play, who: Character, penalty: str = "", power: Held | None = None) -> None:
    """Bring back a character who is down, with a penalty, or less a Power for the mission."""
    pool = play.rules.harm_pool
    if not who.is_down(pool):
        raise Refusal(f"{who.name} is not down.")
    play.record(PoolChanged(who.ref, pool, who.pools[pool].max, "revival"))
    if not power:
        _penalise(play, who, penalty)
        return
    lasts = [one.lasts for one in play.rules.outcomes.ratings]
    rating = lasts.index("adventure") + 1 if "adventure" in lasts else _rule(play).penalty_rating
    add_outcome(play, who, rating, f"Has lost {power.name}", bars=power.name)
