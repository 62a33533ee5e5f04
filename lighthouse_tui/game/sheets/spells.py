"""Spells: abilities that are prepared, and then cast with a move. Their `traits` say which."""

from lighthouse_tui.game.results.moves import all_moves
from lighthouse_tui.game.rules.rolls import Move
from lighthouse_tui.game.rules.ruleset import Ruleset
from lighthouse_tui.game.sheets.books import things_for
from lighthouse_tui.game.sheets.things import abilities, defined
from lighthouse_tui.game.state.campaign import Campaign
from lighthouse_tui.game.state.character import Character
from lighthouse_tui.game.state.thing import Thing
from lighthouse_tui.words import fold

SPELL = "spell"  # a spell's trait, and the group of those that are chosen
CASTING = "spellcasting"  # the trait of the ability that casts, and a tag on its move's rolls
GRANTING = "grants spells"  # the trait of an ability that opens a playbook's whole list
LEVELS = "spell levels"  # the track whose `max` is how many can be prepared
PREPARED = "spells are prepared"  # what an outcome may wait for


def has_spells(rules: Ruleset) -> bool:
    return any(one.name == LEVELS for one in rules.tracks)


def _with_trait(campaign: Campaign, rules: Ruleset, who: Character, trait: str) -> list[Thing]:
    return [one.thing for one in abilities(campaign, rules, who) if one.thing.traits == trait]


def is_prepared(who: Character, spell: Thing) -> bool:
    ready = who.state_of(spell.name).ready
    return spell.traits == SPELL and (not spell.level if ready is None else ready)


def prepared(campaign: Campaign, rules: Ruleset, who: Character) -> list[Thing]:
    """Someone's prepared spells, highest level first."""
    known = _with_trait(campaign, rules, who, SPELL)
    return sorted((one for one in known if is_prepared(who, one)), key=lambda one: -one.level)


def preparable(campaign: Campaign, rules: Ruleset, who: Character) -> list[Thing]:
    is_granted = _with_trait(campaign, rules, who, GRANTING)
    granted = things_for(campaign, rules, who, [SPELL]) if is_granted else []
    return [*_with_trait(campaign, rules, who, SPELL), *granted]


def casts(campaign: Campaign, rules: Ruleset, move: Move | None) -> bool:
    ability = defined(campaign, rules).get(("ability", fold(move.name))) if move else None
    return bool(ability and ability.traits == CASTING)


def casting_move(campaign: Campaign, rules: Ruleset, who: Character, spell: Thing) -> Move | None:
    """The move that casts a spell: of those that they have, the one from its playbook first."""
    own = _with_trait(campaign, rules, who, CASTING)
    own.sort(key=lambda one: {*one.playbooks}.isdisjoint(spell.playbooks))
    moves = {one.name: one for one in all_moves(campaign, rules)}
    return next((moves[one.name] for one in own if one.name in moves), None)
