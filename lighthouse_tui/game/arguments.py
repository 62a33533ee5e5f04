"""The types of argument that commands share, and shorthand for declaring parameters."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from operator import attrgetter
from typing import Any, Literal

from msgspec.structs import replace

from lighthouse_tui import limits
from lighthouse_tui.dice.notation import parse
from lighthouse_tui.dice.source import parse_faces
from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.play import Play
from lighthouse_tui.game.registry import ArgumentType, Given, Param
from lighthouse_tui.game.sheets.fields import read_character_name, sheet_labels
from lighthouse_tui.game.state.character import Character
from lighthouse_tui.game.state.value import PARTY, PARTY_NAME, Who
from lighthouse_tui.words import (
    fold,
    match_name,
    match_word,
    read_name,
    read_yes_or_no,
    storable,
    tag_of,
    whole_number,
)

Options = Callable[[Play, Given], Sequence[str]]
Many = Literal["", "commas", "spaces"]


def word(name: str, kind: ArgumentType, label: str = "", many: Many = "") -> Param:
    return Param(name, "word", kind, label or name.title(), many)


def optional(name: str, kind: ArgumentType, label: str = "") -> Param:
    return Param(name, "optional", kind, label or name.title())


def field(
    name: str, kind: ArgumentType, label: str = "", typed_as: str = "", many: Many = ""
) -> Param:
    return Param(name, "field", kind, label, many, typed_as)


def flag(name: str, label: str = "") -> Param:
    return Param(name, "flag", YES_OR_NO, label)


def from_screen(name: str, value_type: object) -> Param:
    """An argument that a dialog works out, and that the command language has no words for."""
    kind = ArgumentType(value_type, lambda p, text, given: text, look_up=lambda p, value, g: value)
    return Param(name, "unworded", kind)


def number(what: str, low: int = 0, high: int = limits.NUMBER) -> ArgumentType:
    options = [str(value) for value in range(low, high + 1)] if high - low < 10 else []
    return ArgumentType(
        int,
        lambda play, text, given: whole_number(text, what, low, high),
        lambda play, given: options,
    )


def one_of(what: str, options: Options | Sequence[str]) -> ArgumentType:
    """A keyword, which is typed whole."""
    known = options if callable(options) else lambda play, given: options
    return ArgumentType(
        str,
        lambda play, text, given: match_word(text, known(play, given), what),
        known,
        is_closed=True,
    )


def free_text(read: Callable[[str], str], options: Options = lambda p, given: ()) -> ArgumentType:
    return ArgumentType(str, lambda play, text, given: read(storable(text)), options, "text")


def named(
    missing: str | Callable[[Play, Given], str],
    members: Callable[[Play, Given], Iterable[Any]],
    key: str = "id",
    name: str = "name",
) -> ArgumentType:
    """An argument whose name may be shortened.

    A request has its `key`; the handler gets the member.
    """
    key_of, name_of = attrgetter(key), attrgetter(name)

    def read(play: Play, text: str, given: Given) -> Any:
        things = list(members(play, given))
        names = [name_of(thing) for thing in things]
        opening = missing(play, given) if callable(missing) else missing
        return things[names.index(match_name(text, names, opening))]

    def look_up(play: Play, value: object, given: Given) -> Any:
        for thing in members(play, given):
            if key_of(thing) == value:
                return thing
        raise Refusal("That is no longer there.")

    def options(play: Play, given: Given) -> list[str]:
        return [name_of(thing) for thing in members(play, given)]

    return ArgumentType(int | str, read, options, "name", True, key_of, name_of, look_up)


def read_text(text: str) -> str:
    if not text.strip():
        raise Refusal("The text is empty.")
    return text


def read_tag(text: str) -> str:
    if not tag_of(text):
        raise Refusal("A tag needs a word after its #.")
    return tag_of(storable(text))


def the_party(play: Play) -> Character:
    """A stand-in for all the players who are present. Its items are the stash."""
    return Character(PARTY_NAME, items=play.campaign.stash, id=PARTY)


def everyone_in(play: Play, people: Iterable[Character]) -> list[Character]:
    groups = [play.campaign.party if one.id == PARTY else [one] for one in people]
    if not all(groups):
        raise Refusal("No player character is here.")
    return list({one.id: one for group in groups for one in group}.values())


def _bearer(play: Play, text: str, given: Given) -> Character:
    if fold(text) == PARTY_NAME:
        return the_party(play)
    names = [one.name for one in play.campaign.characters]
    name = match_name(text, names, "Nobody is called", also=(PARTY_NAME,))
    return play.campaign.characters[names.index(name)]


def _person_or_party(play: Play, text: str, given: Given) -> Character:
    # "party" may be the start of a name, such as Partygoer, which then comes first.
    is_a_name = any(fold(one.name).startswith(PARTY_NAME) for one in play.campaign.characters)
    found: Character = (WHO.read if is_a_name else _bearer)(play, text, given)
    return found


def _find_bearer(play: Play, who: Who, given: Given) -> Character:
    return the_party(play) if who == PARTY else play.sheet(who)


def _names(play: Play, given: Given) -> list[str]:
    """Characters' names, with those who are here first."""
    return [one.name for one in sorted(play.campaign.characters, key=attrgetter("offstage"))]


def _bearers(play: Play, given: Given) -> list[str]:
    names, here = _names(play, given), len(play.campaign.present)
    return [*names[:here], PARTY_NAME, *names[here:]]


def known_tags(play: Play, given: Given) -> list[str]:
    """The roller's talents, then the tags of what they bear."""
    who = given.get("who")
    chosen = [who] if isinstance(who, Character) else who or ()
    people = [one for one in chosen if one.id != PARTY] or play.campaign.present
    talents = [rule.name for rule in play.rules.lists if rule.gives.endswith("advantage")]
    tags = [tag_of(one) for who in people for name in talents for one in who.lists.get(name, ())]
    for outcome in play.campaign.outcomes:
        if len(people) != 1 or outcome.is_borne_by(people[0]):
            tags += outcome.tags
    return list(dict.fromkeys(tags))


def _checked_fields(play: Play, fields: dict[str, str], given: Given) -> dict[str, str]:
    return {storable(name): storable(text) for name, text in fields.items()}


TEXT = free_text(read_text)
SENTENCE = replace(TEXT, shape="rest")  # it needs no quotes, being the rest of the line
MAYBE_TEXT = free_text(str)
NEW_NAME = free_text(read_name)
CHARACTER_NAME = free_text(read_character_name)
PATH = TEXT
NOTE = free_text(read_text, lambda play, given: play.host.notes.names())
AMOUNT = ArgumentType(str, lambda play, text, given: parse(text), shape="sum", to_value=str)
FACES = ArgumentType(
    tuple[int, ...],
    lambda play, text, given: parse_faces(text),
    to_text=lambda faces: ",".join(map(str, faces)),
)
YES_OR_NO = ArgumentType(
    bool,
    lambda play, text, given: read_yes_or_no(text),
    lambda play, given: ("yes", "no"),
    to_text=lambda is_on: "yes" if is_on else "no",
)
RATING = number("a rating", 1, 5)
SWITCH = one_of("on or off", ("on", "off"))
WHO = named("Nobody is called", lambda play, given: play.campaign.characters).offering(_names)
AIMED = named("Nobody is called", lambda play, given: play.campaign.aimables)
BEARER = ArgumentType(
    Who,
    _bearer,
    _bearers,
    to_value=attrgetter("id"),
    to_text=attrgetter("name"),
    look_up=_find_bearer,
)
PEOPLE = replace(BEARER, read=_person_or_party)  # see `everyone_in`
ROLLERS = Param("who", "word", PEOPLE, "Who", "commas", was_one=True)
BEARERS = replace(ROLLERS, type=BEARER)
_POOL = one_of("a pool", lambda play, given: [pool.name for pool in play.rules.pools])


def _read_pool(play: Play, text: str, given: Given) -> object:
    if track := next((one for one in play.rules.tracks if one.name == fold(text)), None):
        raise Refusal(f"{track.shown} is a track. “Gain or lose on a track”, or gain, moves it.")
    return _POOL.read(play, text, given)


POOL = replace(_POOL, read=_read_pool)
CLOCK = named("No clock is called", lambda play, given: play.campaign.progress)

DICE = field("dice", FACES, "Real dice")
ENCODING = field("encoding", TEXT, "Encoding")
SECRET = flag("secret", "Secret")
PUBLIC = replace(flag("public", "Players see it"), is_common_word=True)
TARGET = field("target", WHO)  # an effect's
TOWARD = field("toward", AIMED, "Only toward")
COUNT = field("count", number("count", 1), "How many")
MODIFIER = Param("modifier", "modifier", number("a modifier", -limits.NUMBER))
TAGS = Param(
    "tags",
    "tags",
    ArgumentType(str, lambda play, text, given: read_tag(text), known_tags),
    "Tags",
    "commas",
)
SHEET = Param(
    "sheet",
    "sheet",
    ArgumentType(
        dict[str, str],
        lambda play, text, given: text,
        lambda play, given: ["name", *sheet_labels(play.rules), "playbook"],
        look_up=_checked_fields,
    ),
)


def _numbers(play: Play, given: Given) -> list[str]:
    return [str(one.number) for one in play.campaign.choices]


ON = field("on", replace(number("on", 1), options=_numbers))  # the number of an older choice


def conditions_awaited(play: Play, given: Given) -> list[str]:
    return [*dict.fromkeys(one.until for one in play.campaign.outcomes if one.until)]


CONDITION = free_text(lambda text: fold(read_name(text)), conditions_awaited)


FOR_EVER = "forever"  # as `until`, it makes an outcome last for good
DURATION = (
    field("turns", number("turns", 1)),
    field("scenes", number("scenes", 1)),
    field("days", number("days", 1)),
    field("sessions", number("sessions", 1)),
    field("until", CONDITION),
)


def people_in(given: Given) -> Iterator[Character]:
    """Everyone whom a command's arguments name."""
    for value in given.values():
        for one in value if isinstance(value, tuple) else [value]:
            who = getattr(one, "who", one)  # an opponent comes with a stat
            if isinstance(who, Character):
                yield who
