"""Typing that is not saved yet, kept outside the folder of notes.

A draft's first line is the whole text, as JSON. Each edit then adds a line, so a key costs the same
in any note. Format 2 wrote only the first line, named no campaign, and kept a newer ".quick.json".
"""

import json
import os
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import msgspec

from lighthouse_tui.storage import files
from lighthouse_tui.storage.settings import drafts_folder

Location = tuple[int, int]  # a line and a column, from 0
Replacement = tuple[Location, Location, str]


class SavedDraft(msgspec.Struct, frozen=True):
    key: str  # a note's whole path, or the name that another text was given
    base: str  # a digest of the text that the typing started from
    text: str
    campaign: str = ""  # the path of the save in which a note was being edited


def digest(text: str) -> str:
    return sha256(text.encode(errors="surrogatepass")).hexdigest()[:32]


def apply_replacement(lines: list[str], replacement: Replacement) -> Location:
    """Change the lines in place, and give where the new text ends."""
    (row, column), (last_row, last_column), text = replacement
    new = f"{lines[row][:column]}{text}".split("\n")
    end = row + len(new) - 1, len(new[-1])
    new[-1] += lines[last_row][last_column:]
    lines[row : last_row + 1] = new
    return end


class DraftStore:
    def __init__(self, key: str, campaign: str = "") -> None:
        self._key, self._campaign = key, campaign
        name = f"{digest(key)}-{digest(campaign)}" if campaign else digest(key)
        self._file = drafts_folder() / f"{name}.json"
        self._format_2_file = self._file.with_suffix(".quick.json")
        self.for_editor = self._file.with_suffix(".md")  # while $EDITOR has it
        self._stamp: object = None  # of the file, as this store left it

    def read(self) -> SavedDraft | None:
        """This campaign's draft, or else one that no campaign has, which becomes its own."""
        if own := _read(self._format_2_file) or _read(self._file):
            return own
        for draft in filter(_is_unclaimed, _drafts(f"{digest(self._key)}*.json")):
            other = DraftStore(self._key, draft.campaign)
            with suppress(OSError):  # it stays where it is, and is found there again
                self.write(draft.base, draft.text)
                if other.for_editor.exists():
                    other.for_editor.replace(self.for_editor)
                other.remove()
            return draft
        return None

    def write(self, base: str, text: str) -> None:
        self._stamp = None
        self._file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)  # it holds secrets
        data = _line(msgspec.structs.asdict(SavedDraft(self._key, base, text, self._campaign)))
        files.replace(self._file, data)
        self._format_2_file.unlink(missing_ok=True)
        self._stamp = self._stamp_now()

    def add(self, replacement: Replacement) -> bool:
        """Append an edit, unsynced. If that fails, this gives False, and `write` must follow."""
        stamp, self._stamp = self._stamp, None
        with suppress(OSError):
            if self._stamp_now() == stamp:  # another window on the campaign has not written it
                with self._file.open("ab") as file:
                    file.write(_line(replacement))
                self._stamp = self._stamp_now()
        return self._stamp is not None

    def _stamp_now(self) -> object:
        found = self._file.stat()
        return found.st_ino, found.st_size, found.st_mtime_ns

    def sync(self) -> None:
        files.append(self._file, b"")

    def remove(self) -> None:
        self._stamp = None
        for file in (self._file, self._format_2_file, self.for_editor):
            with suppress(OSError):
                file.unlink()


def _line(value: object) -> bytes:
    # Unlike msgspec, json can carry the stand-in for a stray byte.
    return f"{json.dumps(value)}\n".encode()


def _read(file: Path) -> SavedDraft | None:
    try:
        first, *edits = file.read_bytes().split(b"\n")
        draft = msgspec.convert(json.loads(first), SavedDraft)
    except (OSError, ValueError):
        return None
    lines = draft.text.split("\n")
    with suppress(ValueError, IndexError):  # a power cut may have torn the last of them
        for edit in edits:
            apply_replacement(lines, msgspec.convert(json.loads(edit), Replacement))
    return msgspec.structs.replace(draft, text="\n".join(lines))


def _drafts(pattern: str) -> list[SavedDraft]:
    """The drafts in those files, with format 2's newer file before its older one."""
    return list(filter(None, map(_read, sorted(drafts_folder().glob(pattern), reverse=True))))


def _is_unclaimed(draft: SavedDraft) -> bool:
    """Whether it names no campaign, or one that has been moved or deleted."""
    return not os.path.lexists(draft.campaign)


def draft_keys(campaign: str) -> list[str]:
    """The keys of the unsaved typing that this campaign would find."""
    found = (one for one in _drafts("*.json") if one.campaign == campaign or _is_unclaimed(one))
    return list(dict.fromkeys(one.key for one in found))
