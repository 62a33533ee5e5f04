"""Reading what format 1 stored. It knew things by name, and its log kept words, not events.

A format-1 save reads as a later one that has no ids. Its log is never rewritten: each old step is
converted as it is read.
"""

from contextlib import suppress
from typing import Any, get_args

import msgspec
import tomli
from msgspec.structs import replace

from lighthouse_tui.game.events.notes import OldLine
from lighthouse_tui.game.state import patch
from lighthouse_tui.game.state.campaign import Campaign
from lighthouse_tui.game.state.character import Character
from lighthouse_tui.game.state.ids import id_from_name, with_ids
from lighthouse_tui.game.state.patch import Change, Conflict, Patch
from lighthouse_tui.game.state.value import PARTY, PARTY_NAME, Who, from_plain, to_plain
from lighthouse_tui.game.step import Happening, Step
from lighthouse_tui.storage.older.draws import shown_of_unlabelled

_CLOSE = b"\n# end"


def read_step(text: bytes, bare: Step) -> Step:
    """The step that `bare` is the head of, with as many of its lines as are whole."""
    while text := text.rpartition(_CLOSE)[0]:
        with suppress(ValueError, KeyError, msgspec.ValidationError, RecursionError):
            table = tomli.loads(text.decode().removesuffix("\r"))["step"][0]
            lines = from_plain(table.get("entries", ()), tuple[OldLine, ...])
            is_marker = table["command"] in ("undo", "redo") and table["patch"] == "[]"
            what = Happening(
                events=tuple(map(_with_secrets_apart, lines)),
                status="marker" if is_marker else "played",
            )
            return replace(bare, what=what, patch=str(table["patch"]), format=1)
    return replace(bare, format=1)


def _with_secrets_apart(line: OldLine) -> OldLine:
    """A secret draw can still be revealed."""
    is_draw = line.secret and line.kind == "note" and line.roll and not line.private
    shown = shown_of_unlabelled(line.detail) if is_draw else line.detail
    return line if shown == line.detail else replace(line, detail=shown, private=line.detail)


def apply(changes: Patch, campaign: Campaign) -> Campaign:
    """Play a format-1 patch. Every id is then the one that a format-1 save would be given."""
    names = {one.id: id_from_name(one.name) for one in campaign.characters}
    plain = msgspec.to_builtins(campaign, enc_hook=lambda who: names.get(who, int(who)))
    try:
        changes = tuple(map(_with_ids_for_names, changes))
    except (KeyError, TypeError, msgspec.ValidationError) as error:
        raise Conflict(str(error)) from error
    return with_ids(patch.apply(changes, without_ids(from_plain(plain, Campaign))))


def _with_ids_for_names(change: Change) -> Change:
    kind = patch.part_types()[change.part]
    kind = kind if change.at is None else get_args(kind)[0]

    def converted(value: Any) -> Any:
        return value and to_plain(msgspec.convert(value, kind, dec_hook=_who))

    return Change(change.part, change.at, converted(change.before), converted(change.after))


def _who(_kind: type, name: Any) -> Who:
    return PARTY if name == PARTY_NAME else Who(id_from_name(str(name)))


def without_ids(campaign: Campaign) -> Campaign:
    def bare(who: Character) -> Character:
        return replace(who, id=0, items=tuple(replace(item, id=0) for item in who.items))

    return replace(
        campaign,
        hidden=frozenset(),
        characters=tuple(map(bare, campaign.characters)),
        outcomes=tuple(replace(one, id=0) for one in campaign.outcomes),
        progress=tuple(replace(one, id=0) for one in campaign.progress),
    )
