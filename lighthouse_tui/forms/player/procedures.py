"""The ruleset's procedures on a player's page: under their menus, and in reply to a cost."""

from typing import NamedTuple

from lighthouse_tui.forms.player.questions import Input
from lighthouse_tui.forms.player.rolls import Buttons
from lighthouse_tui.forms.player.seen import Seen
from lighthouse_tui.forms.replies import replies_to_the_cost
from lighthouse_tui.game.handlers.procedures import is_open_to
from lighthouse_tui.game.play import Play
from lighthouse_tui.game.registry import Given, Param, commands_for


class ProcedureForm(NamedTuple):
    command: str
    label: str
    summary: str
    fields: tuple[tuple[Input, str], ...]  # each with its hint
    menu: str


class Doings(NamedTuple):
    heading: str
    rolls: list[Buttons]
    procedures: list[ProcedureForm]


def _input(play: Play, param: Param, given: Given) -> Input:
    if param.style == "flag":
        return Input(param.name, param.label, (("no", "No"), ("yes", "Yes")))
    usual = param.usual(play, given)
    if names := sorted(param.type.options(play, given), key=lambda name: name != usual):
        blank = [] if param.style == "word" or usual else [("", "None")]
        return Input(param.name, param.label, (*blank, *((name, name) for name in names)))
    if usual.isdigit():
        return Input(param.name, param.label, number=int(usual))
    return Input(param.name, param.label, hint=usual)


def procedure_forms(seen: Seen) -> list[ProcedureForm]:
    """The procedures that the ruleset opens to players, and that this one could begin now."""
    play, me, found = seen.trial(), seen.me, []
    assert me
    for rule in seen.rules.procedures:
        if not rule.players or rule.each or not is_open_to(rule, play, me):
            continue
        command = commands_for(seen.rules)[rule.name]
        assert command.players
        allowed = command.players.allowed(play, {})
        given = {"who": me} if "who" in allowed else {}
        asked = [one for one in command.params if one.name in allowed and one.name not in given]
        fields = tuple((_input(play, one, given), one.hint) for one in asked)
        summary = "" if command.summary == f"{command.label}." else command.summary
        menu = command.menus[0].page
        found.append(ProcedureForm(command.name, command.label, summary, fields, menu))
    return found


def by_menu(rolls: list[Buttons], procedures: list[ProcedureForm]) -> list[Doings]:
    """The procedures, and the rolls that are seldom made, as the ruleset groups them."""
    rolls = [one for one in rolls if one.menu]
    return [
        Doings(
            menu, [o for o in rolls if o.menu == menu], [o for o in procedures if o.menu == menu]
        )
        for menu in dict.fromkeys([*(o.menu for o in procedures), *(o.menu for o in rolls)])
    ]


def replies(seen: Seen, rolls: list[Buttons], procedures: list[ProcedureForm]) -> Doings | None:
    """The player's ways to lessen the cost that they have just taken."""
    if not (found := replies_to_the_cost(seen.view, seen.rules)):
        return None
    names = {one.name for one in found.by_key.values()}
    rolls = [one for one in rolls if one.command in names and one.ways[0].is_open]
    procedures = [one for one in procedures if one.command in names]
    return Doings(found.cost, rolls, procedures) if rolls or procedures else None
