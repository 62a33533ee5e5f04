"""Fights and the turn order."""

from collections.abc import Iterable
from typing import Any

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.adventure.sides import who_would_fight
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
    still_to_act,
)
from lighthouse_tui.game.handlers.battle import begin_battle
from lighthouse_tui.game.play import Play
from lighthouse_tui.game.registry import MenuEntry, topic
from lighthouse_tui.game.state.character import Character

command = topic("Turn order")

_INITIATIVE_DIE = 20
_GROUPS = flag("groups", "A mob takes one turn")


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
    [flag("roll", "Roll initiative"), _GROUPS, field("first", WHO), DICE],
    title="Start a fight",
    also="start combat battle conflict encounter initiative begin roll ambush",
    menus=(
        MenuEntry("table", "f", "Start a fight", shown=lambda play: not _is_fighting(play)),
        MenuEntry("table", "i", "Roll initiative", given={"roll": True}),
    ),
)
def fight(
    play: Play,
    roll: bool = False,
    groups: bool = False,
    first: Character | None = None,
    dice: Faces = None,
) -> None:
    """Start a fight: players first, or roll initiative. With groups, a mob takes one turn."""
    if not (fighters := who_would_fight(play)):
        raise Refusal("Nobody is here to fight.")
    if dice and not roll:
        raise Refusal("Real dice are for initiative: fight roll")
    kinds: dict[str, list[Character]] = {}
    for one in fighters:
        kinds.setdefault(one.kind, []).append(one)
    under_way = play.campaign.order if roll else None
    if groups := groups or bool(under_way and under_way.groups):
        fighters = [one for kind in kinds.values() for one in kind]
    rolled = _initiative(play, [*kinds.values()], dice) if roll else None
    if rolled:
        fighters.sort(key=lambda one: -rolled[one.id])
    if first:
        if first not in fighters:
            raise Refusal(f"{first.name} is not in this fight.")
        leaders = kinds[first.kind] if groups else [first]
        fighters.sort(key=lambda one: one not in leaders)
    if play.rules.battle and not (roll or first):  # its players act in any order
        begin_battle(play)
        return
    join_battle(play)
    members, number = tuple(one.ref for one in fighters), under_way.round if under_way else 1
    play.record(OrderSet(members, initiative=rolled, groups=groups, round=number))


def _initiative(play: Play, kinds: list[list[Character]], dice: Faces) -> dict[int, int]:
    """Roll initiative for each kind. Real dice may be everyone's, or only the players'."""
    if dice and len(dice) == sum(not kind[0].npc for kind in kinds):
        # In a correction, the foes keep the dice that they had.
        dice = (*dice, *play.cup.earlier("roll", len(kinds), f"d{_INITIATIVE_DIE}")[len(dice) :])
        dice += tuple(play.cup.rng.randint(1, _INITIATIVE_DIE) for _ in kinds[len(dice) :])
    faces, stat = play.cup.roll(len(kinds), _INITIATIVE_DIE, dice), play.rules.initiative
    return {
        one.id: face + kind[0].stats.get(stat, 0)
        for face, kind in zip(faces, kinds, strict=True)
        for one in kind
    }


@command(
    "fight off",
    title="End the fight",
    also="end stop combat finish over battle encounter",
    menus=(MenuEntry("table", "f", "End the fight", shown=_is_fighting),),
)
def end_fight(play: Play) -> None:
    """End the fight. The fallen go offstage."""
    now, harm_pool = play.campaign, play.rules.harm_pool
    has_fallen = any(one.is_fallen_npc(harm_pool) for one in now.present)
    if not _is_fighting(play) and not has_fallen:
        raise Refusal("There is no fight to end.")
    if (now.order or has_fallen) and now.battle and (now.battle.drops or now.battle.killed):
        play.say("The battle stays open for its drops. End the fight again to leave them.")
    elif now.battle:
        play.record(BattleEnded())
    play.record(FightEnded())


def _why_not_wait(play: Play) -> str:
    return _needs_order(play) or ("" if still_to_act(play) else "Nobody else is yet to act.")


def _later(play: Play, given: Any) -> list[str]:
    return [one.name for one in still_to_act(play)]


@command(
    "wait",
    [field("after", WHO.offering(_later), "Until after")],
    title="Wait, and act later",
    also="delay hold ready",
    menus=(MenuEntry("table", "w", "The actor waits", shown=lambda p: bool(p.campaign.order)),),
    why_not=_why_not_wait,
)
def wait(play: Play, after: Character | None = None) -> None:
    """Whoever is acting waits, to the end of the round or until after someone."""
    if after and after not in still_to_act(play):
        raise Refusal(f"{after.name} has no turn still to come in this round.")
    play.record(Waited(current_order(play).acting, after.ref if after else None))


@command(
    "order",
    [word("who", WHO, many="spaces"), flag("keep"), flag("groups")],
    key="O",
    label="Order",
    title="Set the turn order",
    also="initiative reorder change",
)
def set_order(
    play: Play, who: tuple[Character, ...], keep: bool = False, groups: bool = False
) -> None:
    """Set the turn order. With keep, the turn and the round stay where they are."""
    _bring_on(play, who)
    play.record(OrderSet(tuple(one.ref for one in who), keep, groups=groups))


@command("order off", title="Clear the turn order")
def clear_order(play: Play) -> None:
    """Clear the turn order."""
    play.record(OrderCleared())


@command(
    "join",
    [word("who", WHO), field("before", WHO, "Before"), field("after", WHO, "After")],
    title="Join the turn order",
    also="fight initiative",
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


@command(
    "leave",
    [word("who", WHO)],
    title="Leave the turn order",
    also="fight initiative",
    why_not=lambda play: "" if play.effect_depth else _needs_order(play),
    says="{who} leaves the turn order",
)
def leave(play: Play, who: Character) -> None:
    """Take someone out of the turn order."""
    order = play.campaign.order
    if not play.effect_depth or (order and who.id in order.members):
        play.record(LeftOrder(who.ref))
