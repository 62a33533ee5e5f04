"""The base of everything that is saved, and the small types that its fields share."""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

from lighthouse_tui import limits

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


class Who(int):
    """A character's id, where something refers to them. A save has their name in its place."""

    __slots__ = ()


PARTY = Who(-1)
PARTY_NAME = "party"


class Value(
    msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, cache_hash=True
):
    """Immutable, so that an unchanged part is the same object and need not be redrawn or rewritten.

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
