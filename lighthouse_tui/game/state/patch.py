"""The difference between two campaigns, as plain data that can be played in either direction."""

from collections.abc import Sequence
from functools import cache
from typing import Any, get_args

import msgspec
from msgspec.structs import fields, replace

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.state.campaign import Campaign
from lighthouse_tui.game.state.value import from_plain, to_plain


class Change(msgspec.Struct, frozen=True, array_like=True):
    """One field of the campaign or, with `at`, one member of a list. None stands for absent.

    For a set, `before` has the members that go and `after` those that come.
    """

    part: str
    at: int | None
    before: Any
    after: Any


Patch = tuple[Change, ...]


class Conflict(Refusal):
    """The campaign is no longer as the patch left it or found it."""


def diff(old: Campaign, new: Campaign) -> Patch:
    changes: list[Change] = []
    for part in Campaign.__struct_fields__:
        before, after = getattr(old, part), getattr(new, part)
        if before is after or before == after:
            continue
        if isinstance(before, tuple):
            changes += _diff_members(part, before, after)
        elif isinstance(before, frozenset):
            changes.append(Change(part, None, sorted(before - after), sorted(after - before)))
        else:
            changes.append(Change(part, None, to_plain(before), to_plain(after)))
    return tuple(changes)


def _diff_members(part: str, old: Sequence[Any], new: Sequence[Any]) -> list[Change]:
    """The changes between two lists. They are minimal for edits, removals and appends."""
    changes, at = [], 0
    later = {_identity(one) for one in new} if len(old) != len(new) else None
    for member in old:
        if at < len(new) and (member is new[at] or member == new[at]):
            at += 1
        elif at == len(new) or (later is not None and _identity(member) not in later):
            changes.append(Change(part, at, to_plain(member), None))
        else:
            changes.append(Change(part, at, to_plain(member), to_plain(new[at])))
            at += 1
    return changes + [
        Change(part, place, None, to_plain(new[place])) for place in range(at, len(new))
    ]


def _identity(member: Any) -> object:
    """The value that identifies a list's member across edits."""
    for key in ("id", "number", "name", "title"):
        if found := getattr(member, key, None):
            return found
    return member


def reverse(patch: Patch) -> Patch:
    return tuple(Change(one.part, one.at, one.after, one.before) for one in reversed(patch))


def apply(patch: Patch, campaign: Campaign, force: bool = False) -> Campaign:
    """Play a patch, keeping other edits. One that clashes raises Conflict, unless `force`."""
    parts: dict[str, Any] = {}
    try:
        for change in patch:
            kind = part_types()[change.part]
            present = parts.get(change.part, getattr(campaign, change.part))
            if change.at is not None:
                parts[change.part] = _with_member(change, present, get_args(kind)[0], force)
            elif isinstance(present, frozenset):
                parts[change.part] = present.difference(change.before).union(change.after)
            else:
                parts[change.part] = _changed(present, change, kind, force)
    except (KeyError, IndexError, TypeError, msgspec.ValidationError) as error:
        raise Conflict(str(error)) from error
    return replace(campaign, **parts)


def _changed(present: Any, change: Change, kind: Any, force: bool) -> Any:
    before, after = from_plain(change.before, kind), from_plain(change.after, kind)
    if present == before:
        return after
    return from_plain(_merged(to_plain(present), to_plain(before), to_plain(after), force), kind)


def _with_member(change: Change, members: tuple[Any, ...], kind: Any, force: bool) -> Any:
    at = change.at or 0
    if change.before is None:
        return (*members[:at], from_plain(change.after, kind), *members[at:])
    expected = from_plain(change.before, kind)
    if members[at : at + 1] != (expected,):  # a hand edit has moved it, changed it or removed it
        same = [place for place, one in enumerate(members) if one == expected]
        same = same or [n for n, one in enumerate(members) if _identity(one) == _identity(expected)]
        if not same and force:
            return members
        if not same or (change.after is None and members[same[0]] != expected and not force):
            raise Conflict(change.part)
        at = same[0]
    kept = () if change.after is None else (_changed(members[at], change, kind, force),)
    return members[:at] + kept + members[at + 1 :]


def _merged(present: Any, before: Any, after: Any, force: bool) -> Any:
    """`present`, changed where `after` differs from `before`. None stands for a key left out."""
    if before == after:
        return present
    if present == before:
        return after
    if not all(isinstance(one, dict) for one in (present, before, after)):
        if force:
            return after
        raise Conflict(str(present))
    values = {
        key: _merged(present.get(key), before.get(key), after.get(key), force)
        for key in present | after
    }
    return {key: value for key, value in values.items() if value is not None}


@cache
def part_types() -> dict[str, Any]:
    return {one.name: one.type for one in fields(Campaign)}


def check(patch: Patch) -> None:
    """Refuse values that are out of their types' bounds, and so could not be read back."""
    for change in patch:
        kind = part_types()[change.part]
        try:
            if change.after is not None:
                from_plain(change.after, kind if change.at is None else get_args(kind)[0])
        except msgspec.ValidationError as error:
            raise Refusal(f"That would take {change.part} past a limit: {error}.") from error


def warm_up() -> None:
    """Have msgspec study the types now, and not during the first command."""
    from_plain({}, Campaign)
    part_types()


def to_json(patch: Patch) -> str:
    return msgspec.json.encode(patch).decode()


def from_json(text: str) -> Patch:
    try:
        return msgspec.json.decode(text, type=Patch)
    except msgspec.DecodeError as error:
        raise Conflict(str(error)) from error


def reuse_unchanged(old: Campaign, new: Campaign) -> Campaign:
    """`new`, made of the objects of `old` wherever they are equal, as a command would leave it."""
    parts = {}
    for part in Campaign.__struct_fields__:
        before, after = getattr(old, part), getattr(new, part)
        if before == after:
            parts[part] = before
        elif isinstance(before, tuple):
            known = {repr(member): member for member in before}
            parts[part] = tuple(known.get(repr(member), member) for member in after)
    return replace(new, **parts)
