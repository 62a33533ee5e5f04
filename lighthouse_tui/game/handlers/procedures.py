"""The ruleset's procedures as commands: each takes what it asks for, and runs its effect."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.arguments import WHO, word
from lighthouse_tui.game.asks import Scene, answers_to, for_players, params_for
from lighthouse_tui.game.cup import Faces
from lighthouse_tui.game.effects import perform, values_for
from lighthouse_tui.game.events.base import reacts_to
from lighthouse_tui.game.events.clocks import Advanced
from lighthouse_tui.game.events.notes import Began
from lighthouse_tui.game.play import Play
from lighthouse_tui.game.registry import Command, ForPlayers, Given, MenuEntry, register
from lighthouse_tui.game.rules.formula import worked_out
from lighthouse_tui.game.rules.ruleset import Procedure, Ruleset
from lighthouse_tui.game.state.character import PARTY_SHEET, Character


def _scene(play: Play, given: Given) -> tuple[Scene, dict[str, Any]]:
    return Scene(play.campaign, play.rules, given.get("who") or PARTY_SHEET), {}


def _why_not(rule: Procedure, play: Play, who: Character, numbers: Mapping[str, Any] = {}) -> str:
    if not rule.when or worked_out(rule.when, values_for(play.campaign, play.rules, who, numbers)):
        return ""
    return rule.refusal or f"That needs {rule.when}."


def _carry_out(rule: Procedure, play: Play, /, dice: Faces = None, **given: Any) -> None:
    scene, _ = _scene(play, given)
    names, numbers = answers_to(scene, rule, given)
    if reason := _why_not(rule, play, scene.who, numbers):
        raise Refusal(reason)
    play.record(Began(scene.who.ref, rule.shown))
    with play.cup.offering(dice):
        perform(play, rule.does, scene.who, names, numbers)


@reacts_to(Advanced)
def _with_the_clock(play: Play, event: Advanced) -> None:
    for rule in (one for one in play.rules.procedures if one.each == event.clock):
        for who in [PARTY_SHEET] if rule.by_party else play.campaign.party:
            if not _why_not(rule, play, who):
                perform(play, rule.does, who)


@register
def _commands(rules: Ruleset) -> list[Command]:
    commands = []
    for rule in (one for one in rules.procedures if not one.each):
        said, refers, counts = for_players(rule)
        params = [*([] if rule.by_party else [word("who", WHO)]), *params_for(rule, _scene)]
        menu = MenuEntry("table" if rule.by_party else "character", rule.key, rule.shown)
        commands.append(
            Command(
                rule.name,
                rule.summary or f"{rule.shown}.",
                partial(_carry_out, rule),
                tuple(params),
                "The game's own",
                label=rule.shown,
                menus=(menu,),
                players=ForPlayers(("who", *said), refers=refers, counts=counts)
                if rule.players
                else None,
                says=f"{{who}} {rule.shown.lower()}",
                is_games_own=True,
            )
        )
    return commands
