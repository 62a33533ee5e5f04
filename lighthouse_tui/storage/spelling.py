"""Reading TOML data as people type it: any letter case, and each mistake named by its key."""

import re
from collections.abc import Callable
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

import msgspec

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.rules import books, rolls, ruleset
from lighthouse_tui.game.state.call import Call
from lighthouse_tui.game.state.campaign import Battle, Choice
from lighthouse_tui.game.state.character import Character, WhenFull
from lighthouse_tui.game.state.outcome import Outcome
from lighthouse_tui.game.state.thing import Thing
from lighthouse_tui.game.state.value import Named
from lighthouse_tui.words import cited, fold, hint, tag_of

T = TypeVar("T")
Speller = Callable[[str], str]

# Fields whose words are identifiers: the value itself, a list's members, or a table's keys.
_IDENTIFIERS: dict[type, tuple[str, ...]] = {
    Character: ("stats", "numbers", "pools", "lists", "maxima"),
    Outcome: ("until",),
    Choice: ("stat", "pool", "offered"),
    Call: ("stat", "versus_stat", "options"),
    Battle: ("drops",),
    ruleset.Ruleset: ("harm_pool", "threat_pool", "initiative", "armor"),
    Named: (
        "name", "pool", "stat", "of", "group", "on", "when", "track", "worth", "until", "lowers",
    ),
    ruleset.ChoiceRule: ("key",),
    ruleset.FreeStats: ("names",),
    WhenFull: ("gain",),
    Thing: ("kind", "until", "lowers", "raises"),
    books.ReadySheet: ("sheet",),
    books.StartingPick: ("into",),
    books.Start: ("among", "worked_out"),
    rolls.DiceRule: ("name",),
    rolls.Band: ("name", "gain", "raises"),
    rolls.RollRule: ("name", "stats", "cancelled_by", "helper_gains", "of"),
    rolls.Option: (
        "name", "group", "lowers", "raises", "excludes", "gain", "spend", "reset", "score", "rolls",
    ),
    rolls.Move: ("stats", "results", "does"),
    ruleset.AttackRule: ("bonus", "defence", "harm", "ranges", "hits"),
    ruleset.BattleRule: ("power_pool", "openings"),
    ruleset.Drop: ("pool",),
    ruleset.Stock: ("choices", "stat"),
}  # fmt: skip

# msgspec's messages, in a GM's words.
_PLAIN = (
    (r" \| null", ""),
    (r"^Object missing required field `(.*)`", r'the key "\1" is missing'),
    (r"^Expected `str` of length >= 1$", "it must not be empty"),
    (r"^Expected `array` of length >= 1$", "it must not be empty"),
    (r"^Expected", "it must be"),
    (r", got", ", not"),
    (r"`int` >=", "at least"),
    (r"`int` <=", "at most"),
    (r"of length >=", "with a length of at least"),
    (r"of length <=", "with a length of at most"),
    (r"`int`", "a whole number"),
    (r"`float`", "a decimal number"),
    (r"`str`", "text in quotes"),
    (r"`bool`", "true or false"),
    (r"`array`", "a list"),
    (r"`object`", "a table"),
    (r"`", ""),
)


def convert_typed(data: object, kind: type[T]) -> T:
    result: T = convert(respell(data, kind), kind)
    return result


def respell(data: object, kind: Any) -> Any:
    return _respell(data, kind, "", None)


def convert(
    data: object, kind: Any, key: str = "", dec_hook: Callable[[type, Any], Any] | None = None
) -> Any:
    try:
        return msgspec.convert(data, kind, strict=False, dec_hook=dec_hook)
    except msgspec.ValidationError as error:
        problem, _, place = str(error).partition(" - at `$")
        place = re.sub(r"\[(\d+)\]", lambda found: f"[{int(found[1]) + 1}]", place.rstrip("`"))
        for pattern, plain in _PLAIN:
            problem = re.sub(pattern, plain, problem)
        raise _mistake(key + place, f"{problem[:1].lower()}{problem[1:]}.") from error


def _mistake(key: str, problem: str) -> Refusal:
    return Refusal(f"{key.lstrip('.')}: {problem}" if key else problem)


def _respell(data: Any, kind: Any, key: str, spell: Speller | None) -> Any:
    """Data of the wrong shape passes through, for `convert` to name."""
    origin, arguments = get_origin(kind), get_args(kind)
    if origin is Annotated:
        return _respell(data, arguments[0], key, spell)
    if origin in (Union, UnionType):
        kinds = [one for one in arguments if one is not NoneType]
        lists = [one for one in kinds if get_origin(one) is tuple and isinstance(data, list)]
        return _respell(data, (lists or kinds)[0], key, spell)
    if isinstance(data, str):
        if origin is Literal:
            return _known_word(data, [str(word) for word in arguments], key, "allowed here")
        return spell(data) if spell else data
    if isinstance(data, list) and origin in (tuple, list):
        members = enumerate(data, 1)
        return [_respell(one, arguments[0], f"{key}[{at}]", spell) for at, one in members]
    if isinstance(data, dict) and origin is dict:
        return _respell_table(data, arguments[1], key, spell)
    if isinstance(data, dict) and isinstance(kind, type) and issubclass(kind, msgspec.Struct):
        return _respell_struct(data, kind, key)
    return data


def _respell_table(data: dict[str, Any], kind: Any, key: str, spell: Speller | None) -> Any:
    table: dict[str, Any] = {}
    for typed, value in data.items():
        inner = f"{key}.{typed}"
        value = _respell(value, kind, inner, None)
        convert(value, kind, inner)  # here, because msgspec does not say which key it was
        _put(table, spell(typed) if spell else typed, value, key)
    return table


def _respell_struct(data: dict[str, Any], kind: type[msgspec.Struct], key: str) -> Any:
    fields = _fields(kind)
    table: dict[str, Any] = {}
    for typed, value in data.items():
        name = typed if typed in fields else _known_word(typed, list(fields), key, "a known key")
        field_type, spell = fields[name]
        _put(table, name, _respell(value, field_type, f"{key}.{name}", spell), key)
    return table


def _put(table: dict[str, Any], name: str, value: object, key: str) -> None:
    if name in table:
        raise _mistake(key, f"{cited(name)} is there twice, in two spellings.")
    table[name] = value


def _known_word(typed: str, known: list[str], key: str, what: str) -> str:
    for word in known:
        if tag_of(word.replace("_", " ")) == tag_of(typed.replace("_", " ")):
            return word
    raise _mistake(key, f"{cited(typed)} is not {what}.{hint(typed, known)}")


@cache
def _fields(kind: type[msgspec.Struct]) -> dict[str, tuple[Any, Speller | None]]:
    identifiers = [name for base in kind.__mro__ for name in _IDENTIFIERS.get(base, ())]
    spellers: dict[str, Speller] = {**dict.fromkeys(identifiers, fold), "tags": tag_of}
    return {
        field.encode_name: (field.type, spellers.get(field.name))
        for field in msgspec.structs.fields(kind)
    }
