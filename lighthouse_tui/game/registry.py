"""A command's record. The records feed the parser, the keys, menus, forms, help and completion."""

from collections.abc import Callable, Collection, Mapping, Sequence
from importlib import import_module
from typing import Any, Literal, TypeVar

import msgspec

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.play import Play
from lighthouse_tui.game.request import Request
from lighthouse_tui.game.rules.ruleset import Ruleset
from lighthouse_tui.game.state.value import from_plain, remembering
from lighthouse_tui.words import capital, cited

TOPICS = (
    "Rolls", "Choices", "The game's own", "Outcomes", "Clocks", "Characters", "Gear", "Turn order",
    "Battles", "Tables", "Preparation", "What is going on", "The notebook", "Phones", "The log",
    "The campaign",
)  # fmt: skip

Given = dict[str, Any]  # the arguments found so far, as the handler gets them
Handler = TypeVar("Handler", bound=Callable[..., None])


class ArgumentType(msgspec.Struct, frozen=True):
    """An argument has three forms: typed text, a value in a request, and what the handler gets.

    For a character those are a name, an id and the sheet.
    """

    value_type: Any
    read: Callable[[Play, str, Given], Any]  # from text
    options: Callable[[Play, Given], Sequence[str]] = lambda play, given: ()
    # A name is one of its options; text is free words; a sum may have spaces in it.
    shape: Literal["name", "text", "quoted", "rest", "sum", "command"] = "name"
    is_closed: bool = False  # nothing but its options will do
    to_value: Callable[[Any], Any] = lambda thing: thing
    to_text: Callable[[Any], str] = str
    look_up: Callable[[Play, Any, Given], Any] | None = None  # from a value
    is_lasting: bool = False  # what it looks up is there already when an effect is written
    about: Callable[[Play, str], str] = lambda play, option: ""  # an option's own words

    def offering(self, options: Callable[[Play, Given], Sequence[str]]) -> "ArgumentType":
        return msgspec.structs.replace(self, options=options)

    def find(self, play: Play, value: Any, given: Given) -> Any:
        """What the handler gets for a request's value, which is checked as typed text would be."""
        if self.look_up:
            return self.look_up(play, value, given)
        return self.read(play, self.to_text(value), given)


class Param(msgspec.Struct, frozen=True):
    name: str  # the handler's parameter
    style: Literal["word", "optional", "flag", "field", "tags", "modifier", "sheet", "unworded"]
    type: ArgumentType
    label: str = ""  # in a form; an empty label keeps an option out of it
    many: Literal["", "commas", "spaces"] = ""
    typed_as: str = ""
    was_one: bool = False  # it once took one name, which may have a comma in it
    is_common_word: bool = False  # a flag that is taken for more text, unless that is in quotes
    usual: Callable[[Play, Given], str] = lambda play, given: ""  # what every form offers for it
    hint: str = ""  # under its field in a form
    shows: str = ""  # a list on the sheet of whoever it is for, which follows the hint
    playbooks: tuple[str, ...] = ()  # a form does not ask it of those who have another
    needs_several: bool = False  # a form leaves it out unless it has more than one option

    @property
    def word(self) -> str:
        return self.typed_as or self.name

    @property
    def usage(self) -> str:
        shown = self.word.upper()
        shown = f'"{shown}"' if self.type.shape in ("text", "quoted", "rest") else shown
        shown += {"": "", "commas": ",...", "spaces": "..."}[self.many]
        return {
            "word": shown,
            "optional": f"[{shown}]",
            "flag": f"[{self.word}]",
            "field": f"[{self.word}=]",
            "tags": "[#tag]",
            "modifier": "[+N]",
            "sheet": "[FIELD=VALUE]",
            "unworded": "",
        }[self.style]

    def to_value(self, found: Any) -> Any:
        return tuple(map(self.type.to_value, found)) if self.many else self.type.to_value(found)

    def read_many(self, play: Play, texts: Sequence[str], given: Given) -> tuple[Any, ...]:
        """Read a list. A repeat counts once, except in an order, where it is refused."""
        found = list(given.get(self.name, ()) if self.style == "tags" else ())
        is_order = self.many == "spaces"
        for text in texts if is_order else dict.fromkeys(texts):
            one = self.type.read(play, text, given)
            if one not in found:
                found.append(one)
            elif is_order:
                raise Refusal(f"{cited(text)} is in the list twice.")
        return tuple(found)

    def find(self, play: Play, value: object, given: Given) -> Any:
        kind = self.type.value_type
        value = (value,) if self.was_one and isinstance(value, int) else value
        try:
            typed = from_plain(value, tuple[kind, ...] if self.many else kind)  # type: ignore[valid-type]
        except msgspec.ValidationError as error:
            raise Refusal(f"{self.word} is of the wrong type: {error}.") from error
        if not self.many:
            return self.type.find(play, typed, given)
        if not typed and self.style == "word":
            raise Refusal(f"{self.usage} is missing.")
        return tuple(self.type.find(play, one, given) for one in dict.fromkeys(typed))


Params = Sequence[Param] | Callable[[Ruleset], Sequence[Param]]


def _only(who: object) -> object:
    return who[0] if isinstance(who, tuple | list) and len(who) == 1 else who


class ForPlayers(msgspec.Struct, frozen=True):
    """A player may ask for the command too, for their own character and with these arguments."""

    arguments: tuple[str, ...] | Callable[[Play, Mapping[str, Any]], Collection[str]]
    owner: Callable[[Play, Mapping[str, Any]], object] = lambda play, values: _only(
        values.get("who")
    )
    refers: tuple[str, ...] = ()  # the arguments that are ids of things which they must know of
    counts: tuple[str, ...] = ()  # those that must be plain numbers above 0, and never dice

    def allowed(self, play: Play, values: Mapping[str, Any]) -> Collection[str]:
        return self.arguments(play, values) if callable(self.arguments) else self.arguments


# An entry for the table is offered anywhere, and a stashed item has those of an item too.
Subject = Literal["character", "item", "stashed", "outcome", "clock", "step", "table"]


class MenuEntry(msgspec.Struct, frozen=True):
    """The command's place in the menu of something that is selected."""

    on: Subject
    letter: str
    label: str
    why_not: Callable[[Play, Any], str] = lambda play, selected: ""
    shown: Callable[[Play], bool] = lambda play: True
    given: Mapping[str, Any] = {}
    page: str = ""  # a menu of its own that it shares with others of the game's


class Command(msgspec.Struct, frozen=True):
    name: str  # one word, or two
    summary: str
    handler: Callable[..., None]
    params: tuple[Param, ...]
    topic: str
    key: str = ""
    label: str = ""  # in the footer
    title: str = ""  # in the palette, in help and on its form, where there is more room
    menus: tuple[MenuEntry, ...] = ()
    also: str = ""  # everyday words that find it in the palette
    players: ForPlayers | None = None
    why_not: Callable[[Play], str] = lambda play: ""  # why it cannot be asked for now
    amends: bool = False  # it may change an earlier step
    is_step: bool = True  # or else it only reads, or moves through the history
    # Its words in an effect, with arguments in braces. An effect holds only such commands.
    says: str = ""
    is_games_own: bool = False  # it comes from the ruleset, and takes the place of one of ours

    @property
    def shown(self) -> str:
        """The command's title on the screen."""
        return self.title or self.label.rstrip("…") or capital(self.name)

    @property
    def usage(self) -> str:
        return " ".join([self.name, *(param.usage for param in self.params if param.usage)])

    def request(self, given: Given) -> Request:
        params = (param for param in self.params if param.name in given)
        return Request(self.name, {one.name: one.to_value(given[one.name]) for one in params})

    def resolve(self, play: Play, arguments: Mapping[str, Any]) -> Given:
        """What the handler gets for a request's arguments."""
        if unknown := arguments.keys() - {param.name for param in self.params}:
            raise Refusal(f"{min(unknown)} is not an option of {self.name}.")
        given: Given = {}
        for param in self.params:
            if param.name in arguments:
                given[param.name] = param.find(play, arguments[param.name], given)
            elif param.style == "word":
                raise Refusal(f"{param.usage} is missing: {self.usage}")
        return given


Maker = Callable[[Ruleset], Sequence[Command]]
MAKERS: list[Maker] = []


def register(maker: Maker) -> Maker:
    """Add commands that depend on the ruleset."""
    MAKERS.append(maker)
    return maker


def commands_in(rules: Ruleset) -> list[Command]:
    """The game's commands, in the order that help lists them."""
    import_module("lighthouse_tui.game.handlers")  # they register as they load, and import this
    made = [command for make in MAKERS for command in make(rules)]
    return sorted(made, key=lambda command: TOPICS.index(command.topic))


@remembering(4)
def commands_for(rules: Ruleset) -> dict[str, Command]:
    """The game's commands, by name. One of the ruleset's own takes the place of one of ours."""
    made = commands_in(rules)
    own = {one.name for one in made if one.is_games_own}
    return {o.name: o for o in made if o.is_games_own or o.name.split()[0] not in own}


def topic(title: str) -> Callable[..., Callable[[Handler], Handler]]:
    """The decorator that a module registers its handlers with. A docstring is the summary."""

    def command(
        name: str,
        params: Params = (),
        *,
        when: Callable[[Ruleset], object] = lambda rules: True,
        **record: Any,
    ) -> Callable[[Handler], Handler]:
        def decorate(handler: Handler) -> Handler:
            def make(rules: Ruleset) -> list[Command]:
                if not when(rules):
                    return []
                listed = tuple(params(rules) if callable(params) else params)
                return [Command(name, handler.__doc__ or "", handler, listed, title, **record)]

            register(make)
            return handler

        return decorate

    return command
