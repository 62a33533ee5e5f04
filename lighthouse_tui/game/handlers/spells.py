"""Preparing spells, and losing one."""

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.arguments import WHO, named, word
from lighthouse_tui.game.events.outcomes import end_outcomes
from lighthouse_tui.game.events.things import Learnt
from lighthouse_tui.game.play import Play
from lighthouse_tui.game.registry import MenuEntry, topic
from lighthouse_tui.game.sheets import spells
from lighthouse_tui.game.sheets.tracks import sheet_values
from lighthouse_tui.game.state.character import Character
from lighthouse_tui.game.state.thing import Thing

command = topic("Gear")

_SPELL = named(
    "They have no spell called",
    lambda play, given: spells.preparable(play.campaign, play.rules, given["who"]),
    "name",
)


def _why_not(play: Play, who: Character) -> str:
    return "" if spells.preparable(play.campaign, play.rules, who) else "they have no spells"


@command(
    "spells",
    [word("who", WHO), word("chosen", _SPELL, "Spells", many="commas")],
    label="Prepare spells",
    also="prepare spells commune memorise",
    menus=(MenuEntry("character", "P", "Prepare spells", _why_not),),
    when=spells.has_spells,
)
def prepare_spells(play: Play, who: Character, chosen: tuple[Thing, ...]) -> None:
    """Prepare these spells in place of any others. Those of level 0 come free."""
    known = spells.preparable(play.campaign, play.rules, who)
    wanted = [one for one in known if one in chosen or not one.level]
    most = sheet_values(play.campaign, play.rules, who)[f"'{spells.LEVELS}.max"]
    if (levels := sum(one.level for one in wanted)) > most:
        raise Refusal(f"Those come to {levels} levels, and {who.name} can prepare {most}.")
    for one in known:
        if spells.is_prepared(who, one) != (one in wanted):
            play.record(Learnt(who.ref, one.name, ready=one in wanted))
    end_outcomes(play, lambda one: (one.who, one.until) == (who.id, spells.PREPARED))
    if not play.events:
        raise Refusal(f"{who.name} has those prepared already.")


@command(
    "unready",
    [word("who", WHO), word("spell", _SPELL)],
    label="Lose a prepared spell",
    also="forget revoke spell",
    says="{who} loses {spell|the spell} until they prepare again",
    when=spells.has_spells,
)
def unready(play: Play, who: Character, spell: Thing) -> None:
    """A spell is no longer prepared."""
    if not spells.is_prepared(who, spell):
        raise Refusal(f"{who.name} does not have {spell.name} prepared.")
    play.record(Learnt(who.ref, spell.name, ready=False))
