"""Reading a save: telling whole from cut off, and the program's text from a person's."""

import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from lighthouse_tui import limits
from lighthouse_tui.errors import Refusal, blaming
from lighthouse_tui.game.rules.ruleset import Ruleset
from lighthouse_tui.game.state.campaign import Campaign
from lighthouse_tui.game.state.character import Character
from lighthouse_tui.game.state.conform import Unknown, conform
from lighthouse_tui.game.state.ids import IdGiver, with_ids
from lighthouse_tui.game.state.value import PARTY, PARTY_NAME, Count, Value, Who, read_who
from lighthouse_tui.game.step import FORMAT, History
from lighthouse_tui.storage import files, toml
from lighthouse_tui.storage.backups import list_backups
from lighthouse_tui.storage.folder import set_aside_history
from lighthouse_tui.storage.rulesets import rules_of, ruleset_from
from lighthouse_tui.storage.save_text import SaveText, is_untouched
from lighthouse_tui.words import fold

_END_LINE = re.compile(rb"(?im)(?:^|\r)[ \t]*\[[ \t]*end[ \t]*\]")


class Damaged(Refusal):
    """The save is empty, cut off or gone."""


class NewerFormat(Refusal):
    """The save was written by a later version, and must not be mended or replaced."""


class Save(NamedTuple):
    campaign: Campaign
    rules: Ruleset
    history: History


class _End(Value, frozen=True):
    checksum: str = ""


class _Cast(Value, frozen=True):
    characters: tuple[Character, ...]


class _Document(Campaign, frozen=True):
    """A save's keys: the campaign's, and the file's own."""

    format: Count = 1
    history: History = History()
    end: _End = _End()


def write_new(path: Path, campaign: Campaign) -> None:
    """Start a save with no history. Never overwrites."""
    data = SaveText().render(campaign, History())
    make_way(path)
    files.create(path, data)


def make_way(path: Path) -> None:
    try:
        set_aside_history(path)
    except OSError as error:
        raise Refusal(f"Cannot write {path}: {files.reason(error)}.") from error


def read_save(path: Path) -> Save:
    return parse_save(read_save_bytes(path), path)


def read_save_bytes(path: Path) -> bytes:
    if list_backups(path) and not path.exists():
        raise Damaged(f"{path.name} is missing. {_way_back(path)}")
    return files.read_bytes(path)


def parse_save(data: bytes, path: Path) -> Save:
    return parse_with_format(data, path)[0]


def parse_with_format(data: bytes, path: Path) -> tuple[Save, int]:
    with blaming(path.name):
        # Counted first, because parsing megabytes of them would take many seconds.
        limits.check(data.count(b"\n[[characters]]"), limits.CHARACTERS, "characters in a campaign")
        limits.check(data.count(b"\n[[outcomes]]"), limits.OUTCOMES, "active outcomes")
    table = _whole_table(data, path)
    with blaming(path.name):
        document = _typed(table, is_untouched(data))
        campaign = Campaign(*(getattr(document, part) for part in Campaign.__struct_fields__))
        if not campaign.ruleset:
            campaign = replace(campaign, rules=fold(campaign.rules))
        rules = rules_of(campaign)
        return Save(conform(with_ids(campaign), rules), rules, document.history), document.format


def _whole_table(data: bytes, path: Path) -> dict[str, Any]:
    try:
        with blaming(path.name):
            table = toml.parse(data)
    except Refusal as refusal:
        if re.search(rb"(?m)^<{7} ", data):
            raise Refusal(
                f"{path.name} holds both sides of a merge conflict. Keep one side whole, as with "
                "git checkout --theirs; the log can keep both."
            ) from refusal
        # Every other byte of UTF-16 is zero, and that is a mistake in saving, not a cut.
        *before, after = _END_LINE.split(data.replace(b"\0", b""))
        if not before or (isinstance(refusal, toml.Unfinished) and after.count(b"\n") < 2):
            raise _cut_off(data, path) from refusal
        raise
    keys = {fold(key): value for key, value in table.items()}
    number = re.fullmatch(r"\d{1,9}", str(keys.get("format")))
    if number and int(number[0]) > FORMAT:
        raise NewerFormat(
            f"{path.name} is in format {number[0]}, and this version reads up to {FORMAT}. "
            "Upgrade Lighthouse TUI to open it."
        )
    if "end" in keys:
        return table
    if keys and "format" not in keys:
        raise Refusal(f'{path.name} is not a campaign: it has neither "format" nor [end].')
    raise _cut_off(data, path)


def _typed(table: dict[str, Any], untouched: bool) -> _Document:
    if table.get("format") == 2:
        from lighthouse_tui.storage.older import format_2

        table = format_2.save(table)
    if untouched and table.get("format") == FORMAT:
        with suppress(msgspec.ValidationError):  # the slower reading below names the key
            return _with_ids_for_names(table, msgspec.convert)
    from lighthouse_tui.storage import spelling

    own = [one for key, one in table.items() if fold(key) == "ruleset"]
    rest = {key: one for key, one in table.items() if fold(key) != "ruleset"}
    document = _with_ids_for_names(spelling.respell(rest, _Document), spelling.convert)
    with blaming("ruleset", "."):
        return replace(document, ruleset=ruleset_from(own[0])) if own else document


def _with_ids_for_names(table: dict[str, Any], convert: Callable[..., Any]) -> _Document:
    """Convert a save's table. It refers to characters by name, so that nobody types an id."""
    cast = convert({"characters": table.get("characters", [])}, _Cast).characters
    cast = IdGiver({one.id for one in cast}).characters(cast)
    ids = {fold(one.name): one.ref for one in cast} | {PARTY_NAME: PARTY}

    def who(kind: type, name: Any) -> Who:
        if isinstance(name, int):  # an enemy who was removed before their drop was rolled
            return read_who(kind, name)
        if not isinstance(name, str):
            raise TypeError("Expected a character's name")
        return ids.get(fold(name)) or Unknown.called(name)

    document: _Document = convert(table | {"characters": []}, _Document, dec_hook=who)
    return replace(document, characters=cast)


def _cut_off(data: bytes, path: Path) -> Damaged:
    if not data.strip(b"\0 \t\r\n"):
        return Damaged(f"{path.name} is empty. {_way_back(path)}")
    return Damaged(
        f"{path.name} is cut off before its end. {_way_back(path)} "
        "If you shortened it on purpose, add the line [end] at the bottom."
    )


def _way_back(path: Path) -> str:
    backups = list_backups(path)
    if not backups:
        return "There is no backup beside it."
    return (
        f"The newest backup is {backups[0].name} ({backups[0].description}). "
        f'To restore it and replay the log, run: lighthouse-tui restore "{path}".'
    )
