"""The harm that someone deals: their own, their weapon's, and what its ranges and tags add."""

from collections.abc import Collection
from typing import NamedTuple

from lighthouse_tui.dice.expression import Expression, extremes
from lighthouse_tui.dice.notation import parse
from lighthouse_tui.game.effects import actions_in, values_for
from lighthouse_tui.game.results.moves import all_moves
from lighthouse_tui.game.rules.formula import names_in, tree, worked_out
from lighthouse_tui.game.rules.rolls import Move
from lighthouse_tui.game.rules.ruleset import Ruleset
from lighthouse_tui.game.sheets.things import Held, abilities, unreplaced, weapon_tags, weapons
from lighthouse_tui.game.sheets.weapons import gear_words, piercing_in
from lighthouse_tui.game.state.campaign import Campaign
from lighthouse_tui.game.state.character import Character
from lighthouse_tui.words import capital, fold


class Strike(NamedTuple):
    amount: Expression
    pierces: int = 0
    causes: str = ""  # of what the rules add, such as "+1 Exposed"


def strike_of(
    campaign: Campaign,
    rules: Ruleset,
    who: Character,
    weapon: Held | None,
    target: Character | None = None,
    instead: object = None,
    extra: object = None,
) -> Strike | None:
    """The damage that someone deals, if any. A weapon's replaces their own, unless it is signed."""
    assert rules.attack
    harm, own = rules.attack.harm, weapon.thing.damage if weapon else ""
    base = who.figure(harm) if harm else ""
    if own.isdigit() and any(one.dice and one.name == harm for one in rules.numbers):
        own = f"+{own}"  # where everyone has a damage die, a weapon's number only adds to it
    text = base + own.removeprefix("+0") if own.startswith(("+", "-")) else own or base
    if not (text := text if instead is None else str(instead)):
        return None
    adds, causes = 0, []
    if rules.attack.adds:
        values = values_for(campaign, rules, who, {}, target.name if target else "")
        adds = worked_out(rules.attack.adds, values)
        for name in sorted(one for one in names_in(tree(rules.attack.adds)) if "borne." in one):
            if share := adds - worked_out(rules.attack.adds, values | {name: 0}):
                causes.append(f"{share:+} {capital(name.rpartition('.')[2])}")
    always = [one.thing for one in abilities(campaign, rules, who) if one.thing.damage]
    for one in unreplaced(always):
        text += one.damage
        causes.append(f"{one.damage} {one.name}")
    for more in filter(None, (adds, extra)):
        text += f"{more}" if str(more).startswith("-") else f"+{more}"
    pierces = piercing_in(weapon.traits)[0] if weapon and rules.armor else 0
    return Strike(parse(text), pierces, ", ".join(causes))


def ranges_of(rules: Ruleset, weapon: Held) -> list[str]:
    words = gear_words(fold(weapon.traits))
    return [one for one in rules.ranges if one in words]


def reaches(rules: Ruleset, weapon: Held, ranges: Collection[str]) -> bool:
    """Whether a weapon reaches one of the ranges. One that names no range reaches any."""
    own = ranges_of(rules, weapon)
    return not (ranges and own) or any(one in ranges for one in own)


def is_for_move(rules: Ruleset, weapon: Held, move: Move) -> bool:
    """Whether a weapon has a range at which one of a move's effects deals damage."""
    effects = (
        o for some in move.does.values() for o in ([some] if isinstance(some, str) else some)
    )
    words = (word.text for one in effects for step in actions_in(one) for word in step.words)
    named = ",".join(one.removeprefix("range=") for one in words if one.startswith("range="))
    return any(one in named.split(",") for one in ranges_of(rules, weapon))


def best_weapon(
    campaign: Campaign, rules: Ruleset, who: Character, ranges: Collection[str] = ()
) -> Held | None:
    """The weapon that can deal the most at one of the ranges."""

    def worth(weapon: Held) -> tuple[int, int]:
        strike = strike_of(campaign, rules, who, weapon)
        return (extremes(strike.amount)[1], strike.pierces) if strike else (0, 0)

    armed = weapons(campaign, rules, who)
    return max((one for one in armed if reaches(rules, one, ranges)), key=worth, default=None)


def attack_move(campaign: Campaign, rules: Ruleset, weapon: Held | None, stat: str) -> Move | None:
    """The move that an attack is: the one that its weapon's tag names, or else its stat's."""
    if not rules.attack or not rules.attack.moves:
        return None
    known = {fold(one.name): one for one in all_moves(campaign, rules)}
    moves = [known[name] for name in map(fold, rules.attack.moves) if name in known]
    tagged = [fold(name) for tag in weapon_tags(campaign, rules, weapon) for name in tag.moves]
    return min(moves, key=lambda o: (fold(o.name) not in tagged, stat not in o.stats), default=None)
