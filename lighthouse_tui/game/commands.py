"""The one door through which every request comes."""

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.arguments import BEARER, people_in
from lighthouse_tui.game.play import Play
from lighthouse_tui.game.registry import Command, commands_for
from lighthouse_tui.game.request import Request
from lighthouse_tui.game.state.value import PARTY
from lighthouse_tui.game.visibility import has_seat, may_name
from lighthouse_tui.words import cited, whole_number

_FOR_THE_LIVING = ("Rolls", "The game's own", "Turn order", "Battles")


def execute(request: Request, play: Play) -> None:
    command = commands_for(play.rules).get(request.name)
    if not command:
        raise Refusal(f"{cited(request.name)} is not a command in {play.rules.title}.")
    play.asker = request.asker
    if request.asker.role != "gm":
        play.by_player, play.keeps_results = True, request.keeps_results
        if not play.is_replay:  # first, so that no other refusal can tell a secret
            _check_player(request, command, play)
    if reason := command.why_not(play):
        raise Refusal(reason)
    given = command.resolve(play, request.arguments)
    needs_life = command.topic in _FOR_THE_LIVING or command.name in ("use", "heal", "rest", "call")
    if needs_life and (dead := [one.name for one in people_in(given) if one.dead]):
        raise Refusal(f"{dead[0]} is dead.")
    command.handler(play, **given)


def _check_player(request: Request, command: Command, play: Play) -> None:
    rights, values = command.players, request.arguments
    who = play.campaign.character(request.asker.who)
    if not (rights and who and has_seat(who) and values.keys() <= {*rights.allowed(play, values)}):
        raise Refusal("Only the GM can do that.")
    if rights.owner(play, values) != who.id:
        raise Refusal("You can act only for your own character.")
    for name in values.keys() & {*rights.refers}:
        [param] = [one for one in command.params if one.name == name]
        is_list = param.many and isinstance(values[name], tuple | list)
        for one in values[name] if is_list else [values[name]]:
            is_stash = one == PARTY and param.type is BEARER
            if not (is_stash or may_name(play.campaign, request.asker, one)):
                raise Refusal("That is no longer there.")
    for name in values.keys() & {*rights.counts}:
        whole_number(str(values[name]), "the amount", 1)
