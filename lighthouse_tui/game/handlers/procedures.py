"""The ruleset's procedures as commands: each takes what it asks for, and runs its effect."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.arguments import WHO, people_in, word
from lighthouse_tui.game.asks import Scene, answers_to, for_players, options_for, params_for
from lighthouse_tui.game.cup import Faces
from lighthouse_tui.game.effects import perform, telling, values_for
from lighthouse_tui.game.events.base import reacts_to
from lighthouse_tui.game.events.characters import SheetEdited
from lighthouse_tui.game.events.clocks import Advanced
from lighthouse_tui.game.events.notes import Began
from lighthouse_tui.game.play import Play
from lighthouse_tui.game.registry import Command, ForPlayers, Given, MenuEntry, register
from lighthouse_tui.game.rules.formula import names_in, tree, worked_out
from lighthouse_tui.game.rules.ruleset import Procedure, Ruleset
from lighthouse_tui.game.sheets.books import with_entries
from lighthouse_tui.game.state.character import PARTY_SHEET, Character
from lighthouse_tui.game.state.value import within
from lighthouse_tui.game.visibility import as_known
from lighthouse_tui.words import fold


def _scene(play: Play, given: Given) -> tuple[Scene, dict[str, Any]]:
    known = as_known(play.campaign, play.asker)
    return Scene(known, play.rules, given.get("who") or PARTY_SHEET), {}


def _why_not(rule: Procedure, play: Play, who: Character, numbers: Mapping[str, Any] = {}) -> str:
    if not rule.when or worked_out(rule.when, values_for(play.campaign, play.rules, who, numbers)):
        return ""
    return rule.refusal or f"That needs {rule.when}."


def is_open_to(rule: Procedure, play: Play, who: Character) -> bool:
    """Whether a player can answer all that a procedure asks, and its condition could hold."""
    scene, _ = _scene(play, {} if rule.by_party else {"who": who})
    needed = [ask for ask in rule.asks if ask.style == "word" and ask.kind != "flag"]
    if any(ask.gm or options_for(scene, rule, ask) == [] for ask in needed):
        return False
    names = {name.split(".")[0] for name in names_in(tree(rule.when or 1))}
    is_asked = any(names & {ask.name, *ask.of} for ask in rule.asks)
    return is_asked or not _why_not(rule, play, scene.who)


def _for_players(rule: Procedure) -> ForPlayers:
    said, refers, counts = for_players(rule)
    if rule.by_party:
        return ForPlayers(said, lambda play, values: play.asker.who, refers, counts)
    return ForPlayers(("who", *said), refers=refers, counts=counts)


def _carry_out(rule: Procedure, play: Play, /, dice: Faces = None, **given: Any) -> None:
    scene, _ = _scene(play, given)
    names, numbers = answers_to(scene, rule, given)
    if reason := _why_not(rule, play, scene.who, numbers):
        raise Refusal(reason)

    if given.get("secret") or any(one.secret for one in people_in(given)):
        play.keep_secret()
    play.record(
        Began(scene.who.ref, rule.shown, telling(play, rule.tells, scene.who, names, numbers))
    )
    for ask in (one for one in rule.asks if one.into and names[one.name]):
        who, entry = play.sheet(scene.who.id), names[ask.name]
        if fold(entry) in map(fold, who.lists.get(ask.into, ())):
            raise Refusal(f"{who.name} has {entry} already.")
        play.record(SheetEdited(with_entries(who, ask.into, [entry]), (ask.into,), by_rule=True))
    with play.cup.offering(dice):
        perform(play, rule.does, scene.who, names, numbers)


@reacts_to(Advanced)
def _with_the_clock(play: Play, event: Advanced) -> None:
    begun = within(event.clock) if event.sets_off else ()
    for rule in (one for one in play.rules.procedures if one.each in begun):
        for who in [PARTY_SHEET] if rule.by_party else play.campaign.party:
            if not _why_not(rule, play, who):
                perform(play, rule.does, who)


@register
def _commands(rules: Ruleset) -> list[Command]:
    commands = []
    for rule in (one for one in rules.procedures if not one.each):
        params = [*([] if rule.by_party else [word("who", WHO)]), *params_for(rule, _scene)]
        menu = MenuEntry(
            "table" if rule.by_party else "character", rule.key, rule.shown, page=rule.menu
        )
        commands.append(
            Command(
                rule.name,
                rule.summary or f"{rule.shown}.",
                partial(_carry_out, rule),
                tuple(params),
                "The game's own",
                label=rule.shown,
                also=f"{rule.also} {rule.menu}",
                menus=(menu,),
                players=_for_players(rule) if rule.players else None,
                says=rule.says or f"{{who}} {rule.shown.lower()}",
                is_games_own=True,
            )
        )
    return commands
