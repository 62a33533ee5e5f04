"""What a phone posts, and the request that it stands for. The game decides whether it may."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta

from lighthouse_tui.dice.source import parse_faces
from lighthouse_tui.errors import Refusal
from lighthouse_tui.forms.roll import called_for
from lighthouse_tui.game.arguments import CLOCK, DICE
from lighthouse_tui.game.audience import Audience
from lighthouse_tui.game.registry import Command, Param, commands_for
from lighthouse_tui.game.request import Request
from lighthouse_tui.game.rules.ruleset import Ruleset
from lighthouse_tui.game.state.campaign import Campaign, Choice
from lighthouse_tui.game.state.value import PARTY, PARTY_NAME
from lighthouse_tui.web import limits
from lighthouse_tui.web.handles import Handles
from lighthouse_tui.words import read_yes_or_no, whole_number

Text = Annotated[str, Meta(max_length=limits.TEXT)]
Ticket = Annotated[str, Meta(pattern=r"\A[\w-]{0,50}\Z")]  # the same each time a tap is sent
Arguments = dict[str, Any]
NOT_ALLOWED = "Only the GM can do that."
_LISTS = ("tags", "using", "without")  # a player may add to these, even on a called roll


class Posted(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    command: Text
    fields: dict[Text, Text | list[Text]] = {}  # of its form, by the names in the command's record
    on: Text = ""  # the handle of what it answers or marks
    id: Ticket = ""
    run: Text = ""  # of the link, when the player tapped
    age: Annotated[int, Meta(ge=0, le=10**10)] = 0  # seconds since then


class PauseAsked(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    id: Ticket


class Had(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The version of its page that a phone has. With none, it is sent the whole page at once."""

    run: Text = ""
    version: int = 0


def command_of(posted: Posted, rules: Ruleset) -> Command:
    command = commands_for(rules).get(posted.command)
    if not command or not command.players:
        raise Refusal(NOT_ALLOWED)
    return command


def typed_fields(posted: Posted, command: Command) -> Arguments:
    """The filled fields as typed arguments, with characters and clocks still by name."""
    params, arguments = {one.name: one for one in command.params}, Arguments()
    for name, value in posted.fields.items():
        if name not in params or name == "on":
            raise Refusal(NOT_ALLOWED)
        texts = [text.strip() for text in ([value] if isinstance(value, str) else value)]
        if any(texts):
            is_name = name == "who" or (command.players and name in command.players.refers)
            arguments[name] = texts[0] if is_name else _typed(params[name], texts)
    if arguments.get("move") == arguments.get("stat"):  # a move that is rolled with no stat
        arguments.pop("move", None)
    # A box that the attempt's words ticked sends both, and so goes on following the words.
    if both := {*arguments.get("using", ())} & {*arguments.get("without", ())}:
        for name in ("using", "without"):
            kept = tuple(one for one in arguments.pop(name) if one not in both)
            arguments |= {name: kept} if kept else {}
    return arguments


def _typed(param: Param, texts: list[str]) -> object:
    if param is DICE:
        faces = parse_faces(" ".join(texts))
        if len(faces) < len(texts):
            raise Refusal("Fill in every die, or leave them all empty.")
        return faces
    if param.name in _LISTS:
        return tuple(filter(None, texts))
    if param.style == "flag":
        return read_yes_or_no(texts[0])
    if param.type.value_type is int:
        return whole_number(texts[0], "the number", -1_000_000)
    return texts[0]


def with_call(arguments: Arguments, terms: Arguments) -> Arguments:
    """A roll of what the GM has called for is made on the GM's terms."""
    if not terms or any(arguments.get(name) != terms.get(name) for name in ("stat", "move")):
        return arguments
    both = {
        key: tuple(dict.fromkeys([*terms.get(key, ()), *arguments.get(key, ())])) for key in _LISTS
    }
    return arguments | terms | {key: one for key, one in both.items() if one}


def with_who(arguments: Arguments, command: Command, who: int) -> Arguments:
    [param] = [one for one in command.params if one.name == "who"]
    return arguments | {"who": (who,) if param.many else who}


def request_for(
    posted: Posted, campaign: Campaign, rules: Ruleset, asker: Audience, handles: Handles
) -> Request:
    command = command_of(posted, rules)
    assert command.players and asker.who
    arguments, names = (
        typed_fields(posted, command),
        [o.name for o in command.params if not o.needs_several],
    )
    thing = handles.find(posted.on) if posted.on else None
    if isinstance(thing, Choice):
        arguments["on"] = thing.number
    elif isinstance(thing, int):
        arguments["item"] = thing
    # A name that nothing has gets id 0, which the game refuses in the same words as a secret's.
    people = {one.name: one.id for one in campaign.characters}
    for param in command.params:
        if param.name in arguments.keys() & {*command.players.refers} - {"who"}:
            is_clock = param.type.read is CLOCK.read
            ids = (
                {o.name: o.id for o in campaign.progress}
                if is_clock
                else people | {PARTY_NAME: PARTY}
            )
            found = ids.get(arguments[param.name], 0)
            arguments[param.name] = (found,) if param.many else found
    if isinstance(arguments.get("item"), str) and command.name == "use":  # an ability has no id
        arguments["item"] = 0, arguments["item"]
    if "who" in arguments:
        arguments = with_who(arguments, command, people.get(arguments["who"], 0))
    elif "who" in names and "who" not in command.players.refers:
        arguments = with_who(arguments, command, asker.who)
    if command.name == "roll":
        arguments = with_call(arguments, called_for(campaign, rules, asker.who))
    return Request(command.name, arguments, asker)
