"""How a link finds its table, whatever the table has been named.

An address is a note's path and a place in it, as in "tables/trades#^main" or "trades#by the quay".
A path that starts with "/" is from the top of a vault; any other may lack its outer folders.
With nothing after the "#" it is the whole note. Without a "#" it is another program's id, or
stands for the file that the table was imported from.
"""

import re
import zlib
from collections.abc import Iterable, Sequence
from typing import Protocol, TypeVar

from lighthouse_tui.words import fold


class Addressed(Protocol):
    """A table, or its card."""

    @property
    def name(self) -> str: ...

    @property
    def addresses(self) -> tuple[str, ...]: ...


T = TypeVar("T", bound=Addressed)


def note_address(path: str, place: str = "") -> str:
    """The address of a place in a note: a heading, or a block id with its "^"."""
    note = fold(path).replace("#", " ").removesuffix(".md")
    # Obsidian leaves a heading's punctuation out of the links that it writes.
    words = fold(place) if place.startswith("^") else " ".join(re.findall(r"\w+", fold(place)))
    return f"{note}#{words}"


def note_of(address: str) -> str:
    """The note's path, in lower case and without ".md"; blank if this is no note's address."""
    return address.partition("#")[0].lstrip("/") if "#" in address else ""


def file_address(full_path: str) -> str:
    """A digest of the path, since a save may be shared and a path tells of its owner."""
    return f"file:{zlib.crc32(full_path.encode(errors='replace')):08x}"


def is_same_table(addresses: Sequence[str], earlier: Sequence[str]) -> bool:
    """Whether two tables of one name are two imports of one table, and not two books' tables."""
    # Format 2 kept only a file's name, as the start of a note's address.
    for kind in (r"(?:datasworn|foundry):[^#]*$", r"file:[^#]*$", r"[^#]*#"):
        own, other = (
            {found[0] for one in side if (found := re.match(kind, one))}
            for side in (addresses, earlier)
        )
        if own and other:
            return not own.isdisjoint(other)
    return False


def has_address(table: Addressed, wanted: str) -> bool:
    return any(_matches(wanted, address) for address in table.addresses)


def tables_at(wanted: str, tables: Iterable[T]) -> list[T]:
    """The tables that an address may mean. An exact path beats a match on a path's end."""
    found = [table for table in tables if has_address(table, wanted)]
    note = note_of(wanted)
    return [table for table in found if note in map(note_of, table.addresses)] or found


def find_table(wanted: str, tables: Iterable[T]) -> T | None:
    """The table with that exact name, or else the one with that address."""
    known = list(tables)
    if named := [table for table in known if table.name == wanted]:
        return named[0]
    found = tables_at(wanted, known)
    # A note that was imported again under a new heading has left its older table behind.
    is_one_table = all(wanted in table.addresses for table in found) and not wanted.endswith("#")
    return found[-1] if len(found) == 1 or (found and is_one_table) else None


def _matches(wanted: str, address: str) -> bool:
    if "#" not in wanted or "#" not in address:
        return wanted == address
    (note, place), (own_note, own_place) = wanted.split("#", 1), address.split("#", 1)
    shorter, longer = sorted((f"/{note}", f"/{own_note}"), key=len)
    return place in ("", own_place) and longer.endswith(shorter)
