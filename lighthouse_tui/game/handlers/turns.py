"""Fights and the turn order."""

from collections.abc import Iterable
from typing import Any

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.arguments import DICE, WHO, field, flag, word
from lighthouse_tui.game.cup import Faces
from lighthouse_tui.game.events.battle import BattleEnded, join_battle
from lighthouse_tui.game.events.cast import BroughtOn, FightEnded
from lighthouse_tui.game.events.turns import (
    JoinedOrder,
    LeftOrder,
    OrderCleared,
    OrderSet,
    Waited,
    current_order,
)
from lighthouse_tui.game.play import Play
from lighthouse_tui.game.registry import MenuEntry, topic
from lighthouse_tui.game.sides import group_of, who_would_fight
from lighthouse_tui.game.state.character import Character

command = topic("Turn order")

_INITIATIVE_DIE = 20


def _needs_order(play: Play) -> str:
    return "" if play.campaign.order else "There is no turn order."


def _is_fighting(play: Play) -> bool:
    return bool(play.campaign.fight)


def _has_onlookers(play: Play) -> bool:
    order = play.campaign.order
    return any(order and one.id not in order.members for one in play.campaign.present)


def _bring_on(play: Play, people: Iterable[Character]) -> None:
    for who in people:
        if who.offstage:
            play.record(BroughtOn(who.ref))


@command(
    "fight",
    [flag("roll", "Roll initiative"), DICE],
    also="start combat battle encounter initiative",
    menus=(
        MenuEntry("table", "f", "Start a fight", shown=lambda play: not _is_fighting(play)),
        MenuEntry("table", "i", "Fight, by initiative", given={"roll": True}),
    ),
)
def fight(play: Play, roll: bool = False, dice: Faces = None) -> None:
    """Start a fight: the players and then their foes, or with roll, by initiative."""
    if not (fighters := who_would_fight(play)):
        raise Refusal("Nobody is here to fight.")
    if dice and not roll:
        raise Refusal("Real dice are for initiative: fight roll")
    rolled = _initiative(play, fighters, dice) if roll else None
    if rolled:
        fighters.sort(key=lambda one: -rolled[one.id])
    join_battle(play)
    play.record(OrderSet(tuple(one.ref for one in fighters), initiative=rolled))


def _initiative(play: Play, fighters: list[Character], dice: Faces) -> dict[int, int]:
    groups: dict[str, list[Character]] = {}
    for one in fighters:
        groups.setdefault(group_of(one), []).append(one)
    faces, stat = play.cup.roll(len(groups), _INITIATIVE_DIE, dice), play.rules.initiative
    return {
        one.id: face + (group[0].stats.get(stat, 0) if stat else 0)
        for face, group in zip(faces, groups.values(), strict=True)
        for one in group
    }


@command(
    "fight off",
    also="end stop combat",
    menus=(MenuEntry("table", "f", "End the fight", shown=_is_fighting),),
)
def end_fight(play: Play) -> None:
    """End the fight. The fallen go offstage."""
    now, harm_pool = play.campaign, play.rules.harm_pool
    if not _is_fighting(play) and not any(one.is_fallen_npc(harm_pool) for one in now.present):
        raise Refusal("There is no fight to end.")
    if now.order and now.battle and (now.battle.drops or now.battle.killed):
        play.say("The battle stays open for its drops. End the fight again to leave them.")
    elif now.battle:
        play.record(BattleEnded())
    play.record(FightEnded())


def _still_to_act(play: Play) -> list[Character]:
    order = current_order(play)
    waiting = [play.sheet(who) for who in order.yet_to_act if who != order.acting]
    return [one for one in waiting if not one.is_fallen_npc(play.rules.harm_pool)]


def _why_not_wait(play: Play) -> str:
    return _needs_order(play) or ("" if _still_to_act(play) else "Nobody else is yet to act.")


def _later(play: Play, given: Any) -> list[str]:
    return [one.name for one in _still_to_act(play)]


@command(
    "wait",
    [field("after", WHO.offering(_later), "Until after")],
    also="delay hold ready",
    menus=(MenuEntry("table", "w", "The actor waits", shown=lambda p: bool(p.campaign.order)),),
    why_not=_why_not_wait,
)
def wait(play: Play, after: Character | None = None) -> None:
    """Whoever is acting waits, to the end of the round or until after someone."""
    if after and after not in _still_to_act(play):
        raise Refusal(f"{after.name} has no turn still to come in this round.")
    play.record(Waited(current_order(play).acting, after.ref if after else None))


@command("order", [word("who", WHO, many="spaces"), flag("keep")], key="O", label="Order")
def set_order(play: Play, who: tuple[Character, ...], keep: bool = False) -> None:
    """Set the turn order. With keep, the turn and the round stay where they are."""
    _bring_on(play, who)
    play.record(OrderSet(tuple(one.ref for one in who), keep))


@command("order off")
def clear_order(play: Play) -> None:
    """Clear the turn order."""
    play.record(OrderCleared())


@command(
    "join",
    [word("who", WHO), field("before", WHO, "Before"), field("after", WHO, "After")],
    why_not=_needs_order,
    menus=(MenuEntry("character", "j", "Join the turn order", shown=_has_onlookers),),
)
def join(
    play: Play, who: Character, before: Character | None = None, after: Character | None = None
) -> None:
    """Put someone into the turn order, last unless you say where, or move them within it."""
    beside = before or after
    if before and after:
        raise Refusal("Give before= or after=, not both.")
    if beside and (beside is who or beside.id not in current_order(play).members):
        raise Refusal(f"{beside.name} is not someone else in the turn order.")
    _bring_on(play, [who])
    play.record(JoinedOrder(who.ref, beside.ref if beside else None, bool(after)))


@command("leave", [word("who", WHO)], why_not=_needs_order)
def leave(play: Play, who: Character) -> None:
    """Take someone out of the turn order."""
    play.record(LeftOrder(who.ref))
