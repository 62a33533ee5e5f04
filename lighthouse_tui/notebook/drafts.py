"""Typing that is not saved yet, kept outside the folder of notes."""

import json
import os
from contextlib import suppress
from pathlib import Path

import msgspec

from lighthouse_tui.errors import Refusal
from lighthouse_tui.notebook.user_folders import digest, make_private
from lighthouse_tui.storage import files
from lighthouse_tui.storage.settings import drafts_folder


class Draft(msgspec.Struct, frozen=True):
    key: str  # a note's whole path, or the name that another text was given
    base: str  # a digest of the text that the typing started from
    text: str
    campaign: str = ""  # the path of the save in which a note was being edited


class DraftStore:
    """A quick draft is not synced: it outlives a kill, and the other one a power cut as well."""

    def __init__(self, key: str, campaign: str = "") -> None:
        self._key, self._campaign = key, campaign
        name = f"{digest(key)}-{digest(campaign)}" if campaign else digest(key)
        self.file = drafts_folder() / f"{name}.json"
        self._quick = self.file.with_suffix(".quick.json")
        self.for_editor = self.file.with_suffix(".md")  # while $EDITOR has it

    def read(self) -> Draft | None:
        """This campaign's draft, or else one that no campaign has, which becomes its own."""
        if own := _read(self._quick) or _read(self.file):
            return own
        for draft in _drafts(f"{digest(self._key)}*.json"):
            if _is_unclaimed(draft):
                other = DraftStore(self._key, draft.campaign)
                with suppress(OSError):  # it stays where it is, and is found there again
                    self.write(draft.base, draft.text)
                    if other.for_editor.exists():
                        other.for_editor.replace(self.for_editor)
                    other.remove()
                return draft
        return None

    def write(self, base: str, text: str) -> None:
        make_private(self.file.parent)
        files.replace(self.file, self._encoded(base, text))
        self.remove_quick()

    def write_quick(self, base: str, text: str) -> None:
        make_private(self.file.parent)
        partial = self._quick.with_suffix(".tmp")
        partial.write_bytes(self._encoded(base, text))
        partial.replace(self._quick)

    def _encoded(self, base: str, text: str) -> bytes:
        # Unlike msgspec, json can carry the stand-in for a stray byte.
        draft = Draft(self._key, base, text, self._campaign)
        return json.dumps(msgspec.structs.asdict(draft)).encode()

    def remove_quick(self) -> None:
        with suppress(OSError):
            self._quick.unlink()

    def remove(self) -> None:
        for file in (self.file, self._quick, self.for_editor):
            with suppress(OSError):
                file.unlink()


def _read(file: Path) -> Draft | None:
    try:
        return msgspec.convert(json.loads(files.read_bytes(file)), Draft)
    except (Refusal, ValueError):
        return None


def _drafts(pattern: str) -> list[Draft]:
    """A quick draft comes before the synced one, which is older."""
    return list(filter(None, map(_read, sorted(drafts_folder().glob(pattern), reverse=True))))


def _is_unclaimed(draft: Draft) -> bool:
    """Whether it names no campaign, as in format 2, or one that has been moved or deleted."""
    return not os.path.lexists(draft.campaign)


def draft_keys(campaign: str) -> list[str]:
    """The keys of the unsaved typing that this campaign would find."""
    found = (one for one in _drafts("*.json") if one.campaign == campaign or _is_unclaimed(one))
    return list(dict.fromkeys(one.key for one in found))
