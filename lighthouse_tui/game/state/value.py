"""The base of everything that is saved, and the small types that its fields share."""

from collections.abc import Callable, Iterable
from functools import wraps
from operator import attrgetter, is_
from typing import Annotated, Any, Literal, TypeVar, cast

import msgspec
from msgspec import Meta

from lighthouse_tui import limits
from lighthouse_tui.words import fold

Name = Annotated[str, Meta(min_length=1, max_length=limits.NAME)]
Number = Annotated[int, Meta(ge=-limits.NUMBER, le=limits.NUMBER)]
Amount = Annotated[int, Meta(ge=0, le=limits.NUMBER)]
Count = Annotated[int, Meta(ge=1, le=limits.NUMBER)]
Rating = Annotated[int, Meta(ge=1, le=5)]
Id = Annotated[int, Meta(ge=0, le=10**12)]  # 0 until one is given

Result = Literal["failure", "mixed", "success"]
Occasion = Literal["failure", "mixed", "success", "threat"]
ClockName = Literal["turn", "scene", "session", "adventure"]
SpanName = Literal["turn", "scene", "day", "session", "adventure"]
Duration = Literal["turn", "scene", "session", "adventure", "day", "ever"]

# These nest. A day ends the scene too, but days and sessions end nothing of each other's.
CLOCKS: tuple[ClockName, ...] = ("turn", "scene", "session", "adventure")


_Member = TypeVar("_Member")
_Function = TypeVar("_Function", bound=Callable[..., Any])
_name = attrgetter("name")


def within(clock: ClockName) -> tuple[ClockName, ...]:
    """That clock and the smaller ones, which all advance with it."""
    return CLOCKS[: CLOCKS.index(clock) + 1]


class Who(int):
    """A character's id, where something refers to them. A save has their name in its place."""

    __slots__ = ()


PARTY = Who(-1)
PARTY_NAME = "party"


class Value(
    msgspec.Struct,
    frozen=True,
    omit_defaults=True,
    forbid_unknown_fields=True,
    cache_hash=True,
    gc=False,
):
    """Immutable, so that an unchanged part is the same object and need not be redrawn or rewritten.

    It can be in no cycle, so the garbage collector need not search the thousands in a long log.

    A default is part of the file format: it is left out when saving, so it may never change.
    """


class Named(Value, frozen=True):
    name: Name
    label: str = ""

    @property
    def shown(self) -> str:
        return self.label or self.name.title()


def read_who(_kind: type, number: Any) -> Who:
    """The hook with which msgspec reads an id."""
    if not isinstance(number, int):
        raise TypeError("Expected a character's id")
    return Who(number)


def to_plain(value: object) -> Any:
    return msgspec.to_builtins(value, enc_hook=int)


def from_plain(data: object, kind: Any) -> Any:
    return msgspec.convert(data, kind, dec_hook=read_who)


to_json = msgspec.json.Encoder(enc_hook=int).encode


def called(name: str, members: Iterable[_Member], key: str = "name") -> _Member | None:
    """The first member with that whole name, in any case."""
    wanted = fold(name)
    return next((one for one in members if fold(getattr(one, key)) == wanted), None)


def merged(*members: _Member) -> tuple[_Member, ...]:
    """One member of each name. A later one takes the place of an earlier."""
    return tuple({fold(_name(one)): one for one in members}.values())


def remembering(count: int) -> Callable[[_Function], _Function]:
    """Cache the latest results by the identity of the arguments, which are too big to hash."""

    def decorate(function: _Function) -> _Function:
        latest: list[tuple[tuple[object, ...], object]] = []

        @wraps(function)
        def remembered(*arguments: object) -> object:
            for known, result in latest[:]:  # a copy, since another thread may call too
                if all(map(is_, known, arguments)):
                    return result
            result = function(*arguments)
            latest[:] = [(arguments, result), *latest[: count - 1]]
            return result

        return cast(_Function, remembered)

    return decorate
