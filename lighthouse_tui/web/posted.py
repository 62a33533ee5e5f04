"""What a phone posts, and the request that it stands for. The game decides whether it may."""

import secrets
from collections.abc import Mapping
from typing import Annotated

import msgspec
from msgspec import Meta

from lighthouse_tui.dice.source import parse_faces
from lighthouse_tui.errors import Refusal
from lighthouse_tui.forms.player.rolls import LISTS, NOT_ALLOWED, Arguments, with_call, with_who
from lighthouse_tui.game.arguments import CLOCK, DICE
from lighthouse_tui.game.audience import Audience
from lighthouse_tui.game.registry import Command, Param, commands_for
from lighthouse_tui.game.request import Request
from lighthouse_tui.game.rules.ruleset import Ruleset
from lighthouse_tui.game.state.call import Call
from lighthouse_tui.game.state.campaign import Campaign, Choice
from lighthouse_tui.game.state.value import PARTY, PARTY_NAME
from lighthouse_tui.web import limits
from lighthouse_tui.words import read_yes_or_no, whole_number

Thing = Choice | Call | int  # an item's id
Text = Annotated[str, Meta(max_length=limits.TEXT)]
Ticket = Annotated[str, Meta(pattern=r"\A[\w-]{0,50}\Z")]  # the same each time a tap is sent


class Handles:
    """The names by which a player's page refers to a choice, a call or an item.

    Numbers and ids are counted across secrets too, so a gap in them would tell. A handle is random,
    and lasts only as long as its thing stays as it was: an answer to anything else is stale.
    """

    def __init__(self, who: int | None, campaign: Campaign) -> None:
        self._who, self._call = who, campaign.call_for(who or 0)
        self.replaced_call: Call | None = None  # unanswered, when the present one took its place
        self._given: dict[Thing, str] = {}

    def of(self, thing: Thing) -> str:
        if thing not in self._given:
            self._given[thing] = f"h{secrets.token_hex(6)}"
        return self._given[thing]

    def find(self, handle: str) -> Thing:
        for thing, given in self._given.items():
            if given == handle:
                return thing
        raise Refusal("That has been settled or changed since.")

    def follow(self, campaign: Campaign) -> None:
        if (call := campaign.call_for(self._who or 0)) != self._call:
            self._call, self.replaced_call = call, call and self._call
        if not self._given:
            return
        who = campaign.character(self._who)
        items = [one.id for one in who.items] if who else []
        for gone in self._given.keys() - {*campaign.choices, *campaign.calls, *items}:
            del self._given[gone]


class Posted(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    command: Text
    fields: dict[Text, Text | list[Text]] = {}  # of its form, by the names in the command's record
    on: Text = ""  # the handle of what it answers or marks
    id: Ticket = ""
    run: Text = ""  # the link's `run` when the player tapped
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


def typed_fields(fields: Mapping[str, str | list[str]], command: Command) -> Arguments:
    """The filled fields as typed arguments, with characters and clocks still by name."""
    params, arguments = {one.name: one for one in command.params}, Arguments()
    for name, value in fields.items():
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
    if param.name in LISTS:
        return tuple(filter(None, texts))
    if param.style == "flag":
        return read_yes_or_no(texts[0])
    if param.type.value_type is int:
        return whole_number(texts[0], "the number", -1_000_000)
    return texts[0]


def request_for(
    posted: Posted, campaign: Campaign, rules: Ruleset, asker: Audience, handles: Handles
) -> Request:
    command = command_of(posted, rules)
    assert command.players and asker.who
    arguments, refers = typed_fields(posted.fields, command), command.players.refers
    thing = handles.find(posted.on) if posted.on else None
    if isinstance(thing, Choice):
        arguments["on"] = thing.number
    elif isinstance(thing, int):
        arguments["item"] = thing
    # A name that nothing has gets id 0, which the game refuses in the same words as a secret's.
    people = {one.name: one.id for one in campaign.characters}
    clocks = {one.name: one.id for one in campaign.progress}
    for param in command.params:
        if param.name != "who" and param.name in arguments and param.name in refers:
            ids = clocks if param.type.read is CLOCK.read else people | {PARTY_NAME: PARTY}
            found = ids.get(arguments[param.name], 0)
            arguments[param.name] = (found,) if param.many else found
    if isinstance(arguments.get("item"), str) and command.name == "use":  # an ability has no id
        arguments["item"] = 0, arguments["item"]
    takes_who = any(one.name == "who" and not one.needs_several for one in command.params)
    if "who" in arguments:
        arguments = with_who(arguments, command, people.get(arguments["who"], 0))
    elif takes_who and "who" not in refers:
        arguments = with_who(arguments, command, asker.who)
    if command.name == "roll":
        arguments, _ = with_call(arguments, campaign, rules, asker.who)
    return Request(command.name, arguments, asker)
