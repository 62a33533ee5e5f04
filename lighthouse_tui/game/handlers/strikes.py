"""Dealing someone's own damage, with no roll to hit."""

from collections.abc import Mapping
from typing import Any

from lighthouse_tui.dice.expression import Expression, extremes
from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.arguments import AMOUNT, DICE, WHO, field, named, one_of, word
from lighthouse_tui.game.cup import Faces
from lighthouse_tui.game.effects import perform
from lighthouse_tui.game.events.pools import harm
from lighthouse_tui.game.play import Play
from lighthouse_tui.game.registry import Param, topic
from lighthouse_tui.game.rules.ruleset import Ruleset
from lighthouse_tui.game.sheets.strikes import Strike, best_weapon, reaches, strike_of
from lighthouse_tui.game.sheets.things import Held, weapon_tags, weapons
from lighthouse_tui.game.state.character import Character
from lighthouse_tui.words import capital, dotted

_WEAPON = named(
    "They have no weapon called",
    lambda play, given: weapons(play.campaign, play.rules, given["who"][0]),
    "name",
)


def _params(rules: Ruleset) -> list[Param]:
    return [
        word("who", WHO, many="commas"),
        word("target", WHO),
        field("extra", AMOUNT, f"{capital(rules.words.damage)} added"),
        field("weapon", _WEAPON, "Weapon"),
        field("ranges", one_of("a range", rules.ranges), typed_as="range", many="commas"),
        DICE,
    ]


def land_hit(
    play: Play,
    who: Character,
    target: Character,
    dealt: tuple[int, str],
    pierces: int,
    weapon: Held | None,
    facts: Mapping[str, Any] = {},
) -> None:
    """Deal harm, and play the weapon's tags. Tags that harm go first, as others may need a kill."""
    play.record(harm(play, target.ref, *dealt, who.ref, pierces))
    if not target.is_down(play.rules.harm_pool):
        tags = weapon_tags(play.campaign, play.rules, weapon)
        for tag in sorted(tags, key=lambda one: "damage" not in one.does):
            outer, play.cause = play.cause, "" if who.npc or tag.secret else tag.name
            try:
                perform(play, tag.does, who, {"target": target.name}, facts)
            finally:
                play.cause = outer


@topic("Characters")(
    "deal",
    _params,
    label="Deal damage",
    also="hit strike their own damage die",
    says="{who} deals damage to {target}",
    when=lambda rules: rules.attack and rules.attack.harm,
)
def deal(
    play: Play,
    who: tuple[Character, ...],
    target: Character,
    extra: Expression | None = None,
    weapon: Held | None = None,
    ranges: tuple[str, ...] = (),
    dice: Faces = None,
) -> None:
    """Deal someone's own damage, with their best weapon for the range, and no roll to hit."""
    rules = play.rules
    assert rules.attack
    if any(one.id == target.id for one in who):
        raise Refusal(f"{target.name} cannot be their own target.")

    def strike(one: Character, more: object) -> tuple[Character, Held | None, Strike]:
        own = weapon if one is who[0] and weapon and reaches(rules, weapon, ranges) else None
        own = own or best_weapon(play.campaign, rules, one, ranges)
        made = strike_of(play.campaign, rules, one, own, target, extra=more)
        assert made
        return one, own, made

    strikes = [strike(one, extra) for one in who]
    if (each := rules.attack.together) is not None and who[1:]:
        leader = max(strikes, key=lambda one: extremes(one[2].amount)[1])[0]
        strikes = [strike(leader, f"{each * len(who[1:])}" + (f"+{extra}" if extra else ""))]
    with play.cup.offering(dice):
        for one, own, made in strikes:
            amount, arithmetic = play.cup.amount(made.amount)
            dealt = amount, dotted(arithmetic, made.causes)
            land_hit(play, one, play.sheet(target.id), dealt, made.pierces, own)
