"""The ruleset's procedures as forms on a player's page."""

from typing import NamedTuple

from lighthouse_tui.forms.own_actions import own_procedures
from lighthouse_tui.game.play import Play
from lighthouse_tui.game.registry import Given, Param
from lighthouse_tui.web.questions import Input
from lighthouse_tui.web.seen import Seen


class ProcedureForm(NamedTuple):
    command: str
    label: str
    summary: str
    fields: tuple[Input, ...]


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
    play, me, found = seen.trial(), seen.me, []
    assert me
    for command in own_procedures(play, me):
        assert command.players
        allowed = command.players.allowed(play, {})
        given = {"who": me} if "who" in allowed else {}
        asked = [one for one in command.params if one.name in allowed and one.name not in given]
        fields = tuple(_input(play, one, given) for one in asked)
        summary = "" if command.summary == f"{command.label}." else command.summary
        found.append(ProcedureForm(command.name, command.label, summary, fields))
    return found
